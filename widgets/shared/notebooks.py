"""Where the notebooks of the course are."""

from __future__ import annotations

from pathlib import Path


def originals() -> list[Path]:
    """The notebooks in order, and last the starter bot. An installed package carries them inside it."""
    here = Path(__file__).parents[1]
    folder = here / "notebooks" if any((here / "notebooks").glob("*.ipynb")) else here.parent / "notebooks"
    return [*sorted(folder.glob("*.ipynb")), folder / "starter_bot.py"]
