import pickle
import random
import statistics

import pytest

import cardgames as cg
from cardgames.coach.accuracy import level_text
from cardgames.coach.advice import advice_of
from cardgames.coach.evaluation import Effort, evaluating
from cardgames.coach.grading import grading
from cardgames.coach.puzzles import grading_all, puzzle_keys
from cardgames.coach.reviews import chart_of
from cardgames.core.bots import finished
from cardgames.core.reasons import Ideas
from tests.coach.helpers import GAMES, last_turn, late_choice, mover, played, rig
from widgets.shared.coach_data import review_data

THROWN = cg.Replay(last_turn(), ["take R5", *cg.play(last_turn().after("take R5"), seed=0).moves])


def review(replay, seat="P1", **arguments):
    return cg.review(replay, seat, progress=False, **arguments)


def test_a_thrown_win_is_a_blunder_and_no_bad_luck():
    found = review(THROWN)
    (blunder,) = found.decisions
    assert (blunder.step, blunder.move, blunder.grade, blunder.idea) == (1, "take R5", "blunder", "clock")
    assert blunder.advice == cg.advise(THROWN.states[0].view("P1"))
    figures = (found.start, found.choices, found.luck, found.end, found.lost, found.accuracy)
    assert figures == pytest.approx((1, -1, 0, 0, 1, 0), abs=0.03)
    assert [(moment.step, moment.kind) for moment in found.moments] == [(1, "mistake")]
    assert str(found).startswith(f"Step 1, mistake: {blunder.reason}")
    assert found.mistakes == (blunder,)
    assert f"began with a winning chance of {found.start:.0%}, and lost" in str(found)
    assert "the yellow 9" in found._repr_html_()
    assert str(pickle.loads(pickle.dumps(found))) == str(found)


def test_a_retry_is_graded_by_the_same_evaluation():
    found = review(THROWN)
    assert found.retry(1, "take R5") == found.decisions[0]
    assert found.retry(1, found.decisions[0].advice[0].move).grade == "best"
    assert [found.retry(1, move).grade for move in (found.decisions[0].advice[1].move, "take B5")] == [
        "fine",
        "blunder",
    ]
    with pytest.raises(cg.IllegalMove, match="R1"):
        found.retry(1, "take R1")
    with pytest.raises(cg.OptionError, match="no choice to make at step 2"):
        found.retry(2, "end")


@pytest.mark.parametrize("name", GAMES)
def test_following_the_advice_is_never_a_mistake(name):
    start = late_choice(name, 12)
    bots = [
        (lambda view, rng: cg.advise(view, rollouts=4)[0].move) if seat == start.to_move else "greedy"
        for seat in start.game.seats
    ]
    found = review(cg.play(start, bots, seed=1), start.to_move, rollouts=4)
    assert {decision.grade for decision in found.decisions} == {"best"}
    assert (found.accuracy, found.choices) == (1, 0)
    assert found.start + found.choices + found.luck == pytest.approx(found.end)


def test_a_move_that_was_no_candidate_is_graded_and_leaves_the_advice_alone():
    state = cg.Bandits(target=10).position(
        hands={"P1": "G2 G2 G2 G8 G10"}, hideouts={"P2": "M5 M5 M5"}, deck_size=1
    )
    (decision,) = review(cg.Replay(state, ["stash G2 G2 G2"]), rollouts=20).decisions
    assert decision.advice == cg.advise(state.view("P1"), rollouts=20)
    assert decision.move not in [rated.move for rated in decision.advice]
    assert decision.grade == "blunder"
    assert decision.loss > 0.9


def test_hidden_cards_change_no_grade():
    state = late_choice("bandits-52", 30)
    seat, move = state.to_move, state.legal_moves[-1]
    twin = state.view(seat).sample(seed=3)
    assert twin.snapshot()["hands"] != state.snapshot()["hands"]
    real, other = (review(cg.Replay(start, [move]), seat, rollouts=10) for start in (state, twin))
    assert (real.decisions, real.start) == (other.decisions, other.start)
    assert real.summary.startswith(f"{seat} is still playing.")


