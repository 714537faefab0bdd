"""The chances that matter to one seat: in a shootout, in a raid and on the next draw."""

from __future__ import annotations

from collections.abc import Iterator

from cardgames.bandits.board import Window
from cardgames.bandits.box import GOLD_BAR, MONEY_BAG
from cardgames.bandits.decks import KIND_NAMES
from cardgames.bandits.memory import HIDEOUT, PILE, SMALLEST_STASH
from cardgames.bandits.odds import Odds
from cardgames.core.odds import Likelihood
from cardgames.core.seats import NOBODY, SEATS
from cardgames.core.words import counted


def likelihoods(window: Window) -> Iterator[Likelihood]:
    board, box, odds = window.board, window.board.box, Odds(window)
    hand = [] if window.seat == NOBODY else window.hand()
    rivals = [seat for seat in range(board.players) if seat != window.seat]
    # Guns that are already on the table matter more than those still in hand.
    is_waiting = board.shootout.attacker == window.seat != NOBODY
    guns = board.shootout.guns if is_waiting else box.total(box.attackers(hand))
    for rival in [board.shootout.defender] if is_waiting else rivals:
        if guns:
            what = f"{SEATS[rival]} can match {counted(guns, 'gun')}"
            yield Likelihood(topic="Shootouts", what=what, chance=odds.match(rival, guns))
        if box.copies[box.backfire]:
            what = f"{SEATS[rival]} holds a Backfire"
            yield Likelihood(topic="Shootouts", what=what, chance=odds.backfire(rival))
    for rival in rivals:
        if box.copies[box.trap] and board.sizes[HIDEOUT + rival]:
            what = f"a won raid on {SEATS[rival]} springs a Booby Trap"
            yield Likelihood(topic="Raids", what=what, chance=odds.trap(rival))
    for kind in (GOLD_BAR, MONEY_BAG) if board.sizes[PILE] else ():
        is_short = len(box.of_kind(hand, kind)) == SMALLEST_STASH - 1
        yield Likelihood(
            topic="The next card drawn",
            what=f"it is a {KIND_NAMES[kind]}{', which completes a stash' * is_short}",
            chance=odds.next_card(kind),
        )
