"""Bags of cards. A bag is a sorted list of card numbers that never changes, so it can be shared."""

from __future__ import annotations

from mypy_extensions import i64


def plus(bag: list[int], cards: list[int]) -> list[int]:
    if not bag:
        return cards
    both = bag + cards
    both.sort()
    return both


def minus(bag: list[int], cards: list[int]) -> list[int]:
    """Without one copy for each of the cards, as far as the bag has them."""
    left: list[int] = []
    index: i64 = 0
    size: i64 = len(cards)
    for card in bag:
        while index < size and cards[index] < card:
            index += 1
        if index < size and cards[index] == card:
            index += 1
        else:
            left.append(card)
    return left


def union(bag: list[int], other: list[int]) -> list[int]:
    """Of each card, as many copies as the fuller of the two bags has."""
    return plus(bag, minus(other, bag))


def between(bag: list[int], first: i64, stop: i64) -> list[int]:
    """The cards numbered from `first` to just below `stop`."""
    return [card for card in bag if first <= card and card < stop]


def thinned(bag: list[int], count: i64, first: i64, stop: i64) -> list[int]:
    """With `count` copies fewer of each card numbered from `first` to just below `stop`."""
    left: list[int] = []
    for index, card in enumerate(bag):
        if card < first or card >= stop or (index >= count and bag[index - count] == card):
            left.append(card)
    return left
