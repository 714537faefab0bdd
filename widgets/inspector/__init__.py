"""The panel that explains legal moves."""
