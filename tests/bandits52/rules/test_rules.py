"""The plain game, rule by rule."""

import pytest

import cardgames as cg
from tests.bandits52.helpers import DECK, exact_pile, hand, pile, scene, written
from tests.scenes import run


@pytest.mark.parametrize("players", range(2, 9))
def test_all_cards_are_dealt_evenly_and_the_dealer_opens(players):
    game = cg.Bandits52(players=players)
    deals = (game.deal(seed=seed) for seed in range(50))
    state = next(state for state in deals if pile(state).split()[-1][0] not in "278K")
    snapshot, share = state.snapshot(), 52 // players
    assert list(state.scores.values()) == [share - 1] + [share] * (players - 1)
    assert len(snapshot["discards"]) == 52 % players + 1
    held = [card for cards in snapshot["hands"].values() for card in cards]
    assert sorted(held + snapshot["discards"]) == sorted(DECK)
    assert (state.to_move, state.turn) == ("P2", 1)


def test_the_opening_card_acts_and_is_not_a_move():
    deals = [cg.Bandits52(players=5).deal(seed=seed) for seed in range(100)]
    opened = {state.snapshot()["discards"][-1][:-1]: state for state in deals}
    assert len(opened) == 13
    assert (opened["7"].to_move, opened["8"].to_move, opened["2"].to_move) == ("P5", "P3", "P2")
    assert any(state.scores["P2"] == 12 for state in deals)
    assert all("moves" not in state.snapshot()["extra"] for state in deals)


def test_a_seed_always_deals_the_same_cards():
    state = cg.Bandits52(players=8).deal(seed=7)
    assert (hand(state, "P1"), pile(state)) == ("5H 9D JC KC AH", "3D QC 3S 7S 7D")


def test_a_match_by_suit_or_rank_must_be_played():
    state = scene("3H 5C 9S", "4D")
    assert written(state.legal_moves) == ["play 3H", "play 5C"]
    after = state.after("play 5C")
    assert (hand(after, "P1"), pile(after)[-5:], after.to_move, after.turn) == ("3H 9S", "5H 5C", "P2", 2)


def test_without_a_match_any_card_goes():
    assert written(scene("3C 9S", "4D").legal_moves) == ["play 3C", "play 9S"]


@pytest.mark.parametrize("no_match", ["any", "pickup"])
def test_any_card_goes_on_an_empty_pile(no_match):
    assert written(exact_pile("3C 9S", pile="", no_match=no_match).legal_moves) == ["play 3C", "play 9S"]


def test_a_seven_reverses_until_the_next_seven():
    state = scene("7H 3C", "4D 4C", "7S 6C", "9H 9C").after("play 7H")
    assert state.to_move == "P4"
    assert state.after("play 9H").to_move == "P3"
    assert run(state, "play 9H", "play 7S").to_move == "P4"


def test_a_seven_changes_nothing_between_two():
    state = scene("7H 3C", "4D").after("play 7H")
    assert state.to_move == "P2"
    assert "direction" not in state.snapshot()["extra"]


def test_an_eight_skips_in_the_direction_of_play_and_a_skip_is_no_move():
    hands = ("8H 3C", "4D", "4C", "4S", "6C")
    assert scene(*hands).after("play 8H").to_move == "P3"
    assert scene(*hands, extra={"direction": "anticlockwise"}).after("play 8H").to_move == "P4"
    again = scene(*hands[:2]).after("play 8H")
    assert (again.to_move, again.turn) == ("P1", 2)


@pytest.mark.parametrize(
    ("card", "held", "left"),
    [("2H", "4D 9C AS", "2C KS 3D 6S JD 5H 2H"), ("KH", "3D 4D 6S 9C JD AS", "2C KS 5H KH")],
)
def test_a_penalty_is_the_oldest_cards_but_no_two_or_king(card, held, left):
    state = exact_pile(f"{card} 3C", "4D", pile="2C AS KS 9C 3D 6S JD 5H").after(f"play {card}")
    assert (hand(state, "P2"), pile(state), state.to_move) == (held, left, "P2")


def test_a_short_pile_gives_what_there_is():
    assert hand(exact_pile("KH 3C", "4D", pile="2C 5H").after("play KH"), "P2") == "4D 5H"
    assert hand(exact_pile("KH 3C", "4D", pile="2H").after("play KH"), "P2") == "4D"


def test_penalties_do_not_stack():
    state = run(scene("2H 3C", "2S 4D", "4C"), "play 2H", "play 2S")
    assert state.scores == {"P1": 1, "P2": 3, "P3": 3}


def test_a_card_acts_without_a_match_too():
    assert scene("KS 3C", "4D").after("play KS").scores["P2"] == 6


def test_the_game_ends_with_an_empty_hand_whose_last_card_has_no_effect():
    state = scene("KH", "4D", "3C 3S").after("play KH")
    assert (state.is_over, state.scores, state.stop_reason) == (True, {"P1": 0, "P2": 1, "P3": 2}, None)
    assert (state.winners, state.turn, len(state.legal_moves)) == (("P3",), 1, 0)


def test_in_the_other_reading_the_first_one_out_wins():
    assert scene("KH", "4D", "3C 3S", winner="first_out").after("play KH").winners == ("P1",)


@pytest.mark.parametrize(
    ("second", "third", "winners"),
    [
        ("AC 2C 2D", "KC KD KS", ("P2",)),
        ("AC 9C 3C", "AD 9D 4D", ("P3",)),
        ("AC AD 2C", "AS KS QS", ("P2",)),
        ("AC 9C 3C", "AS 9S 3S", ("P2", "P3")),
        ("AC AD", "2C 2D 2S", ("P3",)),
    ],
)
def test_the_highest_cards_break_a_tie_and_suits_do_not(second, third, winners):
    assert scene("3H", second, third).after("play 3H").winners == winners


@pytest.mark.parametrize(("winner", "seat"), [("most", "P2"), ("first_out", "P3")])
def test_the_cap_stops_the_game_and_judges_it_as_it_stands(winner, seat):
    state = scene("2H 3C", "4D", "AS", extra={"moves": 499}, winner=winner)
    assert not state.is_over
    assert state.stop_reason is None
    end = state.after("play 2H")
    assert (end.scores, end.winners, end.turn) == ({"P1": 1, "P2": 3, "P3": 1}, (seat,), 500)
    for telling in (end.view(None).stop_reason, str(end), repr(cg.Replay(state, ["play 2H"]))):
        assert "500 moves" in telling
    assert "stopped at the cap" in end.to_svg().partition("</desc>")[2]


def test_going_out_with_the_last_move_is_an_ordinary_end():
    assert scene("3H", "4D", extra={"moves": 499}).after("play 3H").stop_reason is None


def test_in_the_pickup_reading_all_but_the_top_card_is_taken():
    state = exact_pile("3C", "4D", pile="KS 2D 5H", no_match="pickup")
    assert written(state.legal_moves) == ["pickup"]
    after = state.after("pickup")
    assert (hand(after, "P1"), pile(after), after.to_move) == ("2D 3C KS", "5H", "P2")
    passed = after.after("pickup")
    assert (hand(passed, "P2"), pile(passed), passed.to_move) == ("4D", "5H", "P3")
