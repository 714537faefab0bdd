"""The coach at a play table: hints, and a warning before a blunder."""

from __future__ import annotations

from cardgames.coach.advice import Advice
from cardgames.coach.grading import Decision, Evaluation, evaluating, usual_rollouts
from cardgames.core.bots import Thinking
from cardgames.core.moves import Move
from cardgames.core.view import View


class TableCoach:
    """It keeps its last evaluation, so that a hint and a warning in one position cost the thinking once."""

    def __init__(self) -> None:
        self.warns = False
        self._last: Evaluation | None = None

    def hinting(self, view: View) -> Thinking[Advice]:
        return (yield from self._evaluating(view)).advice

    def objecting(self, view: View, move: Move) -> Thinking[Decision | None]:
        """The grade of a legal move if it is a blunder, and otherwise None."""
        if len(view.legal_moves) == 1:
            return None
        evaluation = yield from self._evaluating(view)
        if not evaluation.is_suspect(move):
            return None
        decision = (yield from evaluation.checking(move)).graded(step=0)
        return decision if decision.grade == "blunder" else None

    def _evaluating(self, view: View) -> Thinking[Evaluation]:
        if self._last is None or self._last.advice.view != view:
            self._last = yield from evaluating(view, usual_rollouts(view.game))
        return self._last
