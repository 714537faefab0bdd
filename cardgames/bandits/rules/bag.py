"""Bags of cards, and their subsets by number. A bag is a sorted list that is shared and never changed."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

EMPTY: Final[list[int]] = []


def below(bag: list[int], card: i64) -> i64:
    """How many of the bag's cards have a lower number than this one."""
    low: i64 = 0
    high: i64 = len(bag)
    while low < high:
        middle = (low + high) >> 1
        if i64(bag[middle]) < card:
            low = middle + 1
        else:
            high = middle
    return low


def holds(bag: list[int], card: i64) -> bool:
    index = below(bag, card)
    return index < len(bag) and bag[index] == card


def plus(bag: list[int], cards: list[int]) -> list[int]:
    if not bag:
        return cards
    both = bag + cards
    # Merge from the top down, as far as the lowest of the new cards.
    old: i64 = len(bag) - 1
    new: i64 = len(cards) - 1
    while new >= 0:
        card = cards[new]
        while old >= 0 and bag[old] > card:
            both[old + new + 1] = bag[old]
            old -= 1
        both[old + new + 1] = card
        new -= 1
    return both


def minus(bag: list[int], cards: list[int]) -> list[int]:
    """Without one copy for each of the cards, as far as the bag has them."""
    if bag is cards:
        return EMPTY
    left = bag
    for card in cards:
        index: i64 = 0
        size: i64 = len(left)
        while index < size and i64(left[index]) < card:
            index += 1
        if index < size and left[index] == card:
            if left is bag:
                left = bag.copy()
            left.pop(index)
    return left


def union(bag: list[int], other: list[int]) -> list[int]:
    """Of each card, as many copies as the fuller of the two bags has."""
    return plus(bag, minus(other, bag))


def between(bag: list[int], first: i64, stop: i64) -> list[int]:
    """The cards numbered from `first` to just below `stop`."""
    start = below(bag, first)
    end = below(bag, stop)
    return bag[start:end] if start < end else EMPTY


def thinned(bag: list[int], count: i64, first: i64, stop: i64) -> list[int]:
    """With `count` copies fewer of each card numbered from `first` to just below `stop`."""
    if count <= 0 or below(bag, first) == below(bag, stop):
        return bag
    left: list[int] = []
    for index in range(i64(len(bag))):
        card: i64 = bag[index]
        if card < first or card >= stop or (index >= count and bag[index - count] == card):
            left.append(card)
    return left


@final
@mypyc_attr(free_list_len=1)
class _Rest:
    """Enough about some piles of equal cards to count the choices from them."""

    def __init__(self, bag: list[int], start: i64, stop: i64) -> None:
        self.subsets: i64 = 1
        self.piles: i64 = 0
        self.doubles: i64 = 0  # piles of two cards or more
        while stop > start:
            copies = _top_copies(bag, stop)
            self.subsets *= copies + 1
            self.piles += 1
            self.doubles += i64(copies > 1)
            stop -= copies

    def drop(self, copies: i64) -> None:
        self.subsets //= copies + 1
        self.piles -= 1
        self.doubles -= i64(copies > 1)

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
    card: i64 = bag[start]
    while start and i64(bag[start - 1]) == card:
        start -= 1
    return stop - start


def subset_count(bag: list[int], least: i64) -> i64:
    """How many subsets have at least `least` cards, which is three at most."""
    return subsets_within(bag, 0, len(bag), least)


def subsets_within(bag: list[int], start: i64, stop: i64, least: i64) -> i64:
    """The same for a stretch of the bag that splits no pile."""
    if stop - start < least:
        return 0
    return _Rest(bag, start, stop).ways(least)


def subset_at(bag: list[int], least: i64, index: i64) -> list[int]:
    """Subsets are ordered by their copies of the highest card, then of the next highest, and so on."""
    rest = _Rest(bag, 0, len(bag))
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


def subset_index(bag: list[int], least: i64, chosen: list[int]) -> i64:
    """The inverse of `subset_at`."""
    rest = _Rest(bag, 0, len(bag))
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
