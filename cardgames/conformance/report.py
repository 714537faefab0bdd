"""What `check_game` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from cardgames.core.game import Game
from cardgames.support.markup import escape
from cardgames.support.text import counted

PROPERTIES = {
    "termination": "every game has a move until it ends, and then a winner",
    "bots": "the built-in bots choose legal moves",
    "points": "the events' points add up to each change in the scores",
    "immutability": "no move, bot, picture or edited snapshot changes a state or a view",
    "conservation": "every card is in exactly one place",
    "determinism": "a seed has one deal and a move one result",
    "snapshots": "a snapshot is plain data, and rebuilds its state",
    "legal moves": "the list of legal moves and the check agree both ways",
    "views": "whatever a view shows is true",
    "samples": "samples keep the view, and vary where they can",
    "picture": "the picture is well-formed XML, with a text equivalent",
    "hidden cards": "unseen cards change no view, picture, inspector, sample or bot's choice",
    "narration": "events tell a seat nothing that it may not know",
    "inspector": "what the inspector calls legal is legal",
    "files": "a saved game loads as the same game",
    "tally": "the final tally adds up to the score",
    "fast loop": "the fast loop's tape replays legally to the same end",
}


@dataclass(frozen=True, repr=False)
class Report:
    """A game passed. `checks` says how often each property was tried, in `games` games of `moves` moves."""

    game: Game
    seed: int
    games: int
    moves: int
    checks: Mapping[str, int]

    def _summary(self) -> str:
        return (
            f"{self.game.title} passes {len(self.checks)} checks in {counted(self.games, 'game')} "
            f"of {counted(self.moves, 'move')} in all, from seed {self.seed}"
        )

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def __str__(self) -> str:
        lines = [f"{times:6} × {name}: {PROPERTIES[name]}" for name, times in self.checks.items()]
        return "\n".join([f"{self._summary()}.", *lines])

    def _repr_html_(self) -> str:
        left = 'style="text-align:left"'
        rows = "".join(
            f"<tr><th {left}>✓ {name}</th><td {left}>{escape(PROPERTIES[name])}</td><td>{times:,} ×</td></tr>"
            for name, times in self.checks.items()
        )
        return f"<p><b>{escape(self._summary())}.</b></p><table>{rows}</table>"
