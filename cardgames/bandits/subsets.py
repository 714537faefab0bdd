"""The ways to choose cards from a bag, numbered without being listed. Equal cards are not told apart."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64


@final
class _Rest:
    """Enough about some piles of equal cards to count the choices from them."""

    def __init__(self, bag: list[int]) -> None:
        self.subsets: i64 = 1
        self.piles: i64 = 0
        self.doubles: i64 = 0  # piles of two cards or more
        stop: i64 = len(bag)
        while stop:
            copies = _top_copies(bag, stop)
            self.subsets *= copies + 1
            self.piles += 1
            self.doubles += 1 if copies > 1 else 0
            stop -= copies

    def drop(self, copies: i64) -> None:
        self.subsets //= copies + 1
        self.piles -= 1
        self.doubles -= 1 if copies > 1 else 0

    def ways(self, least: i64) -> i64:
        """All the subsets, but for those of no, one or two cards where they are too small."""
        ways = self.subsets
        if least > 0:
            ways -= 1
        if least > 1:
            ways -= self.piles
        if least > 2:
            ways -= self.piles * (self.piles - 1) // 2 + self.doubles
        return ways


def _top_copies(bag: list[int], stop: i64) -> i64:
    """How many equal cards end the bag's first `stop`."""
    start = stop - 1
    while start and bag[start - 1] == bag[start]:
        start -= 1
    return stop - start


def count(bag: list[int], least: i64) -> i64:
    """How many subsets have at least `least` cards, which is three at most."""
    return _Rest(bag).ways(least) if len(bag) >= least else 0


def subset_at(bag: list[int], least: i64, index: i64) -> list[int]:
    """Subsets are ordered by their copies of the highest card, then of the next highest, and so on."""
    rest = _Rest(bag)
    chosen: list[int] = []
    stop: i64 = len(bag)
    while stop:
        copies = _top_copies(bag, stop)
        rest.drop(copies)
        stop -= copies
        while index >= rest.ways(least):
            index -= rest.ways(least)
            least -= 1
            chosen.append(bag[stop])
    chosen.reverse()
    return chosen


def index_of(bag: list[int], least: i64, chosen: list[int]) -> i64:
    """The inverse of `subset_at`."""
    rest = _Rest(bag)
    index: i64 = 0
    stop: i64 = len(bag)
    while stop:
        copies = _top_copies(bag, stop)
        rest.drop(copies)
        stop -= copies
        for _ in range(chosen.count(bag[stop])):
            index += rest.ways(least)
            least -= 1
    return index
