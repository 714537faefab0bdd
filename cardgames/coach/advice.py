"""Advice: each sensible move's winning chance, from what the seat to move knows."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, overload

from cardgames.coach.wording import assumption, chance_text, html_table, text_table
from cardgames.core.bots import Thinking, finished
from cardgames.core.moves import Move
from cardgames.core.search.race import Race, Runner, candidates
from cardgames.core.search.statistics import gap
from cardgames.core.seats import Seat, as_message
from cardgames.core.seeds import checked_seed
from cardgames.core.state import State, View, window_of
from cardgames.support.arguments import checked_seconds, whole_number
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import Message, counted, joined, quoted

_MOST_ROLLOUTS = 10**7
_MOST_SECONDS = 3600
_CLEAR = 2  # standard errors
_HEADINGS = ("Move", "Winning chance", "Verdict", "Why")


@dataclass(frozen=True, repr=False, kw_only=True)
class RatedMove:
    """A `move` with its chance to `win`, from 0 to 1, and the standard `error` of that chance.

    `verdict` is "best", "about equal" (the rollouts cannot tell it from the best) or "worse".
    `rollouts` counts the games that were played out for it, and `reason` says what it does.
    """

    move: Move
    win: float
    error: float
    verdict: Literal["best", "about equal", "worse"]
    rollouts: int
    reason: str

    def __repr__(self) -> str:
        return f"<{self.move}: {chance_text(self.win, self.error)}, {self.verdict}>"

    def _repr_html_(self) -> str:
        return html_table(_HEADINGS, [_row(self)])


class Advice(Sequence[RatedMove]):
    """The sensible moves of one `view`, best first. `print(advice)` gives them as text."""

    def __init__(self, view: View, rated: Sequence[RatedMove]) -> None:
        self.view = view
        self._rated = tuple(rated)

    @property
    def summary(self) -> str:
        """What to play, and how sure that is."""
        best, *others = self._rated
        equal = [rated for rated in others if rated.verdict == "about equal"]
        if not others:
            return f"“{best.move}” is the only {'sensible ' * (len(self.view.legal_moves) > 1)}move."
        if not equal:
            return f"“{best.move}” is best."
        rivals = f"“{equal[0].move}” is" if len(equal) == 1 else f"{len(equal)} other moves are"
        return f"“{best.move}” comes out on top, but {rivals} about equal."

    @property
    def assumption(self) -> str:
        """What the percentages take for granted about the unseen cards and the players."""
        return assumption(self.view.game, str(self.view.seat))

    def __len__(self) -> int:
        return len(self._rated)

    @overload
    def __getitem__(self, index: int) -> RatedMove: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[RatedMove]: ...
    def __getitem__(self, index: int | slice) -> RatedMove | Sequence[RatedMove]:
        return self._rated[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Advice):
            return NotImplemented
        return (self._rated, self.view) == (other._rated, other.view)

    def __hash__(self) -> int:
        return hash(self._rated)

    def __str__(self) -> str:
        return "\n".join([self.summary, text_table([_row(rated) for rated in self]), self.assumption])

    def __repr__(self) -> str:
        best = self[0]
        return (
            f"<Advice for {self.view.seat} on {counted(len(self), 'move')}: "
            f"{best.move}, {chance_text(best.win, best.error)}>"
        )

    def _repr_html_(self) -> str:
        table = html_table(_HEADINGS, [_row(rated) for rated in self])
        return f"<p><b>{escape(self.summary)}</b></p>{table}<p><small>{escape(self.assumption)}</small></p>"


def _row(rated: RatedMove) -> list[str]:
    return [str(rated.move), chance_text(rated.win, rated.error), rated.verdict, rated.reason]


def advise(view: View, *, rollouts: int | None = None, seconds: float | None = None, seed: int = 0) -> Advice:
    """The winning chance of each sensible move, best first, from the view of the seat to move.

    Each chance comes from games in which the unseen cards are dealt at random and greedy bots play on.
    `rollouts` is how many such games a move gets on average, and with it one seed always gives the same
    advice. Each game has a usual number. With `seconds` instead, it plays as many as fit into that time.

    >>> import cardgames as cg
    >>> state = cg.RobinHood().position(
    ...     hands={"P1": "Y7 Y8"}, coins={"P2": 9}, display="Y9", deck_size=0, second_deck=True
    ... )
    >>> cg.advise(state.after("take Y9").view("P1"), rollouts=50)[0]
    <steal Y7 Y8 Y9: 100% ± 1, best>
    """
    view, seed = _deciding(view), checked_seed(0 if seed is None else seed)
    if rollouts is not None and seconds is not None:
        raise OptionError("Give rollouts or seconds, not both.")
    rollouts = checked_rollouts(rollouts, view.game.referee.rollouts)
    deadline = None if seconds is None else time.monotonic() + checked_seconds(seconds, _MOST_SECONDS)
    race = Race(view, candidates(view, seed), seed)
    effects = finished(effects_of(view, race))
    finished(race.for_rollouts(rollouts) if deadline is None else race.until(deadline))
    return advice_of(view, race, effects)


def effect_of(view: View, move: Move) -> str:
    return joined(map(as_message, view.game.presenter.reasons(view, window_of(view), move)), " ")


def effects_of(view: View, race: Race) -> Thinking[dict[Move, str]]:
    effects = {}
    for runner in race.runners:
        effects[runner.move] = effect_of(view, runner.move)
        yield
    return effects


def advice_of(view: View, race: Race, effects: dict[Move, str]) -> Advice:
    ranking = race.ranking()
    rated = [
        RatedMove(
            move=runner.move,
            win=(chance := runner.chance()).value,
            error=chance.error,
            verdict="best" if runner is ranking[0] else "worse" if race.is_worse(runner) else "about equal",
            rollouts=len(runner.shares),
            reason=joined(filter(None, [effects[runner.move], _final_score(view, runner, ranking[0])]), " "),
        )
        for runner in ranking
    ]
    return Advice(view, rated)


def _final_score(view: View, runner: Runner, best: Runner) -> str:
    """What the rollouts say about the score. A difference that may be luck is left unsaid."""
    if runner is best:
        mean = math.fsum(best.scores) / len(best.scores)
        return Message("{player}'s final score averages {mean:.1f}.", player=Seat(view.seat), mean=mean)
    difference = gap(runner.scores, best.scores)
    if abs(difference.value) <= max(0.05, _CLEAR * difference.error) or len(runner.scores) < 2:
        return ""
    side = "higher" if difference.value > 0 else "lower"
    return f"The final score averages {abs(difference.value):.1f} {side} than after the top move."


def checked_rollouts(rollouts: object, usual: int) -> int:
    return usual if rollouts is None else whole_number("rollouts", rollouts, 1, _MOST_ROLLOUTS)


def _deciding(view: object) -> View:
    if isinstance(view, State):
        raise OptionError(
            "The coach never sees a state, which holds every card. Give it state.view(state.to_move)."
        )
    if not isinstance(view, View):
        raise OptionError(f"advise needs a view, such as state.view('P1'), not {quoted(view)}.")
    if view.is_over:
        raise OptionError("The game is over, so there is no move to advise on.")
    if view.seat != view.to_move:
        raise OptionError(
            f"{view.to_move} is to move, so advice needs {view.to_move}'s view, not "
            f"{view.seat or 'a spectator'}'s."
        )
    return view
