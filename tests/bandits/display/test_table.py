"""The picture of the table."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from cardgames.core.state import sight_of
from tests.bandits.helpers import after, large_hand, position


def sprites(svg, place):
    return [node for node in ElementTree.fromstring(svg).iter() if node.get("data-place") == place]


def shown(svg, place):
    return " ".join(node.get("data-card") for node in sprites(svg, place))


@pytest.mark.parametrize("players", [2, 6])
def test_a_70_card_hand_stacks_equal_cards_and_every_copy_can_be_picked(players):
    state = large_hand(players)
    svg = state.to_svg(seat="P1")
    hand = sprites(svg, "hands:P1")
    assert shown(svg, "hands:P1").split() == list(state.view("P1").hand)
    assert all(node.get("data-pick") for node in hand)

    assert len({node.get("transform") for node in hand}) == 27
    badges = re.findall(r'data-stack="hands:P1 (\w+)"[^>]*>×(\d+)', svg)
    assert badges == [
        (card, str(count)) for card, count in Counter(state.view("P1").hand).items() if count > 1
    ]


def test_a_hideout_is_face_up_only_for_its_owner():
    state = position(hideouts={"P2": "G10 Trap"})
    assert [shown(state.to_svg(seat=seat), "hideouts:P2") for seat in ("P2", "all", "P1", None)] == [
        "G10 Trap",
        "G10 Trap",
        "? ?",
        "? ?",
    ]


def test_a_shootout_shows_its_cards_and_guns_and_then_its_outcome():
    state = after(
        position("O4 T1 Tracker", "Backfire", hideouts={"P2": "G2"}, boneyard="L1"),
        "raid P2 O4 T1",
        "backfire",
    )
    svg = state.to_svg(seat="P3")
    assert (shown(svg, "shootout"), shown(svg, "boneyard")) == ("O4 T1 Tracker Backfire", "L1")
    assert "Backfire! Now P2 raids P1's Hideout with 5 guns" in str(state)
    assert "&lt;b&gt; wins the raid" in sight_of(state.after("yield"), "P3", {"P2": "<b>"}).picture().to_svg()
