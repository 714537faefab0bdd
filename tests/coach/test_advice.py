import itertools
import os
import pickle
import random
import statistics
import subprocess
import sys
import time

import pytest

import cardgames as cg
from cardgames.conformance.swaps import swap_unseen
from cardgames.core.referee import Referee
from cardgames.core.search.rollout_search import MOST_CANDIDATES, candidates
from docs.kuhn_poker import KuhnPoker
from tests.coach.helpers import GAMES, last_turn, late_choice, mover, played, rig

FIVE_CARDS = cg.Bandits52().position(hands={"P1": "3H 4H 6H 9H JH"}, discards="5H").view("P1")


@pytest.mark.parametrize(("how", "who"), [({}, "the coach"), ({"montecarlo": True}, "the greedy bot")])
def test_the_only_winning_card_is_best_and_says_why(how, who):
    advice = cg.advise(mover(last_turn()), rollouts=20, **how)
    assert advice[0].win > 0.97
    assert advice.summary.endswith("comes out on top, but 2 other moves are about equal.")
    assert {str(rated.move): rated.verdict == "worse" for rated in advice} == {
        "take Y9": False,
        "take R5 Y9": False,
        "take Y9 B5": False,
        "take R5": True,
        "take B5": True,
    }
    assert advice[-1].win < 0.03
    assert "lets you steal with Y7 Y8 Y9, for 12 points" in advice[-1].reason
    assert f"P1 too, plays like {who}" in advice.assumption in str(advice)


@pytest.mark.parametrize("how", [{}, {"rollouts": 2}, {"rollouts": 6, "montecarlo": True}])
@pytest.mark.parametrize("name", GAMES)
def test_hidden_cards_change_no_advice(name, how):
    state = late_choice(name, 24)
    view = mover(state)
    swap = swap_unseen(state, view.seat, random.Random(1))
    twins = [view.sample(seed=9), *([swap.state] if swap else [])]
    assert all(twin != state for twin in twins)
    advice = cg.advise(view, **how)
    assert all(cg.advise(mover(twin), **how) == advice for twin in twins)
    assert all(rated.move in view.legal_moves and rated.reason for rated in advice)
    assert [rated.win for rated in advice] == sorted((rated.win for rated in advice), reverse=True)
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_compiled_and_plain_engines_give_the_same_advice():
    script = (
        "import cardgames as cg; from tests.coach.helpers import *\n"
        "for state in map(late_choice, GAMES):\n"
        "    for how in ({}, {'rollouts': 2}, {'rollouts': 8, 'montecarlo': True}):\n"
        "        print([vars(rated) for rated in cg.advise(mover(state), **how)])\n"
        "import sys; assert not {'numpy', 'torch'} & sys.modules.keys()"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], env=os.environ | settings)
        for settings in (
            {"CARDGAMES_PLAIN": "1", "PYTHONHASHSEED": "1"},
            {"CARDGAMES_PLAIN": "0", "PYTHONHASHSEED": "2"},
        )
    }
    assert len(outputs) == 1
    assert outputs.pop().count(b"'best'") == 3 * len(GAMES)


def test_a_game_with_no_hooks_gets_its_exact_chances():
    """With the Queen against a random player: a bet wins 3 in 4, and a check 3 in 8."""
    view = KuhnPoker().position(hands={"P1": "Q"}).view("P1")
    advice = cg.advise(view, rollouts=400)
    for rated, (move, chance) in zip(advice, [("bet", 3 / 4), ("check", 3 / 8)], strict=True):
        assert rated.move == move
        assert abs(rated.win - chance) < 3 * rated.error < 0.2
    assert advice[0].reason.startswith("P1 bets")
    assert "random bot" in advice.assumption


def test_the_default_reasons_leave_out_what_unseen_cards_decide():
    view = KuhnPoker().position(hands={"P2": "Q"}).after("bet").view("P2")
    call = next(rated for rated in cg.advise(view, rollouts=2) if rated.move == "call")
    assert "calls" in call.reason
    assert not any(word in call.reason for word in ("King", "Jack", "wins"))


def test_when_winning_is_settled_the_score_decides():
    """The Jack loses whatever it does, and trails by two chips after a fold but by four after a call."""
    view = KuhnPoker().position(hands={"P2": "J"}).after("bet").view("P2")
    fold, call = cg.advise(view)
    assert (fold.move, fold.win, call.win, call.verdict) == ("fold", 0, 0, "worse")
    assert "“call” loses by about 2 points more than “fold”" in call.reason
    assert {str(view.game.bots["expert"](view, random.Random(seed))) for seed in range(12)} == {"fold"}
    for coins in ({"P2": 27}, {"P1": 27}):
        for how in ({}, {"montecarlo": True}):
            advice = cg.advise(mover(last_turn(coins=coins, display="Y9 Y6")), **how)
            assert "Y9" in advice[0].move.cards
            assert (advice[-1].move, advice[-1].verdict) == ("take Y6", "worse")


def test_a_custom_deck_falls_back_on_whole_rollouts():
    deck = {"G5": 30, "O2": 15, "L2": 15}
    advice = cg.advise(
        mover(cg.Bandits(deck=deck, target=20).position(hands={"P1": "G5 G5 G5 O2"})), rollouts=3
    )
    assert "greedy bot" in advice.assumption
    assert all(rated.rollouts and rated.reason for rated in advice)


def test_more_rollouts_refine_the_evaluators_chances():
    view = mover(late_choice("bandits-52", 30))
    few, many = (cg.advise(view, rollouts=count) for count in (4, 40))
    assert [advice[0].rollouts for advice in (few, many)] == [4, 40]
    assert 0 < many[0].error != few[0].error


