"""Exercises on paper: a sheet for each student, and the answer key."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardgames.core.game import Game
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.core.state import sight_of
from cardgames.drawing.svg import FONT, SERIF, Picture
from cardgames.support.arguments import whole_number
from cardgames.support.errors import OptionError
from cardgames.support.files import write_page
from cardgames.support.markup import escape, tag
from cardgames.support.text import counted, listing, quoted
from cardgames.teaching.courses import Source, drill, game_class, lessons, makers
from cardgames.teaching.lesson import Lesson, task_of, text_html
from cardgames.teaching.quizzes import Quiz

# A table's scenery lies at the top level of its picture, and is printed white to save ink.
_STYLE = f"""
@page {{ margin: 12mm }}
body {{ font: 10pt/1.35 {FONT}; color: #000; background: #fff; max-width: 186mm; margin: 0 auto }}
@media screen {{ section {{ margin: 12mm 0 }} }}
h1 {{ font: bold 16pt {SERIF}; margin: 0 0 2pt }}
h2 {{ font: bold 11.5pt {SERIF}; margin: 0 0 2pt; break-after: avoid }}
p {{ margin: 0 0 4pt }}
small {{ color: #444; font-weight: normal }}
.sheet + .sheet {{ break-before: page }}
article {{ break-inside: avoid; margin-top: 4mm; padding-top: 3mm; border-top: .6pt solid #777 }}
.beside {{ display: flex; gap: 4mm }}
.beside > div {{ flex: 1 }}
.table {{ flex: none; width: 124mm; height: auto; align-self: start }}
.table > rect, .table > g > rect {{ fill: #fff; fill-opacity: 1; stroke: #bbb; opacity: 1 }}
.table > text {{ fill: #000 }}
.line {{ height: 9mm; border-bottom: .6pt dotted #000 }}
ol {{ margin: 0 0 4mm }}
"""
_LINE = '<div class="line"></div>'


MOST_STUDENTS = 500
MOST_DRILLS = 50

_DRILL_SEEDS = 10**6  # short enough to type in


@dataclass(frozen=True)
class Exercise:
    """A lesson, with a quiz's choices in the order in which this student sees them."""

    lesson: Lesson
    choices: Sequence[str]


Sheets = Mapping[str, Sequence[Exercise]]


def sheets(by_student: Sheets, seed: int) -> str:
    art: dict[str, str] = {}
    body = ""
    for student, exercises in by_student.items():
        articles = [_article(number, exercise, art) for number, exercise in enumerate(exercises, 1)]
        heading = f"<h1>{escape(student)} <small>· seed {seed}</small></h1>{_how_to_answer(exercises)}"
        body += f'<section class="sheet">{heading}{"".join(articles)}</section>'
    hidden = tag("svg", tag("defs", "".join(art.values())), width=0, height=0, style="position:absolute")
    return _page("Worksheets", hidden + body)


def answer_key(by_student: Sheets, seed: int) -> str:
    note = (
        "Where a task asks for moves, the key gives one way. Any legal moves that reach the goal are right."
    )
    body = f"<h1>Answer key <small>· seed {seed}</small></h1><p>{note}</p>"
    for student, exercises in by_student.items():
        body += f"<h2>{escape(student)}</h2><ol>{''.join(map(_answer, exercises))}</ol>"
    return _page("Answer key", body)


def _page(title: str, body: str) -> str:
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f'<!doctype html>\n<html lang="en"><head>{head}</head><body>{body}</body></html>\n'


def _how_to_answer(exercises: Sequence[Exercise]) -> str:
    notations = {exercise.lesson.game.title: exercise.lesson.game.notation for exercise in exercises}
    lines = []
    for title, notation in notations.items():
        card, forms = notation.cards[0], " · ".join(verb.example for verb in notation.verbs.values())
        advice = (
            f"{title}: {card} is the {card.name}. Where a task says click or press, write moves like these:"
        )
        lines.append(f"<p>{escape(advice)} <i>{escape(forms)}</i></p>")
    return "".join(lines)


def _article(number: int, exercise: Exercise, art: dict[str, str]) -> str:
    lesson = exercise.lesson
    sight = sight_of(lesson.start, lesson.seat)
    picture = sight.picture()
    art |= picture.art
    last_move = f"<p><small>{escape(sight.sentence())}</small></p>"
    boxes = "".join(f"<p>☐ {escape(choice)}</p>" for choice in exercise.choices)
    task = f"<p><b>You are {lesson.seat}.</b> {escape(lesson.task)}</p>{boxes or 4 * _LINE}"
    heading = f"<h2>{number}. {escape(lesson.title)}</h2>"
    beside = f'<div class="beside">{_table(picture)}<div>{last_move}{task}</div></div>'
    return f"<article>{heading}{text_html(lesson)}{beside}</article>"


def _table(picture: Picture) -> str:
    box = f"0 0 {picture.width} {picture.height}"
    return tag("svg", picture.body, class_="table", viewBox=box, role="img", aria_label=picture.text)


def _answer(exercise: Exercise) -> str:
    lesson = exercise.lesson
    is_quiz = isinstance(task_of(lesson), Quiz)
    answer = listing(lesson.solution) if is_quiz else ", then ".join(lesson.solution)
    why = escape(lesson.check(lesson.solution).feedback)
    return (
        f"<li><b>{escape(answer)}</b> <small>{escape(lesson.title)} ({escape(lesson.id)}). {why}</small></li>"
    )


@dataclass(frozen=True, repr=False)
class Worksheets:
    """A class's worksheets. Get them from `worksheets`."""

    _sheets: dict[str, list[Exercise]]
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
        write_page(path, (answer_key if answers else sheets)(self._sheets, self.seed))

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
        sheets[student] = [Exercise(lesson, _shuffled_choices(lesson, rng)) for lesson in chosen]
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
