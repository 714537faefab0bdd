"""What each move does, rule by rule."""

import pytest

import cardgames as cg
from cardgames.core.events import narrate
from cardgames.core.state import sight_of
from tests.bandits.helpers import GAME, SMALL_DECK, after, position
from tests.scenes import cards

SEVEN_BARS = "G2 G2 G3 G3 G5 G8 G10"


def rules(state):
    return [event.rule.id for event in state.events]


@pytest.mark.parametrize(("players", "target"), [(2, 150), (3, 90), (4, 90), (5, 75), (6, 75)])
def test_the_deal_and_the_target(players, target):
    game = cg.Bandits(players=players)
    snapshot = game.deal(seed=1).snapshot()
    assert [len(hand) for hand in snapshot["hands"].values()] == [6] * players
    assert (len(snapshot["deck"]), snapshot["to_move"], snapshot["round"]) == (100 - 6 * players, "P1", 1)
    assert game.referee.target == target
    assert f"played to {target}" in game.rulebook["target"].text


def test_a_seed_deals_the_same_cards_in_every_release():
    assert cards(GAME.deal(seed=7), "hands", "P1") == "M1 M5 O2 L1 T1 Backfire"


def test_a_draw_takes_the_top_card_and_refills_nobody():
    state = position("O1", "L1", deck="G10 G8").after("draw")
    assert (cards(state, "hands", "P1"), cards(state, "hands", "P2")) == ("G10 O1", "L1")
    assert (state.to_move, state.turn) == ("P2", 2)


def test_a_stash_scores_at_once_and_is_followed_by_a_refill():
    state = position("G2 G3 G5 G8 O1 L1", deck="T1 T2 T3 G10").after("stash G2 G3 G5")
    assert cards(state, "hideouts", "P1") == "G2 G3 G5"
    assert cards(state, "hands", "P1") == "G8 O1 L1 T1 T2 T3"
    assert (state.scores["P1"], state.snapshot()["banked"]["P1"], state.to_move) == (10, 0, "P2")


def test_the_trap_goes_along_and_scores_nothing():
    state = position("M7 M7 M7 Trap").after("stash Trap M7 M7 M7")
    assert (cards(state, "hideouts", "P1"), state.scores["P1"]) == ("M7 M7 M7 Trap", 21)


def test_the_printed_example_makes_five_guns():
    state = position("O3 T2", "L4 L5").after("attack P2 with O3 T2")
    assert narrate(state.events) == "P1 attacks P2 with 5 guns."
    assert (state.to_move, state.turn) == ("P2", 1)
    assert "hold" in rules(state.after("defend L5"))
    assert "capture" in rules(state.after("defend L4"))


@pytest.mark.parametrize("defence", ["L2 T3", "L2 L4", "L2 L4 T3"])
def test_a_defence_that_holds_moves_only_the_played_cards(defence):
    state = after(position("O4 T1 G2", "L2 L4 T3 G10"), "attack P2 with O4 T1", f"defend {defence}")
    assert cards(state, "boneyard") == f"O4 T1 {defence}"
    assert "G10" in cards(state, "hands", "P2")
    assert [len(hand) for hand in state.snapshot()["hands"].values()] == [6, 6, 6]
    assert (state.to_move, state.turn) == ("P2", 2)


@pytest.mark.parametrize(
    ("answer", "captured"), [("yield", "G8 G10 M1 M1 O1 L2 L2"), ("defend L2 L2", "G8 G10 M1 M1 O1 T3")]
)
def test_a_failed_defence_hands_over_what_is_still_in_hand(answer, captured):
    start = position("O5 M1 M1", "G8 G10 O1 L2 L2", deck="T3", hideouts={"P2": "G2 G2 G2"})
    state = after(start, "attack P2 with O5", answer)
    assert cards(state, "hands", "P1") == captured
    assert cards(state, "hideouts", "P2") == "G2 G2 G2"
    assert len(state.view("P2").hand) == 6


def test_the_target_is_asked_even_with_nothing_to_play():
    assert position("O1").after("attack P2 with O1").legal_moves == ["yield"]


