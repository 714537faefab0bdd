"""The panel that charts many games."""
