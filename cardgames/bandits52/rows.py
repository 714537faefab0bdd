"""Many cards in a small space: overlapping rows that leave every corner index showing."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from cardgames.bandits52.art import INDEX_HEIGHT, INDEX_WIDTH
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import HEIGHT, WIDTH

_MOST_ROWS = 5
_WIDEST_STEP = 0.6 * WIDTH


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def draw_rows(
    canvas: Canvas, place: str, faces: Sequence[Face], box: Box, largest: float, *, pickable: bool = False
) -> None:
    """Centre the cards in the box, in as many rows as lets them be largest, up to the scale `largest`."""

    def scale_in(rows: int) -> float:
        width = WIDTH + (ceil(len(faces) / rows) - 1) * INDEX_WIDTH
        return min(largest, box.width / width, box.height / (HEIGHT + (rows - 1) * INDEX_HEIGHT))

    if not faces:
        return
    rows = max(range(1, _MOST_ROWS + 1), key=scale_in)
    scale, columns = scale_in(rows), ceil(len(faces) / rows)
    step = min(_WIDEST_STEP * scale, (box.width - WIDTH * scale) / max(1, columns - 1))
    left = box.x + (box.width - WIDTH * scale - step * (columns - 1)) / 2
    top = box.y + (box.height - (HEIGHT + (rows - 1) * INDEX_HEIGHT) * scale) / 2
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        canvas.card(
            place, face, left + column * step, top + row * INDEX_HEIGHT * scale, scale, pickable=pickable
        )
