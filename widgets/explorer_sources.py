"""What an explorer can be given: played games, or a folder of saved ones."""

from __future__ import annotations

import os
from dataclasses import dataclass

from cardgames.analysis.archive import Archive, Games, ReplayArchive, archive_of
from cardgames.core.errors import CardGameError
from cardgames.core.files import as_path, toml_files
from cardgames.replays.loading import load

Source = Games | str | os.PathLike[str]

_NOT_A_GAME = "The name of a saved game ends in .toml, and does not begin with ~."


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
    place, replays, problems = as_path(source), {}, []
    paths = toml_files(place, "saved games")
    for path in paths:
        try:
            replays[path.name] = load(path)
        except CardGameError as error:
            problems.append((path.name, str(error).replace(str(path), path.name)))
    # Hidden files belong to Jupyter or the system, and nobody takes them for games.
    for path in sorted(set(place.glob("[!.]*")) - set(paths)):
        problems.append((path.name, "Folders are not searched." if path.is_dir() else _NOT_A_GAME))
    return Opened(ReplayArchive(list(replays.values())) if replays else None, tuple(replays), tuple(problems))
