import re

import pytest

import cardgames as cg
from cardgames.core.seats import with_names
from cardgames.core.state import window_of
from tests.coach.helpers import GAMES, choices, last_turn, mover


def contrasts(state, better, worse):
    """By idea, the words for the better move and for the worse."""
    view = mover(state)
    ideas = view.game.presenter.ideas(view, window_of(view))
    found = sorted(ideas.contrasts(view.game.move(better), view.game.move(worse)), key=lambda one: one.weight)
    return {one.idea: (one.merit, one.fault) for one in found if one.weight > 0}


def robin_hood(*moves, **places):
    state = cg.RobinHood().position(**{"display": "B1 Y1 R1", "deck_size": 30} | places)
    return cg.Replay(state, moves).states[-1]


@pytest.mark.parametrize("name", GAMES)
def test_every_move_has_a_reason_of_its_own_in_two_sentences_at_most(name):
    for view in choices(name, every=13):
        advice = cg.advise(view)
        reasons = [advice.why(rated.move) for rated in advice]
        assert reasons == [rated.reason for rated in advice]
        assert len(set(reasons)) == len(reasons)
        for reason in reasons:
            assert 1 <= len(re.findall(r"\.(?: |$)", reason)) <= 2, reason
            assert not re.search(r"\bP\d\b|[{}]", with_names(reason, dict.fromkeys(view.game.seats, "Tuck")))


def test_why_takes_any_legal_move_and_refuses_the_rest():
    view = mover(cg.Bandits().position(hands={"P1": "G2 G2 G2 G8 G10 L1"}))
    advice = cg.advise(view)
    assert "stash G2 G2 G2" not in [rated.move for rated in advice]
    assert advice.why("Stash g2 g2 g2").startswith(
        "Stashing G2 G2 G2 stashes only 6, and leaves Loot worth 18"
    )
    assert advice.why(advice[0]) == advice[0].reason
    with pytest.raises(cg.IllegalMove, match="G5"):
        advice.why("stash G5 G8 G10")
    with pytest.raises(cg.NotationError):
        advice.why(7)


def test_a_gap_that_no_idea_accounts_for_is_called_a_matter_of_judgement(monkeypatch):
    view = mover(last_turn())
    monkeypatch.setattr(type(view.game.presenter.ideas(view, window_of(view))), "contrasts", lambda *_: ())
    assert (
        cg.advise(view)
        .why("take R5")
        .startswith("It is a matter of judgement: taking the red 5 wins less often")
    )


def test_what_a_reason_says_that_a_take_scores_is_what_the_engine_pays():
    checked = 0
    for view in choices("robin-hood", every=2):
        reason = cg.advise(view)[0]
        told = re.match(r"Taking [^.]* lets you steal with (\w+ \w+ \w+), for (\d+) points\.", reason.reason)
        if told:
            after = view.sample().after(reason.move).after(f"steal {told[1]}")
            assert after.scores[view.seat] - view.scores[view.seat] == int(told[2])
            checked += 1
    assert checked


def test_a_gift_rests_on_known_cards_alone():
    places = {"hands": {"P1": "Y4", "P2": "R6 R7"}, "display": "R5 Y9 B1"}
    known = robin_hood(**places, extra={"known": {"P2": "R6 R7"}})
    assert contrasts(known, "take R5", "take Y9")["gifts"] == (
        "keeps the red 5 away from P2",
        "leaves the red 5, which lets P2 steal with R5 R6 R7",
    )
    assert "gifts" not in contrasts(robin_hood(**places), "take R5", "take Y9")


def test_the_risk_of_a_counter_is_the_one_that_the_odds_give():
    start = robin_hood(hands={"P1": "R7 R7 B7", "P2": "Y2 Y3 Y5"}, hideouts={"P2": "R9"})
    (odds, *_) = cg.knowledge(cg.Replay(start, ["take B1"]), "P1").odds
    _, fault = contrasts(start.after("take B1"), "end", "loot P2 R9 with R7 R7 B7")["counters"]
    assert fault.endswith(f"P2 holds a 7 with a chance of {odds.figure}")


