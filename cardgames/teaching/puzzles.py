"""Puzzles: lessons in which one move is clearly best. They lie in the folder `puzzles` beside a game."""

from __future__ import annotations

from pathlib import Path

from cardgames.core.errors import OptionError
from cardgames.core.game import Game
from cardgames.core.words import quoted
from cardgames.teaching.courses import Lessons, folder_of, game_class, lessons


def puzzles(game: Game | type[Game]) -> Lessons:
    """A game's puzzles, the clearest first. `Course(cg.puzzles(game))` sets them.

    >>> import cardgames as cg
    >>> puzzle = cg.puzzles(cg.RobinHood)[0]
    >>> puzzle.check(puzzle.solution).solved
    True
    """
    kind = game_class(game)
    if kind is None:
        raise OptionError(f"Puzzles come from a game, such as cg.RobinHood, not from {quoted(game)}.")
    folder = puzzle_folder(kind)
    return Lessons(f"{kind.title} (puzzles)", lessons(folder) if folder and folder.is_dir() else ())


def puzzle_folder(kind: type[Game]) -> Path | None:
    home = folder_of(kind)
    return home and home / "puzzles"
