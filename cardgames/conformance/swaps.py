"""States that differ only in cards that one seat cannot see, made without the game's sampler."""

from __future__ import annotations

import random
from collections import Counter
from typing import NamedTuple

from cardgames.core.positions import belongs_to_a_seat, card_places, known
from cardgames.core.state import State
from cardgames.support.errors import PositionError

_ATTEMPTS = 12


class Swap(NamedTuple):
    """A state in which two unseen cards have changed places."""

    state: State
    places: tuple[str, str]


def swap_unseen(state: State, seat: str | None, rng: random.Random) -> Swap | None:
    """None where no swap is found: a seat may know, or be able to work out, where everything is.

    There is none at the end of a game either, since the result may rest on the unseen cards.
    """
    game = state.game
    seen = card_places(game.notation, state.view(seat).snapshot())
    unseen = {
        place: list((Counter(cards) - known(seen.get(place, []))).elements())
        for place, cards in card_places(game.notation, state.snapshot()).items()
    }
    places = [place for place, cards in unseen.items() if cards]
    for _ in range(_ATTEMPTS if places and not state.is_over else 0):
        here, there = rng.choice(places), rng.choice(places)
        mine, theirs = rng.choice(unseen[here]), rng.choice(unseen[there])
        # The order of a pile matters, but not that of a hand.
        if mine == theirs or (here == there and belongs_to_a_seat(here)):
            continue
        snapshot = state.snapshot()
        lists = card_places(game.notation, snapshot)
        first, second = (
            _unseen_index(lists[p], seen.get(p, []), c) for p, c in ((here, mine), (there, theirs))
        )
        lists[here][first], lists[there][second] = theirs, mine
        try:
            return Swap(game.position(**snapshot), (here, there))
        except PositionError:
            continue  # somebody remembers one of the two, or it may not lie there
    return None


def _unseen_index(cards: list[str], seen: list[str], card: str) -> int:
    """Where a copy of the card lies that the view does not show in that very spot."""
    return next(i for i, held in enumerate(cards) if held == card and seen[i : i + 1] != [card])
