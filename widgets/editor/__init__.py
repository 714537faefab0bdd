"""The panel for laying out positions and making lessons."""
