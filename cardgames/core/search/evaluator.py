"""A learned evaluator of one game's positions, and the quick play that it gives."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Generic, NamedTuple, cast

from cardgames.core.bots import Thinking
from cardgames.core.chance import Chance, Rng
from cardgames.core.moves import Move
from cardgames.core.referee import E, Referee, W
from cardgames.core.search.network import CERTAIN, POINT, Features, Network, Outlook
from cardgames.core.search.rollouts import outcome_of
from cardgames.core.seats import NOBODY


@cache
def load_network(weights: Path) -> Network:
    return Network(weights.read_bytes())


class Fit(NamedTuple):
    """How a search's figures compare with what happens. The coach's benchmarks measure it.

    `error` is the standard error of a small gap between two moves in an open game. Rare large misses swell
    it, so grades rest on the `usual_error`. A larger gap is also off by the part `gap_error` of itself.
    The real odds of a win are the search's to a `power`, times a `factor`. A chance that `is_rough` does not
    come true even then, so users are shown only the ranking.
    """

    usual_error: float
    error: float
    gap_error: float
    power: float = 1.0
    factor: float = 1.0
    is_rough: bool = False

    def calibrated(self, chance: float) -> float:
        won: float = self.factor * chance**self.power
        lost: float = (1 - chance) ** self.power
        return won / (won + lost)


class Evaluator(ABC, Generic[E, W]):
    """Judges a seat's chances between two turns, from that seat's window alone.

    The engines that it is given are samples, never the real game.
    """

    flag_count: int
    stage_count: int

    judges_moves = False
    """Whether the network is told of a move itself, by `features_after`, and not of where it leads."""

    quick_samples = 1
    """The most samples that a move is tried in during rollouts and self-play."""

    def __init__(self, referee: Referee[E, W], weights: Path) -> None:
        self.referee = referee
        self.weights = weights

    @cached_property
    def network(self) -> Network:
        return load_network(self.weights)

    @abstractmethod
    def features(self, window: W) -> Features:
        """What the network is told about a window at the start of a turn."""

    @abstractmethod
    def evaluate_move(self, engine: E, move: Move, chance: Chance) -> Outlook:
        """The mover's outlook once the turn is over, if it makes this move. The engine is left as it is."""

    @abstractmethod
    def fit(self, window: W, is_solved: bool) -> Fit:
        """For a search of this window, which may have reached the end of the game in every sample."""

    def candidates(self, window: W) -> Sequence[Move]:
        return self.referee.candidates(window)

    def samples(self, window: W) -> int:
        """In how many samples the network judges each move: one, where no unseen card changes the outlook."""
        return 1

    def greedy_rollouts(self, window: W) -> tuple[int, float]:
        """How many calls of `played_out` a decision can afford, and their share of its verdict."""
        return 0, 0.0

    def endgame_samples(self, window: W) -> int:
        """In how many samples `solving` is tried in place of the network: none, unless the end is near."""
        return 0

    def solving(self, sample: E, move: Move, chance: Chance) -> Thinking[Outlook | None]:
        """The mover's result at the end of the game, or None if that takes too long to find."""
        return (yield from self.rolling_out(sample, move, chance, sample.to_move(), sys.maxsize))

    def is_between_turns(self, window: W) -> bool:
        return True

    def features_before(self, engine: E, move: Move, seat: int) -> Features | None:
        """For training: a seat's position as `evaluate_move` judges it, if that is not between two turns."""
        return None

    def features_after(self, window: W, move: Move) -> Features:
        raise NotImplementedError

    def outlook(self, engine: E, seat: int) -> Outlook:
        """A seat's outlook between two turns, or its result at the end."""
        if engine.to_move() != NOBODY:
            return self.network.judge(self.features(self._window(engine, seat)))
        share, lead = outcome_of(engine, seat)
        return Outlook(int(CERTAIN * share), POINT * lead)

    def chance(self, engine: E, seat: int) -> float:
        """A seat's winning chance between two turns, quickly enough for a chart of many games."""
        fit = self.fit(self._window(engine, seat), is_solved=False)
        return fit.calibrated(self.outlook(engine, seat).win / CERTAIN)

    def played_out(self, sample: E, move: Move, chance: Chance) -> Outlook:
        """The mover's result, when greedy bots finish the game after the move."""
        referee, engine = self.referee, sample.copy()
        assert referee.play_out is not None
        referee.apply(engine, move, chance, None)
        referee.play_out(
            engine, chance, [referee.policies["greedy"]] * len(engine.scores()), Rng(chance.key, 1), None
        )
        return self.outlook(engine, sample.to_move())

    def quick_move(self, window: W, rng: Rng) -> Move:
        """The best move by the network alone."""
        moves = self.candidates(window)
        if len(moves) == 1:
            return moves[0]
        merits = [0] * len(moves)
        for _ in range(min(self.quick_samples, self.samples(window))):
            chance = Chance(rng.next())
            sample = self.referee.sample(window, chance)
            for index, move in enumerate(moves):
                merits[index] += self.evaluate_move(sample, move, chance.copy()).merit()
        return moves[merits.index(max(merits))]

    def rolling_out(
        self, sample: E, move: Move | None, chance: Chance, seat: int, turns: int
    ) -> Thinking[Outlook]:
        """A seat's outlook after the move, and quick moves for so many turns, this one included."""
        engine, rng = sample.copy(), Rng(chance.key, 1)
        last = engine.window(seat).turn() + turns
        if move is not None:
            self.referee.apply(engine, move, chance, None)
        while (mover := engine.to_move()) != NOBODY and (window := self._window(engine, mover)).turn() < last:
            self.referee.apply(engine, self.quick_move(window, rng), chance, None)
            yield
        return self.outlook(engine, seat)

    def _window(self, engine: E, seat: int) -> W:
        return cast("W", engine.window(seat))
