"""The race between candidate moves, in which those that fall behind drop out, and the bot that plays it."""

from __future__ import annotations

import itertools
import math
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardgames.core.bots import Thinker, Thinking, strongest_quick_bot
from cardgames.core.moves import Move
from cardgames.core.search.rollouts import Determinization
from cardgames.core.search.statistics import Estimate, average, bar, gap
from cardgames.core.seeds import KEY_BITS, derive_key
from cardgames.core.state import View, window_of

MOST_CANDIDATES = 60
_LOOKS = (0.25, 0.4, 0.55, 0.7, 0.85)  # the parts of the budget after which moves may drop out
_INDEPENDENT_LOOKS = 4  # what those looks and the last one amount to, as they share most of their results
_FEWEST_TO_DROP = 16
_FEWEST_FOR_A_TWIN = 50


def stream(view: View, seed: int, purpose: str) -> int:
    """A seed for one decision, so that the errors of a game's decisions are independent."""
    moves = view.legal_moves
    return derive_key(seed, f"{purpose} {view.seat} {view.turn} {len(moves)} {moves[0] if moves else ''}")


def worlds(view: View, seed: int, purpose: str) -> Iterator[Determinization]:
    """An endless row of worlds. Those for one purpose have nothing to do with those for another."""
    return (Determinization(view, number) for number in itertools.count(stream(view, seed, purpose)))


def plain_move(view: View, seed: int) -> Move:
    """What the bot of the rollouts would play."""
    bot = view.game.bots[strongest_quick_bot(view.game)]
    return view.game.move(bot(view, random.Random(stream(view, seed, "plain"))))


def candidates(view: View, seed: int) -> list[Move]:
    """The game's sensible moves. The plain move is among them, and comes first so that it wins ties."""
    sensible = view.game.referee.candidates(window_of(view))
    stride = math.ceil(len(sensible) / MOST_CANDIDATES)
    thinned = (sensible[index] for index in range(0, len(sensible), stride))
    return list(dict.fromkeys([plain_move(view, seed), *thinned]))


@dataclass(eq=False)
class Runner:
    """A move and its results, world by world. `behind` is the leader that it dropped out against."""

    move: Move
    shares: list[float] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    behind: Runner | None = None

    def chance(self) -> Estimate:
        """A move that dropped out has had few worlds. Its gap to the leader may then place it better."""
        own = average(self.shares)
        if self.behind is None:
            return own
        ahead, loss = self.behind.chance(), gap(self.behind.shares, self.shares)
        if loss.error > own.error and own.value < ahead.value:
            return own
        return Estimate(max(0.0, ahead.value - loss.value), math.hypot(ahead.error, loss.error))


class Race:
    """One decision's candidates. A budget is spent by `for_rollouts` or `until`."""

    def __init__(self, view: View, moves: Sequence[Move], seed: int) -> None:
        self.runners = [Runner(move) for move in moves]
        self._worlds = worlds(view, seed, "advice")
        self._running = self.runners.copy()
        self._looks = list(_LOOKS)
        # The leader is picked from the same results, so any move might have been tested against any other.
        self._bar = bar(_INDEPENDENT_LOOKS * max(2, len(moves) * (len(moves) - 1)))

    def for_rollouts(self, rollouts: int, *, until_settled: bool = False) -> Thinking[None]:
        """Spend this many for each candidate. A move that is left alone needs no more than its own part."""
        budget, spent = rollouts * len(self.runners), 0
        while spent + len(self._running) <= budget:
            if len(self._running) == 1 and (until_settled or len(self._running[0].shares) >= rollouts):
                return
            yield from self._lap()
            spent += len(self._running)
            self._look(spent / budget)

    def until(self, deadline: float) -> Thinking[None]:
        """Run until the monotonic clock says so. One world is played, however little time there is."""
        start = time.monotonic()
        yield from self._lap()
        while (now := time.monotonic()) < deadline:
            self._look((now - start) / (deadline - start))
            for _ in self._lap():
                if time.monotonic() >= deadline:
                    return
                yield

    def leader(self) -> Runner:
        return max(self._running, key=lambda runner: math.fsum(runner.shares))

    def ranking(self) -> list[Runner]:
        leader = self.leader()
        return sorted(self.runners, key=lambda runner: (runner is not leader, -runner.chance().value))

    def is_worse(self, runner: Runner) -> bool:
        """Whether the rollouts tell this move from the best."""
        ahead = runner.behind or self.leader()
        return self._trails(runner, ahead) or (ahead is not runner and self.is_worse(ahead))

    def _trails(self, runner: Runner, ahead: Runner) -> bool:
        return len(runner.shares) >= _FEWEST_TO_DROP and gap(ahead.shares, runner.shares).exceeds(self._bar)

    def _lap(self) -> Thinking[None]:
        """One more world for every move in the race. A lap that is broken off counts for none of them."""
        world, outcomes = next(self._worlds), []
        for runner in self._running:
            outcomes.append(world.roll_out(runner.move))
            yield
        for runner, outcome in zip(self._running, outcomes, strict=True):
            runner.shares.append(outcome.share)
            runner.scores.append(outcome.score)

    def _look(self, spent: float) -> None:
        if not self._looks or spent < self._looks[0]:
            return
        self._looks.pop(0)
        leader = self.leader()
        for runner in self._running:
            # A move that has fared just as the leader did in every world would teach nothing more.
            is_twin = len(runner.shares) >= _FEWEST_FOR_A_TWIN and runner.shares == leader.shares
            if runner is not leader and (is_twin or self._trails(runner, leader)):
                runner.behind = leader
        self._running = [runner for runner in self._running if runner.behind is None]


def _think(view: View, rng: random.Random) -> Thinking[Move]:
    """The first move of `advise`. It stops once one move is left, since more rollouts cannot change that."""
    seed = rng.getrandbits(KEY_BITS)
    race = Race(view, candidates(view, seed), seed)
    yield from race.for_rollouts(view.game.referee.rollouts, until_settled=True)
    return race.leader().move


expert = Thinker("expert", _think)
