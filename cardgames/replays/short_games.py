"""The ten-minute game: the last turns of a game that bots have begun."""

from __future__ import annotations

from itertools import pairwise

from cardgames.core.bots import strongest_quick_bot
from cardgames.core.game import Game
from cardgames.replays.replay import Replay, play

_TURNS = 8  # for each seat, which takes a newcomer about ten minutes


def short_game(game: Game, seed: int, seat: str) -> Replay:
    """A late position with the seat to move, and what has happened so far as its comment."""
    states = play(game, strongest_quick_bot(game), seed=seed).states
    latest = states[-1].turn - _TURNS * len(game.seats)
    openings = [now for before, now in pairwise(states) if before.turn < now.turn <= latest + 1]
    start = next((state for state in reversed(openings) if state.to_move == seat), states[0])
    return Replay(start, comments={0: f"Bots have played the first {start.turn - 1} turns."})
