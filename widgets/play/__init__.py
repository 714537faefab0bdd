"""The panel for playing a game."""
