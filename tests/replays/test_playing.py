"""Bots playing games, and the replays that they leave."""

import pickle
import random
import sys

import pytest

import cardgames as cg

GAME = cg.RobinHood()
START = GAME.position(hands={"P1": "Y2 Y3 R7"}, display="Y4 B1 B2")
LATE = GAME.position(deck_size=6, second_deck=True)


def test_a_seed_decides_the_deal_and_the_play():
    replay = cg.play(GAME, ["greedy", "random", "Greedy"], seed=7)
    assert replay == cg.play(GAME, ["greedy", "random", "greedy"], seed=7)
    assert (replay.seed, replay.states[0], replay.states[-1].is_over) == (7, GAME.deal(seed=7), True)
    assert len(replay.states) == len(replay.moves) + 1
    assert cg.play(LATE, "random", seed=1).moves != cg.play(LATE, "random", seed=2).moves


def test_a_fresh_seed_is_recorded():
    replay = cg.play(GAME, "random")
    assert replay == cg.play(GAME, "random", seed=replay.seed)


def test_a_bot_gets_its_own_view_and_dice_and_may_answer_in_text():
    calls = []

    def first_move(view, rng):
        calls.append((type(view), type(rng), view.seat, view.to_move))
        return str(view.legal_moves[0]).upper()

    replay = cg.play(LATE, ["random", first_move, "random"], seed=1)
    assert set(calls) == {(cg.View, random.Random, "P2", "P2")}
    assert len(calls) == sum(state.to_move == "P2" for state in replay.states)


def test_one_bots_dice_do_not_disturb_anothers():
    def first(view, rng):
        return view.legal_moves[0]

    def wasteful(view, rng):
        rng.seed(0)
        return view.legal_moves[0]

    assert cg.play(LATE, [first, "random", "random"], seed=1) == cg.play(
        LATE, [wasteful, "random", "random"], seed=1
    )


@pytest.mark.parametrize(
    ("choose", "words", "cause"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError", ZeroDivisionError),
        (sys.exit, "raised SystemExit", SystemExit),
        (lambda: "end", "chose 'end', which breaks the rule 'Take'", cg.IllegalMove),
        (lambda: None, "returned no readable move", cg.NotationError),
    ],
)
def test_a_failing_bot_is_reported_with_its_name_the_seed_and_the_step(choose, words, cause):
    def clumsy(view, rng):
        return choose()

    with pytest.raises(cg.BotError, match=words) as raised:
        cg.play(GAME, ["greedy", clumsy, "greedy"], seed=7)
    assert isinstance(raised.value.__cause__, cause)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.bot, error.seat, error.seed, error.step) == ("clumsy", "P2", 7, len(error.replay.moves) + 1)
    assert f"'clumsy' in seat P2, at step {error.step} of the game with seed 7" in str(error)
    assert error.replay.states[-1].to_move == "P2"


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: cg.play(cg.RobinHood), "play needs a game"),
        (lambda: cg.play(GAME, ["greedy"] * 2), "needs 3 bots"),
        (lambda: cg.play(GAME, "gredy"), "Did you mean 'greedy'"),
        (lambda: cg.play(GAME, ["greedy", None, "greedy"]), "no bot called None"),
        (lambda: cg.play(GAME, names=["Tuck"]), "names must be 3 names"),
        (lambda: cg.Replay(GAME), "starts from a state"),
        (lambda: cg.Replay(START, "take Y4"), "must be a list of moves"),
        (lambda: cg.Replay(START, names={"P1": 3}), "must be text"),
        (lambda: cg.Replay(START, ["take Y4"], comments={2: "Late"}), "from 0 to 1, not 2"),
    ],
)
def test_bad_arguments_are_refused(attempt, words):
    with pytest.raises(cg.OptionError, match=words):
        attempt()


def test_a_replay_may_stop_early_and_tells_its_story():
    replay = cg.Replay(START, iter(["TAKE 4y", "steal Y4 Y3 Y2"]), names={"p1": "Tuck"})
    assert replay.moves == ("take Y4", "steal Y2 Y3 Y4")
    assert replay.states == (START, START.after("take Y4"), START.after("take Y4").after("steal Y2 Y3 Y4"))
    assert str(replay).splitlines() == [
        "  1 Tuck takes the yellow 4.",
        "  2 Tuck steals the yellow 4 with the run 2-3-4 and earns 3 coins.",
    ]


def test_a_bad_move_is_named_with_its_step_and_rule():
    with pytest.raises(cg.IllegalMove, match=r"step 2, 'steal Y2 Y3 Y5'.*Y4 is missing") as raised:
        cg.Replay(START, ["take Y4", "steal Y2 Y3 Y5"])
    assert raised.value.rule.id == "steal"
    with pytest.raises(cg.NotationError, match="Step 1, 'grab Y4'"):
        cg.Replay(START, ["grab Y4"])
