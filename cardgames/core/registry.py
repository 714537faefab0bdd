"""The games that a saved file can name."""

from __future__ import annotations

import re
from typing import TypeVar

from cardgames.core.errors import OptionError
from cardgames.core.game import Game
from cardgames.core.words import listing, quoted, suggestion

G = TypeVar("G", bound=type[Game])

_GAMES: dict[str, type[Game]] = {}


def register(game: G) -> G:
    """A class decorator that lets saved games of this kind be loaded."""
    _GAMES[_plain(game.title)] = game
    return game


def registered_games() -> list[type[Game]]:
    return list(_GAMES.values())


def game_titled(title: object) -> type[Game]:
    """The game with this title, however it is spaced or capitalised."""
    if isinstance(title, str) and _plain(title) in _GAMES:
        return _GAMES[_plain(title)]
    titles = [game.title for game in _GAMES.values()]
    advice = suggestion(title, titles) or f" The games are {listing(map(repr, titles))}."
    raise OptionError(f"There is no game called {quoted(title)}.{advice}")


def _plain(title: str) -> str:
    return re.sub(r"[\s_-]", "", title).casefold()
