"""“May I?”, finding a rule, the score pad and one's own symbols."""

import random
import re

import pytest

import cardgames as cg
from benchmarks.rule_search import SETS, misses
from cardgames.core.rules import example_of
from cardgames.core.state import sight_of

ROBIN, BANDITS, CARDS = cg.RobinHood(), cg.Bandits(), cg.Bandits52()
WAR, SHOWDOWN = cg.Bandits52(variation="war"), cg.Bandits52(variation="showdown", no_match="pickup")
LOOT = "loot P2 R9 with R7 R7 B7"
OWN = {"R": "bow", "Y": "hat", "B": "stick"}


@pytest.mark.parametrize(
    ("game", "move", "places", "is_legal", "rule", "said"),
    [
        (ROBIN, LOOT, {"hideouts": {"P2": "R9 B8"}}, True, "loot", "Yes. P2 can stop it with any 7."),
        (ROBIN, "loot P2 R9 with R7 Y7 B7", {"hideouts": {"P2": "R9"}}, True, "three-symbols", "nobody can"),
        (ROBIN, LOOT, {}, None, "secure", "if P2's R9 is not part of a secured trio"),
        (ROBIN, LOOT, {"marian": "P2"}, False, "marian", "protected"),
        (ROBIN, LOOT, {"hideouts": {"P2": "R9 R1 R2"}}, False, "secure", "secured"),
        (
            ROBIN,
            "loot P1 R9 with R7 R7 B7",
            {"to_move": "P3", "hideouts": {"P1": "R9"}},
            True,
            "loot",
            "P1 can",
        ),
        (ROBIN, "steal Y2 Y3 Y4", {"hideouts": {"P1": "Y8 Y9"}}, True, "steal", "gets no coins"),
        (ROBIN, "steal Y8 Y9 Y1", {}, False, "no-wrap", "do not join"),
        (ROBIN, "take R1 R2", {}, None, "pair", "can then steal or loot"),
        (ROBIN, "take R1 R2", {"hands": {"P1": "R1 Y1"}}, None, "pair", "a rival has a Treasure"),
        (ROBIN, "take R1 R2", {"hands": {"P1": "R3"}}, True, "owed", "must steal or loot"),
        (ROBIN, "counter Y7", {}, None, "counter", "the meld is of 7s"),
        (ROBIN, "discard R1", {}, None, "hand-limit", "holds ten cards"),
        (ROBIN, "end R1", {}, False, "end-turn", "No."),
        (BANDITS, "stash G2 G3 M5", {}, False, "stash", "mixes"),
        (BANDITS, "attack P2 with O4 T1", {}, True, "attack", "P2 needs 5 stars"),
        (BANDITS, "raid P2 with O4", {}, None, "empty-hideout", "is not empty"),
        (BANDITS, "raid P2 with O4", {"hands": {"P1": "O4"}}, False, "raid", "Tracker"),
        (BANDITS, "defend L2 T3", {}, True, "defend", "up to 5 guns"),
        (CARDS, "play 7H", {"discards": "5H"}, True, "match", "other way"),
        (CARDS, "play KC", {"discards": "5H"}, None, "match", "holds no card that matches"),
        (CARDS, "play KC", {"discards": "5H", "hands": {"P1": "KC 3H"}}, False, "match", "with 3H"),
        (CARDS, "play KC", {"discards": ""}, True, "empty-pile", "five"),
        (WAR, "play 8H 9S", {"discards": "5H"}, None, "war-lead", "answers a war"),
        (WAR, "play 3S", {"discards": "8H 8S"}, None, "war-answer", "no war is going on"),
        (BANDITS, "stash G10 G10 G10", {}, False, "cards", "a real box may differ"),
        (ROBIN, "counter R7 R7", {}, False, "counter", "value 7"),
        (SHOWDOWN, "challenge 5C", {"discards": "5H"}, True, "challenge", "reveal"),
    ],
)
def test_a_ruling(game, move, places, is_legal, rule, said):
    found = cg.ruling(game, move, **places)
    assert (found.is_legal, found.rule.id) == (is_legal, rule)
    assert said in str(found)
    assert str(found).endswith(f"({found.rule.origin}).")


