"""What a seat knows, remembers and can imagine."""

import gc
import random
from collections import Counter

import pytest

import cardgames as cg
from cardgames.core.state import sight_of
from cardgames.robin_hood.rules.engine import Engine
from tests.robin_hood.helpers import CARDS, acting, scene, whole_game
from tests.scenes import cards, run


def seen(state, seat, owner):
    return cards(state.view(seat), "hands", owner)


def test_a_view_shows_its_own_hand_the_public_places_and_only_sizes_besides():
    state = scene("R1 R2", "Y3", hideouts={"P2": "R9"}, discards="B2", coins={"P3": 3}, marian="P2")
    truth, data = state.snapshot(), state.view("P1").snapshot()
    assert data["hands"] == {"P1": ["R1", "R2"], "P2": ["?"], "P3": []}
    assert data["deck"] == ["?"] * len(truth["deck"])
    for key in ("hideouts", "coins", "marian", "display", "discards", "second_deck", "to_move"):
        assert data[key] == truth[key]
    assert "chance" not in data["extra"]
    assert (state.view("P1").hand, state.view(None).hand, seen(state, None, "P1")) == (
        ("R1", "R2"),
        (),
        "? ?",
    )


def test_a_card_taken_face_up_is_remembered_by_everyone():
    state = acting("R1 R2")
    assert seen(state, "P2", "P1") == seen(state, None, "P1") == "B1 ? ?"


def test_a_card_that_is_played_is_forgotten_though_a_copy_remains():
    state = acting("B1 B2 B3").after("steal B1 B2 B3")
    assert (seen(state, "P1", "P1"), seen(state, "P2", "P1")) == ("B1", "?")


def test_shown_and_returned_cards_are_remembered_and_showing_twice_adds_nothing():
    loot = ("loot P2 R9 with R7 R7 B7", "counter Y7", "forfeit R7")
    state = run(acting("R7 R7 R7 B7", "Y7 Y7", hideouts={"P2": "R9"}), *loot)
    assert (seen(state, "P3", "P1"), seen(state, "P3", "P2")) == ("R7 B1 B7 ?", "Y7 ?")
    assert seen(run(state, *loot), "P3", "P2") == "Y7 ?"


def test_nothing_is_inferred_from_a_loot_that_was_allowed():
    state = run(acting("R7 R7 B7", "R1 R2 R3 R4", hideouts={"P2": "R9"}), "loot P2 R9 with R7 R7 B7", "allow")
    assert any("7" in cards(state.view("P1").sample(seed=seed), "hands", "P2") for seed in range(40))


def test_the_second_deck_is_known_but_not_its_order():
    state = acting("R1 R2", "Y3 Y4", deck_size=1).after("end")
    decks = [state.view("P3").sample(seed=seed).snapshot()["deck"] for seed in range(5)]
    assert all(sorted(deck) == sorted(state.snapshot()["deck"]) for deck in decks)
    assert len({tuple(deck) for deck in [*decks, state.snapshot()["deck"]]}) == 6


def test_samples_deal_the_unseen_cards_uniformly():
    rest = list((Counter(CARDS * 4) - Counter(["B1", "B5", "Y9", "R1", "R1", "R1", "R2"])).elements())
    view = scene("", "R2", discards=rest).view("P1")
    hands = Counter(cards(view.sample(seed=seed), "hands", "P2") for seed in range(600))
    assert set(hands) == {"R1", "R2"}
    assert hands["R2"] == pytest.approx(150, abs=32)  # three standard deviations


def test_a_sample_of_a_seat_that_owes_an_action_can_make_one():
    view = scene("Y7 Y8").after("take Y9 B1").view("P2")
    samples = [view.sample(seed=seed) for seed in range(20)]
    assert all(sample.legal_moves for sample in samples)
    assert len({cards(sample, "hands", "P1") for sample in samples}) > 1


def test_samples_keep_the_view_and_have_their_own_chance():
    for state in whole_game().states[::17]:
        for seat in ("P2", None):
            view = state.view(seat)
            sample = view.sample(seed=1)
            assert sample.view(seat) == view
            assert view.sample() == view.sample(seed=0) != sample
            assert sample.snapshot()["extra"]["chance"]["key"] != state.snapshot()["extra"]["chance"]["key"]
            assert sample.seed is None


def test_swapping_hidden_cards_changes_no_view_picture_inspector_or_choice():
    one = acting("R7 R7 B7 Y2 Y3", "Y7 R1", "B2 B3", hideouts={"P2": "R9"}, deck="R4 R5", seed=1)
    other = acting("R7 R7 B7 Y2 Y3", "B2 R4", "Y7 R5", hideouts={"P2": "R9"}, deck="R1 B3", seed=2)

    def shown(state, seat):
        view = state.view(seat)
        pictures = (view.to_svg(), state.to_svg(seat=seat), view._repr_html_(), str(view), repr(view))
        return view.snapshot(), pictures, view.sample(seed=3), sight_of(state, seat).inspection()

    assert shown(one, "P1") == shown(other, "P1")
    assert shown(one, None) == shown(other, None)
    assert shown(one, "P2") != shown(other, "P2")
    assert sight_of(one).inspection() == sight_of(other).inspection()
    greedy = one.game.bots["greedy"]
    assert greedy(one.view("P1"), random.Random(1)) == greedy(other.view("P1"), random.Random(1))


def test_a_view_holds_no_reference_to_its_state():
    state = whole_game().states[40]
    view = state.view(state.to_move)
    assert view.legal_moves
    reached, waiting = {}, [view]
    while waiting:
        item = waiting.pop()
        if id(item) not in reached and not isinstance(item, type | cg.Game | type(cards)):
            reached[id(item)] = item
            waiting += gc.get_referents(item)
    assert len(reached) > 20
    assert not any(isinstance(item, cg.State | Engine) for item in reached.values())
    assert not {id(state._engine.deck), *map(id, state._engine.hands), id(state._chance)} & set(reached)


@pytest.mark.parametrize("seat", ["P4", "all", 1, ""])
def test_a_view_needs_a_real_seat(seat):
    with pytest.raises(cg.NotationError, match="The seats are P1, P2 and P3"):
        scene().view(seat)
