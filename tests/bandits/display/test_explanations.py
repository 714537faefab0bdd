"""What the inspector and the coach say of a move is what really happens, and rests on no unseen card."""

import re

import pytest

import cardgames as cg
from cardgames.core.state import sight_of
from tests.bandits.helpers import played

ENDS = "This uses up the pile, and ends the round."


def findings(state):
    return [found for group in sight_of(state).inspection().groups for found in group.findings if found.move]


def test_a_defence_that_ends_the_round_says_so():
    hands = {"P1": "O1 G2 G2 M1 M1 L1", "P2": "L2 G3 G3 M1 M3 O2"}
    state = cg.Bandits(players=2).position(hands=hands, deck_size=2).after("attack P2 with O1")
    found = next(found for found in findings(state) if found.move == "defend L2")
    assert found.facts[1:] == (ENDS, "P2 banks nothing.")


@pytest.mark.parametrize(("players", "small"), [(2, True), (3, True), (2, False), (4, False), (6, False)])
def test_what_is_said_comes_true(players, small):
    rounds_ended = 0
    for state in (state for seed in range(3) for state in played(seed, players, small).states[:-1][:120]):
        seat, view = state.to_move, state.view(state.to_move)
        for found in findings(state):
            move = state.game.move(found.move)
            if move.verb in ("attack", "raid", "backfire"):
                continue
            after = state.after(move)
            said = " ".join(found.facts)
            before, now = state.snapshot(), after.snapshot()
            kinds = {event.kind: event for event in after.events}
            has_ended = after.is_over or now["round"] > before["round"]
            rounds_ended += has_ended
            assert (ENDS in found.facts) == has_ended
            if banked := re.search(rf"{seat} banks (\d+|nothing)", said):
                assert now["banked"][seat] - before["banked"][seat] == int(banked[1].replace("nothing", "0"))
            if move.verb == "stash":
                assert f"bring {seat} to {after.scores[seat]}," in said
            if move.verb in ("defend", "yield"):
                assert ("the defence holds" in said) == ("hold" in kinds)
                if "capture" in kinds:
                    assert f"captures {len(view.hand) - len(move.cards)} card" in said
    assert rounds_ended


def test_unseen_cards_change_nothing_that_is_said():
    for state in played(1, 3, True).states[:-1][:80]:
        assert findings(state.view(state.to_move).sample(seed=7)) == findings(state)
