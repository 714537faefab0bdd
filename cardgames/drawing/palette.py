"""Colours shared by tables, timelines and plots."""

INK = "#26201a"
PAPER = "#fdf8ec"
GOLD = "#ffd866"
FAINT = "#ecdfc4"  # captions on the felt
ALARM = "#ff8a6b"

# One per seat. They stay apart for colour-blind readers and show on white and on near-black.
SEAT_COLOURS = ("#2b83c6", "#dd6b0d", "#0f9d78", "#c96ba3", "#a8901a", "#8a76e0", "#56a9bd", "#8c8c8c")
# Lines differ in dash as well, so that nothing is told by colour alone.
SEAT_DASHES = ("", "7 3", "2 3", "9 3 2 3", "13 4", "4 4", "1 5", "12 3 2 3 2 3")

# For text and grids on a transparent background, in either of JupyterLab's themes.
NEUTRAL = "#808080"
GRID = "rgba(128,128,128,0.22)"
