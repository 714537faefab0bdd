import html
import re

import pandas as pd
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
    assert NAMES[1] in html.unescape(paper)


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
    assert not [hint for lesson in lessons for hint in lesson.hints if hint in html.unescape(paper)]


@pytest.mark.parametrize(
    ("source", "arguments", "words"),
    [
        ([], {}, "at least one lesson"),
        (cg.RobinHood, {"students": ["Bo", "Bo"]}, "Two students are called 'Bo'"),
        (cg.RobinHood, {"students": "Bo"}, "unless it is a list of names"),
        (cg.RobinHood, {"students": ["Bo", " Bo"]}, "Two students are called 'Bo'"),
        (cg.RobinHood, {"students": "\n\n"}, "1 to 500 names, and has 0"),
        (cg.RobinHood, {"students": "Bo\t7a\nZoë\t7b"}, "has the columns 1 'Bo' and 2 '7a'"),
        (cg.RobinHood, {"students": [["Bo"]]}, "must be names"),
        (cg.RobinHood, {"drills": ["meldz"]}, "Did you mean 'melds'"),
        (cg.RobinHood, {"drills": 0}, "at least one lesson or drill"),
    ],
)
def test_bad_arguments_name_their_cause(source, arguments, words):
    with pytest.raises(cg.OptionError, match=words):
        cg.worksheets(source, **arguments)


CLASS = ["Zoë Oak", "Bo Elm"]


@pytest.mark.parametrize(
    "students",
    [
        ["", " Zoe\u0308\u00a0 Oak", None, "Bo Elm\r"],
        "\nZoë Oak\r\n\r\n  Bo Elm\n",
        "Name\nZoë Oak\t\nBo Elm\t",
        "Surname\tFirst name\tForm\nOak\tZoë\t7\n\t\t\nElm\tBo\t7",
        pd.Series(["Zoë Oak", None, "Bo Elm"]),
        pd.Series(["Zoë Oak", None, "Bo Elm"], dtype="string"),
        pd.Series(CLASS).to_numpy(),
        pd.DataFrame({"Who": CLASS}),
        pd.DataFrame({"Student": [7, 8], "Full name": CLASS}),
    ],
    ids=range(9),
)
def test_a_class_list_comes_as_people_have_it(students):
    sheets, clean = (
        cg.worksheets(cg.RobinHood, students=names, drills=1, seed=1) for names in (students, CLASS)
    )
    assert sheets.students == CLASS
    assert ids(sheets, "Zoë Oak ") == ids(clean, "Zoë Oak")


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Oak, Zoë",11,a,zo,7a,9
"Elm, Bo",12,b,bo,7a,8
"Student, Test",13,,f00,7a,
"""


@pytest.mark.parametrize(
    ("name", "data", "names"),
    [
        ("class.txt", "Zoë Oak\r\n\r\nBo Elm".encode("cp1252"), CLASS),
        ("class.txt", "Łukasz\r\nBo Elm".encode("cp1250"), ["Łukasz", "Bo Elm"]),
        ("class.csv", "Schüler\nZoë Oak\nBo Elm".encode(), CLASS),
        ("class.csv", "Vorname;Name\nZoë;Oak\nBo;Elm".encode(), CLASS),
        ("class.csv", "Nom;Prénom\nOak;Zoë\nElm;Bo".encode(), CLASS),
        ("class.csv", b"Name,Class\nZoe,7a\nBo,7b", ["Zoe", "Bo"]),
        ("class.csv", CANVAS.encode(), ["Oak, Zoë", "Elm, Bo"]),
        ("class.csv", CANVAS.replace("Points Possible", "Punkte").encode(), ["Oak, Zoë", "Elm, Bo"]),
        ("class.txt", b"Oak, Zoe\nElm, Bo", ["Oak, Zoe", "Elm, Bo"]),
        ("class.csv", b'"Oak, Zoe"\n"Elm, Bo"', ["Oak, Zoe", "Elm, Bo"]),
        ("class.csv", "Class 7;\n;\nNo;Name\n1;Zoë Oak\n;\n2;Bo Elm\nTotal;2\n".encode("utf-8-sig"), CLASS),
        ("class.csv", "First name,Last name,Mail\nZoë,Oak,z\nBo,Elm,b\n".encode("utf-16"), CLASS),
    ],
)
def test_a_class_list_may_be_a_file(tmp_path, name, data, names):
    (tmp_path / name).write_bytes(data)
    for path in (tmp_path / name, str(tmp_path / name)):
        assert cg.worksheets(cg.RobinHood, students=path, drills=1).students == names


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Etunimi;Name\nZoë;Oak\nBo;Elm", ["etunimi", "Name"]),
        ("Nr;Oppilas\n1;Zoë Oak\n2;Bo Elm", "Oppilas"),
        ("Oak;Zoë\nElm;Bo", [2, 1]),
    ],
)
def test_where_the_column_is_not_plain_the_teacher_chooses(tmp_path, text, column):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    first, second = text.partition("\n")[0].split(";")
    for wrong in (None, "Wer", 3):
        with pytest.raises(cg.OptionError, match=f"has the columns 1 '{first}' and 2 '{second}'"):
            cg.worksheets(cg.RobinHood, students=path, column=wrong)
    frame = pd.read_csv(path, sep=";", header=None if column == [2, 1] else 0)
    for students in (path, frame):
        assert cg.worksheets(cg.RobinHood, students=students, column=column, drills=1).students == CLASS


def test_students_may_have_numbers():
    assert cg.worksheets(cg.RobinHood, students=pd.Series([7, None, 12]), drills=1).students == ["7", "12"]


def test_the_key_shows_the_working(tmp_path):
    course = cg.lessons(cg.RobinHood)
    _, key = pages(cg.worksheets([course["money"], course["runs"], course["counter"]], seed=1), tmp_path)
    key = html.unescape(key)
    assert "steals the red 4 with the run 2-3-4 and earns 3 coins" in key
    assert "the Money has run out" in key
    assert re.search("steal Y3 Y5 Y6: no.*Y4 is missing", key)
    assert "P1 counters" in key


@pytest.mark.parametrize("game", [cg.RobinHood, cg.Bandits, cg.Bandits52])
def test_a_sheet_needs_no_colour(game, tmp_path):
    sheets = cg.worksheets(game, students=["Bo"], drills=1, seed=1)
    paper, _ = pages(sheets, tmp_path)
    (lesson,) = sheets.lessons("Bo")
    head = re.search("<thead>(.*?)</thead>", paper, re.DOTALL)[1]
    shown = [lesson.game.card(card).kind for card in re.findall("<span><b>(.*?)</b>", head)]
    assert sorted(shown) == sorted({card.kind for card in lesson.game.notation.cards})
    written = re.search('<p class="cards".*', paper)[0]
    assert " ".join(map(str, lesson.start.view(lesson.seat).hand)) in written


def test_pasted_columns_with_unknown_headings_are_named():
    with pytest.raises(cg.OptionError, match="the columns 1 'foo' and 2 'bar'"):
        cg.worksheets(cg.RobinHood, students="foo;bar\nZoë;Oak\nBo;Elm", drills=1)
