"""Where autosaved games and learners' progress are kept."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs

from cardgames.core.errors import FileError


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