def test_seconds_keep_their_budget_with_the_evaluator(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    view = mover(played("bandits").states[0])
    advice = cg.advise(view, seconds=10 * len(cg.advise(view)) + 1)
    assert {rated.rollouts for rated in advice} == {10}


def test_rollouts_go_to_the_moves_in_contention(monkeypatch):
    rig(monkeypatch, lambda move: 0.6 if move in ("play 9H", "play JH") else 0.1)
    advice = cg.advise(FIVE_CARDS, rollouts=200)
    assert {str(rated.move) for rated in advice[:2]} == {"play 9H", "play JH"}
    assert [rated.verdict for rated in advice] == ["best", "about equal", "worse", "worse", "worse"]
    assert advice[0].rollouts == advice[1].rollouts > 400
    assert 998 <= sum(rated.rollouts for rated in advice) <= 1000


def test_errors_are_as_large_as_the_scatter_and_equal_moves_are_seldom_told_apart(monkeypatch):
    rig(monkeypatch, lambda move: 0.4, shared_luck=0.5)
    advices = [cg.advise(FIVE_CARDS, rollouts=100, seed=seed) for seed in range(100)]
    misses = [(rated.win - 0.4) / rated.error for advice in advices for rated in advice]
    assert 0.85 < statistics.pstdev(misses, 0) < 1.2
    assert sum(advice[-1].verdict == "worse" for advice in advices) <= 10


def test_shared_samples_tell_apart_moves_whose_own_errors_overlap(monkeypatch):
    rig(monkeypatch, lambda move: 0.54 if move == "play 9H" else 0.5, shared_luck=1)
    best, second, *_ = cg.advise(FIVE_CARDS, rollouts=600)
    assert (best.move, second.verdict) == ("play 9H", "worse")
    assert best.win - second.win < 2 * (best.error + second.error)


@pytest.mark.parametrize(("seconds", "ticks"), [(103, 103), (0.001, 5)])
def test_seconds_keeps_its_budget_on_a_clock_that_ticks_with_each_rollout(monkeypatch, seconds, ticks):
    clock = []
    rig(monkeypatch, lambda move: clock.append(move) or 0.5)
    monkeypatch.setattr(time, "monotonic", lambda: len(clock))
    advice = cg.advise(FIVE_CARDS, seconds=seconds)
    assert len(clock) == ticks
    assert advice[0].rollouts >= ticks // 5


def test_a_huge_hand_is_pruned_to_real_candidates():
    guns = "O1 O1 O2 O2 O3 O3 O4 O5 O6 T1 T1 T2 T3"
    hand = f"{guns} G2 G2 G3 G3 G5 G8 G10 Tracker Trap"
    view = cg.Bandits().position(hands={"P1": hand}, hideouts={"P2": "M1 M3 M5"}).view("P1")
    moves = candidates(view, 0)
    assert len(view.legal_moves) > 5000
    assert len(moves) <= 15
    assert all(move in view.legal_moves for move in moves)
    assert {"draw", "stash G2 G2 G3 G3 G5 G8 G10 Trap", f"raid P2 with {guns}", "attack P3 with O1"} <= set(
        moves
    )


def test_a_war_and_a_row_of_prizes_are_pruned(monkeypatch):
    hands = {"P1": "3C 3D 9C", "P2": "4C 5C 6C 7C 8C 10C JC QC KC AC 4D 5D 6D"}
    war = cg.Bandits52(variation="war").position(hands=hands, discards="3H").after("play 3C 3D").view("P2")
    assert (len(war.legal_moves), len(candidates(war, 0))) == (78, 12)
    loots = mover(last_turn(hands={"P1": "R7 Y7 B7"}, hideouts={"P3": "R2 R8 B3"}).after("take R5"))
    assert {str(move.prize) for move in candidates(loots, 0) if move.prize} == {"R8", "B3"}
    monkeypatch.setattr(type(war.game.referee), "candidates", Referee.candidates)
    assert 30 < len(candidates(war, 0)) <= MOST_CANDIDATES + 1


@pytest.mark.parametrize(
    ("view", "arguments", "cause"),
    [
        (last_turn(), {}, "never sees a state"),
        ("P1", {}, "needs a view"),
        (last_turn().view("P2"), {}, "needs P1's view, not P2's"),
        (last_turn().view(None), {}, "not a spectator's"),
        (cg.play(last_turn(), seed=0).states[-1].view("P1"), {}, "game is over"),
        (FIVE_CARDS, {"rollouts": 0}, "rollouts must be"),
        (FIVE_CARDS, {"rollouts": 2.5}, "rollouts must be"),
        (FIVE_CARDS, {"seconds": float("nan")}, "seconds must be"),
        (FIVE_CARDS, {"seconds": 10**400}, "seconds must be"),
        (FIVE_CARDS, {"seconds": "1"}, "seconds must be"),
        (FIVE_CARDS, {"seconds": 1, "rollouts": 5}, "not both"),
        (FIVE_CARDS, {"montecarlo": "yes"}, "montecarlo must be"),
        (FIVE_CARDS, {"seed": "x"}, "seed must be"),
    ],
)
def test_bad_requests_name_their_cause(view, arguments, cause):
    with pytest.raises(cg.OptionError, match=cause):
        cg.advise(view, **arguments)


@pytest.mark.parametrize(
    ("game", "has_percentages"),
    [(cg.RobinHood(players=6), True), (cg.Bandits(players=2), True), (cg.Bandits52(), False)],
    ids=repr,
)
def test_percentages_are_stated_only_where_they_come_true(game, has_percentages):
    advice = cg.advise(mover(game.deal(seed=1)))
    assert ("%" in repr(advice)) == has_percentages
    assert advice[0].is_rough != has_percentages
