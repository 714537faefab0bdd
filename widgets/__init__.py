"""The panels: `from widgets import ReplayViewer`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from widgets.course import Course
from widgets.move_inspector import MoveInspector
from widgets.play_table import PlayTable
from widgets.position_editor import PositionEditor
from widgets.replay_viewer import ReplayViewer

if TYPE_CHECKING:
    from widgets.score_explorer import ScoreExplorer

__all__ = ["Course", "MoveInspector", "PlayTable", "PositionEditor", "ReplayViewer", "ScoreExplorer"]


def __getattr__(name: str) -> object:
    # The explorer needs pandas and plotly, which the other panels should not wait for.
    if name != "ScoreExplorer":
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return importlib.import_module("widgets.score_explorer").ScoreExplorer


def __dir__() -> list[str]:
    return __all__
