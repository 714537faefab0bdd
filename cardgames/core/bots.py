"""Bots: any function of a view and a random number generator that returns a move."""

from __future__ import annotations

import random
from collections.abc import Callable

from cardgames.core.moves import Move
from cardgames.core.view import View

Bot = Callable[[View, random.Random], Move | str]


def random_bot(view: View, rng: random.Random) -> Move:
    """Choose any legal move, each as likely as the next."""
    return rng.choice(view.legal_moves)


def bot_name(bot: Bot | str) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