@pytest.mark.parametrize(
    ("state", "better", "worse", "idea", "merit", "fault"),
    [
        (
            robin_hood("take B1", hands={"P1": "R2 Y2 B2"}, hideouts={"P1": "R8 R9", "P2": "R3 B9"}),
            "loot P2 R3 with R2 Y2 B2",
            "loot P2 B9 with R2 Y2 B2",
            "securing",
            "completes your red trio, which makes 20 points safe",
            "scores 9 points, but leaves your R8 R9 open to loots",
        ),
        (
            robin_hood(
                "take B1", hands={"P1": "R2 Y2 B2"}, hideouts={"P1": "R8 B9", "P2": "Y3"}, marian="P1"
            ),
            "end",
            "loot P2 Y3 with R2 Y2 B2",
            "marian",
            "keeps Marian, who protects your R8 B9",
            "sends Marian to P2",
        ),
        (
            robin_hood("take B1", hands={"P1": "R4 R5 R6 Y4 Y5 Y6"}, hideouts={"P1": "R8 R9"}),
            "steal Y4 Y5 Y6",
            "steal R4 R5 R6",
            "coins",
            "for 15 points in all, of which 3 are coins",
            "earns no coins",
        ),
        (
            robin_hood(hands={"P1": "R5 R6"}, display="R7 B1 Y9", deck_size=1, second_deck=True),
            "take R7",
            "take R7 B1",
            "clock",
            "leaves 3 cards to take, which at one a turn gives you one further turn",
            "leaves 2 cards to take, which at one a turn gives you no further turn",
        ),
        (
            cg.Bandits().position(hands={"P1": "O1 O2 O3 L1 L2 L3"}),
            "attack P2 with O1 O2 O3",
            "draw",
            "fresh-cards",
            "makes room for 3 new cards even if it fails",
            "brings only 1 new card",
        ),
        (
            cg.Bandits().position(hands={"P1": "O6 O5", "P2": "G8 L1 L2"}).after("attack P2 with O5 O6"),
            "defend L1 L2",
            "yield",
            "lost-fight",
            "loses too, but buries 3 stars out of P1's reach",
            "hands P1 your stars",
        ),
        (
            cg.Bandits(target=30).position(
                hands={"P1": "O1 G2 G2 G3 M1 M1 L1 L2 L3"}, banked={"P1": 40}, deck_size=1
            ),
            "draw",
            "stash G2 G2 G3",
            "round",
            "which ends the round, and what is then banked almost surely wins you the game",
            "lets the round go on",
        ),
        (
            cg.Bandits52().position(hands={"P1": "KH 4H 2S", "P2": "9S", "P3": "6H KD 10C"}, discards="5H"),
            "play KH",
            "play 4H",
            "going-out",
            "makes P2 draw 5 cards, up to 6, which keeps the game going",
            "lets P2 go out by your next turn, and you lose",
        ),
        (
            cg.Bandits52().position(hands={"P1": "KH 4H 5C 6C"}, discards="5H"),
            "play 5C",
            "play 4H",
            "cover",
            "keeps 4H to play in place of KH",
            "no harmless card to follow a heart",
        ),
    ],
)
def test_each_idea_states_the_facts_of_its_position(state, better, worse, idea, merit, fault):
    found = contrasts(state, better, worse)[idea]
    assert merit in found[0]
    assert fault in found[1]
    assert found not in contrasts(state, worse, better).values()


def test_a_trio_that_both_moves_secure_is_credited_to_neither():
    state = robin_hood(
        "take B1",
        hands={"P1": "R2 Y2 B2"},
        hideouts={"P1": "R8 R9", "P2": "R3", "P3": "R7 B7"},
        coins={"P2": 21},
    )
    moves = ["loot P2 R3 with R2 Y2 B2", "loot P3 R7 with R2 Y2 B2"]
    found = [*contrasts(state, *moves).values(), *contrasts(state, *moves[::-1]).values()]
    assert found
    assert not any("secures a trio" in words for pair in found for words in pair)


def test_a_reason_says_which_move_is_better_when_the_worse_one_scores_more():
    state = robin_hood("take B1", hands={"P1": "R2 Y2 B2"}, hideouts={"P1": "R8 B9", "P2": "Y1"}, marian="P1")
    reason = cg.advise(mover(state)).why("loot P2 Y1 with R2 Y2 B2")
    assert re.search(r"scores 1 point, but .*\. Ending the turn is better, as it keeps", reason), reason


def test_shooting_at_a_huge_hand_and_wasting_a_backfire_have_reasons():
    game, hoard = cg.Bandits(players=4), "L1 L1 L2 L2 L3 L3 L4 T1 T2 T3 O1 O1 O2 G2 G2 G3 M1 M1 M3 Backfire"
    state = game.position(hands={"P1": "O3 G8 G10 M7 M7 L1", "P2": hoard})
    assert "takes on P2's 20 cards" in contrasts(state, "draw", "attack P2 with O3")["prey"][1]
    assert (
        "wears that rival's defence" in contrasts(state, "attack P2 with O3", "attack P3 with O3")["prey"][0]
    )
    state = game.position(hands={"P1": "O2 G2", "P2": "G8 M7 O3 O4 L3 Backfire"}).after("attack P2 with O2")
    assert "spends it on 2 guns" in cg.advise(mover(state)).why("backfire")


@pytest.mark.parametrize(
    ("options", "words"),
    [({"no_match": "pickup"}, "to pick up"), ({"variation": "speed", "winner": "most"}, "the time run out")],
)
def test_a_reply_with_no_card_is_called_what_it_is(options, words):
    states = cg.play(cg.Bandits52(players=4, **options), "random", seed=1).states[:30]
    reasons = " ".join(
        text
        for state in states
        if len(moves := list(state.legal_moves)) > 1
        for pair in contrasts(state, *map(str, moves[:2])).values()
        for text in pair
    )
    assert words in reasons
    assert "play nothing" not in reasons
