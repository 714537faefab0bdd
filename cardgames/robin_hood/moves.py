"""Moves as numbers, and the fast list of the legal ones. `checks` is the judge that it must agree with."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.robin_hood.bag import Bag, lowest, mask_of, value_of, without_lowest
from cardgames.robin_hood.board import ACTING, ANSWERING, FORFEITING, HAND_LIMIT, TAKING, Board, Window

# In the order of the notation's verbs.
TAKE: Final = 0
STEAL: Final = 1
LOOT: Final = 2
COUNTER: Final = 3
ALLOW: Final = 4
FORFEIT: Final = 5
DISCARD: Final = 6
END: Final = 7

MELD_SIZE: Final = 3
NO_CARD: Final = -1


def encode(verb: i64, first: i64 = NO_CARD, second: i64 = NO_CARD, third: i64 = NO_CARD) -> i64:
    """Three bits for the verb, then five for each card, the target and the prize.

    Most moves so come out under 256, and Python need not allocate an int for them.
    """
    return verb | (first + 1) << 3 | (second + 1) << 8 | (third + 1) << 13


def aimed(move: i64, target: i64, prize: i64) -> i64:
    return move | target << 18 | prize << 23


def verb_of(move: i64) -> i64:
    return move & 7


def card_in(move: i64, index: i64) -> i64:
    """The move's first, second or third card, or NO_CARD."""
    return (move >> (3 + 5 * index) & 31) - 1


def target_of(move: i64) -> i64:
    return move >> 18 & 31


def prize_of(move: i64) -> i64:
    return move >> 23


def has_all_symbols(loot: i64) -> bool:
    """Each colour has its own symbol, and a meld's cards are in order."""
    return card_in(loot, 0) < card_in(loot, 1) < card_in(loot, 2)


def legal_moves(window: Window) -> list[int]:
    board = window.board
    hand = window.hand
    moves: list[int] = []
    if board.phase == TAKING:
        _add_takes(moves, board, hand)
    elif board.phase == ACTING:
        add_steals(moves, hand)
        add_loots(moves, board, hand)
        if not board.action_owed:
            _add_closings(moves, hand)
    elif board.phase == ANSWERING:
        _add_each(moves, COUNTER, hand.of_value(value_of(board.loot.meld[0])))
        moves.append(encode(ALLOW))
    elif board.phase == FORFEITING:
        for card in board.loot.meld:
            _add_once(moves, encode(FORFEIT, card))
    return moves


def can_act_after(board: Board, hand: Bag, first: i64, second: i64) -> bool:
    """Whether a steal or a loot would be legal after taking two cards."""
    fuller = hand.copy()
    fuller.add(first)
    fuller.add(second)
    return fuller.runs() != 0 or (fuller.triples() != 0 and has_victim(board))


def has_victim(board: Board) -> bool:
    prizes: i64 = 0
    for seat in range(board.players):
        prizes |= board.prizes(seat)
    return prizes != 0


def add_steals(moves: list[int], hand: Bag) -> None:
    starts = hand.runs()
    while starts:
        card = lowest(starts)
        starts = without_lowest(starts)
        moves.append(encode(STEAL, card, card + 1, card + 2))


def add_loots(moves: list[int], board: Board, hand: Bag) -> None:
    if not hand.triples() or not has_victim(board):
        return
    for meld in looting_melds(hand):
        for victim in range(board.players):
            prizes = board.prizes(victim)
            while prizes:
                moves.append(aimed(meld, victim, lowest(prizes)))
                prizes = without_lowest(prizes)


def looting_melds(hand: Bag) -> list[int]:
    """Every three cards of one value, as loots that are not aimed yet."""
    melds: list[int] = []
    values = hand.triples()
    while values:
        firsts = hand.of_value(value_of(lowest(values)))
        values = without_lowest(values)
        while firsts:
            seconds = firsts
            while seconds:
                thirds = seconds
                while thirds:
                    first, second, third = lowest(firsts), lowest(seconds), lowest(thirds)
                    if _has_copies(hand, first, second, third):
                        melds.append(encode(LOOT, first, second, third))
                    thirds = without_lowest(thirds)
                seconds = without_lowest(seconds)
            firsts = without_lowest(firsts)
    return melds


def _has_copies(hand: Bag, first: i64, second: i64, third: i64) -> bool:
    """Of three held cards, in order, only the middle one can be a repeat."""
    return hand.count(second) >= 1 + int(first == second) + int(second == third)


def _add_takes(moves: list[int], board: Board, hand: Bag) -> None:
    display = board.display
    offered: i64 = 0
    for card in display:
        offered |= mask_of(card)
    _add_each(moves, TAKE, offered)
    size: i64 = len(display)
    for right in range(size):
        for left in range(right):
            one: i64 = display[left]
            other: i64 = display[right]
            if can_act_after(board, hand, one, other):
                _add_once(moves, encode(TAKE, min(one, other), max(one, other)))


def _add_closings(moves: list[int], hand: Bag) -> None:
    if hand.size > HAND_LIMIT:
        _add_each(moves, DISCARD, hand.one)
    else:
        moves.append(encode(END))


def _add_each(moves: list[int], verb: i64, cards: i64) -> None:
    while cards:
        moves.append(encode(verb, lowest(cards)))
        cards = without_lowest(cards)


def _add_once(moves: list[int], move: i64) -> None:
    for other in moves:  # compiled, this is several times faster than `in`
        if other == move:
            return
    moves.append(move)