@pytest.mark.parametrize("game", [ROBIN, BANDITS, CARDS, WAR, SHOWDOWN], ids=repr)
def test_a_ruling_never_forbids_a_real_move_nor_cites_another_card(game):
    replay, dice = cg.play(game, "greedy", seed=1), random.Random(1)
    cards = {str(card) for card in game.notation.cards if card.value}
    for state, real in dice.sample(list(zip(replay.states, replay.moves, strict=False)), 15):
        table = state.snapshot()
        said = {
            key: table[key]
            for key in ("hands", "hideouts", "discards")
            if key in table and dice.random() < 0.5
        }
        assert cg.ruling(game, real, to_move=state.to_move, **said).is_legal is not False, (real, said)
        other = cg.Move(
            real.verb, tuple(dice.sample(game.notation.cards, len(real.cards))), real.target, real.prize
        )
        for move in (real, other):
            cited = set(re.findall(r"\w+", str(cg.ruling(game, move, to_move=state.to_move)))) & cards
            assert cited <= set(str(move).split())


@pytest.mark.parametrize("game", [ROBIN, BANDITS, CARDS], ids=repr)
def test_every_rule_has_its_words_and_one_pictured_example(game):
    notes = game.companion.notes.data
    pictured = [rule for example in notes["examples"] for rule in example["rules"].split()]
    assert sorted(pictured) == sorted(notes["words"]) == sorted(game.rulebook)
    for rule in game.rulebook:
        picture, caption = example_of(game.rulebook, rule)
        assert "<use" in picture.body
        assert caption.endswith(".")
    assert misses(game, SETS["written first"]) == ([], 40)


def test_a_search_takes_any_text():
    assert ROBIN.rulebook.search("") == ROBIN.rulebook.search("<zz>" * 100_000 + "tie") == []
    assert "<img" in ROBIN.rulebook.search("TIE?")._repr_html_()
    with pytest.raises(cg.OptionError, match="in words"):
        ROBIN.rulebook.search(None)


@pytest.mark.parametrize(
    "game", [ROBIN, BANDITS, cg.Bandits52(players=6), cg.Bandits52(winner="first_out")], ids=repr
)
def test_a_score_pad_agrees_with_the_end_of_a_game(game):
    for seed in range(3 if game in (ROBIN, BANDITS) else 25):
        end = cg.play(game, "greedy", seed=seed).states[-1]
        table = end.snapshot()
        if game is ROBIN:
            columns = {key: table[key] for key in ("hideouts", "coins")}
        elif game is BANDITS:
            columns = {
                "rounds": dict(zip(game.seats, zip(*table["extra"]["takings"], strict=True), strict=True))
            }
        else:
            columns = {"cards": end.scores, "highest": table["hands"]}
        pad = cg.score_pad(game, **columns)
        assert (pad.scores, pad.winners) == (end.scores, end.winners)


def test_a_score_pad_shows_sums_and_knows_ties():
    pad = cg.score_pad(ROBIN, hideouts={"P1": "R7 Y7 B7 B9"}, coins={"P1": 3}, names={"P1": "<Tuck>"})
    assert str(pad).startswith("<Tuck>: 7 + 7 + 7 + 9 + 3 in coins = 33")
    assert "<Tuck>" not in pad._repr_html_()
    tied = cg.score_pad(BANDITS, rounds={"P1": [50, 45], "P2": [45, 50], "P3": [0, 0]})
    assert (tied.winners, tied.rule.id) == ((), "tie")
    level = cg.score_pad(CARDS, cards={"P1": 0, "P2": 2, "P3": 2}, highest={"P2": "AS", "P3": "AC"})
    assert "next highest card" in level.result
    with pytest.raises(cg.PositionError, match="threes"):
        cg.score_pad(ROBIN, coins={"P1": 4})


