"""The exact odds, against a count of every possible deal."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import cardgames as cg
from cardgames.bandits.strategy.odds import Odds
from cardgames.core.state import window_of
from tests.bandits.helpers import after, position

DECK = {"G2": 6, "M4": 2, "O2": 5, "L1": 2, "L3": 2, "T2": 2, "Backfire": 2, "Trap": 2}
GAME = cg.Bandits(deck=DECK)


def every_deal(view):
    """P2's hand and Hideout in each deal that fits the view, with equal cards told apart."""
    seen = view.snapshot()
    hand, hideout = seen["hands"]["P2"], seen["hideouts"]["P2"]
    shown = Counter(card for key in ("hands", "hideouts") for place in seen[key].values() for card in place)
    pool = list((Counter(DECK) - shown - Counter(seen["boneyard"])).elements())
    for hidden in combinations(range(len(pool)), hideout.count("?")):
        if all(pool[index] in ("G2", "M4", "Trap") for index in hidden):
            rest = [card for index, card in enumerate(pool) if index not in hidden]
            for held in combinations(rest, hand.count("?")):
                yield (
                    [*hand, *held],
                    [pool[index] for index in hidden] + [card for card in hideout if card != "?"],
                )


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes)) / len(outcomes)


@pytest.mark.parametrize(
    ("hideout", "memory"),
    [
        ("", {}),
        ("G2 G2 Trap", {}),
        ("G2 M4", {"hands:P2": "L3"}),
        ("G2 G2 G2 G2 M4 M4 Trap", {"hands:P2": "Backfire", "hideouts:P2": "G2 G2"}),
        ("G2 G2 G2 G2 G2 M4 M4 Trap", {"hideouts:P2": "Trap"}),
    ],
)
def test_the_odds_equal_an_enumeration(hideout, memory):
    hands = {"P1": "O2 O2 O2 L1", "P2": "L3 O2 Backfire", "P3": "T2"}
    state = GAME.position(
        hands=hands, hideouts={"P2": hideout}, boneyard="G2", extra={"known": {"P1": memory}}
    )
    deals, odds = list(every_deal(state.view("P1"))), Odds(window_of(state.view("P1")))
    stars = [sum(int(card[1]) for card in hand if card in ("L1", "L3", "T2")) for hand, _ in deals]
    for guns in range(11):
        assert odds.match(1, guns) == share(total >= guns for total in stars)
    for risk in (Fraction(0), Fraction(1, 4)):
        assert odds.guns_needed(1, risk) == min(guns for guns in range(20) if odds.match(1, guns) <= risk)
    assert odds.backfire(1) == share("Backfire" in hand for hand, _ in deals)
    hideouts = Counter(tuple(hidden) for _, hidden in deals).elements()
    hauls = (haul for hidden in hideouts for haul in combinations(hidden, min(6, len(hidden))))
    assert odds.trap(1) == share("Trap" in haul for haul in hauls)


def test_samples_agree_with_the_odds():
    view = after(
        position("O6 O4 L1", "L2 G2 G2", hideouts={"P3": "G3 G3 G3 G5 G5 G5 G8 G8"}), "attack P2 O6", "yield"
    ).view("P2")
    hands = [view.sample(seed=seed).view("P1").hand for seed in range(500)]
    matched = share(
        sum(card.value for card in hand if card.kind in ("Lawman", "Two-Faced")) >= 5 for hand in hands
    )
    assert float(matched) == pytest.approx(float(Odds(window_of(view)).match(0, 5)), abs=0.05)
