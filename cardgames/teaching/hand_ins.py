"""Students' files as mail and learning platforms deliver them: in folders, archives and messages."""

from __future__ import annotations

import email
import email.policy
import io
import os
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from cardgames.support.errors import CardGameError, FileError
from cardgames.support.files import decode, natural_order

MOST_FILES = 10_000
MOST_BYTES = 500_000_000
DEEPEST_PACKING = 5

_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\._|~\$|(\.DS_Store|Thumbs\.db|desktop\.ini|\.git|\.ipynb_checkpoints)(/|$))",
    re.IGNORECASE,
)
_MAIL_HEADER = re.compile(rb"^(From|MIME-Version): ", re.MULTILINE | re.IGNORECASE)
_PASTED_ANSWERS = re.compile(r"^format\s*=.*?^\]", re.MULTILINE | re.DOTALL)
_ADVICE = {
    (".7z", ".rar", ".gz"): "is an archive that cannot be opened here. Unpack it first",
    (
        ".msg",
        ".mbox",
    ): "is mail that cannot be opened here. Save each message as .eml, or save its attachments",
    (".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf", ".xlsx", ".html", ".png", ".jpg", ".jpeg", ".heic"): (
        "is a document or a picture. Ask for the file that Download my answers gives"
    ),
}

Opener = Callable[[], IO[bytes] | None]


@dataclass(frozen=True)
class HandIn:
    """A file's `text`, or the `problem` with it. `name` leads through folders, archives and messages."""

    name: str
    text: str = ""
    problem: str = ""


def hand_ins(paths: Iterable[Path]) -> Iterator[HandIn]:
    """Every file in these files and folders. The litter of operating systems comes last, as one."""
    unpacker = _Unpacker()
    try:
        for path in paths:
            yield from unpacker.on_disk(path, "" if os.path.isdir(path) else path.name)  # noqa: PTH112
    except _TooMuch as stop:
        limits = f"{MOST_FILES:,} files and {MOST_BYTES // 1_000_000} MB"
        yield HandIn(
            str(stop), problem=f"Marking stopped at {stop}: the limit is {limits}. Mark fewer at once."
        )
    if unpacker.litter:
        yield HandIn("; ".join(unpacker.litter), problem="Left by a computer's system, and not by a student.")


def advice_on(name: str) -> str:
    """What a file's name tells of why it holds no answers, if anything."""
    suffix = PurePosixPath(name).suffix.lower()
    return next((f"{name} {advice}." for suffixes, advice in _ADVICE.items() if suffix in suffixes), "")


class _TooMuch(Exception):
    """The name of the file at which a limit was passed."""


class _Unpacker:
    """Goes by what a file holds, since platforms rename files. Nothing is written to disk."""

    def __init__(self) -> None:
        self.litter: list[str] = []
        self._folders: set[Path] = set()
        self._files_left, self._bytes_left = MOST_FILES, MOST_BYTES

    def on_disk(self, path: Path, name: str) -> Iterator[HandIn]:
        try:
            if _LITTER.search(name) or path.is_file():
                yield from self._file(name, lambda: path.open("rb"), 0)
            elif path.resolve() not in self._folders:  # a link may lead back to a folder that has been read
                self._count(name)
                inside = sorted(path.iterdir(), key=lambda file: natural_order(file.name))
                self._folders.add(path.resolve())
                if name and not inside:
                    yield HandIn(name, problem=f"The folder {name} is empty.")
                for file in inside:
                    yield from self.on_disk(file, f"{name}/{file.name}".removeprefix("/"))
        except (OSError, RuntimeError) as error:  # a loop of links raises the latter
            yield HandIn(name, problem=f"{path} cannot be read: {getattr(error, 'strerror', error)}.")

    def _count(self, name: str) -> None:
        self._files_left -= 1
        if self._files_left < 0:
            raise _TooMuch(name)

    def _file(self, name: str, opener: Opener, depth: int) -> Iterator[HandIn]:
        self._count(name)
        if _LITTER.search(name):
            self.litter.append(name)
            return
        try:
            with opener() or io.BytesIO() as file:
                data = file.read(self._bytes_left + 1)
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                raise _TooMuch(name)
            yield from self._contents(name, data, depth)
        except _TooMuch:
            raise
        except CardGameError as error:
            yield HandIn(name, problem=advice_on(name) or str(error))
        except Exception as error:  # each way of packing has its own errors for a damaged file
            yield HandIn(name, problem=f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.")

    def _contents(self, name: str, data: bytes, depth: int) -> Iterator[HandIn]:
        if data.startswith((b"PK\3\4", b"PK\5\6")):
            members = _zipped(name, data)
        elif tarfile.is_tarfile(io.BytesIO(data)):
            members = _tarred(data)
        elif _MAIL_HEADER.search(data[:50_000]):
            members = _mailed(data)
        else:
            yield HandIn(name, decode(data, name))
            return
        if depth == DEEPEST_PACKING:
            raise FileError(f"{name} is packed more than {DEEPEST_PACKING} deep, which is the limit.")
        before = self._files_left
        for member, opener in members:
            yield from self._file(f"{name}/{member}", opener, depth + 1)
        if self._files_left == before:
            raise FileError(f"{name} has no file in it.")


def _zipped(name: str, data: bytes) -> Iterator[tuple[str, Opener]]:
    def opened(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise FileError(f"{name} needs a password for {member.filename}. Unpack it first.")
        return archive.open(member)

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} & set(archive.namelist()):
            raise FileError(f"{name} is an office document.")
        for member in sorted(archive.infolist(), key=lambda member: natural_order(member.filename)):
            if not member.is_dir():
                yield member.filename.replace("\\", "/"), partial(opened, member)


def _tarred(data: bytes) -> Iterator[tuple[str, Opener]]:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            if not member.isdir():
                yield member.name.removeprefix("./"), partial(archive.extractfile, member)


def _mailed(data: bytes) -> Iterator[tuple[str, Opener]]:
    """The attachments, those of forwarded messages too, and any answers that are pasted into the text."""
    for part in email.message_from_bytes(data, policy=email.policy.default).walk():
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes):
            continue
        if part.get_filename() or part.is_attachment() or part.get_content_maintype() != "text":
            yield part.get_filename() or "attachment", partial(io.BytesIO, content)
        elif part.get_content_subtype() == "plain":
            for pasted in _PASTED_ANSWERS.findall(part.get_content()):
                yield "text", partial(io.BytesIO, pasted.encode())
