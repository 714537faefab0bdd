"""Where everything on a table goes, for each shape of picture.

Seats sit clockwise round the middle, in places that depend only on the shape, their number and the
reader. A crowded table first loses its captions, and then folds away cards that cannot be picked.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from cardgames.drawing.flow import GAP, Column, FirstToFit, Part, Row
from cardgames.drawing.parts import Cards, Coin, Frame, Placed, Sheet, Words
from cardgames.drawing.spread import Box, Fitter
from cardgames.drawing.zones import Seat, Sign, Stage, Table, Thing, Token, Zone

Shape = Literal["wide", "classic", "tall"]
SHAPES: Mapping[Shape, tuple[int, int]] = {"wide": (780, 430), "classic": (620, 430), "tall": (380, 390)}
"""Width and height. A unit is one CSS pixel on the smallest screen that gets the shape."""

# The seats in each row, for 1 to 8 players: those beyond the middle, a slash, and those before it.
_WITH_A_READER: Mapping[Shape, Sequence[str]] = {
    "wide": ("/1", "1/1", "2/1", "3/1", "4/1", "5/1", "4/3", "5/3"),
    "classic": ("/1", "1/1", "2/1", "3/1", "4/1", "5/1", "4/3", "5/3"),
    "tall": ("/1", "1/1", "2/1", "3/1", "22/1", "32/1", "33/1", "43/1"),
}
_AS_EQUALS: Mapping[Shape, Sequence[str]] = {
    "wide": ("/1", "1/1", "2/1", "2/2", "3/2", "3/3", "4/3", "4/4"),
    "classic": ("/1", "1/1", "2/1", "2/2", "3/2", "3/3", "4/3", "4/4"),
    "tall": ("/1", "1/1", "2/1", "2/2", "22/1", "22/2", "32/2", "32/3"),
}
_RIM = {"wide": 9, "classic": 9, "tall": 4}
_MIDDLE_WEIGHT = 0.95
_LARGEST = {"hand": 1.45, "row": 1.15, "tray": 1.0, "pile": 1.0, "trail": 0.85, "queue": 0.85}
_NARROWEST_SEAT = 76


class _Squeeze(IntEnum):
    ROOMY = 0
    TIGHT = 1
    FOLD_TRAYS = 2
    FOLD_HANDS = 3


class Layout(NamedTuple):
    """`zoom` is 1, unless the table holds more than any squeezing makes room for: then all of it shrinks."""

    placed: Sequence[Placed]
    zoom: float


def layout(table: Table, shape: Shape) -> Layout:
    """Everything on the table, placed within the shape, in the order in which it is drawn."""
    width, height = SHAPES[shape]
    squeeze, zoom = _Squeeze.ROOMY, 1.0
    while True:
        felt = Box(0, 0, width / zoom, height / zoom).inset(_RIM[shape], _RIM[shape], _RIM[shape])
        whole = _whole_table(table, shape, felt, squeeze)
        if whole.least_height(felt.width) <= felt.height:
            return Layout(list(whole.place(felt)), zoom)
        if squeeze < _Squeeze.FOLD_HANDS:
            squeeze = _Squeeze(squeeze + 1)
        else:
            zoom *= 0.92


def _whole_table(table: Table, shape: Shape, felt: Box, squeeze: _Squeeze) -> Part[Placed]:
    plans = _AS_EQUALS if table.reader is None else _WITH_A_READER
    far, near = plans[shape][len(table.seats) - 1].split("/")
    rows = _seat_rows([int(size) for size in far + near], table)
    heights = [max(map(_seat_height, row)) for row in rows]
    unit = felt.height / (sum(heights) + _MIDDLE_WEIGHT)
    reader = None if table.reader is None else table.seats[table.reader]

    bands: list[tuple[Part[Placed], float]] = []
    for index, (row, height) in enumerate(zip(rows, heights, strict=True)):
        weights = [2.6 if seat is reader else 1 for seat in row]
        mats = []
        for seat, weight in zip(row, weights, strict=True):
            usual = Box(0, 0, felt.width * weight / sum(weights), height * unit)
            mats.append((_mat(seat, usual, squeeze, is_far=index < len(far)), weight))
        bands.append((Row(mats, ease=2 if squeeze == _Squeeze.ROOMY else 1), height))

    middle = [thing for thing in table.middle if shape != "tall" or not getattr(thing, "optional", False)]
    if middle:
        parts = [(_part(thing, squeeze, 0), _width(thing, is_tall=shape == "tall")) for thing in middle]
        bands.insert(len(far), (Row(parts, GAP if shape == "tall" else 2 * GAP), _MIDDLE_WEIGHT))
    return Column(bands, GAP / 2 if squeeze else GAP if shape == "tall" else 1.5 * GAP)


def _seat_rows(sizes: Sequence[int], table: Table) -> list[list[Seat]]:
    """The seats of each row: clockwise from the reader, or from the first seat, at the near edge."""
    cells = [[(row, column) for column in range(size)] for row, size in enumerate(sizes)]
    between = cells[1:-1]
    going_up = [row[0] for row in reversed(between)]
    ring = (
        cells[-1][::-1] + going_up + cells[0] * (len(cells) > 1) + [c for row in between for c in row[:0:-1]]
    )
    start = ring.index(cells[-1][(sizes[-1] - 1) // 2])
    shift = (table.reader or 0) - start
    return [[table.seats[(ring.index(cell) + shift) % len(ring)] for cell in row] for row in cells]


def _is_open(thing: Thing, kind: str) -> bool:
    return isinstance(thing, Zone) and thing.kind == kind and not thing.hidden


def _has_large_hand(seat: Seat) -> bool:
    return any(isinstance(zone, Zone) and _is_open(zone, "hand") and zone.count > 18 for zone in seat.things)


def _seat_height(seat: Seat) -> float:
    """A seat's share of the table's height. It moves in a few large steps, so that the table lies still."""
    has_hand, has_tray = (any(_is_open(thing, kind) for thing in seat.things) for kind in ("hand", "tray"))
    return (
        0.7 + 0.15 * (len(seat.things) > 1) + 0.35 * has_tray + 0.6 * has_hand + 0.4 * _has_large_hand(seat)
    )


def _width(thing: Thing, *, is_tall: bool = False) -> float:
    """A thing's share of the width of its row, in cards."""
    if not isinstance(thing, Zone):
        if isinstance(thing, Stage):
            return 7 if is_tall and thing.zones else 4.4
        return 1.3 if isinstance(thing, Sign) else 0.7
    if thing.hidden or thing.kind == "pile":
        return 1 if thing.kind == "pile" else 1.4
    if thing.kind == "row":
        return 1.1 * max(thing.slots, len(thing.faces)) + 1.3 * bool(thing.wings)
    if thing.kind in ("trail", "queue"):
        return 3 if thing.kind == "queue" else 1.2 if is_tall else 2.2
    usual = 6.5 if thing.kind == "hand" else 3.4
    return usual if thing.count <= 11 else 1.6 * usual


