"""The drawings of a standard deck. Suits and hints are centred on (0, 0)."""

from __future__ import annotations

from cardgames.bandits52.courts import court
from cardgames.drawing.cards import BLANK, HEIGHT, WIDTH, lattice, panel
from cardgames.drawing.palette import GOLD, INK, PAPER
from cardgames.drawing.svg import Art, tag, text

INDEX_WIDTH = 18
INDEX_HEIGHT = 44
"""How much of a card's corner must show for its rank, suit and hint to be read."""

RED = "#c01f2f"
_BOLD = {"text_anchor": "middle", "font_weight": "bold"}
_TURNED = f"rotate(180 {WIDTH // 2} {HEIGHT // 2})"
_STEM = "M-.7 2Q-1 8-4 10h8Q1 8 .7 2z"

_SUIT_SHAPES = {
    "clubs": "M0-10a4.6 4.6 0 0 0-3.5 7.6A4.6 4.6 0 1 0-.8 3.4h1.6a4.6 4.6 0 1 0 2.7-5.8A4.6 4.6 0 0 0 0-10z"
    + _STEM,
    "diamonds": "M0-10.5Q3.5-4.5 8.3 0 3.5 4.5 0 10.5-3.5 4.5-8.3 0-3.5-4.5 0-10.5z",
    "hearts": "M0 10C-3 5-9.5 1-9.5-4.3c0-6.2 8-7.2 9.5-1 1.5-6.2 9.5-5.2 9.5 1C9.5 1 3 5 0 10z",
    "spades": "M0-10.5C-3-6-9-2.5-9 2c0 5 6.5 6 9 1.5C2.5 8 9 7 9 2 9-2.5 3-6 0-10.5z" + _STEM,
}
SUITS = {
    suit: Art(f"b52-{suit}", tag("path", d=shape, fill=RED if suit in ("diamonds", "hearts") else INK))
    for suit, shape in _SUIT_SHAPES.items()
}


def _hint(name: str, markup: str) -> Art:
    badge = tag(
        "rect", x=-8, y=-6.5, width=16, height=13, rx=4, fill=GOLD, stroke="#8a6410", stroke_width=0.6
    )
    return Art(f"b52-hint-{name}", badge + markup)


_LINE = f'fill="none" stroke="{INK}" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"'
_SQUEEZED = {"textLength": 13, "lengthAdjust": "spacingAndGlyphs"}
HINTS = {
    "2": _hint("2", text("+2", 0, 3.8, 10.5, INK, **_BOLD, **_SQUEEZED)),
    "7": _hint("7", f'<path {_LINE} d="M-5-2.4H5l-2.6-2.2M5 2.4H-5l2.6 2.2"/>'),
    "8": _hint("8", f'<g {_LINE}><circle r="4.2"/><path d="M-3 3 3-3"/></g>'),
    "K": _hint("K", text("+5", 0, 3.8, 10.5, INK, **_BOLD, **_SQUEEZED)),
}

# The heights of the pips in both side columns, and in the middle one. Those below 0 hang upside down.
_PIPS = {
    "2": ((), (-25, 25)),
    "3": ((), (-25, 0, 25)),
    "4": ((-25, 25), ()),
    "5": ((-25, 25), (0,)),
    "6": ((-25, 0, 25), ()),
    "7": ((-25, 0, 25), (-12.5,)),
    "8": ((-25, 0, 25), (-12.5, 12.5)),
    "9": ((-28, -9.5, 9.5, 28), (0,)),
    "10": ((-28, -9.5, 9.5, 28), (-18.75, 18.75)),
}

_MASK = (
    f'<path fill="{INK}" d="M17 39q6-4 13-1 7-3 13 1 0 8-6 8-4 0-7-3-3 3-7 3-6 0-6-8z"/>'
    f'<path fill="{PAPER}" d="M20.5 41q4-2 7 1-4 2.5-7-1zM39.5 41q-4-2-7 1 4 2.5 7-1z"/>'
    '<path fill="#5b3418" d="M14 33q5 2 8 1l2-8q3 2 6 0 3 2 6 0l2 8q3 1 8-1-3 5-16 4.5Q17 38 14 33z"/>'
    f'<path fill="{RED}" d="M20 48q10 2 20 0L30 58z"/>'
)
BACK = Art(
    "b52-back",
    panel("#8f2230")
    + lattice("#c8656c")
    + tag("circle", cx=30, cy=42, r=18.5, fill="#f1d9a2", stroke="#5c121c", stroke_width=1.5)
    + _MASK,
    (BLANK,),
)


def face(rank: str, suit: str) -> Art:
    """The rank, the suit and the hint sit at the left edge, so that they show in a tight fan."""
    pip = SUITS[suit]
    is_red = suit in ("diamonds", "hearts")
    narrow = {"textLength": 15, "lengthAdjust": "spacingAndGlyphs"} if rank == "10" else {}
    index = text(rank, 9.5, 16, 15.5, RED if is_red else INK, **_BOLD, **narrow) + pip.at(9.5, 23.5, 0.47)
    middle, parts = _middle(rank, pip, is_red)
    markup = BLANK.at() + middle + index + tag("g", index, transform=_TURNED)
    if hint := HINTS.get(rank):
        markup, parts = markup + hint.at(9.3, 36.5, 0.92), (*parts, hint)
    return Art(f"b52-{rank}{suit[0]}", markup, (BLANK, pip, *parts))


def _middle(rank: str, pip: Art, is_red: bool) -> tuple[str, tuple[Art, ...]]:
    if rank == "A":
        ring = {"cx": 30, "cy": 42, "fill": "none", "stroke": "#c9a24a"}
        rings = tag("circle", **ring, r=16.5, stroke_width=0.8, stroke_dasharray="1 1.6")
        return rings + pip.at(30, 42, 1.25), ()
    if rank in _PIPS:
        sides, centre = _PIPS[rank]
        places = [(x, y) for x in (-7, 7) for y in sides] + [(0, y) for y in centre]
        return "".join(_pip(pip, x, y, 0.56 if sides else 0.75) for x, y in places), ()
    figure = court(rank, is_red)
    mark = pip.at(50.5, 10, 0.4)
    return figure.at() + mark + tag("g", mark, transform=_TURNED), (figure,)


def _pip(pip: Art, x: float, y: float, scale: float) -> str:
    return pip.at(WIDTH / 2 + x, HEIGHT / 2 + y, -scale if y > 0 else scale)
