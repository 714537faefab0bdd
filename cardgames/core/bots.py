"""Bots: any function of a view and a random number generator that returns a move."""

from __future__ import annotations

import random
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from cardgames.core.moves import Move
from cardgames.core.seeds import derive_key
from cardgames.core.state import View
from cardgames.support.arguments import plain
from cardgames.support.errors import OptionError
from cardgames.support.text import quoted, suggestion

if TYPE_CHECKING:
    from cardgames.core.game import Game

Bot = Callable[[View, random.Random], Move | str]

T = TypeVar("T")
Thinking = Generator[None, None, T]
"""Work that yields wherever it can be paused, and returns its result."""


Bots = Sequence[Bot | str] | Bot | str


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


def seated(game: Game, bots: Bots) -> list[Bot | str]:
    """One checked bot, or bot's name, for each seat."""
    bots = plain(bots)
    if isinstance(bots, str) or callable(bots):
        bots = [bots] * len(game.seats)
    if not isinstance(bots, list | tuple) or len(bots) != len(game.seats):
        raise OptionError(
            f"This game has {len(game.seats)} seats, so it needs {len(game.seats)} bots, not {quoted(bots)}."
        )
    for bot in bots:
        find_bot(game, bot)
    return list(bots)


def find_bot(game: Game, bot: Bot | str) -> Bot:
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot.strip().lower() in game.bots:
        return game.bots[bot.strip().lower()]
    advice = (
        suggestion(bot, game.bots)
        or f" Use {', '.join(map(repr, game.bots))}, or a function of a view and an rng."
    )
    raise OptionError(f"There is no bot called {quoted(bot)}.{advice}")


def bot_dice(seed: int, seat: str) -> random.Random:
    """Each seat has its own generator, so that no bot can disturb another's or learn the deal from it."""
    return random.Random(derive_key(seed, f"bot {seat}"))


def strongest_quick_bot(game: Game) -> str:
    """The bot that stands in for people: a game that brings no "greedy" still has "random"."""
    return "greedy" if "greedy" in game.bots else "random"
