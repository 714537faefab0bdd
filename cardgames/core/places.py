"""The lists of cards in a snapshot, found without knowing the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from cardgames.core.game import Game
from cardgames.core.notation import is_cards
from cardgames.core.referee import Snapshot
from cardgames.drawing.cards import UNSEEN


def card_places(game: Game, snapshot: Snapshot) -> dict[str, list[str]]:
    """The snapshot's own lists, named as events name them: "deck", "hands:P2"."""
    values = {}
    for key, value in snapshot.items():
        if not isinstance(value, Mapping):
            values[key] = value
        elif key != "extra":
            values |= {f"{key}:{seat}": part for seat, part in value.items()}
    return {place: value for place, value in values.items() if is_cards(game.notation, value)}


def belongs_to_a_seat(place: str) -> bool:
    return ":" in place


def known(cards: list[str]) -> Counter[str]:
    return Counter(card for card in cards if card != UNSEEN)
