"""The picture of the cards that act, on the printable rules page."""

from __future__ import annotations

from functools import cache

from cardgames.bandits52.cards import NOTATION
from cardgames.core.cards import art_of
from cardgames.drawing.cards import HEIGHT, WIDTH
from cardgames.drawing.palette import INK
from cardgames.drawing.svg import Picture, definitions, text

_CAPTIONS = {"7H": "reverse", "8S": "skip", "2D": "draw two", "KC": "draw five"}
_COLUMN = 112


@cache
def draw_layout() -> Picture:
    faces = [art_of(card) for card in NOTATION.read_cards(list(_CAPTIONS))]
    parts = []
    for index, (art, caption) in enumerate(zip(faces, _CAPTIONS.values(), strict=True)):
        middle = (index + 0.5) * _COLUMN
        parts += [
            art.at(middle - WIDTH / 2, 2),
            text(caption, middle, HEIGHT + 20, 14, INK, text_anchor="middle"),
        ]
    words = ", ".join(f"{card}: {caption}" for card, caption in _CAPTIONS.items())
    return Picture(len(faces) * _COLUMN, HEIGHT + 26, "".join(parts), definitions(faces), f"{words}.")
