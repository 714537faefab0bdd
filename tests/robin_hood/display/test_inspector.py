"""What the inspector lists, and what it says of picked cards."""

import pytest

from cardgames.core.display.findings import spots
from cardgames.core.state import sight_of
from tests.robin_hood.helpers import acting, scene, whole_game
from tests.scenes import run

START = scene(
    "Y2 Y3 R7 R7 B7 B9",
    "Y7",
    display="Y4 B1 B5",
    hideouts={"P1": "R1 R2", "P2": "R9 B3 B4 B6", "P3": "Y6"},
    marian="P3",
)
ACTING = START.after("take Y4")
ANSWERING = ACTING.after("loot P2 R9 with R7 R7 B7")


def groups(state):
    return {group.title: group for group in sight_of(state).inspection().groups}


def finding(state, move):
    (found,) = [found for group in groups(state).values() for found in group.findings if found.move == move]
    return found


def test_the_legal_findings_are_exactly_the_legal_moves():
    for state in whole_game().states[::3]:
        findings = [found for group in groups(state).values() for found in group.findings]
        assert sorted(found.move for found in findings if found.tone == "legal") == sorted(
            map(str, state.legal_moves)
        )


def test_before_taking_it_lists_takes_refused_pairs_and_later_loots():
    assert list(groups(START)) == [
        "Takes",
        "Steals",
        "Loots with R7 R7 B7",
        "Near misses",
        "Cannot be looted",
    ]
    assert "Completes Y2 Y3 Y4." in finding(START, "take Y4").facts
    assert "Two cards owe a steal or a loot in this turn." in finding(START, "take Y4 B1").facts
    assert finding(START, "loot P2 R9 with R7 R7 B7").tone == "later"
    refused = [found for found in groups(scene("R1"))["Takes"].findings if found.tone == "refused"]
    assert [found.rule for found in refused] == ["pair"] * 3


def test_a_steal_says_its_points_and_coins():
    steal = finding(ACTING, "steal Y2 Y3 Y4")
    assert steal.facts[0] == "+7 points for P1."
    assert "P1 earns 3 coins." in steal.facts
    assert steal.lights == spots("hands:P1", ["Y2", "Y3", "Y4"])


def test_a_steal_that_secures_says_that_it_is_unpaid():
    facts = " ".join(finding(acting("R1 R2 R3", hideouts={"P1": "R8 R9"}), "steal R1 R2 R3").facts)
    assert "+3 points" in facts
    assert "secures a red trio worth 20" in facts
    assert "no coins" in facts


def test_a_loot_says_its_risk_its_points_its_trio_and_where_marian_goes():
    loot = finding(ACTING, "loot P2 R9 with R7 R7 B7")
    assert loot.facts == (
        "It shows only the hat and bow, so P2 can counter with any 7. If not:",
        "+9 points for P1 and −9 points for P2.",
        "P1 secures a red trio worth 12.",
        "Maid Marian runs to P2.",
    )
    assert loot.lights == (*spots("hands:P1", ["R7", "R7", "B7"]), ("hideouts:P2", "R9"))


def test_it_warns_of_a_counter_only_once_that_is_known():
    loot = "loot P2 R9 with R7 R7 B7"
    state = run(acting("R7 R7 R7 B7", "Y7", hideouts={"P2": "R9"}), loot, "counter Y7", "forfeit R7")
    assert "is known to hold Y7" in finding(state, loot).facts[0]


def test_three_symbols_cannot_be_countered():
    loot = finding(acting("R1 Y1", hideouts={"P2": "R9"}), "loot P2 R9 with R1 Y1 B1")
    assert (loot.rule, loot.facts[0]) == (
        "three-symbols",
        "It shows all three symbols, so it cannot be countered.",
    )


def test_near_misses_that_the_display_completes_come_first():
    first = groups(START)["Near misses"].findings[0]
    assert (first.label, first.cards) == ("one card short: Y4, which is on the display", ("Y2", "Y3"))
    assert ("display", "Y4") in first.lights
    labels = [found.label for found in groups(scene("R2 R3 Y7 B7"))["Near misses"].findings]
    assert labels == ["one card short: R1 or R4", "one card short: any 7"]


