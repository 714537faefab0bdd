"""Bags of cards. A bag is a sorted list of card numbers that never changes, so it can be shared."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

EMPTY: Final[list[int]] = []


def below(bag: list[int], card: i64) -> i64:
    """How many of the bag's cards have a lower number than this one."""
    low: i64 = 0
    high: i64 = len(bag)
    while low < high:
        middle = (low + high) >> 1
        if bag[middle] < card:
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
        index = below(left, card)
        if index < len(left) and left[index] == card:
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
