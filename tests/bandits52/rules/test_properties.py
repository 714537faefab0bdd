"""The engine against the slow oracle, the generator against the check, and the fast loop against both."""

import random
from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgames as cg
from cardgames.bandits52.rules import bag
from cardgames.core.chance import Rng
from cardgames.core.state import engine_of
from cardgames.core.tape import Tape
from cardgames.core.tape_reader import read_tape
from tests.bandits52.helpers import DECK, GAMES, scene, written
from tests.bandits52.oracle import Oracle


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_option_conforms(game):
    assert cg.check_game(game, games=2, probes=8).checks["hidden cards"] >= 8


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_whole_games_agree_with_the_oracle(game):
    for seed in range(2 if game.options["no_match"] == "pickup" else 6):
        rng, state = random.Random(seed), game.position(seed=seed)
        oracle = Oracle(game.options, state.snapshot())
        while not state.is_over:
            assert sorted(written(state.legal_moves)) == sorted(oracle.legal())
            move = str(rng.choice(state.legal_moves))
            state = state.after(move)
            events = state.events if move.startswith("challenge") else ()
            oracle.make(move, [str(event.cards[0]) for event in events if event.kind == "reveal"])
            snapshot = state.snapshot()
            assert (snapshot["discards"], state.to_move) == (oracle.pile, oracle.mover)
            assert all(set(snapshot["hands"][seat]) == set(held) for seat, held in oracle.hands.items())
        assert state.winners == oracle.winners()


@st.composite
def scenes(draw):
    """A short hand from a few neighbouring ranks, so that sets, challenges and answers are common."""
    low = 4 * draw(st.integers(0, 9))
    cards = draw(st.permutations(DECK[low : low + 16]))
    variation = draw(st.sampled_from([None, "showdown", "speed", "war", "war", "war"]))
    war = draw(st.sampled_from([0, 0, 2, 3, 4])) if variation == "war" else 0
    held = draw(st.integers(1, 7))
    top = sorted(cards[8:], key=DECK.index)[:war] if war else cards[8:9]
    extra = {"war": war} if war else {}
    if variation == "showdown":
        extra["played_by"] = draw(st.sampled_from(["P2", "P1", "nobody"]))
    no_match = draw(st.sampled_from(["any", "pickup"]))
    state = scene(cards[:held], cards[7:8], pile=top, extra=extra, variation=variation, no_match=no_match)
    return state, sorted(cards[: held + 1], key=DECK.index)


@settings(max_examples=150)
@given(scenes())
def test_the_legal_moves_are_just_those_that_the_check_allows(drawn):
    state, cards = drawn
    plays = [" ".join(["play", *some]) for size in range(6) for some in combinations(cards, size)]
    doubled = [f"play {card} {card}" for card in cards]
    tried = [*plays, *doubled, *(f"challenge {card}" for card in cards), "pickup", "timeout"]
    legal = state.legal_moves
    assert sorted(written(legal)) == sorted(move for move in tried if state.why_not(move) is None)
    assert [legal.index(move) for move in legal] == list(range(len(legal)))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_fast_loops_tape_replays_through_the_checked_path(game):
    start, tape = game.deal(seed=11), Tape(52)
    engine, chance = engine_of(start)
    game.referee.play_out(engine, chance, [seat % 2 == 0 for seat in range(len(game.seats))], Rng(1), tape)
    states = cg.Replay(start, read_tape(game.notation, tape.words)).states
    assert states[-1].is_over
    assert game.referee.snapshot(engine) == game.referee.snapshot(engine_of(states[-1])[0])
    assert tape.steps == list(range(1, len(states)))
    assert tape.scores == [score for state in states[1:] for score in state.scores.values()]


def random_ends(game, count):
    for seed in range(count):
        engine, chance = engine_of(game.deal(seed=seed))
        game.referee.play_out(engine, chance, [False] * len(game.seats), Rng(seed), None)
        yield engine.board


@pytest.mark.parametrize(("players", "about"), [(2, 64), (8, 37)])
def test_the_length_of_a_plain_game(players, about):
    lengths = [board.moves for board in random_ends(cg.Bandits52(players=players), 200)]
    assert fmean(lengths) == pytest.approx(about, abs=2)
    assert max(lengths) < 80  # the opening card is a play too


@pytest.mark.parametrize("players", [2, 3])
def test_most_small_pickup_games_reach_the_cap(players):
    ends = random_ends(cg.Bandits52(players=players, no_match="pickup"), 30)
    assert fmean(board.was_stopped() for board in ends) > 0.5


@given(st.sets(st.integers(0, 51), min_size=1) | st.just(set(range(52))))
def test_the_bit_tricks_agree_with_plain_sets(cards):
    mask, ordered = bag.bag_of(list(cards)), sorted(cards)
    assert (bag.cards_in(mask), bag.size(mask), bag.highest(mask)) == (ordered, len(cards), ordered[-1])
    assert [bag.lowest(bag.nth(mask, index)) for index in range(len(cards))] == ordered
    low = ordered[0]
    assert bag.cards_in(bag.above(bag.rank_of(low))) == [card for card in range(52) if card // 4 > low // 4]
    alike = [card for card in range(52) if card // 4 == low // 4 or card % 4 == low % 4]
    assert bag.cards_in(bag.matching(low)) == alike
