"""A quiz as a learner works at it. Nothing that would give the answer away is sent before it is solved."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.core.inspection import Spot
from cardgames.core.moves import Move
from cardgames.core.words import sentence
from cardgames.replays.scenes import Data
from cardgames.teaching.lesson import Lesson
from cardgames.teaching.quizzes import LegalQuiz, Quiz
from cardgames.teaching.results import Result
from widgets.course_sitting import Recorder, Sitting


class QuizSitting(Sitting):
    """Where moves are to be found, a move that is made at the table is only noted down."""

    def __init__(self, lesson: Lesson, quiz: Quiz, record: Recorder) -> None:
        super().__init__(lesson, record)
        self._quiz = quiz
        self._verbs = quiz.verbs if isinstance(quiz, LegalQuiz) else []
        self._found: list[str] = []

    @property
    def is_deciding(self) -> bool:
        return bool(self._verbs) and not self.is_solved

    @property
    def is_solved(self) -> bool:
        return self.result is not None and self.result.solved

    def answer(self, given: Sequence[str]) -> None:
        given = self._found if self._verbs else given
        self.result = self.lesson.check(given)
        if self.result.solved:
            self._trail = self._quiz.sequel
            self.advance()
        if not self.result.is_open:
            self._record(self.lesson, given, self.result.solved)

    def preview(self, picks: Sequence[Spot]) -> Data:
        return {"actions": self._decision_data()["actions"]}

    def task_data(self) -> Data:
        choices, solution = self._quiz.choices, self._quiz.solution
        quiz = {
            "sort": "find" if self._verbs else "choose" if choices else "number",
            "choices": choices,
            "found": tuple(self._found),
            "solution": solution if self.is_solved else None,
            "reasons": self._reasons() if self.is_solved else {},
        }
        answer = {"moves": solution, "lights": ()} if self._reveals and not self.is_solved else None
        return super().task_data() | {"quiz": quiz, "answer": answer}

    def _make(self, move: Move) -> None:
        self.result = None
        if str(move) in self._found:
            self.result = Result(False, "You have found that one already.", is_open=True)
        else:
            self._found.append(str(move))

    def _decision_data(self) -> Data:
        actions = [action for action in self._decision().data()["actions"] if action["verb"] in self._verbs]
        unlit = [action | {"state": "plain"} for action in actions]
        return {"inspection": {"headline": ""}, "playable": [], "actions": unlit}

    def _reasons(self) -> dict[str, str]:
        moves = self._quiz.choices if isinstance(self._quiz, LegalQuiz) else ()
        return {move: sentence(str(why)) for move in moves if (why := self.lesson.start.why_not(move))}