def test_whole_games_of_equal_moves_raise_few_false_alarms_and_no_winners_curse(monkeypatch):
    rig(monkeypatch, lambda move: 0.4, shared_luck=0.3)
    monkeypatch.setattr(Ideas, "effects", lambda *_: ())
    monkeypatch.setattr(type(cg.Bandits52().presenter), "ideas", lambda _, view, window: Ideas(view))
    replay = cg.play(cg.Bandits52(), "random", seed=5)
    reviews = [review(replay, rollouts=20, seed=seed) for seed in range(80)]
    assert sum(bool(found.mistakes) for found in reviews) <= 8
    # By the advice's own figures, the moves that it calls worse would seem to lose heavily.
    seeming = [
        (one.advice[0].win - rated.win, one.loss)
        for found in reviews
        for one in found.decisions
        for rated in one.advice
        if rated.move == one.move and rated.verdict == "worse"
    ]
    claimed, measured = map(statistics.fmean, zip(*seeming, strict=True))
    assert measured < 0.05 < 0.15 < claimed


def test_real_losses_are_found_and_measured(monkeypatch):
    replay = played("bandits-52")
    bad = {replay.moves[decision.step - 1] for decision in review(replay, rollouts=1).decisions[:3]}
    rig(monkeypatch, lambda move: 0.3 if move in bad else 0.5, shared_luck=0.3)
    found = review(replay, rollouts=200)
    assert {mistake.move for mistake in found.mistakes} == bad
    assert all(abs(mistake.loss - 0.2) < 3 * mistake.error for mistake in found.mistakes)


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_and_a_grade_agree_on_every_move(name):
    grades = set()
    games = (cg.play(GAMES[name](), seed=seed) for seed in range(5, 25))
    for view in (mover(state) for game in games for state in game.states[:-1:11]):
        evaluation = finished(evaluating(view, Effort()))
        advice = advice_of(evaluation)
        assert advice == cg.advise(view)
        for rated in advice:
            decision = finished(grading(evaluation, rated.move, 1))
            assert not decision.is_mistake or rated.verdict == "worse"
            assert (decision.grade == "best", decision.reason) == (rated.verdict == "best", rated.reason)
            grades.add(decision.grade)
        if view.turn > 20 and {"best", "fine"} < grades:
            break
    assert {"best", "fine"} < grades


def test_accuracy_is_set_beside_that_of_the_levels_in_the_same_positions():
    game = cg.Bandits(target=40)
    found = review(cg.play(game, ["beginner", "greedy", "greedy"], seed=2))
    assert tuple(found.levels) == game.ladder
    assert found.levels["beginner"] == pytest.approx(found.accuracy, abs=0.02)
    assert found.levels["steady"] == pytest.approx((found.levels["greedy"] + 1) / 2)
    assert found.levels["beginner"] < found.levels["greedy"] < found.levels["expert"] == 1
    assert f"the Greenhorns would score {found.levels['beginner']:.0%}" in found.summary


def test_chances_that_do_not_come_true_are_shown_nowhere():
    start = cg.Bandits52().position(hands={"P1": "KH 4H 2S", "P2": "9S", "P3": "6H KD 10C"}, discards="5H")
    found = review(cg.Replay(start, ["play 4H", "play 9S"]))
    assert found.mistakes
    assert found.moments
    advice, data = found.mistakes[0].advice, review_data(found, {})
    del data["chart"], data["small_print"]
    picture = chart_of(found, "black", {})
    opening = cg.Replay(found.replay.states[0], found.replay.moves[: found.mistakes[0].step - 1])
    puzzle = puzzle_keys(opening, finished(grading_all(opening)), "")
    shown = [data, advice, str(advice), advice[0], advice._repr_html_(), found.decisions, found.moments]
    assert "%" not in repr([*shown, picture.text, puzzle])
    assert ">50<" not in picture.to_svg()


