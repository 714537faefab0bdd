"""Where the notebooks of the course are."""

from __future__ import annotations

from pathlib import Path


def originals() -> list[Path]:
    """An installed package carries the notebooks inside it; a checkout has them beside it."""
    here = Path(__file__).parents[1]
    return sorted((here / "notebooks").glob("*.ipynb")) or sorted((here.parent / "notebooks").glob("*.ipynb"))
