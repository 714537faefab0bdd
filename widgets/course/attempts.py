"""One lesson or quiz as a learner works at it: what is on the table, the hints given and the latest mark."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress

from cardgames.core.display.findings import Spot, spots
from cardgames.core.moves import Move
from cardgames.core.state import sight_of
from cardgames.replays.scenes import Data, frame
from cardgames.replays.story import line_of
from cardgames.support.errors import IllegalMove
from cardgames.support.text import sentence
from cardgames.teaching.goals import Trail
from cardgames.teaching.lesson import Lesson, opening_of
from cardgames.teaching.move_tasks import Quest, SearchTooLong
from cardgames.teaching.quizzes import LegalQuiz, Quiz
from cardgames.teaching.results import Result
from widgets.shared.choosing import MoveChooser

Recorder = Callable[[Lesson, Sequence[str], bool], None]

_LINES_TOLD = 3


class Sitting(ABC):
    """Moves are made at once, and shown one by one: the table stands at step `shown` of the trail."""

    def __init__(self, lesson: Lesson, record: Recorder) -> None:
        self.lesson = lesson
        self.shown = 0
        self.result: Result | None = None
        self._record = record
        self._trail = Trail(lesson.seat, (lesson.start,))
        self._hints = 0
        self._reveals = False

    @property
    def is_automatic(self) -> bool:
        return self.shown < len(self._trail.moves)

    @property
    @abstractmethod
    def is_deciding(self) -> bool:
        """Whether the learner may pick cards and press a verb's button."""

    @abstractmethod
    def _make(self, move: Move) -> None:
        """Take a legal move that the learner made at the table."""

    def act(self, verb: str, target: str | None, picks: Sequence[Spot]) -> Data | None:
        """Make the move that a button makes of the picks, or return its refusal."""
        decision = self._decision()
        try:
            move = decision.move(verb, target, picks)
        except IllegalMove as refusal:
            return decision.refusal_data(refusal, picks) | {"advice": self._advice(refusal)}
        self._make(move)
        return None

    def preview(self, picks: Sequence[Spot]) -> Data:
        """The buttons alone: what the inspector says about picks may use rules that are not taught yet."""
        return {"actions": self._decision().preview(picks)["actions"]}

    def advance(self) -> None:
        self.shown += self.is_automatic

    def hint(self) -> None:
        """The next of the lesson's hints, and after the last of them the engine's answer."""
        self._reveals = self._hints == len(self.lesson.hints)
        self._hints += not self._reveals

    def table_data(self) -> Data:
        """The table from the learner's seat alone, and the last few things that happened on it."""
        states = (*opening_of(self.lesson).states, *self._trail.states[1 : self.shown + 1])
        steps = [step for step, state in enumerate(states) if state.events][-_LINES_TOLD:]
        lines = [line_of(states, step, self.lesson.seat, {}) for step in steps]
        picture = sight_of(states[-1], self.lesson.seat).picture()
        return {
            "frame": frame(picture),
            "art": picture.art,
            "told": [line.sentence for line in lines],
            "flights": lines[-1].flights if lines else (),
            "decision": self._decision_data() if self.is_deciding else None,
            "automatic": self.is_automatic,
        }

    def task_data(self) -> Data:
        data: Data = {
            "hints": self.lesson.hints[: self._hints],
            "hints_left": len(self.lesson.hints) - self._hints,
            "result": None,
        }
        if self.result is not None and not self.is_automatic:
            data["result"] = vars(self.result) | {"rule": self.result.rule and self.result.rule.id}
        return data

    def _decision(self) -> MoveChooser:
        return MoveChooser(sight_of(self._trail.state, self.lesson.seat))

    def _decision_data(self) -> Data:
        return self._decision().data()

    def _advice(self, refusal: IllegalMove) -> str:
        return ""


class QuestSitting(Sitting):
    """A lesson that is solved by playing."""

    def __init__(self, lesson: Lesson, quest: Quest, record: Recorder) -> None:
        super().__init__(lesson, record)
        self._quest = quest

    @property
    def is_deciding(self) -> bool:
        return self.result is None and not self.is_automatic

    def undo(self) -> None:
        if steps := self._trail.own_steps:
            self.shown = steps[-1]
            self._trail = self._trail.until(self.shown)
            self.result, self._reveals = None, False

    def task_data(self) -> Data:
        return super().task_data() | {
            "guidance": self._quest.guidance(self._trail) if self.is_deciding else "",
            "can_undo": bool(self._trail.moves),
            "answer": self._next_move() if self.is_deciding and self._reveals else None,
        }

    def _make(self, move: Move) -> None:
        self._trail = self._quest.step(self._trail, move)
        self._reveals = False
        self.advance()
        result = self._quest.judge(self._trail)
        if not result.is_open:
            self.result = result
            self._record(self.lesson, self._trail.own_moves, result.solved)

    def _advice(self, refusal: IllegalMove) -> str:
        return self._quest.advice(self._trail, refusal)

    def _next_move(self) -> Data:
        with suppress(SearchTooLong):
            if way := self._quest.way_on(self._trail):
                return {"moves": way[:1], "lights": self._lights(self.lesson.game.move(way[0]))}
        return {"moves": (), "lights": ()}

    def _lights(self, move: Move) -> Sequence[Spot]:
        groups = sight_of(self._trail.state, self.lesson.seat).inspection().groups
        listed = (found.lights for group in groups for found in group.findings if found.move == move)
        return next(listed, spots(f"hands:{self.lesson.seat}", move.cards))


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
