"""The panels: `from widgets import ReplayViewer`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from widgets.course.panel import Course
from widgets.editor.panel import PositionEditor
from widgets.games.panel import MyGames
from widgets.inspector.panel import MoveInspector
from widgets.play.panel import PlayTable
from widgets.viewer.panel import ReplayViewer

if TYPE_CHECKING:
    from widgets.explorer.panel import ScoreExplorer

__all__ = [
    "Course",
    "MoveInspector",
    "MyGames",
    "PlayTable",
    "PositionEditor",
    "ReplayViewer",
    "ScoreExplorer",
]


def __getattr__(name: str) -> object:
    # The explorer needs pandas and plotly, which the other panels should not wait for.
    if name != "ScoreExplorer":
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return importlib.import_module("widgets.explorer.panel").ScoreExplorer


def __dir__() -> list[str]:
    return __all__
