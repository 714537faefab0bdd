"""The table of a game that brings none: a place for every key of its snapshot."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardgames.core.sight import Sight
from cardgames.core.words import spaced
from cardgames.drawing.canvas import Canvas
from cardgames.drawing.cards import HEIGHT, PLAIN_BACK
from cardgames.drawing.svg import Picture
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, banner, draw_mat, felt, seat_mats

_ROW = HEIGHT + 34


def draw_default_table(sight: Sight[Any]) -> Picture:
    seats = sight.view.game.seats
    shown = {key: value for key, value in sight.snapshot.items() if key not in ("extra", "to_move")}
    by_seat = {key: value for key, value in shown.items() if isinstance(value, Mapping)}
    shared = {key: value for key, value in shown.items() if key not in by_seat}

    mat_height = PLATE_HEIGHT + _ROW + 4
    height = 2 * (RIM + mat_height) + _ROW + 70
    canvas = felt(height, "#24604a")
    lines = [_in_words(key, value) for key, value in shared.items()]
    _draw_places(canvas, sight, shared, "", 160, height / 2 - _ROW / 2 + 22, TABLE_WIDTH - 320)
    for mat in seat_mats(len(seats), sight.nearest_seat, mat_height, height):
        seat = seats[mat.seat]
        places = {key: values[seat] for key, values in by_seat.items() if seat in values}
        draw_mat(canvas, mat, sight.plate(seat, str(sight.scores[seat])))
        _draw_places(canvas, sight, places, seat, mat.x, mat.row(PLATE_HEIGHT + 4, _ROW) + 6, mat.width)
        held = "; ".join(_in_words(key, value) for key, value in places.items())
        lines.append(f"{sight.title(seat)}: score {sight.scores[seat]}; {held}")
    if sight.view.is_over:
        banner(canvas, sight.status(), TABLE_WIDTH / 2, RIM + mat_height + 28, 700)
    return sight.finish(canvas, lines)


def _draw_places(
    canvas: Canvas,
    sight: Sight[Any],
    places: Mapping[str, Any],
    seat: str,
    left: float,
    y: float,
    room: float,
) -> None:
    share = room / max(1, len(places))
    for index, (key, value) in enumerate(places.items()):
        x = left + index * share
        if _holds_cards(sight, value):
            place = f"{key}:{seat}" if seat else key
            pickable = sight.is_deciding(seat)
            canvas.fan(place, sight.faces(value, PLAIN_BACK), x + 8, y, share - 16, pickable=pickable)
        else:
            canvas.label(_written(value), x + share / 2, y + HEIGHT / 2 + 10, 26)
        canvas.label(key.replace("_", " "), x + share / 2, y + HEIGHT + 19)


def _holds_cards(sight: Sight[Any], value: object) -> bool:
    cards = {"?", *map(str, sight.view.game.notation.cards)}
    return isinstance(value, list) and all(isinstance(item, str) and item in cards for item in value)


def _written(value: object) -> str:
    return "–" if value is None or value == [] else spaced(value) if isinstance(value, list) else str(value)


def _in_words(key: str, value: object) -> str:
    return f"{key.replace('_', ' ')}: {_written(value)}"
