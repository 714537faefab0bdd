"""Whatever is in a file, it loads as a game that works, or raises a CardGameError."""

import copy
import random
import tomllib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgames as cg
from cardgames.replays.loading import read_replay
from cardgames.replays.replay import replay_text
from cardgames.support import toml
from cardgames.support.files import decode
from tests.conformance.recordings import RECORDINGS, recorded_game

ODD_VALUES = [0, 1, 2, -1, 9, 10**30, 1.5, float("nan"), True, False, "", "?", "P1", "P2", "P9", "self", "é"]
ODD_VALUES += [[], [[]], [1], ["P1"], [{}], {}, {"self": 1}, {"P1": 1}, {"P1": []}, {"P2": {"P1": "x"}}]


@cache
def seed_files(name):
    """Short saved games that start before each verb, so that every kind of `extra` is among them."""
    whole = recorded_game(name)
    starts = {move.verb: step for step, move in enumerate(whole.moves)}.values()
    stretches = [
        cg.Replay(whole.states[step], whole.moves[step : step + 2], comments={1: "!"}) for step in starts
    ]
    return [replay_text(stretch) for stretch in stretches]


def must_work_or_be_refused(content):
    try:
        replay = read_replay(decode(content, "game.toml"), "game.toml")
    except cg.CardGameError as error:
        assert "game.toml" in str(error)
        return
    state = replay.states[-1]
    assert read_replay(replay_text(replay), "again.toml") == replay
    assert state.view("P1").sample().view("P1") == state.view("P1")
    assert state.is_over or str(state.after(state.legal_moves[-1]))


def slots(data):
    """Each table or short list, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(min(len(data), 2)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def with_wrong_values(text, rng):
    data = tomllib.loads(text)
    for _ in range(rng.choice([1, 1, 2])):
        places = list(slots(data))
        (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(other[other_key] if rng.random() < 0.4 else rng.choice(ODD_VALUES))
    return "\n".join(f"{key} = {toml.inline(value)}" for key, value in data.items()).encode()


@pytest.mark.parametrize("name", RECORDINGS)
def test_wrong_and_missing_values(name):
    rng = random.Random(name)
    for _ in range(300):
        must_work_or_be_refused(with_wrong_values(rng.choice(seed_files(name)), rng))


@pytest.mark.parametrize("name", RECORDINGS)
@settings(max_examples=60)
@given(
    st.integers(0, 99),
    st.integers(0, 9999),
    st.integers(0, 40),
    st.binary(max_size=4) | st.text().map(str.encode),
)
def test_damaged_bytes(name, which, start, length, insertion):
    files = seed_files(name)
    content = files[which % len(files)].encode()
    start %= len(content)
    must_work_or_be_refused(content[:start] + insertion + content[start + length :])


@given(st.binary() | st.text("[]{}\"'\\.,=#\n a1\u00a0“").map(str.encode))
def test_any_bytes(content):
    must_work_or_be_refused(content)
