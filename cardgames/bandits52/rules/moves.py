"""Moves as numbers, and the legal ones by index. `checks` is the judge that they must agree with.

A move is a verb above a set of cards. The legal moves come in the order of their numbers, and are
never listed: a war can have a hundred thousand answers.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.bandits52.rules.bag import (
    DECK,
    KINDS,
    RANKS,
    above,
    matching,
    next_subset,
    nth,
    of_rank,
    rank_of,
    size,
    without_lowest,
)
from cardgames.bandits52.rules.board import SHOWDOWN, SPEED, WAR, Window
from cardgames.core.chance import Rng
from cardgames.core.seats import NOBODY

# In the order of the notation's verbs.
PLAY: Final = 0
CHALLENGE: Final = 1
PICKUP: Final = 2
TIMEOUT: Final = 3


def encode(verb: i64, cards: i64 = 0) -> i64:
    return (verb << KINDS) | cards


def verb_of(move: i64) -> i64:
    return move >> KINDS


def cards_of(move: i64) -> i64:
    return move & DECK


def singles(window: Window) -> i64:
    """The cards that may be played alone on an ordinary turn."""
    board = window.board
    if not board.discarded:
        return window.hand
    matches = window.hand & matching(board.top())
    return matches if matches or board.must_pick_up else window.hand


def challengers(window: Window) -> i64:
    """The cards that may start a showdown."""
    board = window.board
    if board.variation != SHOWDOWN or board.played_by == NOBODY or board.played_by == window.seat:
        return 0
    if not without_lowest(window.hand):
        return 0
    return window.hand & of_rank(rank_of(board.top()))


def beaters(window: Window) -> i64:
    """The cards that are high enough for the war in progress."""
    return window.hand & above(rank_of(window.board.top()))


def play_count(window: Window) -> i64:
    """How many of the legal moves are plays. Without any, the seat must pick up."""
    return _play_count(window, _usable(window))


def move_count(window: Window) -> i64:
    return _move_count(window, play_count(window))


def move_at(window: Window, index: i64) -> i64:
    """One of the legal moves, for an index below `move_count`."""
    usable = _usable(window)
    return _move_at(window, usable, _play_count(window, usable), index)


def random_move(window: Window, rng: Rng) -> i64:
    usable = _usable(window)
    plays = _play_count(window, usable)
    return _move_at(window, usable, plays, rng.below(_move_count(window, plays)))


def _usable(window: Window) -> i64:
    return beaters(window) if window.board.war else singles(window)


def _play_count(window: Window, usable: i64) -> i64:
    board = window.board
    if board.war:
        return _choose(size(usable), board.war)
    if board.variation != WAR:
        return size(usable)
    count: i64 = 0
    for rank in range(RANKS):
        count += _set_count(window.hand & of_rank(rank), usable)
    return count


def _move_count(window: Window, plays: i64) -> i64:
    count = max(1, plays) + size(challengers(window))
    return count + 1 if window.board.variation == SPEED else count


def _move_at(window: Window, usable: i64, plays: i64, index: i64) -> i64:
    if index < plays:
        return encode(PLAY, _play_at(window, usable, index))
    if index == 0:
        return encode(PICKUP)
    if window.board.variation == SPEED:
        return encode(TIMEOUT)
    return encode(CHALLENGE, nth(challengers(window), index - plays))


def _play_at(window: Window, usable: i64, index: i64) -> i64:
    board = window.board
    if board.war:
        return _answer_at(usable, board.war, index)
    if board.variation == WAR:
        return _set_at(window.hand, usable, index)
    return nth(usable, index)


def _set_count(alike: i64, legal: i64) -> i64:
    """How many subsets of some cards of one rank include a legal single."""
    return (1 << size(alike)) - (1 << size(alike & ~legal)) if alike & legal else 0


def _set_at(hand: i64, legal: i64, index: i64) -> i64:
    alike: i64 = 0
    for rank in range(RANKS):
        alike = hand & of_rank(rank)
        count = _set_count(alike, legal)
        if index < count:
            break
        index -= count
    chosen: i64 = 0
    while index >= 0:
        chosen = next_subset(chosen, alike)
        if chosen & legal:
            index -= 1
    return chosen


def _answer_at(cards: i64, count: i64, index: i64) -> i64:
    """`count` of the cards, found from the highest down by the combinatorial number system."""
    chosen: i64 = 0
    place = size(cards)
    while count:
        place -= 1
        lower_answers = _choose(place, count)
        if lower_answers <= index:
            chosen |= nth(cards, place)
            index -= lower_answers
            count -= 1
    return chosen


def _choose(available: i64, wanted: i64) -> i64:
    ways: i64 = 1
    for taken in range(wanted):
        ways = ways * (available - taken) // (taken + 1)
    return ways
