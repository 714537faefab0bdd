"""Solving the end of a plain game in which every card is known, by trying every line of play."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import lowest, mask_of
from cardgames.bandits52.rules.board import Board
from cardgames.bandits52.rules.engine import Engine
from cardgames.bandits52.strategy.policies import greedy
from cardgames.core.chance import Chance, Rng
from cardgames.core.seats import NOBODY

_WIN: Final = 840_000  # any number of winners divides it, and a share outweighs any lead


@final
class Solver:
    """Each seat plays for its share of the win, and then for its lead. It stops after `budget` moves."""

    def __init__(self, budget: i64) -> None:
        self.budget: i64 = budget
        self._rng = Rng(0)
        self._chance = Chance(0)  # a plain game draws no blind card

    def end_after(self, start: Engine, move: i64) -> Engine | None:
        """The last position, or None if the budget has run out."""
        self.budget -= 1
        if self.budget < 0:
            return None
        engine = start.copy()
        engine.apply(move, self._chance, None)
        return self.end_of(engine)

    def end_of(self, engine: Engine) -> Engine | None:
        seat = engine.board.active
        if seat == NOBODY:
            return engine
        window = engine.window(seat)
        # Greedy's move comes first, because a win ends the search.
        first = greedy(window, self._rng)
        best = self.end_after(engine, first)
        others = moves.singles(window) & ~moves.cards_of(first)
        while others and best is not None and best.board.winners != [seat]:
            card = mask_of(lowest(others))
            others &= ~card
            end = self.end_after(engine, moves.encode(moves.PLAY, card))
            if end is None or _value(end.board, seat) > _value(best.board, seat):
                best = end
        return best


def _value(end: Board, seat: i64) -> i64:
    rivals = [held for other, held in enumerate(end.hand_sizes) if other != seat]
    own: i64 = end.hand_sizes[seat]
    lead: i64 = own - max(rivals) if end.most_wins else min(rivals) - own
    return lead + (_WIN // len(end.winners) if seat in end.winners else 0)
