"""Finding lessons: a game's courses, puzzles and endless drills, or a teacher's folder."""

from __future__ import annotations

import importlib
import inspect
import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, overload

from cardgames.core.game import Game
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.support.arguments import choice
from cardgames.support.errors import CardGameError, FileError, OptionError
from cardgames.support.files import read_text, toml_files
from cardgames.support.markup import escape
from cardgames.support.text import counted, listing, quoted, suggestion
from cardgames.teaching.lesson import Lesson, plain_id, read_lesson, task_of

Source = Game | type[Game] | str | os.PathLike[str]
Seen = dict[tuple[str, str], Path]
Maker = Callable[[random.Random], Mapping[str, Any]]

SEED_MARK = "#"
IDEA_MARK = "idea-"  # a strategy lesson's id is this and the name of the coach's idea
PUZZLES, STRATEGY = "puzzles", "strategy/lessons"


class Lessons(Sequence[Lesson]):
    """Lessons in the order in which they are taken. Index them by number or by id."""

    def __init__(self, title: str, found: Iterable[Lesson]) -> None:
        self._title = title
        self._lessons = tuple(found)

    def __len__(self) -> int:
        return len(self._lessons)

    @overload
    def __getitem__(self, index: int | str) -> Lesson: ...
    @overload
    def __getitem__(self, index: slice) -> Lessons: ...
    def __getitem__(self, index: int | str | slice) -> Lesson | Lessons:
        if isinstance(index, slice):
            return Lessons(self._title, self._lessons[index])
        if not isinstance(index, str):
            return self._lessons[index]
        by_id = {lesson.id: lesson for lesson in self}
        if plain_id(index) not in by_id:
            advice = suggestion(index, by_id) or f" Its lessons are: {listing(by_id) or 'none'}."
            raise OptionError(f"{self._title} has no lesson {quoted(index)}.{advice}")
        return by_id[plain_id(index)]

    def __str__(self) -> str:
        lines = [f"{number}. {lesson.title} ({lesson.id})" for number, lesson in enumerate(self, 1)]
        return "\n".join(lines) or f"{self._title} has no lessons yet."

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'lesson')} of {self._title}>" if self else f"<{self}>"

    def _repr_html_(self) -> str:
        items = "".join(
            f"<li>{escape(lesson.title)} <code>{escape(lesson.id)}</code></li>" for lesson in self
        )
        return f"<ol>{items}</ol>" if items else f"<p>{escape(self)}</p>"


def lessons(source: Source) -> Lessons:
    """The course of a game, or the lessons in a folder or a file, in the order of their file names.

    Each lesson sets its own options, so a game's class will do.

    >>> import cardgames as cg
    >>> lesson = lessons(cg.RobinHood)["steal"]
    >>> lesson.check(lesson.solution).solved
    True
    """
    kind = game_class(source)
    return _course(kind) if kind else _read_all(str(source), _files(source))


def check_lessons(source: Source) -> list[str]:
    """Everything that is wrong with the lessons in a folder, a file or a game: empty if all is well.

    It reports each file that is malformed or unsolvable, each id that is used twice, and each listed
    mistake that does not fail with its own feedback.
    """
    seen: Seen = {}
    return [problem for path in _files(source) for problem in lesson_problems(path, seen)]


def lesson_problems(path: Path, seen: Seen) -> list[str]:
    """What is wrong with one file. `seen` holds the ids of the course's earlier files, and gains this one."""
    try:
        return [f"In {path}: {fault}" for fault in _faults(_read(path, seen))]
    except CardGameError as error:
        return [str(error)]


def game_class(source: object) -> type[Game] | None:
    kind = source if isinstance(source, type) else type(source)
    return kind if issubclass(kind, Game) else None


def folder_of(kind: type[Game]) -> Path | None:
    """Where a game's class is written. One that is typed into a notebook has no folder."""
    try:
        return Path(inspect.getfile(kind)).parent
    except (OSError, TypeError):
        return None


def _course(kind: type[Game]) -> Lessons:
    found = _read_all(kind.title, _files(kind))
    return Lessons(kind.title, (lesson for lesson in found if lesson.game.title == kind.title))


