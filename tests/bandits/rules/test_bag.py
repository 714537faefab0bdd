"""Sorted lists as bags, against `Counter`."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cardgames.bandits.rules.bag import below, between, holds, minus, plus, thinned, union

CARD = st.integers(0, 7)
BAG = st.lists(CARD, max_size=15).map(sorted)


def listed(counter):
    return sorted(counter.elements())


@given(BAG, BAG)
def test_two_bags_combine_as_counters_do_and_stay_as_they_were(bag, other):
    counts, other_counts = Counter(bag), Counter(other)
    assert plus(bag, other) == listed(counts + other_counts)
    assert minus(bag, other) == listed(counts - other_counts)
    assert union(bag, other) == listed(counts | other_counts)
    assert minus(bag, bag) == []
    assert (bag, other) == (listed(counts), listed(other_counts))


@given(BAG, CARD, CARD, st.integers(-3, 3))
def test_a_range_of_cards_is_found(bag, first, stop, count):
    assert below(bag, first) == sum(card < first for card in bag)
    assert holds(bag, first) == (first in bag)
    assert between(bag, first, stop) == [card for card in bag if first <= card < stop]
    gone = Counter([*range(first, stop)] * count)
    assert thinned(bag, count, first, stop) == listed(Counter(bag) - gone)
