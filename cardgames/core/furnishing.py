"""What every game's table takes from a sight: the faces of cards, name plates and the finishing touches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardgames.core.cards import face_of
from cardgames.core.events import flights
from cardgames.core.sight import Sight
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import UNSEEN
from cardgames.drawing.svg import Art, Picture
from cardgames.drawing.table import Plate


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