def test_the_refill_begins_with_the_player_whose_turn_it_is():
    start = position(
        "G2 G2 G2 G2 G2", "L1 G3 G3 G3 G3 G3", "O1 G5 G5 G5 G5 G5", to_move="P3", deck="T1 T2 T3"
    )
    state = after(start, "attack P2 with O1", "defend L1")
    assert [str(state.view(seat).hand[-1]) for seat in ("P3", "P1", "P2")] == ["T1", "T2", "T3"]


def test_a_raid_spends_a_tracker_and_takes_a_small_hideout_whole():
    start = position("O1 Tracker Tracker", hideouts={"P1": "M7", "P2": "G2 G2 G3 G3 G5 G8"})
    state = after(start, "raid P2 with O1", "yield")
    assert cards(state, "boneyard") == "O1 Tracker"
    assert cards(state, "hideouts", "P1") == "G2 G2 G3 G3 G5 G8 M7"
    assert cards(state, "hands", "P2") == cards(start, "hands", "P2")
    assert state.scores == {"P1": 30, "P2": 0, "P3": 0}


def test_a_raid_takes_six_random_cards_of_a_larger_hideout():
    starts = [position("O1 Tracker", hideouts={"P2": SEVEN_BARS}, seed=seed) for seed in range(40)]
    left = {cards(after(start, "raid P2 with O1", "yield"), "hideouts", "P2") for start in starts}
    assert left == set(SEVEN_BARS.split())


def test_a_raid_that_is_held_takes_nothing():
    state = after(position("O1 Tracker", "L1", hideouts={"P2": "G2 Trap"}), "raid P2 with O1", "defend L1")
    assert (cards(state, "hideouts", "P2"), cards(state, "boneyard")) == ("G2 Trap", "O1 Tracker L1")


def test_the_trap_foils_a_raid_only_if_it_is_drawn():
    outcomes = set()
    for seed in range(30):
        start = position("O1 Tracker", hideouts={"P2": f"{SEVEN_BARS} Trap"}, seed=seed)
        state = after(start, "raid P2 with O1", "yield")
        outcomes.add(sprung := "trap" in rules(state))
        if sprung:
            assert (cards(state, "hideouts", "P2"), cards(state, "hideouts", "P1")) == (SEVEN_BARS, "")
            assert cards(state, "boneyard") == "O1 Tracker Trap"
        else:
            assert cards(state, "hideouts", "P2").endswith("Trap")
            assert len(state.snapshot()["hideouts"]["P1"]) == 6
    assert outcomes == {True, False}


def test_a_backfire_turns_the_same_guns_on_the_attacker():
    state = after(position("O4 L3 T1 G10", p3="Backfire G2"), "attack P3 with O4", "backfire")
    assert (state.to_move, cards(state, "boneyard")) == ("P1", "O4 Backfire")
    assert "hold" in rules(state.after("defend L3 T1"))
    lost = state.after("defend L3")
    assert {"G2", "G10", "T1"} <= set(lost.view("P3").hand)
    assert [event.seat for event in lost.events if event.kind == "refill"] == ["P1", "P3"]
    assert lost.to_move == "P2"


@pytest.mark.parametrize(("hideout", "score"), [("G10 G10 G8", 30), ("", 2)])
def test_a_backfired_raid_goes_against_the_raiders_hideout(hideout, score):
    start = position("O1 Tracker", "Backfire", hideouts={"P1": hideout, "P2": "G2"})
    assert after(start, "raid P2 with O1", "backfire", "yield").scores == {"P1": 0, "P2": score, "P3": 0}


def test_the_end_of_a_round():
    start = position(
        p2="G10 G10",
        to_move="P2",
        deck="O6",
        deck_size=1,
        hideouts={"P1": "G2 G3 G5 Trap"},
        banked={"P1": 20, "P3": 5},
    )
    state = start.after("draw")
    snapshot = state.snapshot()
    assert snapshot["banked"] == state.scores == {"P1": 30, "P2": 0, "P3": 5}
    assert (snapshot["round"], state.to_move, snapshot["boneyard"]) == (2, "P2", [])
    assert not any(snapshot["hideouts"].values())
    assert cards(state, "hands", "P1") == cards(start, "hands", "P1")
    assert {"G10", "O6"} <= set(snapshot["hands"]["P2"])
    assert (len(snapshot["hands"]["P2"]), len(snapshot["deck"])) == (6, 82)


