"""Sets of cards from one standard deck, packed into bits.

A card is the number 4 * rank + suit: ranks go from 0 (a 2) to 12 (an Ace), and suits are C, D, H, S.
A set is a mask with bit n set for card n.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

SUITS: Final = 4
RANKS: Final = 13
KINDS: Final = 52
DECK: Final = 0xFFFFFFFFFFFFF

TWO: Final = 0
SEVEN: Final = 5
EIGHT: Final = 6
KING: Final = 11

_ONE_RANK: Final = 0b1111
_ONE_SUIT: Final = 0x1111111111111


def rank_of(card: i64) -> i64:
    return card >> 2


def suit_of(card: i64) -> i64:
    return card & 3


def mask_of(card: i64) -> i64:
    return 1 << card


def of_rank(rank: i64) -> i64:
    return _ONE_RANK << (SUITS * rank)


def of_suit(suit: i64) -> i64:
    return _ONE_SUIT << suit


def above(rank: i64) -> i64:
    """Every card of a higher rank."""
    return DECK & -mask_of(SUITS * (rank + 1))


def matching(card: i64) -> i64:
    """Every card of this card's suit or rank."""
    return of_suit(suit_of(card)) | of_rank(rank_of(card))


def size(cards: i64) -> i64:
    # int.bit_count would leave compiled code for a Python call. This adds the bits up in ever wider fields.
    cards -= (cards >> 1) & 0x5555555555555
    cards = (cards & 0x3333333333333) + ((cards >> 2) & 0x3333333333333)
    return ((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F) % 255


def lowest(cards: i64) -> i64:
    """The lowest card of a set that is not empty."""
    return size((cards & -cards) - 1)


def highest(cards: i64) -> i64:
    return int(cards).bit_length() - 1


def without_lowest(cards: i64) -> i64:
    return cards & (cards - 1)


def nth(cards: i64, index: i64) -> i64:
    """The set that holds only the card at this index, counted from the lowest."""
    for _ in range(index):
        cards &= cards - 1
    return cards & -cards


def next_subset(subset: i64, cards: i64) -> i64:
    """The subset of `cards` that follows this one as a number. The empty set comes first."""
    return (subset - cards) & cards


def cards_in(cards: i64) -> list[int]:
    """By rank, then suit."""
    found: list[int] = []
    while cards:
        found.append(lowest(cards))
        cards = without_lowest(cards)
    return found


def bag_of(cards: list[int]) -> i64:
    mask: i64 = 0
    for card in cards:
        mask |= mask_of(card)
    return mask


@final
class Hands:
    """A set of cards for each seat. A list of sets would make a new Python integer at every change.

    `held` has all the cards. The other three sets spell out the number of each card's seat in binary.
    """

    def __init__(self) -> None:
        self.held: i64 = 0
        self._ones: i64 = 0
        self._twos: i64 = 0
        self._fours: i64 = 0

    def copy(self) -> Hands:
        twin = Hands()
        twin.held, twin._ones, twin._twos, twin._fours = self.held, self._ones, self._twos, self._fours
        return twin

    def of(self, seat: i64) -> i64:
        others = (self._ones ^ -(seat & 1)) | (self._twos ^ -(seat >> 1 & 1)) | (self._fours ^ -(seat >> 2))
        return self.held & ~others

    def give(self, seat: i64, cards: i64) -> None:
        """Whoever else had them has them no longer."""
        self.held |= cards
        self._ones = self._ones & ~cards | cards & -(seat & 1)
        self._twos = self._twos & ~cards | cards & -(seat >> 1 & 1)
        self._fours = self._fours & ~cards | cards & -(seat >> 2)

    def remove(self, cards: i64) -> None:
        self.held &= ~cards


def hands_of(sets: list[int]) -> Hands:
    hands = Hands()
    for seat, cards in enumerate(sets):
        hands.give(seat, cards)
    return hands
