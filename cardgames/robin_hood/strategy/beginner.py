"""The lowest level of Robin Hood."""

from __future__ import annotations

import random

from cardgames.core.moves import Move
from cardgames.core.state import View, deciding_window
from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.bag import value_of
from cardgames.robin_hood.rules.board import Window
from cardgames.robin_hood.rules.cards import cards_in, move_of


def beginner(view: View, rng: random.Random) -> Move:
    """Go for high cards and play every meld at once, with no thought for counters or trios."""
    window = deciding_window(view)
    return move_of(max(moves.legal_moves(window), key=lambda move: (_appeal(window, move), rng.random())))


def _appeal(window: Window, move: int) -> int:
    verb, values = moves.verb_of(move), list(map(value_of, cards_in(move)))
    if verb == moves.TAKE:
        fuller = window.hand.copy()
        for card in cards_in(move):
            fuller.add(card)
        return max(values) + 20 * bool(fuller.runs() or fuller.triples()) - 10 * len(values)
    if verb == moves.LOOT:
        return value_of(moves.prize_of(move))
    if verb in (moves.DISCARD, moves.FORFEIT):
        return -values[0]
    return max(values, default=0)
