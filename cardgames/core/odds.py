"""The chances that a game works out for one seat, and the counting that they share."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import comb


@dataclass(frozen=True, kw_only=True)
class Likelihood:
    """The `chance` that `what`, a clause, is so. Those of one `topic` are shown together.

    It is counted over every deal of the unseen cards if it `is_exact`, and otherwise over a sample.
    """

    topic: str
    what: str
    chance: Fraction
    is_exact: bool = True

    @property
    def figure(self) -> str:
        """The chance as a percentage in words."""
        return percent(self.chance) if self.is_exact else f"about {round(self.chance * 100)}%"


def at_least_one(wanted: int, among: int, drawn: int) -> Fraction:
    """The chance that a blind draw brings at least one of the wanted cards.

    >>> at_least_one(2, 4, 2)
    Fraction(5, 6)
    """
    return 1 - Fraction(comb(among - wanted, drawn), comb(among, drawn))


def percent(chance: Fraction) -> str:
    """Rounding never turns a risk into a certainty.

    >>> [percent(Fraction(count, 1000)) for count in (0, 1, 426, 999, 1000)]
    ['0%', 'under 1%', '43%', 'over 99%', '100%']
    """
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    return "over 99%" if Fraction(99, 100) < chance < 1 else f"{round(chance * 100)}%"
