"""The chances that matter to one seat: who can follow, who holds a penalty card, and who wins a showdown."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import comb

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import KING, TWO, above, cards_in, matching, of_rank, rank_of, size
from cardgames.bandits52.rules.board import Window
from cardgames.bandits52.rules.cards import CARDS
from cardgames.bandits52.rules.checks import demand
from cardgames.bandits52.strategy.policies import showdown_odds
from cardgames.core.display.findings import Likelihood
from cardgames.core.seats import Seat
from cardgames.support.text import Message


def holds(window: Window, seat: int, wanted: int, count: int = 1) -> Fraction:
    """The chance that a seat holds at least `count` of a set of cards."""
    known, unseen = window.certain(seat), window.unseen()
    slots = window.board.hand_sizes[seat] - size(known)
    hits, misses = size(unseen & wanted), size(unseen & ~wanted)
    lacking = max(0, count - size(known & wanted))
    ways = sum(comb(hits, drawn) * comb(misses, slots - drawn) for drawn in range(lacking, slots + 1))
    return Fraction(ways, comb(hits + misses, slots))


def likelihoods(window: Window) -> Iterator[Likelihood]:
    board = window.board
    rivals = [seat for seat in range(board.players) if seat != window.seat]
    if board.discards:
        wanted = above(rank_of(board.top())) if board.war else matching(board.top())
        for rival in rivals:
            chance = holds(window, rival, wanted, board.war or 1)
            what = Message("{rival} holds {demand}", rival=Seat(rival), demand=demand(board))
            yield Likelihood(topic="Following the top card", what=what, chance=chance)
    for rank, name in ((KING, "a King"), (TWO, "a 2")):
        for rival in rivals:
            chance = holds(window, rival, of_rank(rank))
            yield Likelihood(
                topic="Penalty cards",
                what=Message("{rival} holds {name}", rival=Seat(rival), name=name),
                chance=chance,
            )
    for card in cards_in(moves.challengers(window)) if window.seat == board.active else ():
        _, lower, cases = showdown_odds(window, card)
        yield Likelihood(
            topic="A showdown",
            what=Message(
                "{seat} takes the four cards after challenging with {card}",
                seat=Seat(window.seat),
                card=CARDS[card],
            ),
            chance=Fraction(lower, cases),
        )
