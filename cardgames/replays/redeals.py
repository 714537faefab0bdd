"""How moves fare over many deals of the cards that a seat has not seen."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from cardgames.core.chance import Chance, Rng
from cardgames.core.moves import Move
from cardgames.core.seeds import derive_key
from cardgames.core.state import State
from cardgames.core.view import View, window_of
from cardgames.replays.playing import bot_moves, strongest_quick_bot

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


def shares_of_the_win(view: View, moves: Sequence[Move], seed: int) -> list[float]:
    """Deal the unseen cards once, and let bots finish after each legal move. All moves meet the same luck."""
    game, referee = view.game, view.game.referee
    seat = window_of(view).to_move()
    chance = Chance(derive_key(seed, "sample"))
    world = referee.sample(window_of(view), chance)
    dice = derive_key(seed, "rollout")
    shares = []
    for move in moves:
        engine, luck = world.copy(), chance.copy()
        referee.apply(engine, move, luck, None)
        if referee.play_out:
            referee.play_out(engine, luck, [True] * len(game.seats), Rng(dice), None)
        else:
            bots = [strongest_quick_bot(game)] * len(game.seats)
            for reply in bot_moves(State(game, engine.copy(), luck.copy()), bots, seed):
                referee.apply(engine, reply, luck, None)
        winners = engine.window(seat).winners()
        shares.append(1 / len(winners) if seat in winners else 0.0)
    return shares


@dataclass(frozen=True)
class Duel:
    """Two moves on the same deals: each one's share of the wins, and the 95% margin of the gap."""

    deals: int
    first: float
    second: float
    margin: float

    @classmethod
    def of(cls, shares: Sequence[Sequence[float]]) -> Duel:
        differences = [first - second for first, second in shares]
        margin = _Z_95 * statistics.stdev(differences) / math.sqrt(len(shares))
        first, second = (statistics.fmean(column) for column in zip(*shares, strict=True))
        return cls(len(shares), first, second, margin)

    @property
    def is_decided(self) -> bool:
        return abs(self.first - self.second) > self.margin
