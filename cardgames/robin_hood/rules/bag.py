"""A set of Treasures with up to four copies of each. They are packed into bits.

A card is the number 9 * colour + value - 1. A mask has bit n set for card n.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

COLOURS: Final = 3
VALUES: Final = 9
KINDS: Final = 27
COPIES: Final = 4

_ONE_COLOUR: Final = 0b111111111
_ONE_VALUE: Final = 0b1_000000001_000000001
_RUN_STARTS: Final = 0b001111111_001111111_001111111


def card_of(colour: i64, value: i64) -> i64:
    return colour * VALUES + value - 1


def colour_of(card: i64) -> i64:
    return card // VALUES


def value_of(card: i64) -> i64:
    return card % VALUES + 1


def mask_of(card: i64) -> i64:
    return 1 << card


def of_colour(colour: i64) -> i64:
    """The mask of every card of a colour."""
    return _ONE_COLOUR << VALUES * colour


def lowest(mask: i64) -> i64:
    """The lowest card of a mask that is not empty."""
    return size_of((mask & -mask) - 1)


def without_lowest(mask: i64) -> i64:
    return mask & (mask - 1)


def size_of(mask: i64) -> i64:
    """As `int.bit_count`, which compiled code would call through Python: add bits up in ever wider fields."""
    mask -= (mask >> 1) & 0x5555555
    mask = (mask & 0x3333333) + ((mask >> 2) & 0x3333333)
    return ((mask + (mask >> 4)) & 0xF0F0F0F) * 0x1010101 >> 24 & 0xFF


def nth(mask: i64, index: i64) -> i64:
    """The card at this index of a mask, counted from the lowest."""
    for _ in range(index):
        mask &= mask - 1
    return lowest(mask)


@final
@mypyc_attr(free_list_len=1)
class Bag:
    """`one` is the mask of the cards held at least once, `two` at least twice, and so on."""

    def __init__(self) -> None:
        self.one: i64 = 0
        self.two: i64 = 0
        self.three: i64 = 0
        self.four: i64 = 0
        self.size: i64 = 0

    def copy(self) -> Bag:
        twin = Bag()
        twin.one = self.one
        twin.two = self.two
        twin.three = self.three
        twin.four = self.four
        twin.size = self.size
        return twin

    def count(self, card: i64) -> i64:
        return (
            (self.one >> card & 1)
            + (self.two >> card & 1)
            + (self.three >> card & 1)
            + (self.four >> card & 1)
        )

    def add(self, card: i64) -> None:
        bit: i64 = 1 << card
        self.four |= self.three & bit
        self.three |= self.two & bit
        self.two |= self.one & bit
        self.one |= bit
        self.size += 1

    def remove(self, card: i64) -> None:
        """Take one copy out, if there is one."""
        others: i64 = ~(1 << card)
        self.size -= self.one >> card & 1
        self.one &= self.two | others
        self.two &= self.three | others
        self.three &= self.four | others
        self.four &= others

    def holds(self, cards: list[int]) -> bool:
        """Whether there is a copy for each of the cards."""
        left = self.copy()
        for card in cards:
            left.remove(card)
        return left.size == self.size - len(cards)

    def cards(self) -> list[int]:
        """Every copy, in order."""
        found: list[int] = []
        mask = self.one
        while mask:
            card = lowest(mask)
            mask = without_lowest(mask)
            for _ in range(self.count(card)):
                found.append(card)
        return found

    def of_value(self, value: i64) -> i64:
        """The mask of the held cards that have this value."""
        return self.one & (_ONE_VALUE << (value - 1))

    def neighbours(self, card: i64, distance: i64) -> i64:
        """How many of the two cards of its colour that lie this far from a card are held."""
        held = self.one & of_colour(colour_of(card))
        return (held >> (card + distance) & 1) + (held << distance >> card & 1)

    def other_colours(self, card: i64) -> i64:
        """In how many other colours a card's value is held."""
        held = (self.one & ~mask_of(card)) >> card % VALUES
        return (held & 1) + (held >> VALUES & 1) + (held >> 2 * VALUES & 1)

    def values(self) -> i64:
        """The values held in any colour, as a mask of the first colour's cards."""
        return (self.one | (self.one >> VALUES) | (self.one >> 2 * VALUES)) & _ONE_COLOUR

    def rainbows(self) -> i64:
        """The values held in every colour, as a mask of the first colour's cards."""
        return self.one & (self.one >> VALUES) & (self.one >> 2 * VALUES)

    def runs(self) -> i64:
        """The mask of the cards that begin a run of three."""
        return _runs(self.one)

    def triples(self) -> i64:
        """The values held three times or more, as a mask of the first colour's cards."""
        return _triples(self.one, self.two, self.three)

    def melds_with(self, first: i64, second: i64) -> tuple[i64, i64]:
        """The runs and the triples that two more cards would give. A fuller bag would take longer to make."""
        bit: i64 = 1 << first
        one, two, three = self.one | bit, self.two | self.one & bit, self.three | self.two & bit
        bit = 1 << second
        return _runs(one | bit), _triples(one | bit, two | one & bit, three | two & bit)


def _runs(one: i64) -> i64:
    return one & (one >> 1) & (one >> 2) & _RUN_STARTS


def _triples(one: i64, two: i64, three: i64) -> i64:
    first, second, third = one, one >> VALUES, one >> 2 * VALUES
    alike = three | (three >> VALUES) | (three >> 2 * VALUES)
    mixed = (
        (two & (second | third))
        | ((two >> VALUES) & (first | third))
        | ((two >> 2 * VALUES) & (first | second))
    )
    return (alike | mixed | first & second & third) & _ONE_COLOUR


def bag_of(cards: list[int]) -> Bag:
    bag = Bag()
    for card in cards:
        bag.add(card)
    return bag
