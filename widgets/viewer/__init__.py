"""The panel that steps through a game."""
