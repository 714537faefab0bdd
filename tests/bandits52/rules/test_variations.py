"""Showdown, Speed and War."""

from collections import Counter
from math import comb

import pytest

import cardgames as cg
from cardgames.core.state import with_outcomes
from tests.bandits52.helpers import DECK, exact_pile, hand, pile, scene, written
from tests.scenes import run


def showdown(own, other, *, top="KH", challenger="KS"):
    """P2 challenges P1's top card, and the two reveal the first cards of their hands."""
    state = exact_pile(other, f"{challenger} {own}", pile=f"9C {top}", to_move="P2", variation="showdown")
    return with_outcomes(state, [own.split()[:1], other.split()[:1]]).after(f"challenge {challenger}")


def test_a_card_of_the_same_rank_may_challenge_or_be_played():
    state = scene("3H 5C 5S 9S", "4D", variation="showdown")
    assert written(state.legal_moves) == ["play 3H", "play 5C", "play 5S", "challenge 5C", "challenge 5S"]


def test_the_lower_challenger_takes_four_cards_and_the_king_has_no_effect():
    state = showdown("3D 6D", "AC 4C")
    assert (hand(state, "P1"), hand(state, "P2"), pile(state)) == ("4C", "3D 6D KH KS AC", "9C")
    assert state.to_move == "P3"


def test_the_lower_owner_takes_four_cards_and_the_top_card_is_nobodys():
    state = showdown("AD 6D", "3C 4C")
    assert (hand(state, "P1"), hand(state, "P2")) == ("3C 4C KH KS AD", "6D")
    assert "belongs to nobody" in str(state.why_not("challenge 9D"))


def test_a_tie_returns_the_cards_and_leaves_the_challenger_on_top():
    state = showdown("3D 6D", "3C 4C", top="7H", challenger="7S")
    assert (hand(state, "P1"), hand(state, "P2"), pile(state)) == ("3C 4C", "3D 6D", "9C 7H 7S")
    assert "P3 challenges P2" in str(state.after("challenge 7C").events[0])
    assert state.view(None).snapshot()["hands"]["P1"] == ["3C", "?"]


@pytest.mark.parametrize(("own", "other", "out"), [("AD", "3C 4C", "P2"), ("3D 6D", "AC", "P1")])
def test_winning_a_showdown_with_a_last_card_ends_the_game(own, other, out):
    state = showdown(own, other)
    assert state.is_over
    assert state.scores[out] == 0


def test_a_showdown_can_empty_the_pile():
    state = exact_pile("AC 4C", "5S 3D", pile="5H", to_move="P2", variation="showdown").after("challenge 5S")
    assert pile(state) == ""
    assert len(state.legal_moves) == state.scores["P3"]


def test_the_top_card_keeps_its_owner_through_a_skip_and_a_pickup():
    state = exact_pile("8H 3C", "4D", "4C", pile="5H", variation="showdown", no_match="pickup")
    assert "P4 challenges P1" in str(run(state, "play 8H", "pickup", "challenge 8S").events[0])


def test_the_revealed_cards_are_drawn_evenly():
    game = cg.Bandits52(players=2, variation="showdown")
    starts = (
        game.position(hands={"P1": "5S 3D 4D", "P2": "9C JC"}, discards="5H", seed=n) for n in range(200)
    )
    pairs = Counter(
        tuple(event.cards[0] for event in start.after("challenge 5S").events if event.kind == "reveal")
        for start in starts
    )
    assert len(pairs) == 4
    assert min(pairs.values()) > 30


def test_a_timeout_is_always_legal_and_draws_as_for_a_penalty():
    state = exact_pile("3H", "4D", pile="KS 9C 6C 5H", variation="speed")
    assert written(state.legal_moves) == ["play 3H", "timeout"]
    after = state.after("timeout")
    assert (hand(after, "P1"), pile(after), after.to_move) == ("3H 9C", "KS 6C 5H", "P2")
    stuck = exact_pile("3C", "4D", pile="5H", variation="speed", no_match="pickup")
    assert written(stuck.legal_moves) == ["pickup", "timeout"]
    assert hand(stuck.after("timeout"), "P1") == "3C"


def test_only_speed_has_a_clock():
    assert cg.Bandits52(variation="speed").referee.clock == (5, "timeout")
    assert cg.Bandits52(variation="speed", seconds=2.5).referee.clock == (2.5, "timeout")
    assert cg.Bandits52(variation="war").referee.clock is None


def test_a_lead_has_one_rank_and_includes_a_legal_single():
    state = scene("8C 8H 8S 9C 9S", "4D", variation="war")
    assert written(state.legal_moves) == ["play 8H", "play 8C 8H", "play 8H 8S", "play 8C 8H 8S"]
    assert "play 9C 9S" in scene("9C 9S 3D", "4D", variation="war").legal_moves
    assert written(scene("9C 9S", "4D", variation="war", no_match="pickup").legal_moves) == ["pickup"]


def test_a_war_goes_past_the_leader_until_the_last_play_is_picked_up():
    state = scene("7H 7S QD KC 3D", "8D 9S 4D 4C", "10C JC 3C", variation="war").after("play 7S 7H")
    assert (state.to_move, written(state.legal_moves)) == ("P2", ["play 8D 9S"])
    state = run(state, "play 9S 8D", "play JC 10C", "play KC QD")
    assert pile(state).endswith("5H 7H 7S 8D 9S 10C JC QD KC")
    assert (state.scores, written(state.legal_moves)) == ({"P1": 1, "P2": 2, "P3": 1}, ["pickup"])
    state = state.after("pickup")
    assert (hand(state, "P2"), pile(state)[-2:], state.to_move) == ("4C 4D QD KC", "JC", "P1")
    assert written(state.legal_moves) == ["play 3D"]


def test_a_war_follows_the_direction_of_play():
    state = scene("9H 9S 3C", "4D", "4C", extra={"direction": "anticlockwise"}, variation="war")
    assert state.after("play 9H 9S").to_move == "P3"
    assert run(state, "play 9H 9S", "pickup").to_move == "P1"


def test_a_single_card_still_acts_in_war():
    assert scene("8H 8S", "4D", "4C", variation="war").after("play 8H").to_move == "P3"


def test_a_lead_or_an_answer_can_end_the_game():
    assert scene("8H 8S", "4D", variation="war").after("play 8H 8S").winners == ("P2",)
    assert run(scene("8H 8S 3C", "9D AC", variation="war"), "play 8H 8S", "play 9D AC").winners == ("P1",)


def test_a_huge_number_of_answers_is_never_listed():
    state = scene(DECK[:5], DECK[6:], pile="3D", variation="war").after("play 2C 2D 2H 2S")
    answers = state.legal_moves
    assert len(answers) == comb(46, 4)
    assert (answers[0], answers[-1]) == ("play 3H 3S 4C 4D", "play AC AD AH AS")
    assert "play as 5c 9d th" in answers
    assert "play 3C 5C 9D 10H" not in answers
    for index in (0, 1, 999, 77_777, len(answers) - 1):
        assert answers.index(answers[index]) == index
    with pytest.raises(IndexError):
        answers[len(answers)]
