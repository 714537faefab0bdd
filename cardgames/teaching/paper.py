"""Worksheets and their answer key as pages to print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardgames.core.state import sight_of
from cardgames.core.words import listing
from cardgames.drawing.svg import FONT, SERIF, Picture, escape, tag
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