def test_a_box_changes_the_pictures_and_words_but_no_deal(tmp_path):
    own = cg.RobinHood(symbols={"red": "Arrow", "y": "hat", "B": "stick"})
    assert (own.options["symbols"], own.deal(seed=1).snapshot()) == (OWN, ROBIN.deal(seed=1).snapshot())
    assert "red (R) has Gems and the bow" in own.rulebook["pairings"].text
    state = own.position(hands={"P1": "R7 R7 Y7"}, hideouts={"P2": "B9"}, display="R1 R2 R3").after("take R1")
    assert "only the bow and hat" in repr(sight_of(state).inspection())
    assert "rh-red7-bow" in state.to_svg()
    assert "rh-red7-bow" in example_of(own.rulebook, "cards").picture.art
    cg.Replay(state).save(tmp_path / "game.toml")
    assert cg.load(tmp_path / "game.toml").game == own != ROBIN
    assert cg.RobinHood(symbols={"R": "hat", "Y": "stick", "B": "bow"}).options == ROBIN.options


@pytest.mark.parametrize(
    "symbols", ["bow", {"R": "bow"}, OWN | {"R": "hat"}, OWN | {"R": "sword"}, OWN | {"G": "bow"}]
)
def test_symbols_are_checked(symbols):
    with pytest.raises(cg.OptionError, match="symbol"):
        cg.RobinHood(symbols=symbols)


def test_an_unknown_card_says_how_to_use_ones_own_deck():
    with pytest.raises(cg.NotationError, match=r"'G4' is not a card.*My box.*deck="):
        BANDITS.card("G4")
    own = cg.Bandits(deck={"G4": 30, "O1": 10})
    assert example_of(own.rulebook, "stash").caption.endswith("our deck, not your box.")


@pytest.mark.parametrize(
    ("game", "question", "first"),
    [
        (ROBIN, "Can I steal from the same person twice in a row", "marian"),
        (ROBIN, "can I rob the same player again", "marian"),
        (ROBIN, "may I take from the same opponent twice", "marian"),
        (ROBIN, "can I rob someone who was just robbed", "marian"),
        (ROBIN, "can I loot twice", "actions"),
        (ROBIN, "can I steal a card from someone", "loot"),
        (ROBIN, "can I take a secured card", "secure"),
        (ROBIN, "can I rob his coins", "money"),
        (ROBIN, "can I block three symbols", "three-symbols"),
        (BANDITS, "can I attack the same person twice", "turn"),
        (BANDITS, "can I backfire a backfire", "backfire-swap"),
        (BANDITS, "can I rob an empty hideout", "empty-hideout"),
        (CARDS, "can I put a 2 on a 2", "no-stacking"),
        *((game, "What if we have the same points", "tie") for game in (ROBIN, BANDITS, CARDS)),
    ],
)
def test_a_search_leads_with_the_rule_that_decides(game, question, first):
    assert game.rulebook.search(question)[0].id == first


def test_a_score_pad_adds_up_what_a_table_has_and_remarks_on_it():
    pad = cg.score_pad(ROBIN, hideouts={"P2": "R9"}, coins={"P1": 12, "P2": 9, "P3": 9})
    assert (pad.winners, pad.scores) == (("P2",), {"P1": 12, "P2": 18, "P3": 9})
    assert pad.result.endswith("The table has 30 coins, though by these rules the Money holds 27.")
    assert cg.score_pad(cg.RobinHood(players=4), coins={"P1": 30}).result == "P1 wins with 30 points."
    early = cg.score_pad(CARDS, cards={"P1": 1, "P2": 9, "P3": 2})
    assert (early.winners, "no hand is empty" in early.result) == (("P2",), True)
    with pytest.raises(cg.PositionError, match="too many of R7"):
        cg.score_pad(ROBIN, hideouts={"P1": "R7 R7 R7", "P2": "R7 R7"})
