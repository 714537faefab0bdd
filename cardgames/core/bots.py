"""Bots: any function of a view and a random number generator that returns a move."""

from __future__ import annotations

import random
from collections.abc import Callable, Generator, Mapping
from typing import TypeVar

from cardgames.core.moves import Move
from cardgames.core.view import View

Bot = Callable[[View, random.Random], Move | str]

T = TypeVar("T")
Thinking = Generator[None, None, T]
"""Work that yields wherever it can be paused, and returns its result."""


def finished(work: Thinking[T]) -> T:
    """The result of some work that is done without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class Thinker:
    """A bot that takes its time. A panel runs `think` in slices, and gets the same move as a call does."""

    def __init__(self, name: str, think: Callable[[View, random.Random], Thinking[Move]]) -> None:
        self.__name__ = name
        self.think = think

    def __call__(self, view: View, rng: random.Random) -> Move:
        return finished(self.think(view, rng))

    def __repr__(self) -> str:
        return f"<Bot {self.__name__}>"


SHARED_BOTS: dict[str, Bot] = {}
"""Bots that can play any game. Each game offers them after its own."""


def own_bots(bots: Mapping[str, Bot]) -> dict[str, Bot]:
    """A game's bots, less the shared ones."""
    return {name: bot for name, bot in bots.items() if bot is not SHARED_BOTS.get(name)}


def share_bot(bot: Bot) -> None:
    SHARED_BOTS[bot_name(bot)] = bot


def random_bot(view: View, rng: random.Random) -> Move:
    """Choose any legal move, each as likely as the next."""
    return rng.choice(view.legal_moves)


def bot_name(bot: Bot | str) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