def test_prizes_that_cannot_be_looted_say_why():
    reasons = [(found.cards, found.rule) for found in groups(ACTING)["Cannot be looted"].findings]
    assert reasons == [(("B3", "B4", "B6"), "secure"), (("Y6",), "marian")]


def test_the_headline_follows_the_phase_and_the_viewpoint():
    def headline(state, seat="all"):
        return sight_of(state, seat).inspection().headline

    assert headline(START) == "P1 must take one or two cards from the display."
    assert headline(START.after("take Y4 B1")) == "P1 took two cards, and must steal or loot."
    assert headline(ANSWERING) == "P1 has laid R7 R7 B7 in front of the red 9. P2 must answer."
    assert "must forfeit" in headline(ANSWERING.after("counter Y7"))
    assert headline(whole_game().states[-1]).startswith("The game is over")
    assert sight_of(START, "P2").inspection().groups == ()


def picks(hand="", display="", prize="", meld="", holder="P1"):
    owner, *prizes = prize.split() or [""]
    places = {
        f"hands:{holder}": hand.split(),
        "display": display.split(),
        f"hideouts:{owner}": prizes,
        "meld": meld.split(),
    }
    return [spot for place, cards in places.items() for spot in spots(place, cards)]


@pytest.mark.parametrize(
    ("state", "picked", "tone", "rule", "label"),
    [
        (START, picks(display="B1 Y4"), "legal", "take", "take Y4 B1"),
        (
            START,
            picks(display="B1 Y4 B5"),
            "refused",
            "take",
            "A take is one or two cards, and Y4 B1 B5 is three.",
        ),
        (START, picks("Y2 Y3", "Y4"), "later", "steal", "steal Y2 Y3 Y4"),
        (START, picks("R7 R7 B7", prize="P2 R9"), "later", "loot", "loot P2 R9 with R7 R7 B7"),
        (START, picks(), "near", None, "Pick cards from the hand, the display or a hide-out."),
        (ACTING, picks("Y4 Y3 Y2"), "legal", "steal", "steal Y2 Y3 Y4"),
        (
            ACTING,
            picks(display="B1"),
            "refused",
            "take",
            "P1 has already taken from the display in this turn.",
        ),
        (ACTING, picks("R7 R7 B7"), "near", "loot", "R7 R7 B7 is a meld to loot with."),
        (ACTING, picks("R7 B7 Y2"), "refused", "loot", "R7 Y2 B7 cannot loot: it mixes the values 2 and 7."),
        (ACTING, picks("R7 R7 B7", prize="P3 Y6"), "refused", "marian", "P3 is protected by Maid Marian."),
        (
            ACTING,
            picks("R7 R7 B7", prize="P2 R9 B3"),
            "refused",
            "loot",
            "A loot has one prize, and R9 and B3 are picked.",
        ),
        (ACTING, picks(prize="P2 R9"), "near", "loot", "P2's R9 is exposed."),
        (
            ACTING,
            picks(prize="P2 B3"),
            "refused",
            "secure",
            "P2's B3 is secured by a blue trio, and can never be looted.",
        ),
        (acting("Y2 Y3 Y5"), picks("Y2 Y3 Y5"), "refused", "steal", "Y2 Y3 Y5 is not a run: Y4 is missing."),
        (acting("R1 R3 R5 R7 R9 Y2 Y4 Y6 Y8"), picks("R3"), "legal", "hand-limit", "discard R3"),
        (ANSWERING, picks("Y7", holder="P2"), "legal", "counter", "counter Y7"),
        (ANSWERING.after("counter Y7"), picks(meld="B7"), "legal", "forfeit", "forfeit B7"),
    ],
)
def test_a_verdict_on_picked_cards(state, picked, tone, rule, label):
    verdict = sight_of(state).verdict(picked)
    assert (verdict.tone, verdict.rule, verdict.label, verdict.lights) == (tone, rule, label, tuple(picked))