def test_two_players_of_bandits_52_get_the_true_result_near_the_end():
    def best_share(state, seat):
        if state.is_over:
            return (seat in state.winners) / len(state.winners)
        return (max if state.to_move == seat else min)(
            best_share(state.after(m), seat) for m in state.legal_moves
        )

    results, rng = set(), random.Random(1)
    for _ in range(25):
        cards = rng.sample(cg.Bandits52().notation.cards, 52)
        state = cg.Bandits52(players=2).position(
            hands={"P1": cards[:3], "P2": cards[3:6]}, discards=cards[6:]
        )
        if sum(card.value in (2, 13) for card in cards[:6]) <= 1:
            for rated in cg.advise(mover(state)):
                assert (rated.win, rated.error) == (best_share(state.after(rated.move), "P1"), 0)
                assert f"{rated.win:.0%}" in repr(rated)
                results.add(rated.win)
    assert {0, 1} <= results


def test_a_careless_game_opens_with_three_moments_and_speaks_of_points_only_as_the_score():
    replay = cg.play(cg.Bandits(target=40), ["random", "greedy", "greedy"], seed=2)
    found = review(replay)
    assert len(found.moments) == 3
    assert max(found.mistakes, key=lambda mistake: mistake.loss).step in [one.step for one in found.moments]
    assert found.accuracy < review(replay, "P2").accuracy < 1
    assert found.choices < 0
    assert "point" not in found.summary + repr(found.mistakes)


def test_luck_is_the_swing_of_the_cards():
    def swing(deck):
        start = cg.Bandits(target=30).position(
            hands={"P1": "O1 O1 O1 O1 G10 G10", "P2": "L6 L5 L4 L4 L3 L3"},
            banked={"P1": 20, "P2": 30},
            deck=deck,
            deck_size=14,
        )
        found = review(cg.Replay(start, ["attack P2 with O1 O1 O1 O1", "defend L4"]))
        return sum(one.change for one in found.swings if one.step == 2)

    assert swing("G8 G8 G8 L5") > 0.05 > -0.05 > swing("L1 L1 M1 Trap")


def test_progress_is_shown(monkeypatch, capsys):
    monkeypatch.setattr("cardgames.coach.reviews._SECONDS_BEFORE_A_BAR", 0)
    cg.review(THROWN, "P1", rollouts=2)
    assert "0/1" in capsys.readouterr().err


def test_a_replay_without_a_choice_has_an_empty_review():
    found = review(cg.Replay(last_turn()), "p2", rollouts=2)
    assert (repr(found), found.luck) == ("<Review of P2 in Robin Hood: 0 decisions, 0 mistakes>", 0)
    assert "<img" in found._repr_html_()


@pytest.mark.parametrize(
    ("replay", "seat", "arguments", "cause"),
    [
        (last_turn(), "P1", {}, "needs a replay"),
        (THROWN, "P4", {}, "not a seat"),
        (THROWN, None, {}, "not a seat"),
        (THROWN, "P1", {"rollouts": -1}, "rollouts must be"),
        (THROWN, "P1", {"progress": "no"}, "progress must be"),
    ],
)
def test_bad_requests_name_their_cause(replay, seat, arguments, cause):
    with pytest.raises(cg.CardGameError, match=cause):
        cg.review(replay, seat, **arguments)


@pytest.mark.parametrize(
    ("accuracy", "words"),
    [
        (0.5, "the Prospectors would score 46%, and the Rustlers 73%."),
        (0.1, "positions the Prospectors would score 46%."),
    ],
)
def test_a_level_that_outscored_a_stronger_one_is_not_named(accuracy, words):
    levels = {"beginner": 0.55, "greedy": 0.46, "steady": 0.73, "expert": 1.0}
    assert level_text(cg.Bandits(), accuracy, levels).endswith(words)
