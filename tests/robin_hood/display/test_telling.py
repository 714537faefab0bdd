"""The rulebook, the narration and the table's text."""

import html

import pytest

import cardgames as cg
from cardgames.core.events import narrate
from tests.robin_hood.helpers import acting, scene, whole_game
from tests.scenes import run

RULEBOOK = cg.RobinHood().rulebook
ORIGINS = {
    "printed": "cards set-up take owed actions hand-limit refill steal loot three-symbols counter forfeit "
    "spoils marian secure trio-unpaid money second-deck end scoring",
    "reported": "symbols youngest pair fourth-card",
    "ruling": "pairings public countered-action no-wrap any-prize marian-at-once secure-at-once sixth-card "
    "unpaid-from-then stock reshuffle-at-once tie",
    "app": "seats end-turn equal-prizes always-asked",
}


def test_every_rule_has_its_origin():
    expected = {rule: origin for origin, rules in ORIGINS.items() for rule in rules.split()}
    assert {key: rule.origin for key, rule in RULEBOOK.items()} == expected


@pytest.mark.parametrize(
    ("options", "rule", "words"),
    [
        ({"marian": False}, "marian", "without Maid Marian"),
        ({"players": 4, "make_change": False}, "stock", "pays 9 rewards"),
        ({"players": 4}, "stock", "pays 13 rewards"),
        ({"secure": "colour"}, "fourth-card", "whole colour safe"),
    ],
)
def test_the_rulebook_follows_the_options(options, rule, words):
    rulebook = cg.RobinHood(**options).rulebook
    assert words in rulebook[rule].text
    assert rulebook[rule] != RULEBOOK[rule]
    assert list(rulebook) == list(RULEBOOK)


def test_the_rulebook_shows_every_rule():
    for shown in (html.unescape(RULEBOOK._repr_html_()), str(RULEBOOK)):
        assert all(rule.text in shown for rule in RULEBOOK.values())
        assert "Klaus Palesch" in shown


def test_an_unknown_rule_suggests_the_nearest():
    with pytest.raises(cg.CardGameError, match="Did you mean 'marian'"):
        RULEBOOK["marion"]
    assert "marion" not in RULEBOOK


def test_the_printable_page_has_the_layout_and_gathers_the_rulings(tmp_path):
    RULEBOOK.to_html(tmp_path / "rules.html")
    page = (tmp_path / "rules.html").read_text(encoding="utf-8")
    assert page == RULEBOOK.to_html()
    settled, rulings = html.unescape(page).split("Rulings to agree on first")
    assert "From left to right: display, deck, Money, Marian, discards." in settled
    for rule in RULEBOOK.values():
        assert (rule.text in settled) == (rule.origin in ("printed", "reported"))
        assert (rule.text in rulings) == (rule.origin == "ruling")
    assert "<script" not in page


def test_a_loot_is_told_in_a_players_words():
    loot = acting("R7 R7 B7", "Y7", hideouts={"P2": "R9"}).after("loot P2 R9 with R7 R7 B7")
    steps = [loot, loot.after("allow"), loot.after("counter Y7"), run(loot, "counter Y7", "forfeit B7")]
    assert [narrate(state.events) for state in steps] == [
        "P1 tries to loot P2's red 9 with three 7s that show two symbols.",
        "P2 does not counter; P1 loots P2's red 9; Maid Marian runs to P2.",
        "P2 counters with the yellow 7.",
        "P1 forfeits the blue 7 and takes the other two cards back.",
    ]


@pytest.mark.parametrize(
    ("places", "rule"), [({"hideouts": {"P1": "R8 R9"}}, "trio-unpaid"), ({"coins": {"P2": 27}}, "stock")]
)
def test_an_unpaid_steal_cites_its_reason(places, rule):
    assert acting("R1 R2 R3", **places).after("steal R1 R2 R3").events[-1].rule.id == rule


def test_all_events_are_public_and_the_turning_points_are_marked():
    events = [event for state in whole_game().states for event in state.events]
    assert all(event.seen_from(None) == event for event in events)
    assert {event.kind for event in events if event.is_key} == {"loot", "counter", "secure", "reshuffle"}


def test_the_table_as_text():
    state = scene("R1 R2", "Y3", hideouts={"P2": "B3 R9 B4 B6"}, coins={"P2": 3}, marian="P2")
    assert str(state.view("P1")).splitlines()[:4] == [
        "Robin Hood, turn 1: P1 is to move.",
        "Display: B1 B5 Y9. Deck: 98 cards. Discards: 0 cards. Money: 24 coins.",
        "P1: 0 points. Hand: R1 R2. Hide-out: empty. Coins: 0.",
        "P2: 25 points. Hand: 1 card. Hide-out: [B3 B4 B6] secured, R9 exposed. Coins: 3. Has Maid Marian.",
    ]