def _mat(seat: Seat, usual: Box, squeeze: _Squeeze, *, is_far: bool) -> Part[Placed]:
    """A seat's things lie in one row or, on a narrow mat, with an open tray in a row of its own."""
    plate = 18 if squeeze else 24 if usual.height > 105 else 20
    things = [(thing, (_part(thing, squeeze, usual.width), _width(thing))) for thing in seat.things]
    ways: list[Part[Placed]] = [Row([part for _, part in things])]

    has_open_hand = any(_is_open(thing, "hand") for thing in seat.things)
    is_inner = [
        _is_open(thing, "tray") or (has_open_hand and not _is_open(thing, "hand")) for thing in seat.things
    ]
    if any(is_inner) and not all(is_inner):
        inner = Row([part for (_, part), wanted in zip(things, is_inner, strict=True) if wanted])
        outer = Row([part for (_, part), wanted in zip(things, is_inner, strict=True) if not wanted])
        outer_share = 0.7 if not has_open_hand else 2.6 if _has_large_hand(seat) else 1.6
        rows = [(inner, 1.0), (outer, outer_share)]
        ways.append(Column(rows[::-1] if is_far else rows, GAP / 2 if squeeze else GAP))
        if usual.width / (usual.height - plate) < (3.1 if has_open_hand else 2.3):
            ways.reverse()
    content = FirstToFit(ways) if squeeze else ways[0]
    return Frame(seat, content, 2 if squeeze else 6 if usual.width > 400 else 4, plate, _NARROWEST_SEAT)


def _part(thing: Thing, squeeze: _Squeeze, room: float) -> Part[Placed]:
    """`room` is about the width of the mat that it lies on, or 0 in the middle of the table."""
    if isinstance(thing, Stage):
        return _stage(thing, squeeze)
    if isinstance(thing, Sign):
        return Sheet(thing)
    if isinstance(thing, Token):
        return Coin(thing)
    folds_at = {"tray": _Squeeze.FOLD_TRAYS, "hand": _Squeeze.FOLD_HANDS}.get(thing.kind)
    folded = folds_at is not None and squeeze >= folds_at and not thing.pickable
    largest = _LARGEST[thing.kind] if not thing.hidden and (room > 350 or not room) else 1.0
    fitter = Fitter(thing, roomy=not squeeze, folded=folded)
    return Cards(fitter, largest, is_tight=bool(room and squeeze))


def _stage(stage: Stage, squeeze: _Squeeze) -> Part[Placed]:
    words: tuple[Part[Placed], float] = (Words(stage), 1.0)
    if not stage.zones:
        return Frame(stage, words[0], 4)
    cards = Row([(_part(zone, squeeze, 0), 1) for zone in stage.zones])
    return Frame(stage, FirstToFit([Row([words, (cards, 1.1)]), Column([words, (cards, 1.6)], 1)]), 5)
