"""Whose each file is, in a class's folder or a learning platform's download."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cardgames.support.unpacking import Found, Unpacker

# Each pattern gives the student, a number that tells namesakes apart, and the path among the student's files.
_MOODLE = re.compile(
    r"(?:.*?/)??(?P<student>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_|$)(?P<path>.*)"
)
_CANVAS = re.compile(
    r"(?i:.*submissions[^/]*/)?(?P<student>[^\W\d]\w*?|\d+)_(?:LATE_)?(?P<id>\d+)_"
    r"(?:\d+_|(?=(?:text|link)\.html$))(?P<path>.+)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?i:.*submissions[^/]*/)?(?:LATE_)?(?P<student>anon_(?P<id>[^\W_]+))_\d+_(?P<path>.+)"
)
_NBGRADER = re.compile(r"submitted/(?P<student>(?P<id>[^/]+))/(?P<path>.+)")
_PLATFORMS = {_MOODLE: "moodle", _CANVAS_ANONYMOUS: "anonymous", _CANVAS: "canvas", _NBGRADER: "nbgrader"}
# Canvas numbers a file that is handed in again, and "helper-1.py" cannot be imported.
_SENT_AGAIN = re.compile(r"-\d+(?=\.py$)")
_ENDING = re.compile(r"(\.tar)?\.\w+(\.txt)?$")


@dataclass
class HandIn:
    """One student's files, by their paths among themselves.

    `source` says how they are known to belong together: a platform named them, they lay in one folder,
    archive or mail, or there is only a loose file. `account` is the student's on a platform, such as
    "canvas 1234".
    """

    student: str
    source: Literal["platform", "folder", "loose"]
    files: dict[str, Found] = field(default_factory=dict)
    account: str = ""


def read_hand_ins(paths: Sequence[Path], scratch: Path) -> tuple[list[HandIn], list[str]]:
    """The hand-ins, and the names of the litter. Archives are unpacked into the empty folder `scratch`."""
    unpacker = Unpacker(scratch)
    unpacker.read(_names(paths))
    senders = {found.name: found.sender for found in unpacker.found if found.is_archive}
    outer = _outer_path(unpacker.found)
    hand_ins: dict[tuple[str, str], HandIn] = {}
    for found in unpacker.found:
        name = found.name[len(outer) :]
        top, _, path = name.partition("/")
        if parts := _by_platform(found.name) or _by_platform(name):
            hand_in, detail, path = HandIn(parts["student"], "platform"), parts["id"], parts["path"]
            hand_in.account = f"{_PLATFORMS[parts.re]} {detail}"
            if parts.re in (_CANVAS, _CANVAS_ANONYMOUS):
                path = _SENT_AGAIN.sub("", path)
        elif path and outer + top in senders:
            sender = senders[outer + top]
            hand_in, detail = HandIn(sender or _ENDING.sub("", top), "folder"), sender or top
        elif path:
            hand_in, detail = HandIn(top, "folder"), f"{top}/"
        else:
            hand_in, detail, path = HandIn(_ENDING.sub("", top) or top, "loose"), top, top
        files = hand_ins.setdefault((hand_in.student, detail), hand_in).files
        files[found.name if path in files or not path else path] = found
    kept = {key: one for key, one in hand_ins.items() if not all(f.is_archive for f in one.files.values())}
    counts = Counter(student for student, _ in kept)
    for (student, detail), hand_in in kept.items():
        if counts[student] > 1:
            hand_in.student = f"{student} ({detail})" if hand_in.source == "platform" else detail
    return list(kept.values()), unpacker.litter


def _names(paths: Sequence[Path]) -> dict[Path, str]:
    """Several paths keep the folders that tell them apart."""
    if len(paths) == 1:
        return {paths[0]: "" if os.path.isdir(paths[0]) else paths[0].name}  # noqa: PTH112
    shared = len(os.path.commonprefix([path.absolute().parent.parts for path in paths]))  # noqa: RUF071
    return {path: "/".join(path.absolute().parts[shared:]) for path in paths}


def _outer_path(found: Sequence[Found]) -> str:
    """The path of the folders and archives that hold the whole class, but not a lone student's folder."""
    names = [one.name.split("/") for one in found if not one.is_archive]
    shared = os.path.commonprefix([name[:-1] for name in names])  # noqa: RUF071 (of lists)
    folders = {name[len(shared)] for name in names if len(name) > len(shared) + 1}
    is_packed = all(one.inside for one in found if not one.is_archive)
    return "".join(f"{part}/" for part in shared) if is_packed or len(folders) > 1 else ""


def _by_platform(name: str) -> re.Match[str] | None:
    matches = (pattern.fullmatch(name) for pattern in _PLATFORMS)
    return next(filter(None, matches), None)
