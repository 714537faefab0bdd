"""The masks that moves and the greedy bot are worked out from, against plain counting."""

from hypothesis import given
from hypothesis import strategies as st

from cardgames.robin_hood.rules.bag import bag_of, nth, size_of
from cardgames.robin_hood.rules.board import Hideout

CARDS = range(27)
PILES = st.permutations([*CARDS] * 4).flatmap(lambda deck: st.integers(0, 30).map(lambda size: deck[:size]))


def members(mask):
    return {card for card in range(64) if mask >> card & 1}


@given(st.sets(st.sampled_from(CARDS)))
def test_a_mask_is_counted_and_indexed(cards):
    mask = sum(1 << card for card in cards)
    assert [nth(mask, index) for index in range(size_of(mask))] == sorted(cards)


@given(PILES, st.data())
def test_a_bag_holds_cards_only_with_a_copy_for_each(pile, data):
    wanted = data.draw(st.lists(st.sampled_from([0, *pile]), max_size=5))
    assert bag_of(pile).holds(wanted) == all(wanted.count(card) <= pile.count(card) for card in wanted)


@given(PILES)
def test_a_bag_counts_the_cards_around_a_card(pile):
    bag, held = bag_of(pile), {divmod(card, 9) for card in pile}
    assert members(bag.values()) == {value for _, value in held}
    assert members(bag.rainbows()) == {v for v in range(9) if {(0, v), (1, v), (2, v)} <= held}
    for card in CARDS:
        colour, value = divmod(card, 9)
        assert bag.other_colours(card) == len({(c, value) for c in range(3) if c != colour} & held)
        for distance in (1, 2):
            near = {(colour, value - distance), (colour, value + distance)}
            assert bag.neighbours(card, distance) == len(near & held)


@given(PILES, st.booleans())
def test_a_hideout_knows_what_each_card_would_find(pile, whole_colours):
    hideout = Hideout(pile, whole_colours)
    for card in CARDS:
        alike = [other for other in pile if other // 9 == card // 9]
        sheltered = whole_colours and len(alike) >= 3
        safe = len(alike) if sheltered else len(alike) // 3 * 3
        assert hideout.secured(card // 9) == safe
        assert (card in members(hideout.exposed)) == (card in alike[safe:])
        assert (card in members(hideout.sheltered)) == sheltered
        assert hideout.completed_by(card) == (len(alike) - safe == 2)
