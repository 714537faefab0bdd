"""Who solved what: the answers that students exported, marked again by the engine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from cardgames.core.game import Game, game_titled
from cardgames.support.errors import CardGameError, OptionError
from cardgames.support.files import as_path, read_text, toml_files
from cardgames.support.text import quoted
from cardgames.teaching import courses
from cardgames.teaching.courses import SEED_MARK, drill, puzzles
from cardgames.teaching.lesson import Lesson
from cardgames.teaching.progress import Answer, read_answers

_COLUMNS = ["learner", "game", "lesson", "solved", "tries", "problem", "file"]

FileName = str | os.PathLike[str]
Row = tuple[object, ...]


def mark_answers(
    files: FileName | Iterable[FileName], *, lessons: FileName | Iterable[Lesson] = ()
) -> pd.DataFrame:
    """A row for each lesson that each learner tried, from a folder or a list of exported answer files.

    `solved` comes from playing the answers again, whatever the file claims. Pass your own `lessons`, as a
    folder or a list; the built-in ones, puzzles and drills are known. Where a file cannot be read or a lesson
    is unknown, `solved` is missing and `problem` says why.
    """
    known = _Known(_own_lessons(lessons))
    rows = [row for path in _paths(files) for row in _rows(path, known)]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"solved": "boolean", "tries": int})


def _own_lessons(lessons: object) -> list[Lesson]:
    if isinstance(lessons, str | os.PathLike):
        return list(courses.lessons(lessons))
    own: list[Any] = list(lessons) if isinstance(lessons, Iterable) else [lessons]
    if not all(isinstance(lesson, Lesson) for lesson in own):
        raise OptionError(f"lessons must be a folder or a list of lessons, not {quoted(lessons)}.")
    return own


def _paths(files: object) -> list[Path]:
    if isinstance(files, Iterable) and not isinstance(files, str):
        return [as_path(file) for file in files]
    return toml_files(files, "answer files")


def _rows(path: Path, known: _Known) -> Iterator[Row]:
    try:
        learner, answers = read_answers(read_text(path), str(path))
    except CardGameError as error:
        yield None, None, None, None, 0, str(error), path.name
        return
    if not answers:
        yield learner, None, None, None, 0, "The file holds no answers.", path.name
    by_lesson: dict[tuple[str, str], list[Answer]] = {}
    for answer in answers:
        by_lesson.setdefault((answer.game, answer.lesson), []).append(answer)
    for (game, lesson_id), tries in by_lesson.items():
        try:
            lesson = known.lesson_of(tries[0])
        except CardGameError as error:
            yield learner, game, lesson_id, None, len(tries), str(error), path.name
        else:
            solved = any(lesson.check(attempt.answer) for attempt in tries)
            yield learner, game, lesson_id, solved, len(tries), "", path.name


class _Known:
    """The lessons that answers may refer to. Reading a course solves all of it, so that happens once."""

    def __init__(self, own: list[Lesson]) -> None:
        self._own = own
        self._by_game: dict[type[Game], list[Lesson]] = {}

    def lesson_of(self, answer: Answer) -> Lesson:
        kind = game_titled(answer.game)
        if kind not in self._by_game:
            self._by_game[kind] = [*self._own, *courses.lessons(kind), *puzzles(kind)]
        for lesson in self._by_game[kind]:
            if answer.is_for(lesson):
                return lesson
        name, _, seed = answer.lesson.partition(SEED_MARK)
        if seed.removeprefix("-").isdecimal() and len(seed) < 40:
            return drill(kind, name, seed=int(seed))
        raise OptionError(
            f"There is no lesson {quoted(answer.lesson)} of {kind.title}. If it is yours, pass lessons=."
        )
