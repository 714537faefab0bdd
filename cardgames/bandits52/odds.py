"""The exact odds of a showdown, from what one seat knows."""

from __future__ import annotations

from mypy_extensions import i64

from cardgames.bandits52.bag import RANKS, above, mask_of, of_rank, size
from cardgames.bandits52.board import Window


def showdown_odds(window: Window, card: i64) -> tuple[i64, i64, i64]:
    """Of so many equally likely cases (the third number), how often the challenger is higher, and lower."""
    rival = window.board.played_by
    own = window.hand & ~mask_of(card)
    known = window.certain(rival)
    unseen = window.unseen()
    held: i64 = window.board.hand_sizes[rival]
    # Each of the rival's unknown cards is any of the unseen ones, so a known card counts that many times.
    known_weight = max(1, size(unseen))
    unseen_weight = held - size(known)
    higher = known_weight * _wins(own, known) + unseen_weight * _wins(own, unseen)
    lower = known_weight * _wins(known, own) + unseen_weight * _wins(unseen, own)
    return higher, lower, size(own) * held * known_weight


def _wins(cards: i64, others: i64) -> i64:
    """In how many pairs of one of the cards and one of the others the first has the higher rank."""
    pairs: i64 = 0
    for rank in range(RANKS):
        if others & of_rank(rank):
            pairs += size(others & of_rank(rank)) * size(cards & above(rank))
    return pairs
