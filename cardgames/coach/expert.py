"""The "expert" bot, which plays the coach's advice."""

from __future__ import annotations

import random

from cardgames.coach.race import Race, candidates
from cardgames.core.bots import Thinker, Thinking, share_bot
from cardgames.core.moves import Move
from cardgames.core.seeds import KEY_BITS
from cardgames.core.view import View


def _think(view: View, rng: random.Random) -> Thinking[Move]:
    """The first move of `advise`. It stops once one move is left, since more rollouts cannot change that."""
    seed = rng.getrandbits(KEY_BITS)
    race = Race(view, candidates(view, seed), seed)
    yield from race.for_rollouts(view.game.referee.rollouts, until_settled=True)
    return race.leader().move


expert = Thinker("expert", _think)
share_bot(expert)
