"""What every game's table takes from a sight, and the table of a game that draws none itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from cardgames.core.cards import face_of
from cardgames.core.display.sight import Sight
from cardgames.core.events import flights
from cardgames.core.notation import is_cards
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import HEIGHT, PLAIN_BACK, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, INK, PAPER
from cardgames.drawing.svg import SERIF, Art, Picture, placement, shorten, text, text_width
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, Plate, banner, draw_mat, felt, seat_mats
from cardgames.support.markup import tag
from cardgames.support.text import counted, spaced

_ROW = HEIGHT + 30  # a card and its caption
_MAT_HEIGHT = PLATE_HEIGHT + _ROW + 10
_LANE = 42  # between the mats and the middle, for the banner
_TABLE_HEIGHT = 2 * (RIM + _MAT_HEIGHT + _LANE) + _ROW - 10
_GAP = 28
_CAPTION_SIZE = 15
_CHIP_RADIUS = 29
_PLAQUE_SIZE = 19
_LONGEST_PLAQUE = 260


def faces_of(sight: Sight[Any], cards: Sequence[str], back: Art) -> list[Face]:
    notation = sight.view.game.notation
    return [
        (UNSEEN, back) if card == UNSEEN else face_of(notation.cards[notation.index(card)]) for card in cards
    ]


def plate_of(sight: Sight[Any], seat: str, score: str) -> Plate:
    status = "wins" if seat in sight.view.winners else "to move" if seat == sight.view.to_move else ""
    return Plate(seat, sight.names.get(seat, ""), score, status)


def finish_table(sight: Sight[Any], canvas: Canvas, lines: Sequence[str]) -> Picture:
    """The picture with the last move marked, and `lines` as its text equivalent."""
    heading = f"{sight.view.game.title}, turn {sight.view.turn}: {sight.status()}."
    arrivals = [(destination, card) for card, _, destination in flights(sight.events)]
    if footnote := sight.view.game.presenter.footnote:
        canvas.footnote(footnote)
    return canvas.finish("\n".join([heading, *lines]), arrivals)


def draw_default_table(sight: Sight[Any]) -> Picture:
    seats = sight.view.game.seats
    shown = {key: value for key, value in sight.snapshot.items() if key not in ("extra", "to_move")}
    by_seat = {key: value for key, value in shown.items() if isinstance(value, Mapping)}
    shared = {key: value for key, value in shown.items() if key not in by_seat}

    canvas = felt(_TABLE_HEIGHT, "#24604a")
    middle = RIM + _MAT_HEIGHT + _LANE
    _draw_row(canvas, sight, shared, "", 2 * RIM, middle + 2, TABLE_WIDTH - 4 * RIM)
    lines = [f"On the table: {_in_words(shared)}"] if shared else []
    for mat in seat_mats(len(seats), sight.nearest_seat, _MAT_HEIGHT, _TABLE_HEIGHT):
        seat = seats[mat.seat]
        places = {key: values[seat] for key, values in by_seat.items() if seat in values}
        draw_mat(canvas, mat, plate_of(sight, seat, f"score {sight.scores[seat]}".replace("-", "−")))
        y = mat.row(PLATE_HEIGHT + 6, _ROW) + (0 if mat.far else 8)
        _draw_row(canvas, sight, places, seat, mat.x + 10, y, mat.width - 20)
        lines.append(f"{sight.title(seat)}: {_in_words({'score': sight.scores[seat], **places})}")
    if sight.view.is_over:
        banner(canvas, sight.status(), TABLE_WIDTH / 2, middle - _LANE / 2, 800)
    return finish_table(sight, canvas, lines)


def _draw_row(
    canvas: Canvas,
    sight: Sight[Any],
    places: Mapping[str, Any],
    seat: str,
    left: float,
    y: float,
    room: float,
) -> None:
    """Places side by side in the middle of `room`. Cards overlap first, and then everything shrinks."""
    holds_cards = partial(is_cards, sight.view.game.notation)
    least = [_least_width(key, value, holds_cards(value)) + _GAP for key, value in places.items()]
    spread = [_spread(value) if holds_cards(value) else 0 for value in places.values()]
    scale = min(1.0, room / max(1, sum(least)))
    spreading = min(1.0, (room - sum(least) * scale) / max(1, sum(spread)))
    widths = [base * scale + more * spreading for base, more in zip(least, spread, strict=True)]
    x, y = left + (room - sum(widths)) / 2, y + HEIGHT * (1 - scale) / 2
    for (key, value), width in zip(places.items(), widths, strict=True):
        centre, place = x + width / 2, f"{key}:{seat}" if seat else key
        if holds_cards(value):
            # A deck lists its top card first, and a fan shows its last card on top.
            faces = faces_of(sight, value[::-1] if key == "deck" else value, PLAIN_BACK)
            inner = width - _GAP * scale
            pickable = sight.is_deciding(seat or sight.view.to_move or "") and UNSEEN not in value
            canvas.fan(place, faces, centre - inner / 2, y, inner, scale, pickable=pickable)
            if not value:
                canvas.slot(centre - WIDTH * scale / 2, y, scale)
        else:
            canvas.anchor(place, centre - WIDTH * scale / 2, y, scale)
            token = _chip(value) if _is_number(value) else _plaque(value)
            canvas.add(tag("g", token, transform=placement(centre, y + HEIGHT * scale / 2, scale)))
        canvas.label(_caption(key), centre, y + (HEIGHT + 20) * scale, _CAPTION_SIZE * scale)
        x += width


def _least_width(key: str, value: Any, holds_cards: bool) -> float:
    if holds_cards:
        width = WIDTH + min(_spread(value), WIDTH)
    else:
        width = WIDTH if _is_number(value) else _plaque_width(value)
    return max(width, text_width(key, _CAPTION_SIZE) - _GAP / 2)


def _spread(cards: list[str]) -> float:
    """How much wider than one card these would like to lie."""
    return max(0, len(cards) - 1) * WIDTH * (0.15 if set(cards) == {UNSEEN} else 0.72)


def _caption(key: str) -> str:
    """Each seat has one of the "hands"."""
    return ("hand" if key == "hands" else key).replace("_", " ")


def _is_number(value: object) -> bool:
    return type(value) is int and abs(value) < 1000


def _chip(value: object) -> str:
    rim = {"fill": "none", "stroke": PAPER, "stroke_width": 7, "stroke_dasharray": "8.6 11"}
    return (
        tag("circle", cy=2, r=_CHIP_RADIUS + 0.5, opacity=0.3)
        + tag("circle", r=_CHIP_RADIUS, fill="#b8862b")
        + tag("circle", r=_CHIP_RADIUS - 4, **rim)
        + tag("circle", r=_CHIP_RADIUS - 10, fill=GOLD)
        + text(value, 0, 7, 20, INK, text_anchor="middle", font_weight="bold")
    )


def _plaque(value: object) -> str:
    width = _plaque_width(value)
    box = tag("rect", x=-width / 2, y=-21, width=width, height=42, rx=9, fill="#33200f", stroke=GOLD)
    words = shorten(_written(value), _PLAQUE_SIZE, _LONGEST_PLAQUE)
    return box + text(words, 0, 6.5, _PLAQUE_SIZE, PAPER, text_anchor="middle", font_family=SERIF)


def _plaque_width(value: object) -> float:
    return max(WIDTH, min(_LONGEST_PLAQUE, text_width(_written(value), _PLAQUE_SIZE)) + 16)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and value and all(item == UNSEEN for item in value):
        return counted(len(value), "unseen card")
    return (spaced(value) if isinstance(value, list) else "" if value is None else str(value)) or "none"


def _in_words(places: Mapping[str, Any]) -> str:
    return "; ".join(f"{_caption(key)} {_written(value)}" for key, value in places.items()) + "."
