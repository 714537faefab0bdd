"""The expert's rollouts in the plain game that the largest hand wins.

Greedy picks among harmless cards by a fixed habit. Rollouts that count on it find wins that other rivals
do not allow, so here every seat mostly picks one at random.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import EIGHT, nth, of_rank, size, without_lowest
from cardgames.bandits52.rules.board import Window, drawable
from cardgames.bandits52.rules.engine import Engine
from cardgames.bandits52.strategy.policies import greedy
from cardgames.core.chance import Chance, Rng
from cardgames.core.search.network import CERTAIN, POINT, Outlook
from cardgames.core.seats import NOBODY

_GREEDY_ONE_IN: Final = 3


def played_out(sample: Engine, move: i64, chance: Chance) -> Outlook:
    """The mover's result."""
    engine, rng = sample.copy(), Rng(chance.key, 1)
    board = engine.board
    seat = board.active
    window = Window(board, NOBODY, 0)
    engine.apply(move, chance, None)
    while board.active != NOBODY:
        window.seat = board.active
        window.hand = engine.hands.of(board.active)
        engine.apply(_choose(window, rng), chance, None)
    own: i64 = board.hand_sizes.pop(seat)
    share: i64 = CERTAIN // len(board.winners) if seat in board.winners else 0
    return Outlook(share, POINT * (own - max(board.hand_sizes)))


def _choose(window: Window, rng: Rng) -> i64:
    cards = moves.singles(window)
    if not without_lowest(cards):
        return moves.encode(moves.PLAY, cards)
    harmless = drawable(cards) & ~of_rank(EIGHT)
    if harmless and rng.below(_GREEDY_ONE_IN):
        return moves.encode(moves.PLAY, nth(harmless, rng.below(size(harmless))))
    return greedy(window, rng)
