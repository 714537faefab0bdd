"""Every rule of Robin Hood, and its printed examples."""

import pytest

import cardgames as cg
from tests.robin_hood.helpers import CARDS, acting, scene
from tests.scenes import cards, run


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_set_up(players):
    state = cg.RobinHood(players=players).deal(seed=1)
    data = state.snapshot()
    assert [len(hand) for hand in data["hands"].values()] == [9] * players
    assert (len(data["display"]), len(data["deck"])) == (3, 108 - 9 * players - 3)
    assert (data["discards"], data["marian"], data["second_deck"]) == ([], None, False)
    assert (state.to_move, state.turn, state.winners, set(state.scores.values())) == ("P1", 1, (), {0})
    assert [str(card) for card in state.game.notation.cards] == CARDS


def test_a_turn_takes_refills_and_passes_clockwise():
    state = acting("R1", deck="R2 R3")
    assert (cards(state, "hands", "P1"), cards(state, "display"), state.to_move) == ("R1 B1", "B5 Y9", "P1")
    assert state.legal_moves == ["end"]
    state = state.after("end")
    assert (cards(state, "hands", "P1"), cards(state, "display")) == ("R1 B1", "B5 Y9 R2")
    assert (state.to_move, state.turn) == ("P2", 2)
    assert run(state, "take B5", "end", "take Y9", "end").to_move == "P1"


def test_a_pair_is_offered_only_if_an_action_follows():
    assert scene("R1").legal_moves == ["take Y9", "take B1", "take B5"]
    pairs = [move for move in scene("Y7 Y8").legal_moves if len(move.cards) == 2]
    assert sorted(map(str, pairs)) == ["take Y9 B1", "take Y9 B5"]
    assert "take B1 B5" in scene("R7 R7 R7", hideouts={"P2": "R9"}).legal_moves
    assert "take B1 B5" not in scene("R7 R7 R7", hideouts={"P2": "R9"}, marian="P2").legal_moves
    assert "take B1 B5" not in scene("R7 R7 R7", hideouts={"P1": "R9", "P2": "Y1 Y2 Y3"}).legal_moves


def test_two_equal_cards_on_the_display_are_one_choice_or_a_pair():
    state = scene("R5", display="B5 B5 Y9", hideouts={"P2": "R9"})
    assert state.legal_moves == ["take Y9", "take B5", "take B5 B5"]


def test_after_a_pair_one_action_is_enough_and_more_are_allowed():
    state = scene("Y7 Y8 R1 R2 R3").after("take Y9 B1")
    assert "end" not in state.legal_moves
    assert state.after("steal R1 R2 R3").legal_moves == ["steal Y7 Y8 Y9", "end"]


def test_ten_cards_close_with_a_discard_or_shrink_by_an_action():
    state = acting("R1 R2 R3 R5 R7 R9 Y1 Y3 Y5")
    assert "end" not in state.legal_moves
    closed = state.after("discard B1")
    assert (closed.to_move, cards(closed, "discards"), len(closed.view("P1").hand)) == ("P2", "B1", 9)
    assert state.after("steal R1 R2 R3").legal_moves == ["end"]


def test_the_printed_steal():
    state = acting("Y2 Y3 Y4").after("steal Y4 Y2 Y3")
    assert (cards(state, "hideouts", "P1"), cards(state, "discards")) == ("Y4", "Y2 Y3")
    assert (state.snapshot()["coins"]["P1"], state.scores["P1"], cards(state, "hands", "P1")) == (3, 7, "B1")


def test_a_long_run_is_several_steals_of_three():
    assert acting("R6 R7 R8 R9 R1 Y1 Y2").legal_moves == ["steal R6 R7 R8", "steal R7 R8 R9", "end"]


def test_three_symbols_loot_at_once_and_any_meld_takes_any_prize():
    state = acting("R1 Y1", "R1", hideouts={"P2": "R9"}).after("loot P2 R9 with R1 Y1 B1")
    assert (state.to_move, state.scores) == ("P1", {"P1": 9, "P2": 0, "P3": 0})
    assert (cards(state, "discards"), state.snapshot()["coins"]["P1"]) == ("R1 Y1 B1", 0)


