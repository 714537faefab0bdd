"""Any number of cards in a fixed space, laid so that the corner of each kind can be read and clicked."""

from __future__ import annotations

from itertools import groupby
from math import ceil
from typing import NamedTuple

from cardgames.bandits.art import INDEX_HEIGHT, INDEX_WIDTH
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import INK, PAPER
from cardgames.drawing.svg import placement, text
from cardgames.support.markup import tag

_BADGE_HEIGHT = 17
_ROW_STEP = INDEX_HEIGHT + _BADGE_HEIGHT + 1
_MOST_ROWS = 4
_LEAST_SHARE = 0.8  # of the full size: below it, equal cards are stacked


class Space(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def draw_rack(
    canvas: Canvas, place: str, faces: list[Face], space: Space, full_scale: float, *, pickable: bool = False
) -> None:
    """One fan while that is legible. Beyond it, equal cards are stacked with a count, in rows if need be."""
    if all(card == UNSEEN for card, _ in faces):
        y = space.y + (space.height - HEIGHT * full_scale) / 2
        canvas.fan(place, faces, space.x, y, space.width, full_scale)
        return
    stacks = [[face] for face in faces]
    if _scale(len(stacks), 1, space) < _LEAST_SHARE * full_scale:
        stacks = [list(equal) for _, equal in groupby(faces)]
    rows = max(range(1, _MOST_ROWS + 1), key=lambda rows: min(full_scale, _scale(len(stacks), rows, space)))
    scale, columns = min(full_scale, _scale(len(stacks), rows, space)), ceil(len(stacks) / rows)

    step = min((WIDTH + 3) * scale, (space.width - WIDTH * scale) / max(1, columns - 1))
    left = space.x + (space.width - WIDTH * scale - step * (columns - 1)) / 2
    top = space.y + (space.height - (HEIGHT + (rows - 1) * _ROW_STEP) * scale) / 2
    canvas.anchor(place, space.x + (space.width - WIDTH * scale) / 2, top, scale)
    for index, stack in enumerate(stacks):
        x, y = left + index % columns * step, top + index // columns * _ROW_STEP * scale
        for face in stack:
            canvas.card(place, face, x, y, scale, pickable=pickable)
        if len(stack) > 1:
            canvas.add(_badge(f"{place} {stack[0][0]}", len(stack), x, y, scale), above=True)


def _scale(stacks: int, rows: int, space: Space) -> float:
    """The largest scale at which every corner shows."""
    width = WIDTH + (ceil(stacks / rows) - 1) * INDEX_WIDTH
    return min(space.width / width, space.height / (HEIGHT + (rows - 1) * _ROW_STEP))


def _badge(spot: str, copies: int, x: float, y: float, scale: float) -> str:
    """The panels find it by `data-stack`, to show how many of the copies are picked."""
    top = INDEX_HEIGHT + 1
    plate = tag("rect", x=1.5, y=top, width=22.5, height=_BADGE_HEIGHT - 1, rx=4, fill=PAPER, stroke=INK)
    lettering = {
        "text_anchor": "middle",
        "font_weight": "bold",
        "textLength": 20,
        "lengthAdjust": "spacingAndGlyphs",
    }
    count = text(f"×{copies}", 12.7, top + 13, 14, INK, data_stack=spot, **lettering)
    return tag("g", plate + count, transform=placement(x, y, scale))
