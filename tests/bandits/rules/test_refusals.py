"""Each refusal names its rule, and speaks of the cards at hand."""

import pytest

import cardgames as cg
from tests.bandits.helpers import GAME, after, position

TURN = position(
    "G2 G3 G5 M1 O4 L2 T1 Tracker Backfire Trap", "L2 T3 O1 Backfire", "L1", hideouts={"P2": "G8"}
)
ANSWER = TURN.after("attack P2 with O4 T1")
BACKFIRED = ANSWER.after("backfire")
NO_SPECIALS = cg.Bandits(specials=False).position(hands={"P1": "O1"}, hideouts={"P2": "G2"})
OVER = position(banked={"P1": 90}, deck_size=1).after("draw")


@pytest.mark.parametrize(
    ("state", "move", "rule", "reason"),
    [
        (TURN, "draw G2", "draw", "write it like 'draw'"),
        (TURN, "stash", "stash", "none is named"),
        (TURN, "stash G2 G3", "stash", "G2 G3 is two"),
        (TURN, "stash G2 G3 M1", "stash", "G2 G3 M1 mixes Gold Bars and Money Bags"),
        (TURN, "stash G2 G3 G5 O4", "stash", "O4 cannot be stashed"),
        (TURN, "stash G2 G3 Trap", "trap-counts-nothing", "the Trap does not count"),
        (TURN, "stash Trap", "trap-counts-nothing", "none is named"),
        (TURN, "stash G2 G2 G8", "stash", "P1 holds only one G2 and no G8"),
        (TURN, "stash G2 G3 G5 Trap Trap", "stash", "only one Trap"),
        (TURN, "attack O4", "attack", "wrong form"),
        (TURN, "attack P1 with O4", "attack", "only attack another player"),
        (TURN, "attack P2", "one-card", "at least one Outlaw or Two-Faced"),
        (TURN, "attack P2 with O4 L2", "attack", "L2 has no guns"),
        (TURN, "attack P2 with O6", "attack", "P1 holds no O6"),
        (TURN, "raid P1 with O4", "raid", "only raid another player"),
        (TURN, "raid P2", "one-card", "to raid, name at least one"),
        (TURN, "raid P2 with G2 L2", "raid", "G2 and L2 have no guns"),
        (TURN, "raid P2 with O4 Tracker", "raid", "spends the Tracker by itself"),
        (TURN, "raid P3 with O4", "empty-hideout", "P3's Hideout is empty"),
        (position("O1", hideouts={"P2": "G2"}), "raid P2 with O1", "raid", "P1 holds none"),
        (NO_SPECIALS, "raid P2 with O1", "raid", "played without any"),
        (after(NO_SPECIALS, "attack P2 with O1"), "backfire", "backfire", "played without any"),
        (TURN, "defend L2", "turn", "nobody is shooting at P1"),
        (TURN, "yield", "turn", "no call to yield"),
        (TURN, "backfire", "turn", "no call to backfire"),
        (ANSWER, "draw", "shootout", "P2 must first answer 5 guns: defend, yield or backfire"),
        (ANSWER, "attack P1 with O1", "shootout", "must first answer"),
        (ANSWER, "defend", "defend", "to play none, yield"),
        (ANSWER, "defend L2 O1", "defend", "O1 has no stars"),
        (ANSWER, "defend L6", "defend", "P2 holds no L6"),
        (TURN.after("attack P3 with O4"), "backfire", "backfire", "P3 holds none"),
        (BACKFIRED, "backfire", "backfire-swap", "once already"),
        (BACKFIRED, "stash G2 G3 G5", "shootout", "5 guns: defend or yield"),
        (BACKFIRED, "defend T1", "defend", "P1 holds no T1"),
        (OVER, "draw", "end", "the game is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal(state, move, rule, reason):
    with pytest.raises(cg.IllegalMove, match=reason) as refused:
        state.after(move)
    assert refused.value.rule.id == rule
    assert move not in state.legal_moves


def test_only_the_seat_to_move_may_act():
    assert ANSWER.view("P1").why_not("yield").rule.id == "seats"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ATTACK p2 t1, 4o", "attack P2 with O4 T1"),
        ("stash boobytrap g10 G2 G8", "stash G2 G8 G10 Trap"),
        ("defend T3 L2", "defend L2 T3"),
    ],
)
def test_any_spelling_and_order_is_the_same_move(typed, meant):
    assert str(GAME.move(typed)) == meant


def test_a_card_that_the_deck_lacks_is_a_misprint():
    with pytest.raises(cg.NotationError, match=r"'G4' is not a card\. The cards are G2, G3, G5"):
        TURN.after("stash G4 G4 G4")
