"""Every refusal names its rule, speaks of the cards at hand, and changes nothing."""

import pytest

import cardgames as cg
from tests.robin_hood.helpers import scene
from tests.scenes import run

START = scene(
    "Y2 Y3 Y4 Y5 R7 R7 B7",
    "Y7 Y8",
    options={"players": 4},
    hideouts={"P1": "B2", "P2": "R9 B3 B4 B6", "P3": "Y6"},
    marian="P3",
)
ACTING = START.after("take B1")
OWING = START.after("take B1 B5")
ANSWERING = ACTING.after("loot P2 R9 with R7 R7 B7")
FORFEITING = ANSWERING.after("counter Y7")
FULL = scene("R1 R3 R5 R7 R9 Y2 Y4 Y6 Y8")
TEN = FULL.after("take B1")
OVER = run(scene(display="B1", deck_size=0, second_deck=True), "take B1", "end")

REFUSALS = [
    (START, "take R1", "take", "the display has no R1: it shows B1 B5 Y9"),
    (START, "take B1 B1", "take", "the display has only one B1: it shows B1 B5 Y9"),
    (START, "take", "take", "a take is one or two cards, and none is named"),
    (START, "take B1 B5 Y9", "take", "a take is one or two cards, and Y9 B1 B5 is three"),
    (START, "take " + "B1 " * 5000, "take", "a take is one or two cards, and 5000 are named"),
    (START, "steal Y2 Y3 Y4", "take", "P1 must first take from the display, which has B1 B5 Y9"),
    (START, "end", "take", "P1 must first take from the display, which has B1 B5 Y9"),
    (
        FULL,
        "take B1 B5",
        "pair",
        "taking both B1 and B5 would owe an action, and P1 could neither steal nor loot afterwards",
    ),
    (ACTING, "take B5", "take", "P1 has already taken from the display in this turn"),
    (ACTING, "steal Y2 Y3 Y5", "steal", "Y2 Y3 Y5 is not a run: Y4 is missing"),
    (ACTING, "steal Y2 Y4 Y6", "steal", "Y2 Y4 Y6 is not a run: Y3 and Y5 are missing"),
    (
        ACTING,
        "steal Y2 Y3 R4",
        "steal",
        "R4 Y2 Y3 is not a run: it mixes red and yellow, and a run has one colour",
    ),
    (ACTING, "steal Y2 Y2 Y3", "steal", "Y2 Y2 Y3 is not a run: Y2 is there twice"),
    (ACTING, "steal Y2 Y2 Y2", "steal", "Y2 Y2 Y2 is not a run: Y2 is there three times"),
    (ACTING, "steal Y8 Y9 Y1", "no-wrap", "Y1 Y8 Y9 is not a run: 9 and 1 do not join"),
    (ACTING, "steal Y9 Y1 Y2", "no-wrap", "Y1 Y2 Y9 is not a run: 9 and 1 do not join"),
    (ACTING, "steal Y2 Y3", "steal", "a steal needs a run of exactly three cards, and Y2 Y3 is two"),
    (
        ACTING,
        "steal Y2 Y3 Y4 Y5",
        "steal",
        "a steal needs a run of exactly three cards, and Y2 Y3 Y4 Y5 is four",
    ),
    (ACTING, "steal Y4 Y5 Y6", "steal", "P1 holds no Y6"),
    (
        ACTING,
        "loot P2 R9 with R7 R7",
        "loot",
        "a loot needs exactly three cards of one value, and R7 R7 is two",
    ),
    (ACTING, "loot P2 R9 with R7 R7 Y2", "loot", "R7 R7 Y2 cannot loot: it mixes the values 2 and 7"),
    (ACTING, "loot P2 R9 with R7 R7 R7", "loot", "P1 holds only two R7"),
    (ACTING, "loot P1 B2 with R7 R7 B7", "loot", "P1 cannot loot B2 from their own hide-out"),
    (ACTING, "loot P2 R8 with R7 R7 B7", "loot", "P2's hide-out has no R8: it holds R9 B3 B4 B6"),
    (ACTING, "loot P4 R8 with R7 R7 B7", "loot", "P4's hide-out has no R8: it holds nothing"),
    (
        ACTING,
        "loot P2 B6 with R7 R7 B7",
        "secure",
        "P2's B6 is secured by a blue trio, and can never be looted",
    ),
    (ACTING, "loot P3 Y6 with R7 R7 B7", "marian", "P3 is protected by Maid Marian"),
    (
        ACTING,
        "loot P2 with R7 R7 B7",
        "loot",
        "'loot P2 with R7 R7 B7' has the wrong form: write it like 'loot P2 R9 with R7 R7 B7'",
    ),
    (
        ACTING,
        "steal P2 Y2 Y3 Y4",
        "steal",
        "'steal P2 Y2 Y3 Y4' has the wrong form: write it like 'steal Y2 Y3 Y4'",
    ),
    (ACTING, "end R7", "end-turn", "'end R7' has the wrong form: write it like 'end'"),
    (ACTING, "counter R7", "counter", "nobody is being looted, so there is nothing to counter"),
    (ACTING, "allow", "counter", "nobody is being looted, so there is nothing to allow"),
    (ACTING, "forfeit R7", "forfeit", "no loot has been countered, so there is nothing to forfeit"),
    (ACTING, "discard R7", "hand-limit", "P1 holds 8 cards, and may discard only when holding ten"),
    (OWING, "end", "owed", "P1 took two cards, and must steal or loot before the turn ends"),
    (OWING, "discard R7", "owed", "P1 took two cards, and must steal or loot before the turn ends"),
    (TEN, "end", "hand-limit", "P1 holds ten cards, and must discard one to end the turn"),
    (TEN, "discard R1 R3", "hand-limit", "exactly one card is discarded, and R1 R3 is two"),
    (TEN, "discard R2", "hand-limit", "P1 holds no R2"),
    (ANSWERING, "end", "counter", "P2 must first answer R7 R7 B7: counter it, or allow it"),
    (ANSWERING, "counter Y8", "counter", "Y8 cannot counter R7 R7 B7: only a card of value 7 can"),
    (ANSWERING, "counter B7", "counter", "P2 holds no B7"),
    (ANSWERING, "counter", "counter", "a counter is one card of value 7, and none is named"),
    (FORFEITING, "end", "forfeit", "the loot was countered, so P1 must first forfeit one card of R7 R7 B7"),
    (FORFEITING, "forfeit Y2", "forfeit", "Y2 is not part of the countered meld, R7 R7 B7"),
    (FORFEITING, "forfeit R7 B7", "forfeit", "one card of R7 R7 B7 is forfeited, and R7 B7 is two"),
    (OVER, "take B1", "end", "the game is over, so nobody can take any more"),
]


@pytest.mark.parametrize(("state", "move", "rule", "words"), REFUSALS, ids=[row[3][:50] for row in REFUSALS])
def test_a_refusal(state, move, rule, words):
    before = state.snapshot()
    refusal = state.why_not(move)
    assert (refusal.rule, str(refusal)) == (state.game.rulebook[rule], words)
    with pytest.raises(cg.IllegalMove) as raised:
        state.after(move)
    assert (raised.value.rule.id, str(raised.value)) == (rule, words)
    assert move not in state.legal_moves
    assert state.snapshot() == before


@pytest.mark.parametrize(("seat", "who"), [("P2", "P2"), (None, "a spectator")])
def test_only_the_seat_to_move_has_moves(seat, who):
    view = START.view(seat)
    refusal = view.why_not("take B1")
    assert (refusal.rule.id, str(refusal), len(view.legal_moves)) == ("seats", f"P1 is to move, not {who}", 0)


def test_a_refusal_shows_itself_with_its_rule():
    shown = ACTING.why_not("loot P3 Y6 with R7 R7 B7")._repr_html_()
    assert "P3 is protected by Maid Marian" in shown
    assert "whoever was looted last" in shown
