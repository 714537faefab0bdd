"""The one source of randomness. A seed must deal the same cards in every release.

mypyc compiles this module. Its machine integers overflow silently, so nothing here reaches 2**63.
"""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

_LOW_32: Final = 0xFFFFFFFF
_WARM_UP: Final = 12


@final
@mypyc_attr(free_list_len=1)
class Rng:
    """A stream of numbers for a key and a stream number: Chris Doty-Humphrey's SFC generator, 32 bits."""

    def __init__(self, key: i64, stream: i64 = 0) -> None:
        self.a: i64 = key & _LOW_32
        self.b: i64 = (key >> 32) & _LOW_32
        self.c: i64 = stream & _LOW_32
        self.count: i64 = 1
        for _ in range(_WARM_UP):
            self.next()

    def next(self) -> i64:
        b = self.b
        c = self.c
        result = (self.a + b + self.count) & _LOW_32
        self.count = (self.count + 1) & _LOW_32
        self.a = b ^ (b >> 9)
        self.b = (c + (c << 3)) & _LOW_32
        self.c = (((c << 21) | (c >> 11)) + result) & _LOW_32
        return result

    def below(self, limit: i64) -> i64:
        """A number from 0 to limit - 1, for a limit under 2**31."""
        return (self.next() * limit) >> 32


@final
class Chance:
    """A game's shuffles and blind draws. Number n depends on the key, n and the cards, not on their order.

    `outcomes` lists them from number `first` on. Those ahead of `counter` were read from a file: they
    are used instead of the generator for as long as they fit.
    """

    def __init__(self, key: i64, counter: i64 = 0, recorded: list[list[int]] | None = None) -> None:
        self.key: i64 = key
        self.counter: i64 = counter
        self.first: i64 = counter
        # Replaced and never changed in place, so that copies can share it.
        self.outcomes: list[list[int]] = recorded if recorded is not None else []

    def copy(self) -> Chance:
        twin = Chance(self.key, self.counter, self.outcomes)
        twin.first = self.first
        return twin

    def ahead(self) -> list[list[int]]:
        """The recorded outcomes that have not happened yet."""
        return self.outcomes[self.counter - self.first :]

    def since(self, counter: i64) -> list[list[int]]:
        """The outcomes that have happened since the counter stood at `counter`."""
        return self.outcomes[counter - self.first : self.counter - self.first]

    def shuffle(self, cards: list[int]) -> list[int]:
        """The same cards in a random order."""
        return self.draw(cards, len(cards))

    def draw(self, cards: list[int], count: i64) -> list[int]:
        """`count` of the cards, drawn blind. The list that is passed in stays as it is."""
        index = self.counter - self.first
        if index >= len(self.outcomes) or not _fits(self.outcomes[index], cards, count):
            self.outcomes = self.outcomes[:index]
            self.outcomes.append(_draw(Rng(self.key, self.counter), sorted(cards), count))
        self.counter += 1
        return self.outcomes[index].copy()


def _draw(rng: Rng, cards: list[Any], count: i64) -> list[int]:
    """As `Any`, the cards change places without being made into machine integers and back."""
    size: i64 = len(cards)
    position: i64 = 0
    while position < count:
        other = position + rng.below(size - position)
        cards[position], cards[other] = cards[other], cards[position]
        position += 1
    return cards if count == size else cards[:count]


def _fits(outcome: list[int], cards: list[int], count: i64) -> bool:
    return len(outcome) == count and all(outcome.count(card) <= cards.count(card) for card in set(outcome))
