"""Exercises on paper: a sheet for each student, and the answer key."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cardgames.core.arguments import whole_number
from cardgames.core.errors import OptionError
from cardgames.core.files import write_text
from cardgames.core.game import Game
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.core.words import counted, quoted
from cardgames.teaching import paper
from cardgames.teaching.courses import Source, game_class, lessons
from cardgames.teaching.drills import drill, makers
from cardgames.teaching.lesson import Lesson, task_of
from cardgames.teaching.quizzes import Quiz

MOST_STUDENTS = 500
MOST_DRILLS = 50

_DRILL_SEEDS = 10**6  # short enough to type in


@dataclass(frozen=True, repr=False)
class Worksheets:
    """A class's worksheets. Get them from `worksheets`."""

    _sheets: dict[str, list[paper.Exercise]]
    seed: int

    @property
    def students(self) -> list[str]:
        """The names on the sheets."""
        return list(self._sheets)

    def lessons(self, student: str) -> list[Lesson]:
        """The exercises on one student's sheet, in order. Each can mark an answer with `check`."""
        if student not in self._sheets:
            raise OptionError(f"There is no sheet for {quoted(student)}.")
        return [exercise.lesson for exercise in self._sheets[student]]

    def to_html(self, path: str | os.PathLike[str], *, answers: bool = False) -> None:
        """Write the sheets to print, each from a new page; or with `answers=True`, their answer key."""
        write_text(path, (paper.answer_key if answers else paper.sheets)(self._sheets, self.seed))

    def __repr__(self) -> str:
        exercises = counted(len(next(iter(self._sheets.values()))), "exercise")
        return f"<Worksheets for {counted(len(self._sheets), 'student')}: {exercises} each, seed {self.seed}>"


def worksheets(
    source: Source | Lesson | Iterable[Lesson],
    *,
    students: Sequence[str] | int = 1,
    drills: Sequence[str] | int | None = None,
    seed: int | None = None,
) -> Worksheets:
    """A different sheet for each student, given by name or as a number of sheets.

    `source` is some lessons or a folder of them, which each student gets in another order; or a game,
    for drills alone. `drills` lists drills by name or says how many: each student gets fresh cards for
    them. By default a game gives one of each drill. A sheet depends on the seed and the name alone.
    """
    kind = game_class(source)
    fixed = [] if kind else _listed_lessons(source)
    kind = kind or type(fixed[0].game)
    names = _drill_names(kind, 0 if drills is None and fixed else drills)
    if not fixed and not names:
        raise OptionError("A worksheet needs at least one lesson or drill.")
    seed = checked_seed(seed)
    sheets = {}
    for student in _checked_students(students):
        rng = random.Random(derive_key(seed, f"worksheet {student!a}"))
        chosen = rng.sample(fixed, len(fixed)) + [
            drill(kind, name, seed=rng.randrange(_DRILL_SEEDS)) for name in names
        ]
        sheets[student] = [paper.Exercise(lesson, _shuffled_choices(lesson, rng)) for lesson in chosen]
    return Worksheets(sheets, seed)


def _listed_lessons(source: object) -> list[Lesson]:
    if isinstance(source, str | os.PathLike):
        return list(lessons(source))
    found: list[Any] = list(source) if isinstance(source, Iterable) else [source]
    if not found or not all(isinstance(lesson, Lesson) for lesson in found):
        raise OptionError(
            f"Worksheets need a game, some lessons or a folder of lessons, not {quoted(source)}."
        )
    return found


def _drill_names(kind: type[Game], drills: Sequence[str] | int | None) -> list[str]:
    known = list(makers(kind))
    if drills is None:
        return known
    if isinstance(drills, list | tuple | str):
        return [drills] if isinstance(drills, str) else list(drills)
    count = whole_number("drills", drills, 0, MOST_DRILLS if known else 0)
    return [known[index % len(known)] for index in range(count)]


def _checked_students(students: Sequence[str] | int) -> list[str]:
    if not isinstance(students, list | tuple):
        count = whole_number("students, unless it is a list of names,", students, 1, MOST_STUDENTS)
        return [f"Sheet {number}" for number in range(1, count + 1)]
    if not 0 < len(students) <= MOST_STUDENTS or not all(
        isinstance(name, str) and name.strip() for name in students
    ):
        raise OptionError(f"students must be 1 to {MOST_STUDENTS} names, not {quoted(students)}.")
    for name in students:
        if students.count(name) > 1:
            raise OptionError(
                f"Two students are called {quoted(name)}. Add an initial, so that their sheets differ."
            )
    return list(students)


def _shuffled_choices(lesson: Lesson, rng: random.Random) -> list[str]:
    task = task_of(lesson)
    choices = list(task.choices) if isinstance(task, Quiz) else []
    return choices if choices == list(lesson.game.seats) else rng.sample(choices, len(choices))
