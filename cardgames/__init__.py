"""Robin Hood, Bandits and Bandits 52: their rules, bots, replays and plots.

>>> import cardgames as cg
>>> state = cg.RobinHood(players=3).position(hands={"P1": "Y2 Y3 Y5"}, display="R1 B1 B2")
>>> print(state.after("take R1").why_not("steal Y2 Y3 Y5"))
Y2 Y3 Y5 is not a run: Y4 is missing
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from cardgames.core.cards import Card
from cardgames.core.errors import (
    BotError,
    CardGameError,
    FileError,
    IllegalMove,
    NotationError,
    OptionError,
    PositionError,
)
from cardgames.core.events import Event
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.rules import Rule, Rulebook
from cardgames.core.state import State
from cardgames.core.view import View
from cardgames.replays.loading import load
from cardgames.replays.playing import play
from cardgames.replays.replay import Replay
from cardgames.robin_hood.game import RobinHood

if TYPE_CHECKING:
    from cardgames.analysis.frames import scores
    from cardgames.analysis.plots import plot_scores

__all__ = [
    "BotError",
    "Card",
    "CardGameError",
    "Event",
    "FileError",
    "Game",
    "IllegalMove",
    "Move",
    "NotationError",
    "OptionError",
    "PositionError",
    "Replay",
    "RobinHood",
    "Rule",
    "Rulebook",
    "State",
    "View",
    "load",
    "play",
    "plot_scores",
    "scores",
]

# Loaded on first use, so that the rules run without pandas and plotly.
_LAZY = {
    "Bandits": "cardgames.bandits.game",
    "Bandits52": "cardgames.bandits52.game",
    "check_game": "cardgames.conformance.check",
    "plot_scores": "cardgames.analysis.plots",
    "scores": "cardgames.analysis.frames",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'cardgames' has no attribute {name!r}")
    return getattr(importlib.import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
