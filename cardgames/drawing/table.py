"""The furniture of every table: the felt, the seats round it and their name plates."""

from __future__ import annotations

from dataclasses import dataclass

from cardgames.drawing.canvas import Canvas
from cardgames.drawing.palette import GOLD, INK, PAPER, SEAT_COLOURS
from cardgames.drawing.svg import SERIF, shorten, text, text_width
from cardgames.support.markup import tag

TABLE_WIDTH = 960
RIM = 18
PLATE_HEIGHT = 32
_GAP = 10
_WIDEST_MAT = 620


@dataclass(frozen=True)
class Mat:
    """The part of the table in front of one seat."""

    seat: int
    x: float
    y: float
    width: float
    height: float
    far: bool  # across the table from the reader

    def row(self, from_edge: float, height: float) -> float:
        """The top of a row that lies `from_edge` away from this seat's edge of the table."""
        return self.y + (from_edge if self.far else self.height - from_edge - height)


@dataclass(frozen=True)
class Plate:
    """What a seat's name plate says."""

    seat: str
    name: str
    score: str
    status: str  # "to move", "wins" or nothing


def felt(height: float, cloth: str) -> Canvas:
    canvas = Canvas(TABLE_WIDTH, height)
    for inset, radius, fill in ((0, 24, "#4a2f1b"), (3, 21, "#73492a"), (8, 17, "#33200f"), (10, 15, cloth)):
        size = {"width": TABLE_WIDTH - 2 * inset, "height": height - 2 * inset}
        canvas.add(tag("rect", x=inset, y=inset, **size, rx=radius, fill=fill))
    return canvas


def seat_mats(players: int, first: int, mat_height: float, table_height: float) -> list[Mat]:
    """A mat for each seat, clockwise from `first` at the near left, in seat order."""
    far_count = (players + 1) // 2
    clockwise = [(first + offset) % players for offset in range(players)]
    rows = (
        (clockwise[1 : far_count + 1], RIM, True),
        ([first, *reversed(clockwise[far_count + 1 :])], table_height - RIM - mat_height, False),
    )
    mats = []
    for seats, y, far in rows:
        width = min(_WIDEST_MAT, (TABLE_WIDTH - 2 * RIM + _GAP) / len(seats) - _GAP)
        left = (TABLE_WIDTH - len(seats) * (width + _GAP) + _GAP) / 2
        mats += [
            Mat(seat, left + i * (width + _GAP), y, width, mat_height, far) for i, seat in enumerate(seats)
        ]
    return sorted(mats, key=lambda mat: mat.seat)


def draw_mat(canvas: Canvas, mat: Mat, plate: Plate) -> None:
    """The mat, with the name plate along its outer edge."""
    outline = {"stroke": GOLD, "stroke_width": 2.5} if plate.status else {}
    box = {"x": mat.x, "y": mat.y, "width": mat.width, "height": mat.height}
    canvas.add(tag("rect", **box, rx=11, fill="#000", fill_opacity=0.2, **outline))

    middle = mat.row(3, PLATE_HEIGHT) + PLATE_HEIGHT / 2
    bold = {"font_weight": "bold"}
    canvas.add(
        tag("rect", x=mat.x + 9, y=middle - 11, width=34, height=22, rx=11, fill=SEAT_COLOURS[mat.seat])
    )
    canvas.add(text(plate.seat, mat.x + 26, middle + 5.5, 15, "#fff", text_anchor="middle", **bold))

    right = mat.x + mat.width - 11
    canvas.add(text(plate.score, right, middle + 6, 17, PAPER, text_anchor="end", font_family=SERIF, **bold))

    x = mat.x + 50
    status_width = text_width(plate.status, 13) + 12 if plate.status else 0
    if plate.name:
        name = shorten(plate.name, 15, right - text_width(plate.score, 17) - x - status_width - 8)
        canvas.add(text(name, x, middle + 5.5, 15, PAPER, **bold))
        x += text_width(name, 15) + 6
    if plate.status:
        canvas.add(tag("rect", x=x, y=middle - 10, width=status_width, height=20, rx=10, fill=GOLD))
        canvas.add(
            text(plate.status, x + status_width / 2, middle + 4.5, 13, INK, text_anchor="middle", **bold)
        )


def banner(canvas: Canvas, words: str, x: float, y: float, room: float, size: float = 17) -> None:
    """A ribbon with a short announcement, centred on (x, y)."""
    words = shorten(words, size, room - 50)
    half = text_width(words, size) / 2 + 24
    ribbon = f"M{x - half:.0f} {y - 16:.0f}h{2 * half:.0f}l-10 16 10 16h{-2 * half:.0f}l10-16z"
    canvas.add(tag("path", d=ribbon, fill=GOLD, stroke="#8a6410"), above=True)
    lettering = {"text_anchor": "middle", "font_family": SERIF, "font_weight": "bold"}
    canvas.add(text(words, x, y + size * 0.36, size, INK, **lettering), above=True)
