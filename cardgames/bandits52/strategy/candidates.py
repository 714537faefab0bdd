"""The moves that the coach compares."""

from __future__ import annotations

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import bag_of, cards_in
from cardgames.bandits52.rules.board import Window


def shortlist(window: Window) -> list[int]:
    """Every legal move. In a war, where answers run to thousands: each top card, above the lowest that do."""
    war = window.board.war
    if not war or not moves.play_count(window):
        return [moves.move_at(window, index) for index in range(moves.move_count(window))]
    cards = cards_in(moves.beaters(window))
    return [moves.encode(moves.PLAY, bag_of([*cards[: war - 1], top])) for top in cards[war - 1 :]]