def _read_all(title: str, paths: Sequence[Path]) -> Lessons:
    seen: Seen = {}
    return Lessons(title, [_read(path, seen) for path in paths])


def _read(path: Path, seen: Seen) -> Lesson:
    lesson = read_lesson(read_text(path), str(path))
    first = seen.setdefault((lesson.game.title, lesson.id), path)
    if first != path:
        raise FileError(f"In {path}: The id {lesson.id!r} is taken by {first.name}. Give each its own id.")
    return lesson


def _files(source: object) -> list[Path]:
    if kind := game_class(source):
        home = folder_of(kind)
        return toml_files(home / "lessons", "lessons") if home and (home / "lessons").is_dir() else []
    if not isinstance(source, str | os.PathLike):
        raise OptionError(
            f"Lessons come from a game, such as cg.RobinHood, or a folder, not {quoted(source)}."
        )
    return toml_files(source, "lessons")


def _faults(lesson: Lesson) -> Iterable[str]:
    for mistake in task_of(lesson).mistakes:
        result = lesson.check(mistake.answer)
        if result.solved or result.is_open:
            outcome = "solves the lesson" if result.solved else "leaves the lesson open"
            yield f"The mistake {list(mistake.answer)} {outcome}."
        elif mistake.say not in result.feedback:
            yield f"The mistake {list(mistake.answer)} gets other feedback than its own: {result.feedback}"


def puzzles(game: Game | type[Game]) -> Lessons:
    """A game's puzzles, the clearest first. `Course(cg.puzzles(game))` sets them.

    >>> import cardgames as cg
    >>> puzzle = cg.puzzles(cg.RobinHood)[0]
    >>> puzzle.check(puzzle.solution).solved
    True
    """
    return _beside(game, "Puzzles", PUZZLES)


def strategy_lessons(game: Game | type[Game]) -> Lessons:
    """A game's strategy course, with one of the coach's ideas in each lesson. `Course` takes it.

    >>> import cardgames as cg
    >>> cg.strategy_lessons(cg.RobinHood)["idea-securing"].solution
    ['loot P2 R6 with R2 Y2 B2']
    """
    return _beside(game, "Strategy lessons", STRATEGY)


def _beside(game: object, what: str, place: str) -> Lessons:
    kind = game_class(game)
    if kind is None:
        raise OptionError(f"{what} come from a game, such as cg.RobinHood, not from {quoted(game)}.")
    folder = folder_beside(kind, place)
    return Lessons(f"{kind.title} ({what.lower()})", _read_all(kind.title, _files(folder)) if folder else ())


def folder_beside(kind: type[Game], place: str) -> Path | None:
    """None if the game has no such folder. This reads no lesson, which is slow in a browser."""
    home = folder_of(kind)
    return home / place if home and (home / place).is_dir() else None


def puzzle_folder(kind: type[Game]) -> Path | None:
    home = folder_of(kind)
    return home and home / PUZZLES


def drill(game: Game | type[Game], name: str | None = None, *, seed: int | None = None) -> Lesson:
    """A fresh exercise from one of a game's drills, or from any of them. Its id holds the name and the seed.

    >>> import cardgames as cg
    >>> drill(cg.RobinHood, "melds", seed=7)
    <Lesson melds#7 of Robin Hood: Find every meld>
    """
    kind = game_class(game)
    if kind is None:
        raise OptionError(f"A drill needs a game, such as cg.RobinHood, not {quoted(game)}.")
    names, seed = list(makers(kind)), checked_seed(seed)
    if not names:
        raise OptionError(f"{kind.title} has no drills yet.")
    name = names[seed % len(names)] if name is None else choice("The drill", name, names)
    data = makers(kind)[name](random.Random(derive_key(seed, f"drill {name}")))
    return Lesson({"game": kind.title, "id": f"{name}{SEED_MARK}{seed}", **data})


def makers(kind: type[Game]) -> Mapping[str, Maker]:
    """`DRILLS` of the module drills.py beside a game's class."""
    home = folder_of(kind)
    if not home or not (home / "drills.py").is_file():
        return {}
    package, dot, _ = kind.__module__.rpartition(".")
    found: Mapping[str, Maker] = getattr(importlib.import_module(f"{package}{dot}drills"), "DRILLS", {})
    return found
