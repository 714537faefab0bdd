"""The plots, and their still pictures."""