@pytest.mark.parametrize("meld", ["R7 R7 B7", "R7 R7 R7"])
def test_fewer_symbols_can_be_countered_by_any_card_of_the_value(meld):
    state = acting(meld, "R7 Y7 Y7 Y8", hideouts={"P2": "R9"}).after(f"loot P2 R9 with {meld}")
    assert (state.to_move, state.turn) == ("P2", 1)
    assert state.legal_moves == ["counter R7", "counter Y7", "allow"]
    allowed = state.after("allow")
    assert (allowed.to_move, cards(allowed, "hideouts", "P1"), cards(allowed, "discards")) == (
        "P1",
        "R9",
        meld,
    )


def test_the_victim_is_asked_even_with_nothing_to_show():
    state = acting("R7 R7 B7", "Y8", hideouts={"P2": "R9"}).after("loot P2 R9 with R7 R7 B7")
    assert (state.to_move, state.legal_moves) == ("P2", ["allow"])


def test_the_printed_counter():
    state = run(acting("R7 R7 B7", "Y7", hideouts={"P2": "R9"}), "loot P2 R9 with R7 R7 B7", "counter Y7")
    assert (state.to_move, state.legal_moves) == ("P1", ["forfeit R7", "forfeit B7"])
    state = state.after("forfeit B7")
    assert (cards(state, "hands", "P1"), cards(state, "hands", "P2")) == ("R7 R7 B1", "Y7")
    assert (cards(state, "discards"), cards(state, "hideouts", "P2")) == ("B7", "R9")
    assert state.snapshot()["marian"] is None


def test_a_countered_loot_pays_the_debt_and_the_turn_goes_on():
    start = scene("R7 R7 B7 R1 R2 R3 Y1 Y3 Y5", "Y7", hideouts={"P2": "R9"})
    state = run(start, "take B1 B5", "loot P2 R9 with R7 R7 B7", "counter Y7", "forfeit R7")
    assert len(state.view("P1").hand) == 10
    assert "discard B5" in state.legal_moves
    assert "steal R1 R2 R3" in state.legal_moves


TWO_LOOTS = {"p1": "R2 Y2 B2 R3 Y3 B3", "hideouts": {"P2": "R9 Y8", "P3": "B7"}}


def test_marian_moves_at_once_to_whoever_was_looted_last():
    state = run(scene(**TWO_LOOTS), "take B1", "loot P2 R9 with R2 Y2 B2")
    assert state.snapshot()["marian"] == "P2"
    assert state.legal_moves == ["loot P3 B7 with R3 Y3 B3", "end"]
    assert state.after("loot P3 B7 with R3 Y3 B3").snapshot()["marian"] == "P3"


def test_looting_a_third_player_frees_the_one_she_protected():
    state = run(scene(**TWO_LOOTS, marian="P2"), "take B1", "loot P3 B7 with R2 Y2 B2")
    assert "loot P2 R9 with R3 Y3 B3" in state.legal_moves


def test_whoever_has_marian_may_still_loot():
    assert "loot P2 R9 with R2 Y2 B2" in scene(**TWO_LOOTS, marian="P1").after("take B1").legal_moves


def test_without_marian_one_player_is_looted_twice():
    start = scene(**TWO_LOOTS, options={"marian": False})
    state = run(start, "take B1", "loot P2 R9 with R2 Y2 B2", "loot P2 Y8 with R3 Y3 B3")
    assert (state.scores["P1"], state.snapshot()["marian"]) == (17, None)


@pytest.mark.parametrize(
    ("hideout", "by_trio", "by_colour"),
    [
        ("R1 R2", "R1 R2", "R1 R2"),
        ("R1 Y2 B3", "R1 Y2 B3", "R1 Y2 B3"),
        ("R1 Y5 R2 R3", "Y5", "Y5"),
        ("R9 R8 R7 R1", "R1", ""),
        ("R1 R2 R3 R4 R5", "R4 R5", ""),
        ("R1 R2 R3 R4 R5 R6", "", ""),
        ("R1 R2 R3 R4 R5 R6 R7", "R7", ""),
    ],
)
def test_which_treasures_are_exposed(hideout, by_trio, by_colour):
    for secure, exposed in (("trio", by_trio), ("colour", by_colour)):
        state = acting("R8 Y8 B8", hideouts={"P2": hideout}, options={"secure": secure})
        assert [move.prize for move in state.legal_moves if move.prize] == exposed.split()


def test_of_two_equal_cards_the_exposed_one_is_looted():
    state = acting("R8 Y8 B8", hideouts={"P2": "R9 R2 R3 R9 R4"}).after("loot P2 R9 with R8 Y8 B8")
    assert cards(state, "hideouts", "P2") == "R9 R2 R3 R4"