def test_the_last_turn_is_finished_and_its_player_opens_the_next_round():
    start = position("G2 G2 G2 G2 G2 G3 O1", "L1", "L2", deck_size=2)
    state = after(start, "attack P2 with O1", "defend L1")
    refills = [(event.seat, event.count, event.rule.id) for event in state.events if event.kind == "refill"]
    assert refills == [("P2", 2, "refill"), ("P2", 4, "round-refill"), ("P3", 5, "round-refill")]
    assert state.to_move == "P1"


def test_a_draw_from_an_empty_pile_just_closes_the_round():
    state = position(deck_size=0).after("draw")
    assert narrate(state.events).startswith("P1 finds the pile empty; the pile is used up")
    assert state.snapshot()["round"] == 2


@pytest.mark.parametrize(("spare", "redealt"), [("G2 G2 G2 G2 G9", False), ("G2 G2 G2 G2", True)])
def test_a_pile_that_cannot_refill_everyone_and_leave_a_card_means_a_new_deal(spare, redealt):
    game = cg.Bandits(players=2, deck=SMALL_DECK)
    rest = game.position(hands={"P1": "", "P2": "L3 L3"}, boneyard=spare).snapshot()["deck"]
    state = game.position(hands={"P1": rest, "P2": "L3 L3"}, boneyard=spare).after("draw")
    assert ("re-deal" in rules(state)) == redealt
    sizes = [len(state.view(seat).hand) for seat in game.seats] + [len(state.snapshot()["deck"])]
    assert sizes == ([6, 6, 11] if redealt else [16, 6, 1])


def test_the_target_counts_only_when_a_round_ends():
    assert not position(banked={"P2": 200}, deck_size=2).after("draw").is_over


@pytest.mark.parametrize(
    ("banked", "winners"),
    [
        ({"P1": 80}, ("P1",)),
        ({"P1": 79}, ()),
        ({"P1": 85, "P2": 96}, ("P2",)),
        ({"P1": 85, "P2": 95}, ()),
        ({"P1": 85, "P2": 92, "P3": 92}, ("P1",)),
    ],
)
def test_the_single_highest_total_wins_if_it_reaches_the_target(banked, winners):
    state = position(banked=banked, hideouts={"P1": "G10"}, deck_size=1).after("draw")
    assert (state.winners, state.is_over, state.stop_reason) == (winners, bool(winners), None)
    assert ("tie" in rules(state)) == (banked.get("P2") == 95)


@pytest.mark.parametrize("total", [40, 100])
def test_after_twenty_rounds_the_highest_totals_share_the_win(total):
    places = {"banked": {"P1": total, "P3": total}, "deck_size": 1}
    assert not position(**places, round=19).after("draw").is_over
    state = position(**places, round=20).after("draw")
    assert (state.winners, state.stop_reason) == (("P1", "P3"), "the game was stopped after 20 rounds")
    assert rules(state)[-1] == "round-cap"
    assert "The game was stopped after 20 rounds." in state.to_svg()


def test_a_win_in_the_last_round_is_no_stop():
    state = position(banked={"P1": 90}, deck_size=1, round=20).after("draw")
    assert (state.winners, state.stop_reason) == (("P1",), None)


def test_the_tally_goes_round_by_round():
    state = position(banked={"P1": 85}, hideouts={"P1": "G10"}, deck_size=1, round=3).after("draw")
    assert GAME.presenter.tally(sight_of(state), "P1") == [("earlier rounds", 85), ("round 3", 10)]


def test_the_rulebook_has_the_same_ids_and_origins_for_all_options():
    other = cg.Bandits(players=2, target=30, deck=SMALL_DECK, specials=False).rulebook
    assert [(rule.id, rule.origin) for rule in other.values()] == [
        (rule.id, rule.origin) for rule in GAME.rulebook.values()
    ]
    assert {key for key, rule in other.items() if rule.origin == "app"} == {"seats", "round-cap"}
    assert "reconstruction: G2×5 G3×7" in GAME.rulebook["deck"].text
    assert "custom deck" in other["deck"].text
    assert "Tracker×" not in other["deck"].text
