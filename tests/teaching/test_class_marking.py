from unittest.mock import Mock, call

import pandas as pd
import pytest

import cardgames as cg
from cardgames.teaching import courses
from cardgames.teaching.progress import Progress

STEAL = cg.lessons(cg.RobinHood)["steal"]
DRILL = cg.drill(cg.Bandits, seed=4)
OWN = cg.Lesson(
    {
        "game": "Robin Hood",
        "title": "Ours",
        "task": "Take the 9.",
        "start": {"display": "R9 B1"},
        "goal": {"move": "take R9"},
        "solution": ["take R9"],
    }
)


def export(folder, learner, *tries):
    progress = Progress(learner)
    for lesson, answer, claimed in tries:
        progress.record(lesson, answer, claimed)
    (folder / progress.path.name).write_text(progress.to_toml(), encoding="utf-8")


def test_the_engine_marks_again_whatever_a_file_claims(tmp_path):
    export(
        tmp_path,
        "Zoë",
        (STEAL, ["discard R1"], False),
        (STEAL, STEAL.solution, False),
        (DRILL, DRILL.solution, True),
    )
    export(tmp_path, "Bo", (STEAL, ["discard R1"], True), (OWN, ["take R9"], True))
    marks = cg.mark_answers(tmp_path, lessons=[OWN])
    assert marks[["learner", "lesson", "solved", "tries"]].to_numpy().tolist() == [
        ["Bo", "steal", False, 1],
        ["Bo", "ours", True, 1],
        ["Zoë", "steal", True, 2],
        ["Zoë", DRILL.id, True, 1],
    ]


def test_what_cannot_be_marked_is_listed_with_its_reason(tmp_path):
    export(tmp_path, "Bo", (OWN, ["take R9"], True))
    (tmp_path / "essay.toml").write_text("Dear teacher", encoding="utf-8")
    unknown, unreadable = cg.mark_answers(tmp_path).itertuples()
    assert unknown.solved is pd.NA
    assert "no lesson 'ours'" in unknown.problem
    assert (unreadable.file, "not valid TOML" in unreadable.problem) == ("essay.toml", True)


def test_the_teachers_lessons_may_be_a_folder(tmp_path):
    (tmp_path / "lessons").mkdir()
    OWN.save(tmp_path / "lessons" / "ours.toml")
    export(tmp_path, "Bo", (OWN, ["take R9"], False))
    assert cg.mark_answers(tmp_path.glob("*.toml"), lessons=tmp_path / "lessons").solved.tolist() == [True]


@pytest.mark.parametrize("lessons", [3, None, cg.RobinHood, ["ours"]])
def test_what_is_no_lesson_is_refused(lessons):
    with pytest.raises(cg.OptionError, match="lessons must be a folder or a list of lessons"):
        cg.mark_answers([], lessons=lessons)


def test_a_course_is_read_once_for_the_whole_class(tmp_path, monkeypatch):
    for learner in ("Bo", "Zoë"):
        export(tmp_path, learner, (STEAL, STEAL.solution, True), (OWN, ["take R9"], True))
    reading = Mock(wraps=courses.lessons)
    monkeypatch.setattr(courses, "lessons", reading)
    assert cg.mark_answers(tmp_path, lessons=[OWN]).solved.tolist() == [True] * 4
    assert reading.call_args_list.count(call(cg.RobinHood)) == 1
