"""The picture of the set-up on the printable rules page."""

from __future__ import annotations

from functools import cache

from cardgames.core.cards import art_of
from cardgames.drawing.cards import HEIGHT, WIDTH
from cardgames.drawing.palette import INK
from cardgames.drawing.svg import Art, Picture, definitions, tag, text
from cardgames.robin_hood.art import BACK, MARIAN, MONEY
from cardgames.robin_hood.cards import NOTATION

_GAP = 18
_EMPTY = Art(
    "rh-empty", tag("rect", width=WIDTH, height=HEIGHT, rx=5, fill="none", stroke=INK, stroke_dasharray="4 4")
)


@cache
def draw_layout(with_marian: bool) -> Picture:
    display = [art_of(card) for card in NOTATION.read_cards("R7 Y4 B9")]
    piles = {"display": display, "deck": [BACK], "Money": [MONEY], "Marian": [MARIAN], "discards": [_EMPTY]}
    if not with_marian:
        del piles["Marian"]
    parts = []
    x = 2.0
    for label, arts in piles.items():
        width = len(arts) * (WIDTH + 4) - 4
        parts += [art.at(x + index * (WIDTH + 4), 2) for index, art in enumerate(arts)]
        parts.append(text(label, x + width / 2, HEIGHT + 20, 14, INK, text_anchor="middle"))
        x += width + _GAP
    art = definitions(art for arts in piles.values() for art in arts)
    return Picture(x - _GAP + 6, HEIGHT + 26, "".join(parts), art, f"From left to right: {', '.join(piles)}.")
