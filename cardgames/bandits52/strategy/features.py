"""Bandits 52 as its networks see it. Suits share their flags, and rivals count from the seat's own place."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.bandits52.rules.bag import (
    EIGHT,
    KING,
    RANKS,
    SEVEN,
    SUITS,
    TWO,
    above,
    lowest,
    matching,
    of_rank,
    of_suit,
    rank_of,
    size,
    suit_of,
    without_lowest,
)
from cardgames.bandits52.rules.board import Board, Window, drawable
from cardgames.core.search.network import Features, Layout

_EFFECTS: Final = of_rank(KING) | of_rank(TWO) | of_rank(EIGHT) | of_rank(SEVEN)
_KINDS: Final = 4  # of effect
_PLACES: Final = 3  # the seat before this one, the seat after it, and all others
_WAITS: Final = 4
_GAPS: Final = 17
_CLOCKS: Final = 16
_SURE: Final = 256
STAGES: Final = _CLOCKS

LAYOUT: Final = Layout()
_TABLE: Final = LAYOUT.block(7 * 2)
_RULES: Final = LAYOUT.block(4 * 2)
_WAIT: Final = LAYOUT.block(3 * _WAITS)
_STAGE: Final = LAYOUT.block(STAGES * 3)
_NEAR_CAP: Final = LAYOUT.block(1)
_SIZE: Final = LAYOUT.block(_CLOCKS)
_GAP: Final = LAYOUT.block(_PLACES * _GAPS)
_MARGIN: Final = LAYOUT.block(3 * _GAPS * 3)
_FIRST_OUT: Final = LAYOUT.block((1 + _PLACES) * 4)
_PILE: Final = LAYOUT.block(12)
_SUIT: Final = LAYOUT.block(7)
_OWN_EFFECT: Final = LAYOUT.block(_KINDS * 4 * 3)
_OWN_COUNT: Final = LAYOUT.block(_KINDS * 4)
_SPARE: Final = LAYOUT.block(12)
_UNSEEN: Final = LAYOUT.block(_KINDS * 4)
_KNOWN_EFFECT: Final = LAYOUT.block(_PLACES * _KINDS * 3)
_RIVAL_SIZE: Final = LAYOUT.block(_PLACES * 8)
_CHOICE: Final = LAYOUT.block(2 * 17)
_WAR: Final = LAYOUT.block(_WAITS * 3 * 3)
_HIGH: Final = LAYOUT.block(3 * 5)
_LOOSE_PENALTY: Final = LAYOUT.block(2 * (_PLACES + 1) * 4 * 3 * 2)
_LED_PENALTY: Final = LAYOUT.block(2 * 4 * _WAITS)
_ALIKE: Final = LAYOUT.block(3 * 2)


def describe(window: Window) -> Features:
    features, board = Features(), window.board
    wait = (window.seat - board.active) * board.direction % board.players
    table = min(2, board.players - 2)
    features.flag(_TABLE + 2 * (board.players - 2) + i64(board.must_pick_up))
    features.flag(_RULES + 2 * board.variation + i64(board.must_pick_up))
    features.flag(_WAIT + _WAITS * table + (_WAITS - 1 if wait == board.players - 1 else min(2, wait)))
    features.flag(_PILE + min(11, size(drawable(board.discarded))))
    if board.moves > 450:
        features.flag(_NEAR_CAP)
    features.amount(len(board.discards), 20)
    clock = _describe_race(features, window, wait, table)
    unseen = window.unseen()
    _describe_hand(features, window, unseen, clock)
    _describe_rivals(features, window, unseen)
    _describe_penalties(features, window, unseen, wait)
    _describe_next_play(features, window, unseen, wait)
    return features


def _place(board: Board, seat: i64, rival: i64) -> i64:
    return 0 if rival == board.before(seat) else 1 if rival == board.after(seat) else 2


def _kind(card: i64) -> i64:
    rank = rank_of(card)
    return 0 if rank == KING else 1 if rank == TWO else 2 if rank == EIGHT else 3


def _effect(kind: i64) -> i64:
    return of_rank(KING if kind == 0 else TWO if kind == 1 else EIGHT if kind == 2 else SEVEN)


def _gap(gap: i64) -> i64:
    return max(0, min(_GAPS - 1, gap + _GAPS // 2))


def _describe_race(features: Features, window: Window, wait: i64, table: i64) -> i64:
    """How it would end if every seat shed one card a turn. Returns the rounds that this would take."""
    board, seat = window.board, window.seat
    own = size(window.hand)
    clock: i64 = 99
    out: i64 = 0  # how many turns from now the seat sits that would go out
    for offset in range(board.players):
        held: i64 = board.hand_sizes[(board.active + offset * board.direction) % board.players]
        if held < clock:
            clock, out = held, offset
    sign: i64 = 1 if board.most_wins else -1
    best: i64 = -99
    second: i64 = -99
    total: i64 = 0
    strongest: i64 = 0
    for offset in range(board.players):
        rival = (board.active + offset * board.direction) % board.players
        if rival != seat:
            held = board.hand_sizes[rival]
            total += held
            features.flag(_GAP + _GAPS * _place(board, seat, rival) + _gap(own - held))
            standing = sign * ((held - i64(offset <= out)) - (own - i64(wait <= out)))
            second = max(second, min(best, standing))
            if standing > best:
                best, strongest = standing, rival
    features.stage = min(_CLOCKS - 1, clock)
    features.flag(_STAGE + 3 * features.stage + table)
    features.flag(_SIZE + min(_CLOCKS - 1, own))
    haste = 0 if clock <= 2 else 1 if clock <= 6 else 2
    features.flag(_MARGIN + 3 * (_GAPS * haste + _gap(-best)) + _place(board, seat, strongest))
    going_out = (board.active + out * board.direction) % board.players
    features.flag(
        _FIRST_OUT + 4 * (0 if going_out == seat else 1 + _place(board, seat, going_out)) + min(3, clock - 1)
    )
    features.amount(-best, 5)
    features.amount(-best, 2 + clock // 2)
    features.amount(-second if board.players > 2 else -best, 5)
    features.amount(own * (board.players - 1) - total, 5 * (board.players - 1))
    for rank in range(RANKS - 1, RANKS - 4, -1):
        ahead = size(window.hand & of_rank(rank)) - size(board.known.of(strongest) & of_rank(rank))
        features.flag(_HIGH + 5 * (RANKS - 1 - rank) + max(0, min(4, ahead + 2)))
    return clock


def _describe_hand(features: Features, window: Window, unseen: i64, clock: i64) -> None:
    hand = window.hand
    plain = hand & ~_EFFECTS
    for suit in range(SUITS):
        features.flag(_SUIT + min(6, size(hand & of_suit(suit))))
    # An effect comes out when its suit is led and nothing else matches, so the suit's other cards count.
    cards = hand & _EFFECTS
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        suit_cards = of_suit(suit_of(card))
        elsewhere = size(suit_cards & ~hand & ~window.board.discarded)
        cover = min(3, size(plain & suit_cards))
        features.flag(_OWN_EFFECT + 12 * _kind(card) + 3 * cover + min(2, (elsewhere + 1) // 3))
    for kind in range(_KINDS):
        features.flag(_OWN_COUNT + 4 * kind + min(3, size(hand & _effect(kind))))
        features.flag(_UNSEEN + 4 * kind + min(3, size(unseen & _effect(kind))))
    features.flag(_SPARE + max(0, min(11, size(drawable(hand)) - clock + 6)))
    ranks: i64 = 0
    for rank in range(RANKS):
        count = size(hand & of_rank(rank))
        ranks += count * rank
        if count > 1 and window.board.variation:
            features.flag(_ALIKE + 2 * (count - 2) + i64(rank > EIGHT))
    features.amount(ranks, 6 * max(1, size(hand)))


def _share(window: Window, rival: i64, unseen: i64) -> i64:
    """The chance, in parts of _SURE, that one unseen card is in this hand."""
    return (
        _SURE * (window.board.hand_sizes[rival] - size(window.board.known.of(rival))) // max(1, size(unseen))
    )


def _describe_rivals(features: Features, window: Window, unseen: i64) -> None:
    board, seat = window.board, window.seat
    for rival in range(board.players):
        if rival == seat:
            continue
        place, known = _place(board, seat, rival), board.known.of(rival)
        features.flag(_RIVAL_SIZE + 8 * place + min(7, board.hand_sizes[rival] - 1))
        cards = known & _EFFECTS
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            cover = min(2, size(known & ~_EFFECTS & of_suit(suit_of(card))))
            features.flag(_KNOWN_EFFECT + 3 * (_KINDS * place + _kind(card)) + cover)
    for rival in (board.before(seat), board.after(seat)):
        share = _share(window, rival, unseen)
        for kind in range(_KINDS):
            effect = _effect(kind)
            features.amount(
                _SURE * size(board.known.of(rival) & effect) + share * size(unseen & effect), _SURE
            )


def _describe_penalties(features: Features, window: Window, unseen: i64, wait: i64) -> None:
    """A King or a 2 is forced out when its suit is led, and its holder has no other of that suit."""
    board, seat = window.board, window.seat
    led: i64 = of_suit(suit_of(board.top())) if board.discards else 0
    cards = (of_rank(KING) | of_rank(TWO)) & ~board.discarded
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        suit = drawable(of_suit(suit_of(card)))
        if window.hand >> card & 1:
            if suit & led:
                features.flag(
                    _LED_PENALTY
                    + _WAITS * (4 * _kind(card) + min(3, size(window.hand & suit)))
                    + min(_WAITS - 1, wait)
                )
            continue
        place: i64 = _PLACES
        cover = (size(unseen & suit) + 1) // 2
        for rival in range(board.players):
            known = board.known.of(rival)
            if rival != seat and known >> card & 1:
                place = _place(board, seat, rival)
                cover = (
                    size(known & suit)
                    + (size(unseen & suit) * _share(window, rival, unseen) + _SURE // 2) // _SURE
                )
        kind = 4 * ((_PLACES + 1) * _kind(card) + place) + min(3, cover)
        features.flag(_LOOSE_PENALTY + 6 * kind + 2 * min(2, size(window.hand & suit)) + i64(suit & led != 0))


def _lacks(known: i64, unseen: i64, slots: i64, cards: i64) -> i64:
    """The chance, in parts of _SURE, that a hand with so many unknown cards has none of these."""
    if known & cards:
        return 0
    pool = size(unseen)
    chance: i64 = _SURE
    for taken in range(size(unseen & cards)):
        chance = chance * max(0, pool - slots - taken) // (pool - taken)
        if not chance:
            break
    return chance


def _describe_next_play(features: Features, window: Window, unseen: i64, wait: i64) -> None:
    """What the seat to move can play, and what it must."""
    board = window.board
    known = window.certain(board.active)
    slots: i64 = board.hand_sizes[board.active] - size(known)
    matches: i64 = matching(board.top()) if board.discards else -1
    if board.war:
        beaters = above(rank_of(board.top()))
        expected = size(known & beaters) + slots * size(unseen & beaters) // max(1, size(unseen))
        outcome = 0 if expected < board.war else 1 if expected < 2 * board.war else 2
        features.flag(_WAR + 9 * min(_WAITS - 1, wait) + 3 * (board.war - 2) + outcome)
    elif wait == 0:
        choice = known & matches if known & matches else known
        kinds: i64 = 0
        for kind in range(_KINDS):
            kinds |= i64(choice & _effect(kind) != 0) << kind
        features.flag(_CHOICE + 17 * i64(choice & ~_EFFECTS != 0) + (kinds if known & matches else 16))
    chances = _chances(window, board.active, unseen, matches)
    # Once for the seat's own turn, once for the turn before it, and once for any other.
    for turn in range(i64(3)):
        for chance in chances:
            features.amount(chance if turn == min(2, wait) and not board.war else 0, _SURE)
    # The suit seldom changes, so the player before the seat is likely to have to follow it too.
    suit: i64 = of_suit(suit_of(board.top())) if board.discards else -1
    for chance in _chances(window, board.before(window.seat), unseen, suit):
        features.amount(chance if wait > 1 else 0, _SURE)


def _chances(window: Window, seat: i64, unseen: i64, matches: i64) -> list[int]:
    """That a seat cannot match; that it must play an 8 or a 7, a 2, or a King; and that it may."""
    board, known = window.board, window.certain(seat)
    slots: i64 = board.hand_sizes[seat] - size(known)
    no_match = _lacks(known, unseen, slots, matches)
    no_plain = _lacks(known, unseen, slots, matches & ~_EFFECTS)
    no_harmless = _lacks(known, unseen, slots, drawable(matches))
    no_two = _lacks(known, unseen, slots, matches & ~of_rank(KING))
    pile: i64 = len(board.discards) if board.must_pick_up else 0
    return [
        no_match,
        no_match * pile // 10,
        no_plain - no_harmless,
        no_harmless - no_two,
        no_two - no_match,
        _SURE - _lacks(known, unseen, slots, matches & of_rank(KING)),
        _SURE - _lacks(known, unseen, slots, matches & of_rank(TWO)),
        _SURE - _lacks(known, unseen, slots, matches & of_rank(EIGHT)),
    ]
