"""What an explorer can be given: played games, or a folder of saved ones."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from cardgames.analysis.archive import Archive, Games, ReplayArchive, archive_of
from cardgames.core.errors import CardGameError, FileError
from cardgames.core.files import as_path
from cardgames.replays.loading import load

Source = Games | str | os.PathLike[str]


@dataclass(frozen=True)
class Opened:
    """`files` has each game's file name, if it has one; `problems` has (name, reason) for the other files."""

    archive: Archive | None = None
    files: tuple[str, ...] = ()
    problems: tuple[tuple[str, str], ...] = ()


def opened(source: Source | None) -> Opened:
    if source is None:
        return Opened()
    if not isinstance(source, str | os.PathLike):
        return Opened(archive_of(source))
    replays, problems = {}, []
    for path in _paths(as_path(source)):
        try:
            if not path.is_file():
                raise FileError(
                    "It is a folder, and was not searched." if path.is_dir() else "It is not a file."
                )
            replays[path.name] = load(path)
        except CardGameError as error:
            problems.append((path.name, str(error).replace(str(path), path.name)))
    return Opened(ReplayArchive(list(replays.values())) if replays else None, tuple(replays), tuple(problems))


def _paths(folder: Path) -> list[Path]:
    """All but the hidden files, which belong to Jupyter or the system."""
    try:
        return (
            [folder] if folder.is_file() else sorted(path for path in folder.iterdir() if path.name[0] != ".")
        )
    except OSError as error:
        raise FileError(f"The folder {folder} cannot be read: {error.strerror}.") from None
