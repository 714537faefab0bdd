"""What a seat can know. The odds are checked against every possible deal of small positions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import cardgames as cg
from cardgames.core.positions import card_places
from docs.kuhn_poker import KuhnPoker
from tests.coach.helpers import GAMES, played


def odds_of(state, seat="P1"):
    return {(one.topic, one.what): one for one in cg.knowledge(cg.Replay(state), seat).odds}


def every_deal(state, seat="P1", fits=lambda deal: True):
    """Each way to put the true hidden cards back into the view's gaps, with equal cards told apart."""
    truth, seen = (card_places(state.game.notation, of.snapshot()) for of in (state, state.view(seat)))
    pool = [card for place in truth for card in (Counter(truth[place]) - Counter(seen[place])).elements()]
    for order in permutations(pool):
        left = list(order)
        deal = {
            place: [left.pop() if card == "?" else card for card in cards] for place, cards in seen.items()
        }
        if fits(deal):
            yield deal


def share(deals, holds):
    return Fraction(sum(map(holds, deals)), len(deals))


def robin_hood(**places):
    hands = {"P1": "Y2 Y3 R7 R7", "P2": "B7 R1", "P3": "Y4 B9"}
    return cg.RobinHood().position(
        **{"hands": hands, "display": "R2 R3 B1", "deck": "Y4 Y7 Y1", "deck_size": 3, "second_deck": True}
        | places
    )


@pytest.mark.parametrize(
    "memory", [{"known": {"P3": "B9"}}, {"known": {"P2": "B7", "P3": "Y4"}}, {"known_deck": "Y4 Y1"}]
)
def test_robin_hoods_odds_equal_an_enumeration(memory):
    state = robin_hood(extra=memory)
    in_deck = memory.get("known_deck", "").split()
    if in_deck:
        # The remembered cards stay in the deck, in any order; the other five are dealt at random.
        deals = [
            {"hands:P2": order[:2], "hands:P3": order[2:4], "deck": deck}
            for order in permutations(["B7", "R1", "Y4", "B9", "Y7"])
            for deck in permutations([order[4], *in_deck])
        ]
    else:
        deals = list(every_deal(state))
    expected = {
        ("A loot with 7s that lacks a symbol", f"{rival} can counter"): share(
            deals, lambda deal, rival=rival: any(card[1] == "7" for card in deal[f"hands:{rival}"])
        )
        for rival in ("P2", "P3")
    }
    for meld, name, cards in [
        ("Y1 Y2 Y3", "Y1", {"Y1"}),
        ("Y2 Y3 Y4", "Y4", {"Y4"}),
        ("three 7s", "a 7", {"B7", "Y7"}),
    ]:
        topic = f"To complete {meld}"
        expected[topic, f"{name} is turned up next"] = share(
            deals, lambda deal, cards=cards: deal["deck"][0] in cards
        )
        expected[topic, f"{name} is still in the deck"] = share(
            deals, lambda deal, cards=cards: not cards.isdisjoint(deal["deck"])
        )
    assert {key: one.chance for key, one in odds_of(state).items() if one.is_exact} == expected


def test_odds_are_called_estimates_while_a_rival_owes_a_meld_that_nobody_has_seen():
    hands = {"P1": "Y7 R7", "P2": "R4 B7", "P3": "B9"}
    state = robin_hood(hands=hands, deck="Y4 Y7 Y1", to_move="P2").after("take R2 R3")
    counter = odds_of(state)["A loot with 7s that lacks a symbol", "P2 can counter"]
    deals = list(every_deal(state, fits=lambda deal: "R4" in deal["hands:P2"]))
    assert (counter.is_exact, counter.figure[:5]) == (False, "about")
    truth = share(deals, lambda deal: any(card[1] == "7" for card in deal["hands:P2"]))
    assert abs(counter.chance - truth) < 0.07 < Fraction(3, 5) - truth


def test_bandits_odds_equal_an_enumeration():
    deck = {"G2": 6, "M4": 3, "O2": 12, "L3": 1, "T2": 1, "Backfire": 1, "Trap": 1}
    state = cg.Bandits(players=2, deck=deck).position(
        hands={"P1": "O2 O2 G2 G2", "P2": "L3 M4 T2"},
        hideouts={"P2": "G2 Trap"},
        deck="Backfire G2 M4",
        deck_size=3,
        extra={"known": {"P1": {"hands:P2": "T2"}}},
    )
    deals = list(every_deal(state, fits=lambda deal: set(deal["hideouts:P2"]) <= {"G2", "M4", "Trap"}))
    assert {what: one.chance for (_, what), one in odds_of(state).items()} == {
        "P2 can match 4 guns": share(deals, lambda deal: "L3" in deal["hands:P2"]),
        "P2 holds a Backfire": share(deals, lambda deal: "Backfire" in deal["hands:P2"]),
        "a won raid on P2 springs a Booby Trap": share(deals, lambda deal: "Trap" in deal["hideouts:P2"]),
        "it is a Gold Bar, which completes a stash": share(deals, lambda deal: deal["deck"][0] == "G2"),
        "it is a Money Bag": share(deals, lambda deal: deal["deck"][0] == "M4"),
    }


