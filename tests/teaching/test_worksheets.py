import html
import re

import pytest

import cardgames as cg

NAMES = ["Zoë", '<b>"Bo"</b>', "=1+1"]


def pages(sheets, tmp_path):
    sheets.to_html(tmp_path / "sheets.html")
    sheets.to_html(tmp_path / "key.html", answers=True)
    return [(tmp_path / name).read_text(encoding="utf-8") for name in ("sheets.html", "key.html")]


def ids(sheets, student):
    return [lesson.id for lesson in sheets.lessons(student)]


@pytest.mark.parametrize("game", [cg.RobinHood, cg.Bandits, cg.Bandits52])
def test_each_student_gets_other_cards_and_the_key_solves_them(game, tmp_path):
    sheets = cg.worksheets(game, students=NAMES, drills=2, seed=1)
    assert len({str(sheets.lessons(name)[0].start) for name in NAMES}) == len(NAMES)
    paper, key = pages(sheets, tmp_path)
    answers = [re.split(", | and ", html.unescape(found)) for found in re.findall("<li><b>(.*?)</b>", key)]
    exercises = [lesson for name in NAMES for lesson in sheets.lessons(name)]
    for lesson, answer in zip(exercises, answers, strict=True):
        assert lesson.check([move.removeprefix("then ") for move in answer]).solved
    assert paper.count("<article>") == 6
    assert '<b>"Bo"' not in paper + key
    assert html.escape(NAMES[1]) in paper


def test_a_sheet_depends_on_the_seed_and_the_name_alone():
    few, many = (cg.worksheets(cg.RobinHood, students=names, seed=1) for names in (NAMES[:1], NAMES[::-1]))
    assert (
        ids(few, "Zoë") == ids(many, "Zoë") != ids(cg.worksheets(cg.RobinHood, students=NAMES, seed=2), "Zoë")
    )


def test_fixed_lessons_come_in_another_order_and_show_only_the_learners_view(tmp_path):
    lessons = cg.lessons(cg.RobinHood)[:6]
    sheets = cg.worksheets(lessons, students=3, seed=1)
    orders = {tuple(ids(sheets, student)) for student in sheets.students}
    assert len(orders) == 3
    assert {frozenset(order) for order in orders} == {frozenset(lesson.id for lesson in lessons)}
    paper, _ = pages(sheets, tmp_path)
    assert set(re.findall('data-place="hands:P2" data-card="(.*?)"', paper)) == {"?"}
    assert not [hint for lesson in lessons for hint in lesson.hints if html.escape(hint) in paper]


@pytest.mark.parametrize(
    ("source", "arguments", "words"),
    [
        ([], {}, "need a game, some lessons or a folder"),
        (cg.RobinHood, {"students": ["Bo", "Bo"]}, "Two students are called 'Bo'"),
        (cg.RobinHood, {"students": "Bo"}, "unless it is a list of names"),
        (cg.RobinHood, {"drills": ["meldz"]}, "Did you mean 'melds'"),
        (cg.RobinHood, {"drills": 0}, "at least one lesson or drill"),
    ],
)
def test_bad_arguments_name_their_cause(source, arguments, words):
    with pytest.raises(cg.OptionError, match=words):
        cg.worksheets(source, **arguments)
