"""Whose each file is. The layouts are those that Moodle, Canvas and nbgrader write."""

import tracemalloc

import pytest

from cardgames.support import unpacking
from cardgames.support.hand_ins import read_hand_ins
from tests.support.test_zips import zipped

LAYOUTS = {
    "Moodle": {
        "Zoë Oak_12_assignsubmission_file/bot.py": ("Zoë Oak (12)", "bot.py"),
        "Zoë Oak_12_assignsubmission_onlinetext/onlinetext.html": ("Zoë Oak (12)", "onlinetext.html"),
        "Zoë Oak_13_assignsubmission_file_/src/bot.py": ("Zoë Oak (13)", "src/bot.py"),
    },
    "Moodle without folders": {
        "Bo Elm_7_assignsubmission_file_my_bot.py": ("Bo Elm", "my_bot.py"),
        "Bo Elm_7_assignsubmission_file__helper.py": ("Bo Elm", "_helper.py"),
    },
    "Canvas": {
        "elmbo_1234_98765_bot.py": ("elmbo", "bot.py"),
        "elmbo_1234_98766_try_1_2_helper.py": ("elmbo", "try_1_2_helper.py"),
        "oakzoë_LATE_1235_98767_bot.py": ("oakzoë", "bot.py"),
        "oakzoë_LATE_1235_98769_helper-1.py": ("oakzoë", "helper.py"),
        "oakzoë_LATE_1235_98770_run-1.csv": ("oakzoë", "run-1.csv"),
        "ashcy_1236_text.html": ("ashcy", "text.html"),
        "LATE_anon_a1B2c_98768_bot.py": ("anon_a1B2c", "bot.py"),
    },
    "nbgrader": {
        "submitted/bo/ps1/bot.ipynb": ("bo", "ps1/bot.ipynb"),
        "submitted/bo/ps1/timestamp.txt": ("bo", "ps1/timestamp.txt"),
        "submitted/cy/ps1/bot.ipynb": ("cy", "ps1/bot.ipynb"),
    },
    "folders and loose files": {
        "bo/bot.py": ("bo/", "bot.py"),
        "bo/run_1_2_log.txt": ("bo/", "run_1_2_log.txt"),
        "bo.py": ("bo.py", "bo.py"),
        "cy/a/b.py": ("cy", "a/b.py"),
        "_di.py": ("_di", "_di.py"),
    },
}


def owners(tmp_path, files, inside=""):
    for name, data in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(data)
    (tmp_path / "scratch").mkdir()
    return read_hand_ins([tmp_path / "in" / inside], tmp_path / "scratch")[0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("packing", ["unpacked", "zip", "zip of a folder", "zip in a folder"])
def test_each_file_is_its_students(tmp_path, layout, packing):
    files = {name: name.encode() for name in LAYOUTS[layout]}
    if packing != "unpacked":
        folder = "week 1/" * (packing == "zip of a folder")
        files = {"all.zip": zipped({folder + name: data for name, data in files.items()} | {".DS_Store": ""})}
    hand_ins = owners(tmp_path, files, "all.zip" * (packing in ("zip", "zip of a folder")))
    assert LAYOUTS[layout] == {
        found.file.read_text("utf-8"): (one.student, path)
        for one in hand_ins
        for path, found in one.files.items()
    }


def test_a_lone_student_keeps_their_name(tmp_path):
    assert [one.student for one in owners(tmp_path, {"bo/ps1/bot.py": b"", "bo/ps1/a.txt": b""})] == ["bo"]


def test_a_huge_member_is_refused_unread_and_the_others_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_MEMBER", 9_000_000)
    files = {"all.zip": zipped({"bo/a": bytes(10_000_000), "cy/a": b"x" * 8_000_000})}
    tracemalloc.start()
    try:
        bo, cy = owners(tmp_path, files)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
    assert bo.files["a"].problem == "all.zip/bo/a is larger than the limit of 9 MB."
    assert [file.stat().st_size for file in (tmp_path / "scratch").iterdir()] == [8_000_000]
    assert cy.files["a"].problem == ""
