"""Messages keep their facts, and only a game from outside has its words read."""

import copy
import json
import pickle

import pytest

import cardgames as cg
from cardgames.core.events import narrate
from cardgames.core.seats import Deed, Seat, with_names
from cardgames.core.state import sight_of
from cardgames.replays.loading import naming
from cardgames.support.text import Message, listing, sentence

AWKWARD = {"P1": "P2", "P2": "{rival} {0} \\1"}


def test_a_message_is_text_that_keeps_its_facts():
    message = sentence(Message("the {{pot}} goes to {seats}", seats=listing([Seat(0), Seat("P2")])))
    assert json.dumps(message) == '"The {pot} goes to P1 and P2."'
    for same in (message, pickle.loads(pickle.dumps(message)), copy.deepcopy(message)):
        assert with_names(same, AWKWARD) == "The {pot} goes to P2 and {rival} {0} \\1."


def test_only_seats_get_names_and_a_name_keeps_its_spelling():
    message = sentence(Deed(0, "types {move}", move="attack P1"))
    assert with_names(message, {"P1": "van Dyke"}) == "van Dyke types attack P1."


def test_plain_text_from_another_game_is_narrated_and_named():
    rule = cg.RobinHood().rulebook["end"]
    texts = ["P1 shows {J} and Q", "P1 beats P2", "P2's chips are gone", "P2 sighs"]
    told = narrate(cg.Event(kind="any", rule=rule, text=text) for text in texts)
    assert told == "P1 shows {J} and Q, and beats P2; P2's chips are gone; P2 sighs."
    assert (
        with_names(told, {"P1": "P2", "P2": "Al"})
        == "P2 shows {J} and Q, and beats Al; Al's chips are gone; Al sighs."
    )


def test_a_name_that_looks_like_a_seat_is_put_in_once():
    end = cg.play(cg.Bandits52(players=2), seed=1).states[-1]
    names = {"P1": "P2 fan", "P2": "P1 fan"}
    headline = sight_of(end, names=names).inspection().headline
    assert with_names(headline, names) == f"The game is over: {names[end.winners[0]]} wins."


def test_an_error_keeps_its_place_and_its_facts_through_pickling():
    game = cg.RobinHood()
    with pytest.raises(cg.IllegalMove) as caught, naming("a.toml"), naming("branch 2"):
        raise cg.IllegalMove("it is no run", game.rulebook["steal"], [game.card("Y4")])
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "In a.toml: In branch 2: it is no run"
    assert (error.reason, error.rule.id, error.cards) == ("it is no run", "steal", (game.card("Y4"),))


def test_a_bots_problem_is_told_without_the_seed():
    with pytest.raises(cg.BotError) as caught:
        cg.play(cg.RobinHood(), lambda view, rng: {}[3], seed=98765)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.problem == "raised KeyError: 3"
    assert str(error).endswith("at step 1 of the game with seed 98765, raised KeyError: 3")
