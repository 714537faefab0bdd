"""Copying the notebooks of the course into a user's folder, never over one that they have changed."""

from __future__ import annotations

import hashlib
from pathlib import Path

from cardgames.support.errors import FileError
from cardgames.support.files import make_folder, write_text
from widgets.shared.notebooks import originals

_RECORD = ".copied-notebooks"


def copy_notebooks(folder: Path) -> list[Path]:
    """Bring the folder up to date, and return the notebooks that were left alone because they are changed.

    The record of what was copied tells an untouched copy of an older release from a user's own work.
    """
    make_folder(folder)
    copied = set(_read(folder / _RECORD).decode(errors="replace").split())
    kept = []
    for original in originals():
        target, content = folder / original.name, _read(original)
        if not target.exists() or _digest(_read(target)) in copied:
            write_text(target, content.decode())
        elif _read(target) != content:
            kept.append(target)
        copied.add(_digest(content))
    write_text(folder / _RECORD, "".join(f"{digest}\n" for digest in sorted(copied)))
    return kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None
