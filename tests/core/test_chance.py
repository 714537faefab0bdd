"""A seed deals the same cards in every release. None of the pinned values here may ever change."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgames as cg
from cardgames.core.chance import Chance, Rng
from cardgames.core.seeds import derive_key

KEYS = st.integers(0, 2**53 - 1)
PILES = st.lists(st.integers(0, 9), max_size=12)


def test_the_generator_is_pinned():
    zero, top = Rng(0), Rng(2**53 - 1, 7)
    assert [zero.next() for _ in range(3)] == [1363572419, 145230303, 808754475]
    assert [top.next() for _ in range(3)] == [1278521768, 2954793592, 2591622195]
    assert Chance(1).shuffle(list(range(10))) == [1, 2, 5, 8, 0, 9, 3, 7, 4, 6]
    assert Chance(1, 1).draw(list(range(10)), 3) == [1, 3, 9]
    assert derive_key(7, "deal") == 7416773907950040


def test_a_seeded_deal_is_pinned():
    data = cg.RobinHood().deal(seed=7).snapshot()
    assert [" ".join(cards) for cards in (*data["hands"].values(), data["display"], data["deck"][:6])] == [
        "R7 R9 Y2 Y6 Y9 B1 B5 B5 B9",
        "R4 R6 R9 Y3 Y5 Y8 B2 B2 B4",
        "R2 R3 R4 R5 R5 Y5 Y7 B4 B8",
        "B2 Y1 B7",
        "R8 Y1 B5 R5 R8 Y8",
    ]


@given(KEYS, PILES)
def test_a_shuffle_keeps_the_cards_and_ignores_their_order(key, pile):
    given_pile = pile.copy()
    shuffled = Chance(key).shuffle(pile)
    assert (sorted(shuffled), pile) == (sorted(given_pile), given_pile)
    assert shuffled == Chance(key).shuffle(pile[::-1])


@given(KEYS, PILES, PILES)
def test_event_n_depends_only_on_the_key_and_n(key, first, second):
    chance = Chance(key)
    chance.shuffle(first)
    assert chance.copy().shuffle(second) == Chance(key, 1).shuffle(second)


@pytest.mark.parametrize("varied", ["key", "counter"])
def test_all_orders_are_equally_likely(varied):
    chances = (Chance(number) if varied == "key" else Chance(5, number) for number in range(4800))
    orders = Counter(tuple(chance.shuffle([0, 1, 2, 3])) for chance in chances)
    assert len(orders) == 24
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 49.7  # chi-squared, p = 0.001


def test_recorded_outcomes_come_first_until_one_does_not_fit():
    chance = Chance(1, 0, [[2, 1, 0], [9], [0, 1, 2]])
    earlier = chance.copy()
    assert chance.shuffle([0, 1, 2]) == [2, 1, 0]
    assert chance.draw([3, 4], 1) == Chance(1, 1).draw([3, 4], 1)
    assert (chance.ahead(), len(earlier.ahead())) == ([], 3)


def test_the_global_generator_is_neither_used_nor_disturbed():
    before = random.getstate()
    fresh = [cg.RobinHood().deal() for _ in range(3)]
    cg.play(cg.RobinHood(), "random")
    assert random.getstate() == before
    assert len({state.seed for state in fresh}) > 1
    assert fresh[0] == cg.RobinHood().deal(seed=fresh[0].seed)


def test_any_integer_is_a_seed():
    game = cg.RobinHood()
    assert game.deal(seed=np.int64(7)) == game.deal(seed=7) != game.deal(seed=-7)
    assert game.deal(seed=2**100) != game.deal(seed=2**100 + 2**64)


@pytest.mark.parametrize("seed", [1.0, "7", True, 10**5000, [7]], ids=lambda seed: type(seed).__name__)
def test_nothing_else_is(seed):
    with pytest.raises(cg.OptionError, match="seed must be a whole number"):
        cg.RobinHood().deal(seed=seed)
