"""The few choices of cards that are worth a look, out of the millions that a large hand allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cardgames.bandits.box import Box
from cardgames.bandits.memory import SMALLEST_STASH


def richest(box: Box, loot: list[int]) -> Iterator[list[int]]:
    """Every stash from some Loot of one kind, the most valuable first."""
    for total in range(box.total(loot), 0, -1):
        yield from (cards for cards in _adding_up_to(box, loot, total) if len(cards) >= SMALLEST_STASH)


def cheapest(box: Box, pool: list[int], strength: int) -> Iterator[list[int]]:
    """Every choice that reaches `strength` with no card to spare, the lowest total first."""
    for excess in range(max((box.values[card] for card in pool), default=0)):
        yield from _adding_up_to(box, [card for card in pool if box.values[card] > excess], strength + excess)


def _adding_up_to(box: Box, pool: list[int], total: int) -> Iterator[list[int]]:
    """The bags from the pool with just this total. High cards are tried first, and Two-Faced last."""
    piles = sorted(Counter(pool).items(), key=lambda pile: (box.kinds[pile[0]], -box.values[pile[0]]))
    # reachable[n] holds the totals that the piles from number n on can make, so no search is in vain.
    reachable = [{0}]
    for card, copies in reversed(piles):
        sums = {rest + taken * box.values[card] for rest in reachable[0] for taken in range(copies + 1)}
        reachable.insert(0, sums)

    def choose(index: int, wanted: int, chosen: list[int]) -> Iterator[list[int]]:
        if wanted == 0:
            yield sorted(chosen)
        elif wanted in reachable[index]:
            card, copies = piles[index]
            for taken in range(copies, -1, -1):
                yield from choose(index + 1, wanted - taken * box.values[card], chosen + [card] * taken)

    return choose(0, total, [])
