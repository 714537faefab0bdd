"""The whole tutorial as one page with no code, for Voila. Each browser gets its own."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.app.panel import App

__all__ = ["App"]


def __getattr__(name: str) -> object:
    # On first use, so that the controller can be imported without ipywidgets.
    if name != "App":
        raise AttributeError(f"module 'widgets.app' has no attribute {name!r}")
    return importlib.import_module("widgets.app.panel").App
