"""The one evaluation of a decision that a hint, a warning, a grade and a retry all share."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from cardgames.coach.advice import Advice, advice_of, effect_of, effects_of
from cardgames.coach.wording import points_text
from cardgames.core.bots import Thinking
from cardgames.core.compiled import is_compiled
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.search.race import Race, candidates, worlds
from cardgames.core.search.statistics import Estimate, average, bar, gap
from cardgames.core.state import View

Grade = Literal["best", "fine", "mistake", "blunder"]

BLUNDER = 0.10
THOROUGH = 5  # how many times the usual rollouts a suspect move gets
_SUSPECT = 1  # errors behind the best
_SLOW_MODE = 20  # how many times fewer rollouts plain Python can afford
_MOST_SUSPECTS = 60  # a warning cannot know how many its game will have
_NOTHING = Estimate(0.0, 0.0)


def usual_rollouts(game: Game) -> int:
    """The effort of a panel's hint, and of a review that is given none."""
    return game.referee.rollouts if is_compiled() else max(1, game.referee.rollouts // _SLOW_MODE)


@dataclass(frozen=True, repr=False, kw_only=True)
class Decision:
    """One `move` of a reviewed game, which led to `step`, beside the `advice` at that moment.

    `win` is the winning chance after it. `grade` is "best" (the advised move), "fine" (no loss is shown),
    "mistake", or "blunder" from 10 points on. `loss` is the winning chance that it gave away against the
    advised move, with its standard `error`: both are 0 where the advice gave no cause to measure it.
    """

    step: int
    move: Move
    grade: Grade
    win: float
    loss: float
    error: float
    reason: str
    advice: Advice

    @property
    def is_mistake(self) -> bool:
        """Whether it is graded a mistake or a blunder."""
        return self.grade in ("mistake", "blunder")

    def __repr__(self) -> str:
        cost = f", loses {points_text(self.loss, self.error)} points" if self.is_mistake else ""
        return f"<Step {self.step}, {self.move}: {self.grade}{cost}>"


@dataclass(frozen=True, kw_only=True)
class Check:
    """A move measured against the advised one (`loss`, if it was suspect) and the plain bot's (`gain`)."""

    advice: Advice
    move: Move
    win: float
    gain: Estimate
    loss: Estimate | None

    def graded(self, step: int, suspects: int = _MOST_SUSPECTS) -> Decision:
        """The more suspects a game has, the clearer a loss must be, or luck alone would convict some."""
        loss = self.loss or _NOTHING
        grade: Grade = "best" if self.move == self.advice[0].move else "fine"
        if loss.exceeds(bar(suspects)):
            grade = "blunder" if round(loss.value, 2) >= BLUNDER else "mistake"
        return Decision(
            step=step,
            move=self.move,
            grade=grade,
            win=self.win,
            loss=loss.value,
            error=loss.error,
            reason=effect_of(self.advice.view, self.move),
            advice=self.advice,
        )


class Evaluation:
    """The advice for a view, and the means to check any legal move against it. Make one with `evaluating`."""

    def __init__(self, race: Race, advice: Advice, rollouts: int, seed: int) -> None:
        self.advice = advice
        self._race = race
        self._rollouts = rollouts
        self._seed = seed

    def is_suspect(self, move: Move) -> bool:
        """Whether the move trails the advised one, or was no candidate."""
        best = self._race.leader()
        return all(
            gap(best.shares, runner.shares).exceeds(_SUSPECT)
            for runner in self._race.runners
            if runner.move == move
        )

    def checking(self, move: Move) -> Thinking[Check]:
        """The advised move was picked for good results, lucky ones too. So gaps come from fresh worlds."""
        best, plain = self.advice[0].move, self._race.runners[0].move
        is_suspect = self.is_suspect(move)
        if move == plain and not is_suspect:
            win = next(rated.win for rated in self.advice if rated.move == move)
            return Check(advice=self.advice, move=move, win=win, gain=_NOTHING, loss=None)
        moves, count = ([move, plain, best], THOROUGH) if is_suspect else ([move, plain], 1)
        shares = yield from fresh_shares(self.advice.view, moves, count * self._rollouts, self._seed)
        return Check(
            advice=self.advice,
            move=move,
            win=average(shares[move]).value,
            gain=_NOTHING if move == plain else gap(shares[move], shares[plain]),
            loss=gap(shares[best], shares[move]) if is_suspect else None,
        )


def evaluating(view: View, rollouts: int, seed: int = 0) -> Thinking[Evaluation]:
    """Its advice is that of `advise` with the same rollouts and seed. No played move has a say in it."""
    race = Race(view, candidates(view, seed), seed)
    effects = yield from effects_of(view, race)
    yield from race.for_rollouts(rollouts)
    return Evaluation(race, advice_of(view, race, effects), rollouts, seed)


def fresh_shares(
    view: View, moves: Iterable[Move | None], count: int, seed: int
) -> Thinking[dict[Move | None, list[float]]]:
    """Each move's share of the win, in worlds that the advice has not seen. None is the position as it is."""
    shares: dict[Move | None, list[float]] = {move: [] for move in moves}
    for world in islice(worlds(view, seed, "check"), count):
        for move, found in shares.items():
            found.append(world.roll_out(move).share)
            yield
    return shares
