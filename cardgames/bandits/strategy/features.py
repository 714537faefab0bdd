"""Bandits as its network sees it, for the standard deck. Rivals count in the order of play."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.bandits.rules.board import FULL_HAND, RAID_SIZE, Window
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
)
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.bandits.rules.moves import Play
from cardgames.bandits.strategy.prospect import Prospect
from cardgames.core.search.network import Features, Layout
from cardgames.core.seats import NOBODY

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
_VERB: Final = LAYOUT.block(7 * 2)
_DRAWS: Final = LAYOUT.block(2 * 7 * 3)
_LAST_CARDS: Final = LAYOUT.block(2 * 12)
_MARGIN: Final = LAYOUT.block(5 * 12)
_SHOT: Final = LAYOUT.block(2 * 4 * _LEVELS)
_VICTIM: Final = LAYOUT.block(2 * 2 * 2)


def describe(window: Window, play: Play | None) -> Features:
    """At the start of a turn; or just after the seat's own play, before any card is drawn or answered."""
    features, board, sight = Features(), window.board, Prospect(window, play)
    wait = (window.seat - sight.first + board.players) % board.players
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
        rival = (sight.first + offset) % board.players
        if rival != window.seat:
            _describe_rival(features, sight, rival, min(slot, _SLOTS - 1), offset < wait)
            slot += 1
    if play is not None:
        features.flag(_VERB + 2 * play.verb + i64(sight.has_lost))
    _describe_draws(features, sight, play is not None)
    _describe_shot(features, sight)
    return features


def _level(number: i64, step: i64) -> i64:
    """0 for nothing, and then a level for each `step`. The last levels are wider."""
    level = (number + step - 1) // step
    return max(0, level if level <= 5 else 6 if level <= 8 else 7)


def _odds_level(guns: i64, stars: i64) -> i64:
    """From 0, where the guns are clearly too few, to 3, where they are plenty."""
    return 0 if guns <= stars // 2 else 1 if guns <= stars else 2 if guns <= stars + 4 else 3


def _describe_race(features: Features, sight: Prospect) -> None:
    window, board = sight.window, sight.window.board
    pile = sight.pile
    own: i64 = board.banked[window.seat] + sight.stashed(window.seat)
    best: i64 = -1
    second: i64 = -1
    total: i64 = 0
    slot: i64 = 0
    leader: i64 = 0
    leading_slot: i64 = 0
    for offset in range(board.players):
        rival = (sight.first + offset) % board.players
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
    features.amount(sight.known[leader].loot() + window.unknown(leader) * sight.loot // 100, 20)
    features.amount(pile, 50)


def _describe_own(features: Features, sight: Prospect, wait: i64) -> None:
    window, hand = sight.window, sight.hand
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
    has_trap = i64(sight.has_trap)
    stashed = min(3, (sight.stashed(window.seat) + 9) // 18)
    features.flag(_HIDEOUT + 4 * (3 * has_trap + min(2, sight.unseen.counts[TRACKER])) + stashed)
    if sight.pile <= 4 * _LEVELS - 4:
        can_stash = i64(hand.best_stash() > 0)
        features.flag(_LAST_TURN + 2 * (_LEVELS * wait + (sight.pile + 2) // 4) + can_stash)
    features.amount(hand.loot(), 20)
    features.amount(hand.best_stash(), 20)
    features.amount(hand.best_stash() if wait == 0 else 0, 20)
    features.amount(hand.guns(), 10)
    features.amount(hand.stars(), 10)


def _describe_rival(features: Features, sight: Prospect, rival: i64, slot: i64, moves_first: bool) -> None:
    window, board, hand = sight.window, sight.window.board, sight.hand
    known = sight.known[rival]
    unknown = max(window.unknown(rival), FULL_HAND - known.size if rival != sight.victim else 0)
    guns = known.guns() + unknown * sight.guns // 100
    stars = known.stars() + unknown * sight.stars // 100
    loot = known.loot() + unknown * sight.loot // 100
    features.flag(_RIVAL_HAND + _LEVELS * slot + _level(known.size + unknown - 5, 2))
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


def _describe_draws(features: Features, sight: Prospect, has_played: bool) -> None:
    """The new cards to come, and the stashes that they may complete."""
    hand, draws, is_shot = sight.hand, sight.draws, i64(sight.victim != NOBODY)
    pairs: i64 = 0
    promise: i64 = 0
    for kind in range(GOLD_BAR, MONEY_BAG + 1):
        if hand.counts[kind] >= SMALLEST_STASH - 1:
            pairs += 1
            promise += hand.totals[kind]
    if has_played:
        features.flag(_DRAWS + 3 * (7 * is_shot + draws) + pairs)
        if sight.window.board.sizes[PILE] < 12:
            features.flag(_LAST_CARDS + 12 * is_shot + sight.pile)
    features.amount(draws * sight.loot, 800)
    features.amount(min(3, draws) * promise, 40)


def _describe_shot(features: Features, sight: Prospect) -> None:
    """A rough chance to win the shootout, and what hangs on it. The network mends it by the flags."""
    victim, window, hand = sight.victim, sight.window, sight.hand
    if victim == NOBODY:
        features.amounts.extend([0] * 9)
        return
    known, unknown = sight.known[victim], window.unknown(victim)
    margin = sight.guns_fired - known.stars()
    lead: i64 = 100 * margin - 50 - unknown * sight.stars * 85 // 100
    chance: i64 = 0 if margin <= 0 else 100
    if margin > 0 and unknown:
        chance = max(2, min(99, 50 + 65 * lead // (abs(lead) + 120 + 50 * unknown)))
    backfire: i64 = (
        100
        if known.counts[BACKFIRE]
        else min(90, 100 * sight.unseen.counts[BACKFIRE] * unknown // sight.loose)
    )
    backfire = backfire if sight.can_backfire else 0
    chance = chance * (100 - backfire) // 100
    prize = known.loot() + unknown * sight.loot // 100
    if sight.is_raid:
        size: i64 = window.board.sizes[HIDEOUT + victim]
        prize = sight.stashed(victim) * min(size, RAID_SIZE) // max(1, size)
    raid = i64(sight.is_raid)
    is_ahead = i64(
        window.board.banked[victim] + sight.stashed(victim)
        > window.board.banked[window.seat] + sight.stashed(window.seat)
    )
    features.flag(_MARGIN + 12 * min(4, (unknown + 1) // 2) + max(0, min(11, margin)))
    features.flag(_SHOT + _LEVELS * (4 * raid + min(3, chance // 25)) + _level(prize, 5))
    features.flag(_VICTIM + 4 * raid + 2 * is_ahead + i64(victim == sight.first))
    features.amount(chance, 100)
    features.amount(chance * prize * (1 - raid), 2000)
    features.amount(chance * prize * raid, 2000)
    features.amount(chance * prize * is_ahead, 2000)
    features.amount(chance * sight.draws * (1 - raid), 300)
    features.amount(chance * hand.loot() * (1 - raid), 2000)
    features.amount(chance * (known.size + unknown) * (1 - raid), 600)
    features.amount(chance * known.best_stash() * (1 - raid), 2000)
    at_risk = sight.stashed(window.seat) if sight.is_raid else hand.loot() + 3
    features.amount(backfire * at_risk if hand.stars() < sight.guns_fired else 0, 1000)
