"""Positions, snapshots and saved games."""

import pytest

import cardgames as cg
from tests.bandits52.helpers import DECK, GAMES, hand, pile, random_states, scene


def test_unnamed_hands_share_the_rest_and_the_remainder_goes_beneath():
    state = cg.Bandits52(players=4).position(hands={"P2": "7H 2C"}, discards="9S KD 3C", to_move="P3")
    assert state.scores == {"P1": 15, "P2": 2, "P3": 15, "P4": 15}
    assert (hand(state, "P2"), pile(state).split()[2:], state.to_move) == ("2C 7H", ["9S", "KD", "3C"], "P3")


def test_a_position_never_opens_and_its_top_card_does_not_act():
    assert cg.Bandits52(players=4).position().snapshot()["discards"] == []
    assert scene("3C", "4D", "4C", pile="KH").scores == {"P1": 1, "P2": 1, "P3": 1}


def test_the_seat_before_the_mover_played_the_top_card():
    def rival(**more):
        state = scene("5C 9C", "4D", "4C", variation="showdown", **more)
        return str(state.after("challenge 5C").events[0]).split()[2]

    assert (rival(), rival(extra={"direction": "anticlockwise"})) == ("P3", "P2")


def test_a_position_with_an_empty_hand_is_over():
    assert scene("", "4D", "AS").winners == ("P3",)
    assert scene("", "", "AS", winner="first_out").winners == ("P1", "P2")


@pytest.mark.parametrize(
    ("variation", "places", "words"),
    [
        (None, {"hands": {"P1": "7H"}, "discards": "7H"}, "too many of 7H"),
        (None, {"hands": {"P4": "7H"}}, "not a seat"),
        (None, {"hands": {"P1": DECK[:51]}}, "too few cards left to deal P3's hand"),
        (None, {"deck": "7H"}, "has no 'deck'"),
        (None, {"extra": {"phase": 1}}, "extra has no 'phase'"),
        (None, {"extra": {"moves": 501}}, "from 0 to 500"),
        (None, {"extra": {"direction": "left"}}, "'clockwise' or 'anticlockwise'"),
        (None, {"extra": {"war": 2}}, "needs variation='war'"),
        (None, {"extra": {"played_by": "P1"}}, "only with variation='showdown'"),
        (None, {"hands": {"P1": "7H"}, "extra": {"known": {"P1": "8H"}}}, "remembers 8H"),
        (None, {"extra": {"winners": ["P1"]}}, "does not fit"),
        (None, {"hands": {"P1": ""}, "extra": {"winners": ["P1"]}}, "does not fit"),
        (None, {"hands": {"P1": ""}, "extra": {"winners": "P2"}}, "does not fit"),
        ("war", {"discards": "9H 3C", "extra": {"war": 2}}, "lowest rank first"),
        ("war", {"discards": "9H", "extra": {"war": 2}}, "must end in two cards"),
        ("war", {"extra": {"war": 5}}, "from 2 to 4"),
        ("showdown", {"hands": {"P1": "2C 2D"}, "extra": {"played_by": "P2"}}, "the pile is empty"),
        ("showdown", {"extra": {"played_by": "P7"}}, "not a seat"),
    ],
)
def test_impossible_positions(variation, places, words):
    with pytest.raises(cg.PositionError, match=words):
        cg.Bandits52(variation=variation).position(**places)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_snapshot_rebuilds_every_step(game):
    for state in random_states(game, 5, most=50):
        again = game.position(**state.snapshot())
        assert (again, again.turn, again.winners) == (state, state.turn, state.winners)
        if not state.is_over:
            last = state.legal_moves[-1]
            assert (len(again.legal_moves), again.after(last)) == (len(state.legal_moves), state.after(last))


def test_a_saved_showdown_keeps_its_reveals_under_another_generator(tmp_path):
    replay = cg.play(cg.Bandits52(variation="showdown"), "random", seed=3)
    path = tmp_path / "game.toml"
    replay.save(path)
    assert cg.load(path) == replay
    key = str(replay.states[0].snapshot()["extra"]["chance"]["key"])
    text = path.read_text()
    assert key in text
    assert "challenge" in text
    path.write_text(text.replace(key, "1"))
    assert [state.events for state in cg.load(path).states[1:]] == [
        state.events for state in replay.states[1:]
    ]


def test_a_game_saved_in_the_middle_of_a_war_or_after_its_end_loads(tmp_path):
    war = scene("7H 7S 3D", "8D 9S", variation="war").after("play 7H 7S")
    for replay in (cg.Replay(war, ["play 8D 9S"]), cg.Replay(war.after("play 8D 9S"))):
        replay.save(tmp_path / "game.toml")
        assert cg.load(tmp_path / "game.toml") == replay


def test_a_typed_file(tmp_path):
    path = tmp_path / "typed.toml"
    path.write_text(
        'format = 1\ngame = "bandits 52"\noptions = {players = 2, variation = "speed", seconds = 2.5}\n'
        'start = {hands = {P1 = "t♥", P2 = "c4"}, discards = "5♡"}\nmoves = ["play TH"]\n',
        encoding="utf-8",
    )
    assert cg.load(path).states[-1].winners == ("P1",)
