"""The legal moves, numbered without being listed. `checks` is the judge that they must agree with."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from cardgames.bandits.rules import bag
from cardgames.bandits.rules.bag import holds
from cardgames.bandits.rules.board import ANSWERING, Window
from cardgames.bandits.rules.deck import GOLD_BAR, MONEY_BAG, SMALLEST_STASH, TRAP
from cardgames.bandits.rules.memory import HIDEOUT

# In the order of the notation's verbs.
DRAW: Final = 0
STASH: Final = 1
ATTACK: Final = 2
RAID: Final = 3
DEFEND: Final = 4
YIELD: Final = 5
BACKFIRE: Final = 6

MOST_MOVES: Final = 1_000_000_000_000_000_000  # under 2**60; no deck that allows more is accepted


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Play:
    """A move. `cards` is a bag, without the Tracker or Backfire that the verb itself spends."""

    def __init__(self, verb: i64, cards: list[int], target: i64 = 0) -> None:
        self.verb: i64 = verb
        self.cards = cards
        self.target: i64 = target


@final
class Family:
    """Moves of one verb: any `least` or more cards of `pool`, each with any one of the variants.

    For a stash a variant is a number of Traps that go along, and otherwise it is a target.
    """

    def __init__(self, verb: i64, pool: list[int], least: i64, variants: list[int]) -> None:
        self.verb: i64 = verb
        self.pool = pool
        self.least: i64 = least
        self.variants = variants
        self.subsets: i64 = bag.subset_count(pool, least)
        self.size: i64 = self.subsets * len(variants)


_NO_TARGET: Final[list[int]] = [0]
_DRAWING: Final = Family(DRAW, [], 0, _NO_TARGET)
_YIELDING: Final = Family(YIELD, [], 0, _NO_TARGET)
_BACKFIRING: Final = Family(BACKFIRE, [], 0, _NO_TARGET)


@final
class Choices:
    """The moves of the seat to move, numbered from 0 to `size` - 1."""

    def __init__(self, window: Window) -> None:
        self.families = _answers(window) if window.board.phase == ANSWERING else _actions(window)
        self.trap: i64 = window.board.box.trap
        self.size: i64 = 0
        for family in self.families:
            self.size += family.size

    def at(self, index: i64) -> Play:
        for family in self.families:
            if index < family.size:
                variant: i64 = family.variants[index // family.subsets]
                cards = bag.subset_at(family.pool, family.least, index % family.subsets)
                if family.verb != STASH:
                    return Play(family.verb, cards, variant)
                return Play(STASH, cards + [int(self.trap)] * variant)
            index -= family.size
        raise IndexError("there are not that many legal moves")

    def index(self, play: Play) -> i64:
        """The number of a legal move."""
        variant: i64 = play.cards.count(self.trap) if play.verb == STASH else play.target
        before: i64 = 0
        for family in self.families:
            if family.verb == play.verb and (not play.cards or play.cards[0] in family.pool):
                before += family.variants.index(variant) * family.subsets
                return before + bag.subset_index(family.pool, family.least, play.cards)
            before += family.size
        raise ValueError("that is not a legal move")


def _actions(window: Window) -> list[Family]:
    board = window.board
    box = board.box
    hand = window.hand()
    families = [_DRAWING]
    for kind in range(GOLD_BAR, MONEY_BAG + 1):
        loot = box.of_kind(hand, kind)
        if len(loot) >= SMALLEST_STASH:
            traps = list(range(box.count(hand, TRAP) + 1))
            families.append(Family(STASH, loot, SMALLEST_STASH, traps))
    attackers = box.attackers(hand)
    if attackers:
        rivals = [seat for seat in range(int(board.players)) if seat != window.seat]
        families.append(Family(ATTACK, attackers, 1, rivals))
        if holds(hand, box.tracker):
            families.append(
                Family(RAID, attackers, 1, [seat for seat in rivals if board.sizes[HIDEOUT + seat]])
            )
    return families


def _answers(window: Window) -> list[Family]:
    families = [Family(DEFEND, window.board.box.defenders(window.hand()), 1, _NO_TARGET), _YIELDING]
    if can_backfire(window):
        families.append(_BACKFIRING)
    return families


def can_backfire(window: Window) -> bool:
    return not window.board.shootout.backfired and holds(window.hand(), window.board.box.backfire)
