"""What other libraries and beginners hand in."""

import copy
import inspect
import pickle

import numpy as np
import pytest

import cardgames as cg
from widgets import PlayTable

GAME = cg.RobinHood()


@pytest.mark.parametrize("kind", [cg.RobinHood, cg.Bandits, cg.Bandits52])
def test_legal_moves_can_be_copied_and_pickled(kind):
    moves = kind().deal(seed=1).legal_moves
    assert copy.deepcopy(moves) == pickle.loads(pickle.dumps(moves)) == list(moves)


@pytest.mark.parametrize("cards", [np.array(["Y2", "Y3"]), {"Y3", "Y2"}])
def test_cards_may_come_in_an_array_or_a_set(cards):
    assert GAME.position(deck=cards) == GAME.position(deck="Y2 Y3")


def test_values_out_of_numpy_count_as_pythons():
    assert cg.RobinHood(marian=np.False_) == cg.RobinHood(marian=False)
    assert cg.play(GAME, np.array(["random"] * 3), seed=1) == cg.play(GAME, "random", seed=1)
    quiz = cg.lessons(GAME)["two-steals"]
    answer = np.int64(quiz.solution[0])
    assert quiz.check([answer]).solved and quiz.check(answer).solved


def test_a_games_signature_still_shows_its_options():
    assert "marian" in inspect.signature(cg.RobinHood).parameters


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: cg.RobinHood(4), r"given by name, as in RobinHood\(players=4\)"),
        (lambda: cg.Bandits(specials=False).position(hands={"P1": "Trap"}), "This game has no Trap"),
        (lambda: GAME.position(**GAME.deal(seed=1).view("P1").snapshot()), r"view.sample\(\) deals those"),
        (lambda: PlayTable(GAME, players=["human", "greedy", "greedy"]), "is 'person'"),
    ],
)
def test_a_beginners_slip_is_explained(attempt, words):
    with pytest.raises(cg.CardGameError, match=words):
        attempt()
