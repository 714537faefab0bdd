"""Robin Hood as its network sees it. Colours share their flags, and rivals count in the order of play."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.core.search.network import Features, Layout
from cardgames.robin_hood.rules.bag import (
    COLOURS,
    COPIES,
    KINDS,
    VALUES,
    Bag,
    bag_of,
    lowest,
    mask_of,
    size_of,
    value_of,
    without_lowest,
)
from cardgames.robin_hood.rules.board import REWARD, TAKING, Board, Hideout

_EVERY_CARD: Final = bag_of(list(range(KINDS)) * COPIES)
_ONE_VALUE: Final = 0b1_000000001_000000001
_RUN_STARTS: Final = 0b001111111_001111111_001111111
_SLOTS: Final = 3  # the next rival to move, the one after, and all others
_WAITS: Final = 3
_PRIZES: Final = 5
_LAST_CARDS: Final = 16
STAGES: Final = 32

LAYOUT: Final = Layout()
_TABLE: Final = LAYOUT.block(4 * 2)
_OPTIONS: Final = LAYOUT.block(4)
_WAIT: Final = LAYOUT.block(2 * 6)
_STAGE: Final = LAYOUT.block(STAGES)
_LAST_TURNS: Final = LAYOUT.block(6 * 3)
_STOCK: Final = LAYOUT.block(6)
_HAND_SIZE: Final = LAYOUT.block(4 * 11)
_HELD: Final = LAYOUT.block(VALUES)
_LONE: Final = LAYOUT.block(VALUES)
_COUNTERS: Final = LAYOUT.block(10 * _PRIZES)
_RUN: Final = LAYOUT.block(7 * 4)
_RUN_DRAW: Final = LAYOUT.block(7 * 4)
_RUN_DRAW_TRIO: Final = LAYOUT.block(4 * 3 * 2)
_RUN_ON_DISPLAY: Final = LAYOUT.block(_WAITS * 7 * 2)
_PAIR: Final = LAYOUT.block(2 * 5 * 2)
_PAIR_PRIZE: Final = LAYOUT.block(2 * _PRIZES)
_PAIR_ON_DISPLAY: Final = LAYOUT.block(_WAITS * 3 * _PRIZES)
_TRIPLE: Final = LAYOUT.block(3 * _PRIZES * 2)
_MELDS_IN_TIME: Final = LAYOUT.block(4 * 3)
_EXPOSED: Final = LAYOUT.block(2 * 2 * VALUES)
_SAFE_COLOUR: Final = LAYOUT.block(1 + _SLOTS)
_MARIAN: Final = LAYOUT.block(1 + _SLOTS)
_RIVAL_EXPOSED: Final = LAYOUT.block(2 * 2 * 2 * VALUES)
_RIVAL_HAND: Final = LAYOUT.block(_SLOTS * 10)
_RIVAL_RUN: Final = LAYOUT.block(2 * 7)
_RIVAL_RUN_ON_DISPLAY: Final = LAYOUT.block(_SLOTS * 7 * 2)
_RIVAL_TRIPLE: Final = LAYOUT.block(2 * 3 * _PRIZES)
_RIVAL_PAIR: Final = LAYOUT.block(3 * _PRIZES)
_RIVAL_PAIR_ON_DISPLAY: Final = LAYOUT.block(_SLOTS * 3 * _PRIZES)
_LEADER: Final = LAYOUT.block(_SLOTS)
_DISPLAY: Final = LAYOUT.block(2 * VALUES)
_DISPLAY_PAIR: Final = LAYOUT.block(2 * 3)


def describe(board: Board, seat: i64, hand: Bag) -> Features:
    """At the start of a turn; or else at its close, before the display is refilled."""
    features = Features()
    first = board.active if board.phase == TAKING else (board.active + 1) % board.players
    wait = (seat - first + board.players) % board.players
    left = cards_left(board)
    turns = _turns_left(board, left, wait)
    live = live_cards(board, seat, hand)
    display = bag_of(board.display)
    _describe_table(features, board, wait, left, turns)
    _describe_scores(features, board, seat, first, left)
    _describe_hand(features, board, seat, hand, turns)
    _describe_runs(features, board.hideouts[seat], hand, live, display.one, min(wait, _WAITS - 1), turns)
    _describe_sets(features, board, seat, hand, live, display.one, min(wait, _WAITS - 1), turns)
    _describe_display(features, display, wait)
    slot: i64 = 0
    promise: i64 = 0
    for offset in range(board.players):
        rival = (first + offset) % board.players
        if rival != seat:
            _describe_rival(features, board, seat, hand, rival, min(slot, _SLOTS - 1), display.one)
            promise += _run_promise(board.known[rival], live)
            slot += 1
    features.amount(promise, 4 * max(1, live.size) * slot)
    return features


def cards_left(board: Board) -> i64:
    """How many cards are still to be taken. The size of a second deck that is yet to come is a guess."""
    left = board.deck_size + board.display_size
    return left if board.second_deck else left + len(board.discards) + board.deck_size * 3 // 4


def _turns_left(board: Board, left: i64, wait: i64) -> i64:
    """The seat's turns if everyone takes one card, up to five."""
    return min(5, (left - wait + board.players - 1) // board.players)


def live_cards(board: Board, seat: i64, hand: Bag) -> Bag:
    """The cards that may yet be turned up, as far as the seat knows."""
    if board.second_deck and board.known_deck.size == board.deck_size:
        return board.known_deck
    live = _EVERY_CARD.copy()
    for card in board.display:
        live.remove(card)
    for card in board.discards:
        live.remove(card)
    for other in range(board.players):
        for card in board.hideouts[other].cards:
            live.remove(card)
        held = hand if other == seat else board.known[other]
        _remove_each(live, held.one)
        _remove_each(live, held.two)
        _remove_each(live, held.three)
    return live


def _remove_each(bag: Bag, cards: i64) -> None:
    while cards:
        bag.remove(lowest(cards))
        cards = without_lowest(cards)


def _describe_table(features: Features, board: Board, wait: i64, left: i64, turns: i64) -> None:
    features.stage = left if left < _LAST_CARDS else min(STAGES - 1, _LAST_CARDS + (left - _LAST_CARDS) // 8)
    features.flag(_STAGE + features.stage)
    features.flag(_TABLE + (board.players - 3) * 2 + i64(board.second_deck))
    features.flag(_OPTIONS + 2 * i64(board.with_marian) + i64(board.hideouts[0].whole_colours))
    features.flag(_WAIT + 2 * wait + i64(board.phase == TAKING))
    features.flag(_LAST_TURNS + 3 * turns + min(2, (left - wait + board.players - 1) % board.players))
    features.flag(_STOCK + min(5, board.stock // REWARD))


def _describe_scores(features: Features, board: Board, seat: i64, first: i64, left: i64) -> None:
    own = board.score(seat)
    best: i64 = -1
    second: i64 = -1
    total: i64 = 0
    leader: i64 = 0
    leading_slot: i64 = 0
    slot: i64 = 0
    exposed: i64 = 0
    cards: i64 = 0
    for offset in range(board.players):
        rival = (first + offset) % board.players
        if rival != seat:
            score = board.score(rival)
            total += score
            exposed += _points(board.hideouts[rival].exposed)
            cards += board.hand_sizes[rival]
            second = max(second, min(best, score))
            if score > best:
                best, leader, leading_slot = score, rival, slot
            slot += 1
    features.flag(_LEADER + min(leading_slot, _SLOTS - 1))
    for gap in (own - best, own - second, own - total // slot):
        capped: i64 = max(-60, min(60, gap))
        features.amount(capped, 10)
        features.amount(capped, 4 + left // 2)
    features.amount(max(-6, min(6, own - best)) if left < _LAST_CARDS else 0, 2 + left // 2)
    features.amount(_points(board.hideouts[seat].exposed), 20)
    features.amount(_points(board.hideouts[leader].exposed), 20)
    features.amount(exposed, 20 * slot)
    features.amount(board.hand_sizes[leader], 6)
    features.amount(cards, 6 * slot)
    features.amount(left, 60)


def _points(cards: i64) -> i64:
    points: i64 = 0
    while cards:
        points += value_of(lowest(cards))
        cards = without_lowest(cards)
    return points


def _prize_level(cards: i64) -> i64:
    """From 0 for none, to 4 if the highest of these cards is a 9."""
    values = (cards | cards >> VALUES | cards >> 2 * VALUES) & 0b111111111
    return 4 if values >> 8 else 3 if values >> 6 else 2 if values >> 4 else 1 if values else 0


def _open_to_loots(board: Board, seat: i64) -> i64:
    return 0 if board.marian == seat else board.hideouts[seat].exposed


def _trio_state(hideout: Hideout, card: i64) -> i64:
    """0 to 2 exposed Treasures in the card's colour, or 3 if that colour is safe for good."""
    if hideout.sheltered & mask_of(card):
        return 3
    if hideout.completed_by(card):
        return 2
    return 1 if hideout.exposed >> (card - card % VALUES) & 0b111111111 else 0


def _describe_hand(features: Features, board: Board, seat: i64, hand: Bag, turns: i64) -> None:
    features.flag(
        _HAND_SIZE + 11 * (0 if turns < 2 else 1 if turns < 5 else 2 + i64(board.second_deck)) + hand.size
    )
    melds = size_of(hand.runs()) + size_of(hand.triples())
    features.flag(_MELDS_IN_TIME + 3 * min(3, turns) + min(2, melds))
    hideout = board.hideouts[seat]
    features.flag(_COUNTERS + _PRIZES * size_of(hand.values()) + _prize_level(_open_to_loots(board, seat)))
    has_marian = i64(board.marian == seat)
    if has_marian:
        features.flag(_MARIAN)
    cards = hideout.exposed
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        features.flag(_EXPOSED + VALUES * (2 * has_marian + i64(hideout.completed_by(card))) + card % VALUES)
    for _ in range(size_of(hideout.sheltered) // VALUES):
        features.flag(_SAFE_COLOUR)
    cards = hand.one if turns else 0
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        is_lone = not hand.neighbours(card, 1) and not hand.neighbours(card, 2)
        features.flag((_LONE if is_lone else _HELD) + card % VALUES)


def completing_runs(held: i64, place: i64) -> i64:
    """The missing cards that would be the lowest (0), middle (1) or highest (2) of a run."""
    if place == 0:
        return held >> 1 & held >> 2 & _RUN_STARTS & ~held
    if place == 1:
        return (held & held >> 2 & _RUN_STARTS) << 1 & ~held
    return (held & held >> 1 & _RUN_STARTS) << 2 & ~held


def _describe_runs(
    features: Features, hideout: Hideout, hand: Bag, live: Bag, display: i64, wait: i64, turns: i64
) -> None:
    starts = hand.runs() if turns else 0
    while starts:
        card = lowest(starts)
        starts = without_lowest(starts)
        features.flag(_RUN + 4 * (card % VALUES) + _trio_state(hideout, card))
    wanted: i64 = 0
    for place in range(i64(3) if turns else i64(0)):
        cards = completing_runs(hand.one, place) & ~wanted
        wanted |= cards
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            low = (card - place) % VALUES
            copies = live.count(card)
            state = _trio_state(hideout, card)
            features.flag(_RUN_DRAW + 4 * low + min(3, copies))
            if copies:
                features.flag(_RUN_DRAW_TRIO + 6 * state + 2 * min(2, copies - 1) + i64(low > 3))
            if display & mask_of(card):
                features.flag(_RUN_ON_DISPLAY + 14 * wait + 2 * low + i64(state == 2))
    promise = _run_promise(hand, live)
    features.amount(promise * turns, 20 * max(8, live.size))
    features.amount(promise, 4 * max(1, live.size))


def _run_promise(hand: Bag, live: Bag) -> i64:
    """The points of all the steals that one more card would allow, once for each live copy of that card."""
    promise: i64 = 0
    wanted: i64 = 0
    for place in range(i64(3)):
        cards = completing_runs(hand.one, place) & ~wanted & live.one
        wanted |= cards
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            promise += live.count(card) * (value_of(card) + 2 - place)
    return promise


def pairs(hand: Bag) -> i64:
    """The values held twice or more, as a mask of the first colour's cards."""
    first, second, third = hand.one, hand.one >> VALUES, hand.one >> 2 * VALUES
    alike = hand.two | hand.two >> VALUES | hand.two >> 2 * VALUES
    return (alike | first & second | first & third | second & third) & 0b111111111


def _describe_sets(
    features: Features, board: Board, seat: i64, hand: Bag, live: Bag, display: i64, wait: i64, turns: i64
) -> None:
    prizes: i64 = 0
    countered: i64 = 0b111111111  # the values that every possible victim is known to hold
    for rival in range(board.players):
        if rival != seat and _open_to_loots(board, rival):
            prizes |= _open_to_loots(board, rival)
            countered &= board.known[rival].values()
    level = _prize_level(prizes)
    secures = i64(prizes & board.hideouts[seat].completing != 0)
    triples = hand.triples()
    values = pairs(hand) if turns else 0
    rainbow_outs: i64 = 0
    other_outs: i64 = 0
    while values:
        value = lowest(values)
        values = without_lowest(values)
        alike: i64 = _ONE_VALUE << value
        colours = size_of(hand.one & alike)
        is_countered = countered >> value & 1
        missing = alike & ~hand.one if colours == 2 else alike
        outs = size_of(live.one & missing) + size_of(live.two & missing) + size_of(live.three & missing)
        if triples >> value & 1:
            kind = 0 if colours == COLOURS else 1 + is_countered
            features.flag(_TRIPLE + 2 * (_PRIZES * kind + level) + secures)
        if colours == COLOURS:
            continue
        features.flag(_PAIR + 10 * (colours - 1) + 2 * min(4, outs // (3 - colours)) + is_countered)
        features.flag(_PAIR_PRIZE + _PRIZES * (colours - 1) + level)
        if colours == 2:
            rainbow_outs += outs
        elif not is_countered:
            other_outs += outs
        if display & alike:
            kind = 0 if colours == 2 and display & missing else 1 + is_countered
            features.flag(_PAIR_ON_DISPLAY + _PRIZES * (3 * wait + kind) + level)
    features.amount(rainbow_outs * turns * (2 + level), 12 * max(8, live.size))
    features.amount(2 * rainbow_outs, max(1, live.size))
    features.amount(2 * other_outs, max(1, live.size))


def _describe_display(features: Features, display: Bag, wait: i64) -> None:
    is_mine = i64(wait == 0)
    cards = display.one
    while cards:
        features.flag(_DISPLAY + VALUES * is_mine + lowest(cards) % VALUES)
        cards = without_lowest(cards)
    if completing_runs(display.one, 0) | completing_runs(display.one, 2):
        features.flag(_DISPLAY_PAIR + 3 * is_mine)
    if completing_runs(display.one, 1):
        features.flag(_DISPLAY_PAIR + 3 * is_mine + 1)
    if pairs(display):
        features.flag(_DISPLAY_PAIR + 3 * is_mine + 2)


def _describe_rival(
    features: Features, board: Board, seat: i64, hand: Bag, rival: i64, slot: i64, display: i64
) -> None:
    hideout, known = board.hideouts[rival], board.known[rival]
    is_ahead = i64(board.score(rival) >= board.score(seat))
    has_marian = i64(board.marian == rival)
    features.flag(_RIVAL_HAND + 10 * slot + min(9, board.hand_sizes[rival]))
    if has_marian:
        features.flag(_MARIAN + 1 + slot)
    for _ in range(size_of(hideout.sheltered) // VALUES):
        features.flag(_SAFE_COLOUR + 1 + slot)
    cards = hideout.exposed
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        kind = 4 * is_ahead + 2 * has_marian + i64(hideout.completed_by(card))
        features.flag(_RIVAL_EXPOSED + VALUES * kind + card % VALUES)
    cards = known.runs()
    while cards:
        features.flag(_RIVAL_RUN + 7 * is_ahead + lowest(cards) % VALUES)
        cards = without_lowest(cards)
    wanted: i64 = 0
    for place in range(i64(3)):
        cards = completing_runs(known.one, place) & display & ~wanted
        wanted |= cards
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            low = (card - place) % VALUES
            features.flag(_RIVAL_RUN_ON_DISPLAY + 14 * slot + 2 * low + i64(hideout.completed_by(card)))
    _describe_threats(features, known, hand, slot, display, _prize_level(_open_to_loots(board, seat)))


def _describe_threats(features: Features, known: Bag, hand: Bag, slot: i64, display: i64, level: i64) -> None:
    """A rival's loots are of three kinds: with all symbols, unanswered, and answered by the hand."""
    triples, answers = known.triples(), hand.values()
    values = pairs(known)
    while values:
        value = lowest(values)
        values = without_lowest(values)
        alike: i64 = _ONE_VALUE << value
        colours = size_of(known.one & alike)
        answered = answers >> value & 1
        if triples >> value & 1:
            kind = 0 if colours == COLOURS else 1 + answered
            features.flag(_RIVAL_TRIPLE + _PRIZES * (3 * min(1, slot) + kind) + level)
        if colours == COLOURS:
            continue
        features.flag(_RIVAL_PAIR + _PRIZES * (0 if colours == 2 else 1 + answered) + level)
        if display & alike:
            kind = 0 if size_of((known.one | display) & alike) == COLOURS else 1 + answered
            features.flag(_RIVAL_PAIR_ON_DISPLAY + _PRIZES * (3 * slot + kind) + level)
