"""Bandits as its network sees it, for the standard deck. Rivals count in the order of play."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from cardgames.bandits.rules.bag import holds
from cardgames.bandits.rules.board import Window
from cardgames.bandits.rules.deck import (
    BACKFIRE,
    GOLD_BAR,
    LAWMAN,
    MONEY_BAG,
    OUTLAW,
    SMALLEST_STASH,
    TRACKER,
    TRAP,
    TWO_FACED,
    Box,
)
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.core.search.network import Features, Layout

_SLOTS: Final = 3  # the next rival to move, the one after, and all others
_WAITS: Final = 3
_PILES: Final = 16
_LEVELS: Final = 8
_LOOT_PER_CARD: Final = 200  # in hundredths: about what reaches the Hideouts for each card that is drawn
_ROUNDS: Final = 3
STAGES: Final = _ROUNDS * _PILES

LAYOUT: Final = Layout()
_TABLE: Final = LAYOUT.block(5 * 2)
_WAIT: Final = LAYOUT.block(6)
_STAGE: Final = LAYOUT.block(STAGES)
_LAST_TURN: Final = LAYOUT.block(_WAITS * _LEVELS * 2)
_HAND_SIZE: Final = LAYOUT.block(_LEVELS)
_LOOT: Final = LAYOUT.block(6 * _LEVELS)
_LOOT_COUNTS: Final = LAYOUT.block(4 * 4)
_GUNS: Final = LAYOUT.block(2 * 2 * _LEVELS)
_GUN_CARDS: Final = LAYOUT.block(6)
_STARS: Final = LAYOUT.block(_WAITS * _LEVELS)
_DEAD_CARDS: Final = LAYOUT.block(7)
_GUARD: Final = LAYOUT.block(2 * 4 * _LEVELS)
_SPECIAL: Final = LAYOUT.block(3 * 3)
_HIDEOUT: Final = LAYOUT.block(2 * 3 * 4)
_LOOSE_SPECIALS: Final = LAYOUT.block(3 * 3)
_RIVAL_HAND: Final = LAYOUT.block(_SLOTS * _LEVELS)
_RIVAL_KNOWN: Final = LAYOUT.block(_SLOTS * 7)
_RIVAL_STASH: Final = LAYOUT.block(_SLOTS * _LEVELS)
_RIVAL_SPECIAL: Final = LAYOUT.block(_SLOTS * 2)
_RIVAL_THREAT: Final = LAYOUT.block(_SLOTS * 4 * 4)
_RIVAL_PREY: Final = LAYOUT.block(2 * 4 * _LEVELS)
_RIVAL_RAID: Final = LAYOUT.block(4 * 4)
_LEADER: Final = LAYOUT.block(_SLOTS)


@final
class Tally:
    """Some cards, counted and added up by kind."""

    def __init__(self, box: Box, cards: list[int]) -> None:
        self.counts: list[int] = [0] * (TRAP + 1)
        self.totals: list[int] = [0] * (TRAP + 1)
        self.size: i64 = 0
        self.add(box, cards, 1)

    def add(self, box: Box, cards: list[int], sign: i64) -> None:
        for card in cards:
            kind = box.kinds[card]
            self.counts[kind] += sign
            self.totals[kind] += sign * box.values[card]
        self.size += sign * len(cards)

    def loot(self) -> i64:
        return self.totals[GOLD_BAR] + self.totals[MONEY_BAG]

    def loot_cards(self) -> i64:
        return self.counts[GOLD_BAR] + self.counts[MONEY_BAG]

    def guns(self) -> i64:
        return self.totals[OUTLAW] + self.totals[TWO_FACED]

    def stars(self) -> i64:
        return self.totals[LAWMAN] + self.totals[TWO_FACED]

    def best_stash(self) -> i64:
        gold: i64 = self.totals[GOLD_BAR] if self.counts[GOLD_BAR] >= SMALLEST_STASH else 0
        money: i64 = self.totals[MONEY_BAG] if self.counts[MONEY_BAG] >= SMALLEST_STASH else 0
        return max(gold, money)


@final
class _Sight:
    """A window, with what the cards that it cannot place are worth on average, in hundredths."""

    def __init__(self, window: Window) -> None:
        board, box = window.board, window.board.box
        self.window = window
        self.hand = Tally(box, window.hand())
        self.unseen = Tally(box, box.cards)
        self.unseen.add(box, board.boneyard, -1)
        hidden: i64 = 0
        for seat in range(board.players):
            self.unseen.add(box, window.certain(seat), -1)
            self.unseen.add(box, window.certain(HIDEOUT + seat), -1)
            hidden += window.unknown(HIDEOUT + seat)
        self.loot_value: i64 = 100 * self.unseen.loot() // max(1, self.unseen.loot_cards())
        loose: i64 = max(1, self.unseen.size - hidden)
        self.loot: i64 = self.loot_value * max(0, self.unseen.loot_cards() - hidden) // loose
        self.guns: i64 = 100 * self.unseen.guns() // loose
        self.stars: i64 = 100 * self.unseen.stars() // loose

    def stashed(self, seat: i64) -> i64:
        window = self.window
        known = window.board.box.worth(window.certain(HIDEOUT + seat))
        return known + window.unknown(HIDEOUT + seat) * self.loot_value // 100


def describe(window: Window) -> Features:
    """At the start of a turn."""
    features, board, sight = Features(), window.board, _Sight(window)
    wait = (window.seat - board.active + board.players) % board.players
    features.flag(_TABLE + 2 * (board.players - 2) + i64(board.box.copies[board.box.trap] > 0))
    features.flag(_WAIT + wait)
    for kind in range(TRACKER, TRAP + 1):
        features.flag(_LOOSE_SPECIALS + 3 * (kind - TRACKER) + min(2, sight.unseen.counts[kind]))
    features.amount(sight.loot, 200)
    features.amount(sight.guns, 100)
    features.amount(sight.stars, 100)
    _describe_race(features, sight)
    _describe_own(features, sight, min(wait, _WAITS - 1))
    slot: i64 = 0
    for offset in range(board.players):
        rival = (board.active + offset) % board.players
        if rival != window.seat:
            _describe_rival(features, sight, rival, min(slot, _SLOTS - 1), offset < wait)
            slot += 1
    return features


def _level(number: i64, step: i64) -> i64:
    """0 for nothing, and then a level for each `step`. The last levels are wider."""
    level = (number + step - 1) // step
    return max(0, level if level <= 5 else 6 if level <= 8 else 7)


def _odds_level(guns: i64, stars: i64) -> i64:
    """From 0, where the guns are clearly too few, to 3, where they are plenty."""
    return 0 if guns <= stars // 2 else 1 if guns <= stars else 2 if guns <= stars + 4 else 3


def _describe_race(features: Features, sight: _Sight) -> None:
    window, board = sight.window, sight.window.board
    pile: i64 = board.sizes[PILE]
    own: i64 = board.banked[window.seat] + sight.stashed(window.seat)
    best: i64 = -1
    second: i64 = -1
    total: i64 = 0
    slot: i64 = 0
    leader: i64 = 0
    leading_slot: i64 = 0
    for offset in range(board.players):
        rival = (board.active + offset) % board.players
        if rival != window.seat:
            score: i64 = board.banked[rival] + sight.stashed(rival)
            total += score
            second = max(second, min(best, score))
            if score > best:
                best, leader, leading_slot = score, rival, slot
            slot += 1
    second = second if slot > 1 else best
    # The leader gets more than an even share of what is still to come.
    to_come = pile * _LOOT_PER_CARD * 3 // (200 * board.players + 100)
    short = board.target - max(own, best) - to_come
    rounds = 0 if short < 0 else 1 if short * board.players < 200 else 2
    features.stage = _PILES * rounds + (pile if pile < 6 else min(_PILES - 1, 5 + pile // 6))
    features.flag(_STAGE + features.stage)
    features.flag(_LEADER + min(leading_slot, _SLOTS - 1))
    for gap in (own - best, own - second, own - total // slot):
        capped: i64 = max(-120, min(120, gap))
        features.amount(capped, 30)
        features.amount(capped, 15 + (pile + 60 * rounds) // 2)
    features.amount(max(-12, min(12, own - best)) if rounds == 0 else 0, 6 + pile // 2)
    for score in (own, best):
        features.amount(max(-100, min(30, score - board.target)), 40)
        features.amount(max(-12, min(12, score + to_come - board.target)), 6 + pile // 2)
    features.amount(sight.stashed(window.seat), 40)
    features.amount(sight.stashed(leader), 40)
    features.amount(board.box.worth(window.certain(leader)) + window.unknown(leader) * sight.loot // 100, 20)
    features.amount(pile, 50)


def _describe_own(features: Features, sight: _Sight, wait: i64) -> None:
    window, board, hand = sight.window, sight.window.board, sight.hand
    features.flag(_HAND_SIZE + _level(hand.size - 5, 2))
    for kind in range(GOLD_BAR, MONEY_BAG + 1):
        features.flag(_LOOT + _LEVELS * min(5, hand.counts[kind]) + _level(hand.totals[kind], 4))
    features.flag(_LOOT_COUNTS + 4 * min(3, hand.counts[GOLD_BAR]) + min(3, hand.counts[MONEY_BAG]))
    has_tracker = i64(hand.counts[TRACKER] > 0)
    has_backfire = i64(hand.counts[BACKFIRE] > 0)
    features.flag(_GUNS + _LEVELS * (2 * i64(wait == 0) + has_tracker) + _level(hand.guns(), 2))
    features.flag(_GUN_CARDS + min(5, hand.counts[OUTLAW] + hand.counts[TWO_FACED]))
    features.flag(_STARS + _LEVELS * wait + _level(hand.stars(), 2))
    features.flag(_DEAD_CARDS + min(6, hand.counts[LAWMAN]))
    guard = 4 * has_backfire + min(3, (hand.stars() + 2) // 4)
    features.flag(_GUARD + _LEVELS * guard + _level(hand.loot(), 6))
    for kind in range(TRACKER, TRAP + 1):
        features.flag(_SPECIAL + 3 * (kind - TRACKER) + min(2, hand.counts[kind]))
    has_trap = i64(holds(window.certain(HIDEOUT + window.seat), board.box.trap))
    stashed = min(3, (board.sizes[HIDEOUT + window.seat] + 2) // 4)
    features.flag(_HIDEOUT + 4 * (3 * has_trap + min(2, sight.unseen.counts[TRACKER])) + stashed)
    if board.sizes[PILE] <= 4 * _LEVELS - 4:
        can_stash = i64(hand.best_stash() > 0)
        features.flag(_LAST_TURN + 2 * (_LEVELS * wait + (board.sizes[PILE] + 2) // 4) + can_stash)
    features.amount(hand.loot(), 20)
    features.amount(hand.best_stash(), 20)
    features.amount(hand.best_stash() if wait == 0 else 0, 20)
    features.amount(hand.guns(), 10)
    features.amount(hand.stars(), 10)


def _describe_rival(features: Features, sight: _Sight, rival: i64, slot: i64, moves_first: bool) -> None:
    window, board, hand = sight.window, sight.window.board, sight.hand
    known = Tally(board.box, window.certain(rival))
    unknown = window.unknown(rival)
    guns = known.guns() + unknown * sight.guns // 100
    stars = known.stars() + unknown * sight.stars // 100
    loot = known.loot() + unknown * sight.loot // 100
    features.flag(_RIVAL_HAND + _LEVELS * slot + _level(board.sizes[rival] - 5, 2))
    features.flag(_RIVAL_KNOWN + 7 * slot + min(6, known.size))
    features.flag(_RIVAL_STASH + _LEVELS * slot + _level(known.best_stash(), 5))
    for kind in range(TRACKER, BACKFIRE + 1):
        if known.counts[kind]:
            features.flag(_RIVAL_SPECIAL + 2 * slot + kind - TRACKER)
    if moves_first and not hand.counts[BACKFIRE]:
        features.flag(
            _RIVAL_THREAT + 16 * slot + 4 * _odds_level(guns, hand.stars()) + min(3, hand.loot() // 8)
        )
    odds = 0 if known.counts[BACKFIRE] else _odds_level(hand.guns(), stars)
    features.flag(_RIVAL_PREY + _LEVELS * (4 * i64(moves_first) + odds) + _level(loot, 5))
    if hand.counts[TRACKER]:
        features.flag(_RIVAL_RAID + 4 * odds + min(3, (board.sizes[HIDEOUT + rival] + 1) // 2))
