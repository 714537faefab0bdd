"""Replays as tidy data frames."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from cardgames.core.errors import OptionError
from cardgames.core.seats import ALL, checked_viewpoint
from cardgames.core.state import scores_seen
from cardgames.core.words import quoted
from cardgames.replays.replay import Replay
from cardgames.replays.story import turn_of

Games = Replay | Iterable[Replay]


def as_replays(games: Games) -> list[Replay]:
    replays = list(games) if isinstance(games, Iterable) else [games]
    if not replays or not all(isinstance(replay, Replay) for replay in replays):
        raise OptionError(f"This needs a replay or a list of replays, not {quoted(games)}.")
    return replays


def scores(games: Games, *, seat: str | None = ALL) -> pd.DataFrame:
    """A row for each game, step and seat, with the columns game, step, turn, seat and score.

    With `seat`, the scores are those that this seat knew; with None, those that a spectator knew.
    """
    rows = []
    for number, replay in enumerate(as_replays(games)):
        viewpoint = checked_viewpoint(seat, replay.game.seats)
        for step, state in enumerate(replay.states):
            turn = turn_of(replay.states, step)
            rows += [(number, step, turn, *score) for score in scores_seen(state, viewpoint).items()]
    return pd.DataFrame(rows, columns=["game", "step", "turn", "seat", "score"])
