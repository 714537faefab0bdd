"""How the other seats answer in a lesson."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.replays.playing import bot_dice, checked_choice, strongest_quick_bot
from cardgames.teaching.trails import Pattern, Trail


class Replies:
    """An order of preference: moves, bare verbs, or a bot's name. So it copes with any legal play."""

    def __init__(self, entries: Sequence[str], game: Game) -> None:
        quick = ("random", strongest_quick_bot(game))  # a search asks for hundreds of replies
        self._entries = [
            entry.lower() if entry.lower() in quick else Pattern.read(entry, game) for entry in entries
        ]

    def choose(self, trail: Trail) -> Move:
        """The first entry that is legal, or else the first legal move."""
        for entry in self._entries:
            if isinstance(entry, str):
                return bot_move(entry, trail)
            if move := next(entry.legal_in(trail.state), None):
                return move
        return trail.state.legal_moves[0]


def bot_move(bot: str, trail: Trail) -> Move:
    """The dice depend on the step alone, so that one answer always gets one mark."""
    step = len(trail.moves)
    return checked_choice(bot, bot_dice(step, str(trail.state.to_move)), trail.states, trail.moves, step)
