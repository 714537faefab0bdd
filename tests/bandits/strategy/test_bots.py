"""The greedy bot, the fast loop and the conformance check."""

import random
from collections import Counter

import pytest

import cardgames as cg
from cardgames.bandits.rules.cards import move_of
from cardgames.bandits.strategy.policies import random_play
from cardgames.core.chance import Rng
from cardgames.core.state import engine_of, window_of
from cardgames.core.tape import Tape
from cardgames.core.tape_reader import read_tape
from tests.bandits.helpers import GAME, SMALL_DECK, position


def finished(game, is_greedy, seed, tape=None):
    engine, chance = engine_of(game.deal(seed=seed))
    game.referee.play_out(engine, chance, is_greedy, Rng(seed), tape)
    return engine


def greedy(state, seed=0):
    return GAME.bots["greedy"](state.view(state.to_move), random.Random(seed))


def test_greedy_beats_three_random_bots():
    game = cg.Bandits(players=4)
    engines = [finished(game, [seat == seed % 4 for seat in range(4)], seed) for seed in range(200)]
    assert sum(engine.board.leaders() == [seed % 4] for seed, engine in enumerate(engines)) >= 0.7 * 200


@pytest.mark.parametrize("players", range(2, 7))
def test_greedy_tables_finish_within_four_rounds(players):
    game = cg.Bandits(players=players)
    assert sum(finished(game, [True] * players, seed).board.round <= 4 for seed in range(200)) >= 0.95 * 200


@pytest.mark.parametrize(
    ("hand", "shot", "answer"),
    [
        ("L1 L4 L6 T3", "attack P2 with O4", "defend L4"),
        ("L1 L2 G10", "attack P2 with O4", "defend L1 L2"),
        ("L1 L2 G10", "raid P2 with O4", "yield"),
        ("L1 Backfire", "attack P2 with O4", "backfire"),
    ],
)
def test_greedy_answers(hand, shot, answer):
    assert greedy(position("O4 Tracker", hand, hideouts={"P2": "G2"}).after(shot)) == answer


def test_greedy_stashes_its_richer_kind_with_the_trap():
    assert greedy(position("G8 G8 G10 M1 M1 M1 Trap")) == "stash G8 G8 G10 Trap"


def test_greedy_shares_its_attacks_among_equal_victims():
    assert {greedy(position("O6 O5"), seed).target for seed in range(12)} == {"P2", "P3"}


def test_the_fast_random_move_is_uniform():
    state, rng = position("G2 G2 G3 O1 T2 Tracker Trap", hideouts={"P3": "G5"}), Rng(1)
    window = window_of(state.view("P1"))
    chosen = Counter(move_of(GAME.notation, random_play(window, rng)) for _ in range(3600))
    assert set(chosen) == set(state.legal_moves)
    assert all(240 < count < 360 for count in chosen.values())


def test_the_fast_random_move_reaches_beyond_32_bits():
    deck = {f"O{value}": 12 for value in range(1, 13)}
    game = cg.Bandits(deck=deck | {"G1": 20})
    state, rng = game.position(hands={"P1": list(Counter(deck).elements())}), Rng(1)
    moves = [move_of(game.notation, random_play(window_of(state.view("P1")), rng)) for _ in range(60)]
    assert {4 * state.legal_moves.index(move) // len(state.legal_moves) for move in moves} == {0, 1, 2, 3}


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 6}, {"deck": SMALL_DECK}])
@pytest.mark.parametrize("seed", range(3))
def test_the_tape_replays_through_the_checked_path(options, seed):
    game = cg.Bandits(**options)
    tape = Tape(len(game.notation.cards))
    engine = finished(game, [seat % 3 < seed for seat in range(len(game.seats))], seed, tape)
    states = cg.Replay(game.deal(seed=seed), read_tape(game.notation, tape.words)).states
    assert game.referee.snapshot(engine) == game.referee.snapshot(engine_of(states[-1])[0])
    assert states[-1].is_over
    assert len(tape.steps) == states[-1].turn
    assert tape.scores == [score for step in tape.steps for score in states[step].scores.values()]


@pytest.mark.parametrize(
    "options",
    [{"players": 2}, {"players": 6}, {"players": 4, "specials": False, "target": 40}, {"deck": SMALL_DECK}],
    ids=["two", "six", "plain", "custom"],
)
def test_conformance(options):
    assert cg.check_game(cg.Bandits(**options)).checks["hidden cards"] >= 20
