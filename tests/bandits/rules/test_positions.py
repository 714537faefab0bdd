"""Positions that are typed, and snapshots that were tampered with."""

import json

import pytest

import cardgames as cg
from tests.bandits.helpers import GAME, after, position
from tests.scenes import cards

RAID = position("O4 Tracker", "Backfire", hideouts={"P2": "G2"}).after("raid P2 with O4")


def test_what_is_not_named_is_dealt():
    state = GAME.position(
        hands={"P2": "o1, 10g"}, deck="Trap G2", deck_size=5, boneyard="L6", round=3, to_move="p2"
    )
    snapshot = state.snapshot()
    assert list(snapshot) == ["hands", "hideouts", "banked", "deck", "boneyard", "round", "to_move", "extra"]
    assert [len(hand) for hand in snapshot["hands"].values()] == [6, 2, 6]
    assert (cards(state, "hands", "P2"), snapshot["deck"][:2], len(snapshot["deck"])) == (
        "G10 O1",
        ["Trap", "G2"],
        5,
    )
    assert (len(snapshot["boneyard"]), snapshot["boneyard"][-1]) == (81, "L6")
    assert (snapshot["round"], state.to_move) == (3, "P2")


@pytest.mark.parametrize("moves", [[], ["backfire"], ["backfire", "yield"]])
def test_a_shootout_survives_json(moves):
    state = after(RAID, *moves)
    twin = GAME.position(**json.loads(json.dumps(state.snapshot())))
    assert twin == state
    assert twin.after(state.legal_moves[-1]) == state.after(state.legal_moves[-1])


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ({"hands": {"P1": "O6"}, "boneyard": "O6"}, "too many of O6"),
        ({"hideouts": {"P1": "G2 L1 Tracker"}}, "P1's Hideout cannot hold L1 Tracker"),
        ({"banked": {"P1": -1}}, "P1's banked total must be a whole number"),
        ({"banked": {"P4": 1}}, "not a seat"),
        ({"round": 0}, "round must be a whole number from 1 to 20"),
        ({"round": 21}, "from 1 to 20"),
        ({"deck_size": 83}, "from 0 to 82"),
        ({"discards": "G2"}, "has no 'discards'"),
        ({"extra": {"phase": 1}}, "extra has no 'phase'"),
        ({"extra": {"over": True}}, "this position is not"),
        ({"extra": {"takings": [[1]]}}, "extra.takings must come from a snapshot"),
        ({"extra": {"takings": [[1, 2, "3"]]}}, "whole number"),
        ({"extra": {"known": {"P1": "G2"}}}, "extra.known must come from a snapshot"),
        ({"extra": {"known": {"P9": {}}}}, "extra.known has no 'P9'"),
        ({"extra": {"known": {"P1": {"hands:P5": "G2"}}}}, "has no 'hands:P5'"),
        ({"extra": {"known": {"P1": {"hideouts:P2": "G2"}}}}, "hideouts:P2, which has no G2"),
        ({"extra": {"shootout": 3}}, "extra.shootout must come from a snapshot"),
        ({"extra": {"shootout": {"by": "P1", "against": "P1", "cards": "O1"}}}, "from a snapshot"),
        ({"extra": {"shootout": {"by": "P1", "against": "P2", "cards": "O1 G2"}}}, "from a snapshot"),
        (RAID.snapshot() | {"boneyard": ""}, "on top of the Boneyard"),
        (RAID.snapshot() | {"to_move": "P3"}, "P2 is to move"),
    ],
)
def test_impossible_positions(places, cause):
    with pytest.raises(cg.PositionError, match=cause):
        GAME.position(**places)


def test_without_specials_none_can_be_placed():
    with pytest.raises(cg.PositionError, match="This game has no Trap"):
        cg.Bandits(specials=False).position(hands={"P1": "Trap"})
