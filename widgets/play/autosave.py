"""Games in progress, saved after every move in the user's data folder."""

from __future__ import annotations

import os
from datetime import datetime
from pathlib import Path

from cardgames.replays.replay import Replay
from cardgames.support.files import data_folder, make_folder

_MOST_LISTED = 30
_FINISHED = " (finished)"


class Autosave:
    """One game's file, which is made at the first save. `path` carries on in an earlier one."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self._folder = folder
        self.path = path

    def save(self, replay: Replay) -> None:
        make_folder(self._folder)
        # The name holds no seed: it is shown in the browser, and a seed tells every card.
        begun = f"{datetime.now():%Y-%m-%d %H.%M.%S} {replay.game.title} {os.urandom(2).hex()}"
        stem = self.path.stem.removesuffix(_FINISHED) if self.path else begun
        path = self._folder / f"{stem}{_FINISHED if replay.states[-1].is_over else ''}.toml"
        replay.save(path)
        if self.path and self.path != path:
            self.path.unlink(missing_ok=True)
        self.path = path


def games_folder() -> Path:
    return data_folder() / "games"


def unfinished_games(folder: Path) -> list[Path]:
    """The latest first."""
    found = [path for path in folder.glob("*.toml") if not path.stem.endswith(_FINISHED)]
    return sorted(found, reverse=True)[:_MOST_LISTED]
