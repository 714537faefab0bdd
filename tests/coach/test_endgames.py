"""What the coach says where it plays the game out."""

import pytest

import cardgames as cg
from cardgames.core.chance import Chance
from cardgames.core.search.evaluator import Evaluator
from cardgames.core.search.network import CERTAIN, POINT
from cardgames.core.state import engine_of
from tests.coach.helpers import last_turn, mover


def test_a_narrow_win_is_certain_only_if_no_rival_has_another_turn():
    def chance(display):
        advice = cg.advise(mover(last_turn(display=display)))
        return next(rated.win for rated in advice if str(rated.move) == "take Y9")

    assert chance("Y9") == 1
    assert 0.75 < chance("Y9 R5 B5") < 0.97


def share_with_best_play(state, seat):
    if state.is_over:
        return (seat in state.winners) / len(state.winners)
    shares = [share_with_best_play(state.after(move), seat) for move in state.legal_moves]
    return max(shares) if state.to_move == seat else min(shares)


@pytest.mark.parametrize("winner", ["most", "first_out"])
def test_the_end_of_bandits_52_for_two_agrees_with_trying_every_line(winner):
    found = set()
    for seed in range(20):
        state = cg.play(cg.Bandits52(players=2, winner=winner), "random", seed=seed).states[-6]
        if sum(state.scores.values()) <= 12:
            for rated in cg.advise(mover(state)):
                share = share_with_best_play(state.after(rated.move), state.to_move)
                assert (rated.win, rated.error, rated.is_rough) == (share, 0, False)
                found.add(share)
    assert found >= {0, 1}


def test_rollouts_of_bandits_52_do_not_count_on_greedys_choice_of_a_harmless_card():
    game = cg.Bandits52(players=2)
    state = game.position(hands={"P1": "3H 4H 6S 9S JC", "P2": "6H 9H KS 3C 4S"}, discards="10D JD QD 10H")
    evaluator, (engine, _), move = game.referee.evaluator, engine_of(state), game.move("play 3H")

    def results(played_out):
        outlooks = (played_out(evaluator, engine, move, Chance(key)) for key in range(50))
        return {(one.win / CERTAIN, one.lead / POINT) for one in outlooks}

    assert results(Evaluator.played_out) == {(1, 5)}
    assert results(type(evaluator).played_out) == {(1, 5), (0, -1)}


def test_the_chart_of_bandits_52_for_two_agrees_with_the_solved_hints_and_adds_up():
    replay = cg.play(cg.Bandits52(players=2), ["beginner", "greedy"], seed=1)
    one, two = cg.plot_scores(replay, y="chance").data
    solved = 0
    for step, *chances in zip(one.customdata[:-1], one.y, two.y, strict=False):
        state = replay.states[step]
        if min(state.scores.values()) <= 8 and not (best := cg.advise(mover(state))[0]).is_rough:
            assert (chances[state.to_move == "P2"], sum(chances)) == (100 * best.win, 100)
            solved += 1
    assert solved > 10
    assert 85 < (sum(one.y) + sum(two.y)) / len(one.y) < 115
