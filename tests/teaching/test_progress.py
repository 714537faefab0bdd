"""Progress files."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardgames as cg
from cardgames.teaching.progress import MOST_ANSWERS_KEPT, Progress, read_answers
from tests.teaching.helpers import COURSES, FORMAT_1, quest, quiz

COURSE = COURSES[cg.RobinHood]


def solve(learner, lesson):
    progress = Progress(learner)
    progress.record(lesson, lesson.solution, True)
    return progress


def test_nothing_is_written_until_there_is_an_answer(data_folder):
    progress = Progress("Tuck")
    assert not any(progress.solved(COURSE))
    progress.forget(lambda answer: True)
    assert not data_folder.exists()


def test_a_wrong_answer_is_kept_and_takes_no_tick_away():
    solve("Tuck", COURSE[1]).record(COURSE[1], ["discard R1"], False)
    progress = Progress(" tuck ")
    assert progress.solved(COURSE[:3]) == [False, True, False]
    _, answers = read_answers(progress.to_toml(), "export")
    assert [COURSE[answer.lesson].check(answer.answer).solved for answer in answers] == [True, False]


def test_every_name_gets_its_own_file_inside_the_folder(data_folder):
    names = ["Zoë", "Zoe", "../up", "a/b", "a\\b", "CON", ".", "李", "王", '="x"', "x" * 100]
    paths = {solve(name, COURSE[0]).path for name in names}
    assert set((data_folder / "progress").glob("*.toml")) == paths
    assert {read_answers(path.read_text(encoding="utf-8"), "")[0] for path in paths} == set(names)
    assert Progress("Zoe\u0308").path == Progress("ZOË").path


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "\ud800", 7], ids=range(5))
def test_what_is_no_name_is_refused(name):
    with pytest.raises(cg.OptionError, match="name is text"):
        Progress(name)


def test_a_tick_does_not_pass_to_another_lesson_of_the_same_id():
    one, other = quest(), quiz(legal=["take B7"])
    assert one.id == other.id
    assert solve("Tuck", one).solved([one, other]) == [True, False]
    assert solve("Tuck", other).solved([one, other]) == [True, True]


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda lesson: solve("Tuck", lesson), COURSE))
    assert all(Progress("Tuck").solved(COURSE))


@pytest.mark.parametrize(
    "damage", [b"", b"\x00\x00\x00", b"format = 1\nlearner = 'T'\nanswers = [3]", b"x = ["]
)
def test_a_damaged_file_is_set_aside_each_time(damage):
    progress = solve("Tuck", COURSE[0])
    for number in (1, 2):
        progress.path.write_bytes(damage)
        assert progress.answers() == []
        assert progress.path.read_bytes() == damage
        assert "set aside" in solve("Tuck", COURSE[1]).notice
        assert progress.path.with_suffix(f".damaged-{number}").read_bytes() == damage
    assert progress.solved(COURSE[:2]) == [False, True]


def test_a_newer_file_is_never_touched():
    progress = solve("Tuck", COURSE[0])
    progress.path.write_text("format = 2\nstars = 5")
    with pytest.raises(cg.FileError, match="newer"):
        solve("Tuck", COURSE[1])
    progress.forget(lambda answer: True)
    assert "newer" in progress.notice
    assert progress.path.read_text() == "format = 2\nstars = 5"


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    progress = solve("Tuck", COURSE[0])
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(cg.FileError, match="No space"):
        solve("Tuck", COURSE[1])
    assert progress.solved(COURSE[:2]) == [True, False]


def test_endless_tries_do_not_push_out_a_tick():
    progress = solve("Tuck", COURSE["two-steals"])
    for number in range(MOST_ANSWERS_KEPT + 5):
        progress.record(COURSE["two-steals"], [str(100 + number)], False)
    assert len(progress.answers()) == MOST_ANSWERS_KEPT + 1
    assert progress.solved([COURSE["two-steals"]]) == [True]


def test_a_format_1_file_is_carried_on():
    progress = solve("Zoë", COURSE[0])
    progress.path.write_bytes((FORMAT_1 / "progress.toml").read_bytes())
    assert [answer.lesson for answer in solve("Zoë", COURSE[0]).answers()] == [
        "café-loot",
        "café-loot",
        "take",
    ]
