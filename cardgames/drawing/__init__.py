"""Cards, tables and timelines as SVG and as text. Pure functions that know no game."""
