"""The greedy bot: it rates each legal move from its own window, and plays the best.

Ratings are in hundredths of a point.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.core.chance import Rng
from cardgames.robin_hood import moves
from cardgames.robin_hood.bag import (
    COLOURS,
    VALUES,
    Bag,
    card_of,
    colour_of,
    lowest,
    value_of,
    without_lowest,
)
from cardgames.robin_hood.board import TRIO, Board, Window
from cardgames.robin_hood.moves import NO_CARD, card_in

_POINT: Final = 100
_EXPOSED_POINT: Final = 75  # it may be looted again
_VICTIMS_POINT: Final = 30  # what a rival's loss is worth
_SECURING: Final = 400
_SPENT_MELD: Final = 350
_OWED_ACTION: Final = 40
_COUNTER_PER_UNKNOWN_CARD: Final = 8  # percent
_TIE_BREAKS: Final = 1024


def greedy(window: Window, rng: Rng) -> i64:
    """Ties go by `rng`: going by seat number would gang up on one victim."""
    choices = moves.legal_moves(window)
    best: i64 = choices[0]
    if len(choices) > 1:
        best_rating: i64 = -(1 << 40)
        for move in choices:
            rating = _rate(window, move) * _TIE_BREAKS + rng.below(_TIE_BREAKS)
            if rating > best_rating:
                best = move
                best_rating = rating
    return best


def _rate(window: Window, move: i64) -> i64:
    board = window.board
    verb = moves.verb_of(move)
    card = card_in(move, 0)
    if verb == moves.TAKE:
        return _rate_take(board, window.hand, card, card_in(move, 1))
    if verb == moves.STEAL:
        return _rate_steal(board, card_in(move, 2))
    if verb == moves.LOOT:
        prize = _rate_prize(board, moves.target_of(move), moves.prize_of(move))
        return prize * _success(board, move) // 100 - _SPENT_MELD
    if verb == moves.COUNTER:
        return _POINT + board.known[window.seat].count(card)  # show a card that is no secret
    if verb == moves.FORFEIT:
        return board.loot.meld.count(card) * _POINT - _use(window.hand, card)
    return -_use(window.hand, card) if verb == moves.DISCARD else 0


def _rate_take(board: Board, hand: Bag, first: i64, second: i64) -> i64:
    fuller = hand.copy()
    rating = _use(fuller, first)
    fuller.add(first)
    if second != NO_CARD:
        rating += _use(fuller, second) - _OWED_ACTION
        fuller.add(second)
    best = _best_action(board, fuller)
    return rating + best if best > 0 or second == NO_CARD else -_POINT


def _best_action(board: Board, hand: Bag) -> i64:
    best: i64 = 0
    starts = hand.runs()
    while starts:
        best = max(best, _rate_steal(board, lowest(starts) + 2))
        starts = without_lowest(starts)
    if hand.triples():
        melds = moves.looting_melds(hand)
        for victim in range(board.players):
            prize = _best_prize(board, victim)
            for meld in melds:
                best = max(best, prize * _success(board, moves.aimed(meld, victim, 0)) // 100 - _SPENT_MELD)
    return best


def _best_prize(board: Board, victim: i64) -> i64:
    best: i64 = 0
    prizes = board.prizes(victim)
    while prizes:
        best = max(best, _rate_prize(board, victim, lowest(prizes)))
        prizes = without_lowest(prizes)
    return best


def _rate_steal(board: Board, card: i64) -> i64:
    return _rate_treasure(board, card) + board.reward(card) * _POINT


def _rate_prize(board: Board, victim: i64, prize: i64) -> i64:
    spoils_a_trio = board.hideouts[victim].completed_by(prize)
    return _rate_treasure(board, prize) + value_of(prize) * _VICTIMS_POINT + (_POINT if spoils_a_trio else 0)


def _rate_treasure(board: Board, card: i64) -> i64:
    hideout = board.hideouts[board.active]
    if hideout.completed_by(card):
        return value_of(card) * _POINT + _SECURING
    arrives_safe = hideout.whole_colours and hideout.counts[colour_of(card)] >= TRIO
    return value_of(card) * (_POINT if arrives_safe else _EXPOSED_POINT)


def _success(board: Board, loot: i64) -> i64:
    """A rough chance, in percent, that the loot is not countered."""
    if moves.has_all_symbols(loot):
        return 100
    victim = moves.target_of(loot)
    known = board.known[victim]
    if known.of_value(value_of(card_in(loot, 0))):
        return 0
    return 100 - (board.hand_sizes[victim] - known.size) * _COUNTER_PER_UNKNOWN_CARD


def _use(hand: Bag, card: i64) -> i64:
    """What a card promises, beside the others in a hand."""
    value = value_of(card)
    colour = colour_of(card)
    neighbours: i64 = 0
    for other in range(max(1, value - 2), min(VALUES, value + 2) + 1):
        if other != value and hand.count(card_of(colour, other)):
            neighbours += 3 - abs(other - value)
    same_value: i64 = 0
    for other in range(COLOURS):
        if other != colour and hand.count(card_of(other, value)):
            same_value += 1
    return neighbours * (20 + 4 * value) + same_value * 70 + 3 * value - (30 if hand.count(card) > 1 else 0)