def test_bandits_52s_odds_equal_an_enumeration():
    hands = {"P1": "5C 9D QS", "P2": "KH 3C 4D", "P3": "2S 8H AC"}
    state = cg.Bandits52(variation="showdown").position(
        hands=hands, discards="5H", extra={"known": {"P3": "AC"}}
    )
    deals, value = list(every_deal(state)), lambda card: state.game.card(card).value
    wanted = {"a heart or a 5": {"KH", "8H"}, "a King": {"KH"}, "a 2": {"2S"}}
    expected = {
        f"{rival} holds {name}": share(
            deals, lambda deal, c=cards, r=rival: not c.isdisjoint(deal[f"hands:{r}"])
        )
        for name, cards in wanted.items()
        for rival in ("P2", "P3")
    }
    duels = [(own, other) for deal in deals for own in ("9D", "QS") for other in deal["hands:P3"]]
    expected["P1 takes the four cards after challenging with 5C"] = share(
        duels, lambda duel: value(duel[0]) < value(duel[1])
    )
    assert {what: one.chance for (_, what), one in odds_of(state).items()} == expected


def test_the_odds_of_answering_a_war_equal_an_enumeration():
    hands = {"P1": "9C 9D 3S", "P2": "KH 3C 4D", "P3": "JS 8H AC"}
    state = cg.Bandits52(variation="war").position(hands=hands, discards="9H").after("play 9C 9D")
    hands_of_p2 = list(combinations(["KH", "3C", "4D", "JS", "8H", "AC"], 3))
    assert odds_of(state)["Following the top card", "P2 holds two cards higher than a 9"].chance == share(
        hands_of_p2, lambda hand: len({"KH", "JS", "AC"}.intersection(hand)) >= 2
    )


def test_cards_are_known_from_the_step_that_showed_them_until_they_leave():
    start = cg.RobinHood().position(
        hands={"P1": "Y2 Y3", "P2": "B5"}, display="R9 R9 Y4", deck="B1 B2 B3 R1 R2"
    )
    moves = ["take R9", "end", "take B1", "end", "take B2", "discard B2", "take R9 Y4", "steal Y2 Y3 Y4"]
    replay = cg.Replay(start, moves)

    def known(step, seat="P2"):
        return [(str(card), since) for card, since in cg.knowledge(replay, seat, step=step).known["hands:P1"]]

    assert known(0) == []
    assert known(7) == known(7, None) == [("R9", 1), ("R9", 7), ("Y4", 7)]
    assert known(-1) == [("R9", 1), ("R9", 7)]
    assert "P1's hand" in str(cg.knowledge(replay, "P2"))
    assert "hands:P2" not in cg.knowledge(replay, "P2").known


def test_the_second_deck_is_known_since_its_shuffle():
    replay = played("robin-hood")
    shuffle = next(
        n for n, state in enumerate(replay.states) if any(e.kind == "reshuffle" for e in state.events)
    )
    found = cg.knowledge(replay, "P1", step=shuffle + 9)
    deck = replay.states[shuffle + 9].snapshot()["deck"]
    assert Counter(found.known["deck"]) == Counter((card, shuffle) for card in deck)
    assert found.unknown["deck"] == 0


@pytest.mark.parametrize("name", GAMES)
def test_known_and_unseen_cards_are_the_hidden_ones_at_every_kind_of_step(name):
    replay = played(name)
    for step in [*range(0, len(replay.moves), 7), -1]:
        seat = [*replay.game.seats, None][step % (len(replay.game.seats) + 1)]
        found, truth = (
            cg.knowledge(replay, seat, step=step),
            card_places(replay.game.notation, replay.states[step].snapshot()),
        )
        rest = Counter()
        for place, sightings in found.known.items():
            cards = Counter(str(card) for card, _ in sightings)
            assert cards <= Counter(truth[place])
            assert cards.total() + found.unknown[place] == len(truth[place])
            rest += Counter(truth[place]) - cards
        assert Counter(map(str, found.unseen)) == rest
        assert all(0 <= one.chance <= 1 for one in found.odds)
        twin = cg.knowledge(cg.Replay(replay.states[step].view(seat).sample(seed=1)), seat)
        assert (twin.unseen, twin.odds) == (found.unseen, found.odds)


def test_a_game_with_no_hooks_has_its_unseen_cards():
    found = cg.knowledge(cg.Replay(KuhnPoker().position(hands={"P1": "Q"})), "P1")
    assert (found.unseen, found.odds) == (("J", "K"), ())


@pytest.mark.parametrize(
    ("replay", "seat", "step", "cause"),
    [
        (None, "P1", 0, "needs a replay"),
        (played("war"), "all", 0, "not a seat"),
        (played("war"), "P1", 999, "step"),
    ],
)
def test_bad_requests_name_their_cause(replay, seat, step, cause):
    with pytest.raises(cg.CardGameError, match=cause):
        cg.knowledge(replay, seat, step=step)
