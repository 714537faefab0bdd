"""The shapes of a table's picture."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

Shape = Literal["wide", "classic", "tall"]
SHAPES: Mapping[Shape, tuple[int, int]] = {"wide": (780, 430), "classic": (620, 430), "tall": (380, 390)}
"""Width and height. A unit is one CSS pixel on the smallest screen that gets the shape."""
