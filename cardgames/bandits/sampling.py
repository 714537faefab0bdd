"""Worlds that one seat cannot tell apart."""

from __future__ import annotations

from mypy_extensions import i64

from cardgames.bandits.bag import minus, plus
from cardgames.bandits.board import Window
from cardgames.bandits.engine import Engine
from cardgames.bandits.memory import HIDEOUT, PILE, Memory
from cardgames.core.chance import Chance


def unseen(window: Window) -> list[int]:
    """The bag of cards that this seat cannot place: each is in the pile, or with another player."""
    placed = window.board.boneyard.copy()
    for bag in window.memory.bags:
        placed.extend(bag)
    placed.sort()
    return minus(window.board.box.cards, placed)


def unknown_in_hideouts(window: Window) -> i64:
    count: i64 = 0
    for seat in range(window.board.players):
        count += window.unknown(HIDEOUT + seat)
    return count


def sample(window: Window, chance: Chance) -> Engine:
    """The Hideouts are filled first, since they take only Loot and Traps. Every fitting deal is as likely."""
    board = window.board.copy()
    left = unseen(window)
    hidden = chance.draw([card for card in left if board.box.can_hide(card)], unknown_in_hideouts(window))
    left = chance.shuffle(minus(left, sorted(hidden)))
    memories: list[Memory] = []
    for seat in range(board.players):
        memory = (window.memory if seat == window.seat else board.public).copy()
        memory.bags[seat] = _filled(window, seat, left)
        memory.bags[HIDEOUT + seat] = _filled(window, HIDEOUT + seat, hidden)
        memories.append(memory)
    known = window.certain(PILE)
    return Engine(board, memories, chance.shuffle(left + known) if known else left)


def _filled(window: Window, place: i64, stock: list[int]) -> list[int]:
    dealt = [stock.pop() for _ in range(window.unknown(place))]
    dealt.sort()
    return plus(window.certain(place), dealt)
