"""Endless drills. A game's drills.py lays out fresh lessons, which are marked like any other."""

from __future__ import annotations

import importlib
import random
from collections.abc import Callable, Mapping
from typing import Any

from cardgames.core.arguments import choice
from cardgames.core.errors import OptionError
from cardgames.core.game import Game
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.core.words import quoted
from cardgames.teaching.courses import folder_of, game_class
from cardgames.teaching.lesson import Lesson

Maker = Callable[[random.Random], Mapping[str, Any]]

SEED_MARK = "#"


def drill(game: Game | type[Game], name: str | None = None, *, seed: int | None = None) -> Lesson:
    """A fresh exercise from one of a game's drills, or from any of them. Its id holds the name and the seed.

    >>> import cardgames as cg
    >>> drill(cg.RobinHood, "melds", seed=7)
    <Lesson melds#7 of Robin Hood: Find every meld>
    """
    kind = game_class(game)
    if kind is None:
        raise OptionError(f"A drill needs a game, such as cg.RobinHood, not {quoted(game)}.")
    names, seed = list(makers(kind)), checked_seed(seed)
    if not names:
        raise OptionError(f"{kind.title} has no drills yet.")
    name = names[seed % len(names)] if name is None else choice("The drill", name, names)
    data = makers(kind)[name](random.Random(derive_key(seed, f"drill {name}")))
    return Lesson({"game": kind.title, "id": f"{name}{SEED_MARK}{seed}", **data})


def makers(kind: type[Game]) -> Mapping[str, Maker]:
    """`DRILLS` of the module drills.py beside a game's class."""
    home = folder_of(kind)
    if not home or not (home / "drills.py").is_file():
        return {}
    package, dot, _ = kind.__module__.rpartition(".")
    found: Mapping[str, Maker] = getattr(importlib.import_module(f"{package}{dot}drills"), "DRILLS", {})
    return found
