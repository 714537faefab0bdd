"""Rollouts: trying moves on determinizations, with common random numbers."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgames.core.bots import strongest_quick_bot
from cardgames.core.chance import Chance, Rng
from cardgames.core.moves import Move
from cardgames.core.seeds import derive_key
from cardgames.core.state import State, View, window_of
from cardgames.replays.replay import bot_moves

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Outcome(NamedTuple):
    """How one game ended for a seat. Its `share` of the win is 1/k for each of k winners, and otherwise 0."""

    share: float
    score: int


class Determinization:
    """One deal of the cards that a seat has not seen. Every move that is tried in it meets the same luck."""

    def __init__(self, view: View, seed: int) -> None:
        self._game = view.game
        self._seat = view.game.seats.index(str(view.seat))
        self._seed = seed
        self._dice = derive_key(seed, "rollout")
        self._chance = Chance(derive_key(seed, "sample"))
        self._engine = view.game.referee.sample(window_of(view), self._chance)

    def roll_out(self, move: Move | None) -> Outcome:
        """Make a legal move, if one is given, and let bots finish the game in every seat."""
        game, referee = self._game, self._game.referee
        engine, luck = self._engine.copy(), self._chance.copy()
        if move is not None:
            referee.apply(engine, move, luck, None)
        if referee.play_out:
            referee.play_out(engine, luck, [True] * len(game.seats), Rng(self._dice), None)
        else:
            bots = [strongest_quick_bot(game)] * len(game.seats)
            for reply in bot_moves(State(game, engine.copy(), luck.copy()), bots, self._seed):
                referee.apply(engine, reply, luck, None)
        winners = engine.window(self._seat).winners()
        return Outcome(1 / len(winners) if self._seat in winners else 0.0, engine.scores()[self._seat])


def shares_of_the_win(view: View, moves: Sequence[Move], seed: int) -> list[float]:
    """Deal the unseen cards once, and let bots finish after each legal move."""
    world = Determinization(view, seed)
    return [world.roll_out(move).share for move in moves]


@dataclass(frozen=True)
class Duel:
    """Two moves on the same deals: each one's share of the wins, and the 95% margin of the gap."""

    deals: int
    first: float
    second: float
    margin: float

    @classmethod
    def of(cls, shares: Sequence[Sequence[float]]) -> Duel:
        differences = [first - second for first, second in shares]
        margin = _Z_95 * statistics.stdev(differences) / math.sqrt(len(shares))
        first, second = (statistics.fmean(column) for column in zip(*shares, strict=True))
        return cls(len(shares), first, second, margin)

    @property
    def is_decided(self) -> bool:
        return abs(self.first - self.second) > self.margin
