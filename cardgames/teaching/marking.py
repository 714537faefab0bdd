"""Who solved what: the answers that students exported, marked again by the engine."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from cardgames.core.game import Game, game_titled
from cardgames.support.errors import CardGameError, FileError, OptionError
from cardgames.support.files import as_path
from cardgames.support.text import quoted
from cardgames.teaching import courses
from cardgames.teaching.courses import SEED_MARK, drill, puzzles
from cardgames.teaching.hand_ins import HandIn, advice_on, hand_ins
from cardgames.teaching.lesson import Lesson, position_key
from cardgames.teaching.progress import GUEST, Answer, learner_key, read_answers

_COLUMNS = ["learner", "game", "lesson", "solved", "tries", "problem", "file"]

FileName = str | os.PathLike[str]


def mark_answers(
    files: FileName | Iterable[FileName], *, lessons: FileName | Iterable[Lesson] = ()
) -> pd.DataFrame:
    """A row for each lesson that each learner tried, from the answer files that they handed in.

    `files` is a file, a folder or a list of them. Subfolders, zip and tar archives and .eml messages are
    opened. `solved` comes from playing the answers again, whatever the file claims. Pass your own `lessons`,
    as a folder or a list; the built-in ones, puzzles and drills are known. Where a file cannot be read or a
    lesson is unknown, `solved` is missing and `problem` says why.
    """
    book = _MarkBook(_Known(_own_lessons(lessons)))
    for hand_in in hand_ins(_paths(files)):
        book.enter(hand_in)
    rows = [
        (row.learner, row.game, row.lesson, row.solved, len(row.tries), row.problem, "; ".join(row.files))
        for rows in book.by_learner.values()
        for row in rows.values()
    ]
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
    path = as_path(files)
    try:
        if not path.is_file() and not any(path.iterdir()):
            raise FileError(f"{path} holds no answer files.")
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None
    return [path]


@dataclass
class _Row:
    learner: str | None = None
    game: str | None = None
    lesson: str | None = None
    problem: str = ""
    solved: bool | None = None
    tries: set[tuple[str, ...]] = field(default_factory=set)
    files: dict[str, None] = field(default_factory=dict)  # a set that keeps its order


class _MarkBook:
    """A learner's hand-ins are pooled. Any other file has an entry of its own."""

    def __init__(self, known: _Known) -> None:
        self._known = known
        self.by_learner: dict[object, dict[object, _Row]] = {}

    def enter(self, hand_in: HandIn) -> None:
        name = hand_in.name
        if hand_in.problem:
            return self._set_aside(name, hand_in.problem)
        try:
            learner, answers = read_answers(hand_in.text, name)
        except CardGameError as error:
            return self._set_aside(name, advice_on(name) or str(error))
        if not answers:
            return self._set_aside(name, "The file holds no answers.", learner)
        # Everyone who gave no name is called Guest, so only their files tell them apart.
        who = object() if learner_key(learner) == learner_key(GUEST) else learner_key(learner)
        rows = self.by_learner.setdefault(who, {})
        learner = next((row.learner or learner for row in rows.values()), learner)
        for answer in answers:
            self._row(rows, learner, answer).files[name] = None
        return None

    def _row(self, rows: dict[object, _Row], learner: str, answer: Answer) -> _Row:
        try:
            label, lesson = self._known.lesson_of(answer)
        except CardGameError as error:
            unknown = (answer.game, answer.lesson, str(error))
            row = rows.setdefault(unknown, _Row(learner, *unknown))
        else:
            row = rows.setdefault((lesson.game.title, label), _Row(learner, lesson.game.title, label))
            if answer.answer not in row.tries:
                row.solved = row.solved or lesson.check(answer.answer).solved
        row.tries.add(answer.answer)
        return row

    def _set_aside(self, name: str, problem: str, learner: str | None = None) -> None:
        self.by_learner[object()] = {None: _Row(learner, problem=problem, files={name: None})}


class _Known:
    """The lessons that answers may refer to. Reading a course solves all of it, so that happens once."""

    def __init__(self, own: list[Lesson]) -> None:
        self._own = own
        self._by_game: dict[type[Game], dict[str, dict[str, Lesson]]] = {}

    def lesson_of(self, answer: Answer) -> tuple[str, Lesson]:
        """The lesson, and its label: the id, with a remark where an earlier lesson has that id too."""
        kind = game_titled(answer.game)
        if kind not in self._by_game:
            self._by_game[kind] = self._labelled(kind)
        by_id = self._by_game[kind]
        name, _, seed = answer.lesson.partition(SEED_MARK)
        if answer.lesson not in by_id and seed.removeprefix("-").isdecimal() and len(seed) < 40:
            by_id[answer.lesson] = {answer.lesson: drill(kind, name, seed=int(seed))}
        named = by_id.get(answer.lesson, {})
        fitting = [
            (label, lesson)
            for label, lesson in named.items()
            if answer.position in (None, position_key(lesson))
        ]
        if not fitting:
            cards = " with the cards that this learner had" if named else ""
            raise OptionError(
                f"There is no lesson {quoted(answer.lesson)} of {kind.title}{cards}. "
                "If it is yours, pass lessons=."
            )
        return max(fitting, key=lambda pair: _fit(answer, pair[1])) if fitting[1:] else fitting[0]

    def _labelled(self, kind: type[Game]) -> dict[str, dict[str, Lesson]]:
        by_id: dict[str, dict[str, Lesson]] = {}
        own = [lesson for lesson in self._own if lesson.game.title == kind.title]
        for lesson in (*own, *courses.lessons(kind), *puzzles(kind)):
            named = by_id.setdefault(lesson.id, {})
            remark = len(named) + 1 if lesson in own else "built-in"
            named[f"{lesson.id} ({remark})" if named else lesson.id] = lesson
        return by_id


def _fit(answer: Answer, lesson: Lesson) -> tuple[bool, bool]:
    """Where a file cannot tell two lessons apart, an answer is for the one that it solves, or is legal in."""
    result = lesson.check(answer.answer)
    return result.solved == answer.solved, result.rule is None
