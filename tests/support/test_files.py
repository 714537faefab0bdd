"""Writing loses nothing, and TOML says back what it was told."""

import errno
import os
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgames as cg
from cardgames.support import toml
from cardgames.support.files import read_text, write_text

VALUES = st.recursive(
    st.text() | st.integers() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)


@given(VALUES)
def test_any_plain_value_comes_back(value):
    text = f"key = {toml.inline(value)}"
    assert toml.parse(text, "a file") == tomllib.loads(text) == {"key": value}


@pytest.mark.parametrize(
    ("broken", "failure", "raised"),
    [
        ("fsync", OSError(errno.ENOSPC, "No space left on device"), cg.FileError),
        ("fsync", KeyboardInterrupt(), KeyboardInterrupt),
        ("replace", OSError(errno.EACCES, "Permission denied"), cg.FileError),
    ],
    ids=["full disk", "interrupted", "locked"],
)
def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch, broken, failure, raised):
    def fail(*arguments):
        raise failure

    path = tmp_path / "game.toml"
    path.write_text("the old game")
    monkeypatch.setattr(os, broken, fail)
    with pytest.raises(raised, match=getattr(failure, "strerror", None)):
        cg.Replay(cg.RobinHood().deal(seed=1)).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("the old game", [path])


def test_saving_keeps_the_permissions_and_follows_a_link(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_text(link, "new")
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o600, True)


def test_only_a_file_is_ever_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for target in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(cg.FileError, match="not a file"):
            write_text(target, "text")
    assert (tmp_path / "pipe").is_fifo()


def test_a_missing_folder_or_file_is_named(tmp_path):
    with pytest.raises(cg.FileError, match=r"nowhere.game\.toml cannot be written"):
        write_text(tmp_path / "nowhere" / "game.toml", "text")
    with pytest.raises(cg.FileError, match=r"game\.toml cannot be read: No such file"):
        read_text(tmp_path / "game.toml")


@pytest.mark.parametrize("path", [None, 3, "", "a\0b", "\ud800"], ids=ascii)
def test_what_is_no_file_name_is_refused(path):
    for attempt in (read_text, lambda path: write_text(path, "text")):
        with pytest.raises(cg.FileError, match="not a file name"):
            attempt(path)


def test_half_a_character_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(cg.FileError, match="is not a character"):
        write_text(tmp_path / "game.toml", "\ud83c")
    assert not list(tmp_path.iterdir())
