"""Melds that are one card short."""

from __future__ import annotations

from cardgames.core.inspection import Finding, spots
from cardgames.core.seats import SEATS
from cardgames.core.words import listing
from cardgames.robin_hood import moves
from cardgames.robin_hood.bag import COPIES, KINDS
from cardgames.robin_hood.board import Window
from cardgames.robin_hood.cards import CARDS, NOTATION, cards_in, written
from cardgames.robin_hood.effects import melds


def near_misses(window: Window) -> tuple[Finding, ...]:
    """One finding for each pair that a further card would complete; those that the display can, first."""
    complete = [cards_in(meld) for meld in melds(window.hand)]
    wanted: dict[tuple[int, ...], list[int]] = {}
    for card in range(KINDS):
        if window.hand.count(card) == COPIES:
            continue
        fuller = window.hand.copy()
        fuller.add(card)
        for meld in melds(fuller):
            pair = cards_in(meld)
            if pair not in complete:
                pair.remove(card)
                wanted.setdefault(tuple(pair), []).append(card)

    def on_display(pair: tuple[int, ...]) -> list[int]:
        return [card for card in wanted[pair] if card in window.board.display]

    def is_part_of_a_meld(pair: tuple[int, ...]) -> bool:
        return any(all(meld.count(card) >= pair.count(card) for card in pair) for meld in complete)

    pairs = [pair for pair in wanted if on_display(pair) or not is_part_of_a_meld(pair)]
    pairs.sort(key=lambda pair: (not on_display(pair), pair))
    return tuple(_finding(window, pair, wanted[pair], on_display(pair)) for pair in pairs)


def _finding(window: Window, pair: tuple[int, ...], wanted: list[int], offered: list[int]) -> Finding:
    for_a_loot = CARDS[pair[0]].value == CARDS[pair[1]].value
    missing = listing(NOTATION.write(offered or wanted), "or")
    if offered:
        missing += f", which {'is' if len(offered) == 1 else 'are'} on the display"
    elif for_a_loot and len(wanted) == moves.MELD_SIZE:
        missing = f"any {CARDS[pair[0]].value}"
    return Finding(
        label=f"one card short: {missing}",
        tone="near",
        facts=(
            f"{written(pair)} could {'loot' if for_a_loot else 'steal'} with "
            f"{listing(NOTATION.write(wanted), 'or')}.",
        ),
        cards=tuple(NOTATION.write(pair)),
        lights=spots(f"hands:{SEATS[window.seat]}", NOTATION.write(pair))
        + spots("display", NOTATION.write(offered)),
        rule="loot" if for_a_loot else "steal",
    )
