"""Reading and writing users' files without losing anything, and where their data is kept."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from pathlib import Path

import platformdirs

from cardgames.support.errors import FileError
from cardgames.support.text import quoted

LARGEST_FILE = 5_000_000

# UTF-32's marks begin with UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def as_path(path: object) -> Path:
    try:
        name = os.fsencode(path) if isinstance(path, str | os.PathLike) else b""
    except UnicodeEncodeError:
        name = b""
    if not name or b"\0" in name:
        raise FileError(f"{quoted(path)} is not a file name.")
    # Path's own version raises for "~draft.toml".
    return Path(os.path.expanduser(os.fsdecode(name)))  # noqa: PTH111


def toml_files(path: object, what: str) -> list[Path]:
    """A file, or a folder's TOML files as a file manager orders them: 2 before 10, and no hidden copies."""
    source = as_path(path)
    if os.path.isfile(source):  # noqa: PTH113  (Path's own version raises for a name that is too long)
        return [source]
    try:
        found = [
            file for file in source.iterdir() if file.suffix.lower() == ".toml" and file.name[0] not in ".~"
        ]
    except OSError as error:
        raise FileError(f"{source} cannot be read: {error.strerror}.") from None
    if not found:
        raise FileError(f"{source} holds no {what}: their names end in .toml.")
    return sorted(
        found, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.lower())
    )


def read_text(path: object) -> str:
    source = as_path(path)
    try:
        with source.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"{source} cannot be read: {error.strerror}.") from None
    return decode(data, str(source))


def decode(data: bytes, name: str) -> str:
    """The text of a file from any common editor, with plain line ends."""
    if len(data) > LARGEST_FILE:
        raise FileError(f"{name} is larger than the limit of {LARGEST_FILE // 1_000_000} MB.")
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    unmarked_utf16 = {0: ["utf-16-be"], 1: ["utf-16-le"]}.get(data.find(b"\0", 0, 2))
    for encoding in marked[:1] or unmarked_utf16 or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise FileError(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252.")


def write_text(path: object, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    target = as_path(path)
    try:
        if target.exists() and not target.is_file():
            raise FileError(f"{target} cannot be written: it is a folder or a device, not a file.")
        _replace(Path(os.path.realpath(target)), text.encode())
    except OSError as error:
        raise FileError(f"{target} cannot be written: {error.strerror}.") from None
    except UnicodeEncodeError as error:
        raise FileError(
            f"{target} cannot be written: {error.object[error.start]!a} is not a character."
        ) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.parent / f".draft-{os.urandom(6).hex()}"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def data_folder() -> Path:
    """The user's own data folder, unless the environment variable CARDGAMES_DATA names another."""
    return Path(
        os.environ.get("CARDGAMES_DATA") or platformdirs.user_data_path("robin-hood-and-bandits", False)
    )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"The folder {folder} cannot be made: {error.strerror}.") from None
