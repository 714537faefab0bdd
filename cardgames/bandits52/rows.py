"""Many cards in a small space: overlapping rows that leave every corner index showing."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from cardgames.bandits52.art import INDEX_HEIGHT, INDEX_WIDTH
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH

_MOST_ROWS = 5
_WIDEST_STEP = 0.6 * WIDTH
_EASY_STEP = 25  # wide enough to click without aiming


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def draw_rows(
    canvas: Canvas, place: str, faces: Sequence[Face], box: Box, largest: float, *, pickable: bool = False
) -> None:
    """Centre the cards in the box, as large as they fit up to the scale `largest`, and then uncrowded."""

    def fit(rows: int) -> tuple[float, float]:
        """The scale, and the step from one card to the next."""
        steps = ceil(len(faces) / rows) - 1
        width, height = WIDTH + steps * INDEX_WIDTH, HEIGHT + (rows - 1) * INDEX_HEIGHT
        scale = min(largest, box.width / width, box.height / height)
        return scale, min(_WIDEST_STEP * scale, (box.width - WIDTH * scale) / max(1, steps))

    if not faces:
        return
    easy_step = 0 if faces[0][0] == UNSEEN else _EASY_STEP
    rows = max(range(1, _MOST_ROWS + 1), key=lambda rows: (fit(rows)[0], min(fit(rows)[1], easy_step)))
    (scale, step), columns = fit(rows), ceil(len(faces) / rows)
    left = box.x + (box.width - WIDTH * scale - step * (columns - 1)) / 2
    top = box.y + (box.height - (HEIGHT + (rows - 1) * INDEX_HEIGHT) * scale) / 2
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        canvas.card(
            place, face, left + column * step, top + row * INDEX_HEIGHT * scale, scale, pickable=pickable
        )
