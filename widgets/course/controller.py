"""A learner's way through a course: which lesson or drill is open, and which are done."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.core.game import Game
from cardgames.replays.scenes import Data
from cardgames.support.errors import FileError
from cardgames.teaching.courses import drill, makers
from cardgames.teaching.lesson import Lesson, task_of
from cardgames.teaching.move_tasks import Quest
from cardgames.teaching.progress import Progress
from widgets.course.attempts import QuestSitting, QuizSitting, Sitting


class Session:
    """`drilled` is the game whose drills are offered, if any. `notice` is trouble with the progress file."""

    def __init__(self, lessons: Sequence[Lesson], learner: str, drilled: type[Game] | None = None) -> None:
        self.lessons = lessons
        self._drilled = drilled
        self._drills = (
            {name: drill(drilled, name, seed=0).title for name in makers(drilled)} if drilled else {}
        )
        self._drill: str | None = None
        self._drills_solved: set[str] = set()
        self._sittings = 0
        self.index = 0
        self.notice = ""
        self.rename(learner)

    def rename(self, learner: str) -> None:
        """Carry on where this learner left off."""
        self.progress = Progress(learner)
        self._begin()

    def reset(self) -> None:
        """Forget this learner's answers to these lessons and drills, and to no others."""
        self.progress.reset(self.lessons, self._drilled)
        self._begin()

    def open(self, index: int) -> None:
        self.index, self._drill = range(len(self.lessons))[index], None
        self._sit(self.lessons[index])
        self._catch_up()

    def open_drill(self, name: str) -> None:
        if self._drilled:
            self._sit(drill(self._drilled, name))
            self._drill = name

    def retry(self) -> None:
        self._sit(self.sitting.lesson)

    def go_on(self) -> None:
        if self._drill:
            self.open_drill(self._drill)
        elif self.index + 1 < len(self.lessons):
            self.open(self.index + 1)
        elif self._drills:
            self.open_drill(next(iter(self._drills)))

    def data(self) -> Data:
        lesson = self.sitting.lesson
        return {
            "learner": self.progress.learner,
            "lessons": [
                {"title": listed.title, "done": done}
                for listed, done in zip(self.lessons, self.done, strict=True)
            ],
            "index": None if self._drill else self.index,
            "drills": list(self._drills.items()),
            "drills_solved": len(self._drills_solved),
            "lesson": {key: getattr(lesson, key) for key in ("id", "title", "text", "task", "seat", "rules")},
            "sitting": self._sittings,
            "notice": self.notice,
        }

    def _begin(self) -> None:
        self.done = self.progress.solved(self.lessons)
        self.notice, self._drills_solved = self.progress.notice, set()
        self.open(self.done.index(False) if False in self.done else 0)

    def _sit(self, lesson: Lesson) -> None:
        self._sittings += 1
        task = task_of(lesson)
        self.sitting: Sitting = (
            QuestSitting(lesson, task, self._record)
            if isinstance(task, Quest)
            else QuizSitting(lesson, task, self._record)
        )

    def _catch_up(self) -> None:
        """Tick what the learner has solved in another panel since."""
        waiting = [index for index, done in enumerate(self.done) if not done]
        solved = self.progress.solved([self.lessons[index] for index in waiting])
        for index, done in zip(waiting, solved, strict=True):
            self.done[index] = done

    def _record(self, lesson: Lesson, answer: Sequence[str], solved: bool) -> None:
        if solved and self._drill:
            self._drills_solved.add(lesson.id)
        elif solved:
            self.done[self.index] = True
        self.progress.notice = ""
        try:
            self.progress.record(lesson, answer, solved)
        except FileError as error:
            self.notice = f"You can go on, but your progress is not being saved. {error}"
        else:
            self.notice = self.progress.notice