def coins_after(hideout, *moves, hand="R1 R2 R3 Y4 Y5 Y6 B7 B8 B9", **places):
    hideouts = {"P1": hideout, "P2": "R9"}
    return run(acting(hand, hideouts=hideouts, **places), *moves).snapshot()["coins"]["P1"]


def test_a_steal_that_completes_a_trio_is_unpaid_and_so_are_later_ones_but_earlier_coins_stay():
    assert coins_after("R5 R6", "steal R1 R2 R3") == 0
    assert coins_after("R5 R6", "steal R1 R2 R3", "steal Y4 Y5 Y6") == 0
    assert coins_after("R5 R6", "steal B7 B8 B9", "steal R1 R2 R3", "steal Y4 Y5 Y6") == 3


def test_the_next_turn_is_paid_again():
    state = run(acting("R1 R2 R3", "Y1 Y2 Y3", hideouts={"P1": "R5 R6"}), "steal R1 R2 R3", "end")
    assert run(state, "take B5", "steal Y1 Y2 Y3").snapshot()["coins"] == {"P1": 0, "P2": 3, "P3": 0}


def test_a_loot_that_completes_a_trio_costs_no_coins():
    assert coins_after("R5 R6", "loot P2 R9 with R1 Y1 B1", "steal Y4 Y5 Y6", hand="R1 Y1 Y4 Y5 Y6") == 3


@pytest.mark.parametrize(
    ("hideout", "by_trio", "by_colour"), [("R5 R6", 0, 0), ("R5 R6 R7", 3, 3), ("R5 R6 R7 R8 R8", 0, 3)]
)
def test_which_steals_complete_a_trio(hideout, by_trio, by_colour):
    assert coins_after(hideout, "steal R1 R2 R3") == by_trio
    assert coins_after(hideout, "steal R1 R2 R3", options={"secure": "colour"}) == by_colour


@pytest.mark.parametrize(
    ("players", "make_change", "rewards"),
    [(3, True, 9), (4, True, 13), (6, True, 13), (3, False, 9), (5, False, 9)],
)
def test_the_stock_pays_so_many_rewards(players, make_change, rewards):
    options, steals = {"players": players, "make_change": make_change}, ("steal R1 R2 R3", "steal Y4 Y5 Y6")
    assert coins_after("", *steals, coins={"P2": 3 * rewards - 3}, options=options) == 3
    assert coins_after("", *steals, coins={"P2": 3 * rewards - 6}, options=options) == 6


def test_the_discards_are_shuffled_the_moment_the_last_card_is_drawn():
    before = acting(deck="R2", deck_size=1)
    data = before.after("end").snapshot()
    assert (data["display"], data["discards"], data["second_deck"]) == (["B5", "Y9", "R2"], [], True)
    assert sorted(data["deck"]) == sorted(before.snapshot()["discards"])
    assert data["deck"] not in (before.snapshot()["discards"], before.snapshot()["discards"][::-1])


def test_the_refill_goes_on_from_the_second_deck():
    data = run(scene("Y7 Y8", deck="R2", deck_size=1), "take Y9 B1", "steal Y7 Y8 Y9", "end").snapshot()
    assert (data["display"][:2], len(data["display"]), len(data["deck"])) == (["B5", "R2"], 3, 108 - 5)


def test_the_game_ends_with_the_turn_that_takes_the_last_card():
    state = scene("", "", "Y7 Y8", display="B1 B5", deck="Y9", deck_size=1, second_deck=True)
    state = run(state, "take B1", "end", "take B5", "end")
    assert (cards(state, "display"), cards(state, "deck")) == ("Y9", "")
    state = run(state, "take Y9", "steal Y7 Y8 Y9")
    assert not state.is_over
    state = state.after("end")
    assert (state.is_over, state.to_move, state.winners, len(state.legal_moves)) == (True, None, ("P3",), 0)


def finished(**places):
    return run(scene("R9 Y9", display="B1", deck_size=0, second_deck=True, **places), "take B1", "end")


def test_the_printed_score_is_33_and_hands_count_nothing():
    state = finished(hideouts={"P1": "R7 R7 R7 B9"}, coins={"P1": 3})
    assert (state.scores["P1"], state.winners) == (33, ("P1",))
    assert "19: the sum is 33" in state.game.rulebook["scoring"].text


def test_a_tie_is_shared():
    state = finished(hideouts={"P1": "R6", "P2": "R5", "P3": "R3"}, coins={"P3": 3})
    assert state.winners == ("P1", "P3")
    assert state.events[-1].rule.id == "tie"
