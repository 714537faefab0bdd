"""The panel that runs lessons and drills."""
