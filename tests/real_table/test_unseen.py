"""Records with cards that were not seen, and with stretches that were missed."""

import pickle
import random
from collections import Counter

import pytest

import cardgames as cg
from cardgames.core.positions import card_places, known
from cardgames.real_table.gaps import table_fields
from cardgames.real_table.record import question_of
from tests.real_table.helpers import HAND, dealt, entered, observed, robin_hood

GAMES = [cg.RobinHood(), cg.Bandits(), cg.Bandits52(variation="war")]
TURN = ["take R9", "discard R1", "see R2", "take R2"]


def require_truth(record, state):
    """All that the record shows is so. It may know less than a seat that missed nothing."""
    ours, real = record.view.snapshot(), state.snapshot()
    seen, truth = (card_places(state.game.notation, snapshot) for snapshot in (ours, real))
    for place, cards in seen.items():
        assert (len(cards), known(cards) - Counter(truth[place])) == (len(truth[place]), Counter()), place
    assert table_fields(record.view) == table_fields(state.view(record.seat))
    assert record.view.scores == state.view(record.seat).scores


def blurred(entry, dice):
    """The move with "?" for some of its cards."""
    verb, *words = entry.split()
    is_card = [word != "with" and not word.startswith("P") and not word.isdigit() for word in words]
    return " ".join(
        [
            verb,
            *(
                "?" if card and dice.random() < 0.7 else word
                for word, card in zip(words, is_card, strict=True)
            ),
        ]
    )


def looked_up(record, move, state):
    """Answer the questions that only a "?" raises, as somebody at the table would."""
    left = [move.prize] if move.prize else list(move.cards[-1:] if move.verb == "steal" else move.cards)
    while (asked := question_of(record)) and asked.text.startswith(
        ("Look", "Which card is gone", "Which other", "Which card has", "Which Tr")
    ):
        options = [card for card in left if accepts(record, f"see {card}")]
        record = record.after(f"see {options[-1]}")
        left.remove(options[-1])
    if asked and "holds" in asked.choices:
        record = record.after("holds" if any(event.kind == "hold" for event in state.events) else "fails")
    return record


def accepts(record, entry):
    try:
        return bool(record.after(entry))
    except cg.IllegalMove:
        return False


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("seed", range(2))
def test_any_card_of_a_rival_may_be_unseen_and_nothing_false_is_shown(game, seed, share=0.3):
    replay, dice, seat = cg.play(game, "greedy", seed=seed), random.Random(seed), game.seats[seed % 3]
    record = cg.Record(game, seat, **dealt(replay, seat))
    for step, (move, before, state) in enumerate(
        zip(replay.moves, replay.states, replay.states[1:], strict=False), 1
    ):
        entry, *answers = observed(replay, seat, step)
        if before.to_move != seat and dice.random() < share:
            entry = blurred(entry, dice)
        if move.verb in ("play", "take") and "?" in entry:
            move = cg.Move(move.verb, tuple((Counter(move.cards) - Counter(entry.split())).elements()))
        record = entered(looked_up(record.after(entry), move, state), answers)
        if not record.question:
            require_truth(record, state)
    assert record.view.winners == replay.states[-1].winners
    assert sum("?" in entry for entry in record.entries) > 3
    assert cg.scores(record).score.iloc[-1] == record.view.scores[game.seats[-1]]
    if not seed:
        assert cg.review(record, seat, rollouts=2, progress=False).decisions


def test_an_unseen_discard_is_counted_and_its_true_card_is_never_refused(tmp_path):
    record = robin_hood(*TURN, "discard ?", "see R1", "take R1", "discard ?")
    assert record.view.snapshot()["discards"] == ["R1", "?"]
    assert record.view.snapshot()["hands"]["P2"] == ["?"] * 9  # the R2 may be the one that went
    assert "2 cards, 1 not seen" in str(record.view)
    assert "P2 discards an unseen card" in str(record)
    assert record.after("see R1").question is None  # the fourth
    record.save(tmp_path / "night.toml")
    assert "format = 2" in (tmp_path / "night.toml").read_text()
    assert cg.load(tmp_path / "night.toml") == record == pickle.loads(pickle.dumps(record))
    assert len(record.view.sample().snapshot()["discards"]) == 2
    assert cg.knowledge(record, "P1").unknown["discards"] == 1


def test_an_unseen_meld_needs_no_answer_and_can_be_countered():
    start = {"hands": {"P1": HAND}, "hideouts": {"P1": "R8"}, "display": "Y4 R9 B7", "to_move": "P2"}
    loot = entered(cg.Record(cg.RobinHood(), "P1", **start), ["take Y4", "loot P1 R8 with ? ? ?"])
    won = entered(loot, ["end", "see B2"]).view.snapshot()
    assert (won["hideouts"]["P2"], won["discards"], won["marian"]) == (["R8"], ["?"] * 3, "P1")
    stopped = entered(loot, ["counter Y5", "forfeit ?"]).view.snapshot()
    assert (stopped["hideouts"]["P1"], stopped["discards"], len(stopped["hands"]["P2"])) == (["R8"], ["?"], 9)
    with pytest.raises(cg.IllegalMove, match="answered like that"):
        entered(loot, ["counter R7", "forfeit ?"])


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        (["take ?"], "you see your own cards"),
        ([*TURN, "end ?"], "wrong form"),
        ([*TURN, "discard ? ?"], "P2 can hold no cards that make this move"),
        ([*TURN, "steal " + "? " * 500], "P2 can hold no cards that make this move"),
        ([*TURN[:3], "take ?", "see B1"], "can only be R2, Y4 or B7"),
        (["table 3"], "The table is entered as in"),
        (["table { hand = 3 }"], "has no 'hand'"),
        (["table { hands.P2 = 'R1' }"], "hands:P2 must be a whole number"),
        (["table { display = '? ? ?' }"], "sees cards in display that are not given"),
        (["table { deck = 100 }"], "too few cards"),
    ],
)
def test_a_wrong_entry_says_why(entries, said):
    with pytest.raises(cg.CardGameError, match=said):
        robin_hood(*entries)


@pytest.mark.parametrize("game", [*GAMES[:2], cg.Bandits52()], ids=repr)
def test_a_missed_stretch_is_closed_by_the_table_as_it_lies(game, tmp_path):
    replay, seat = cg.play(game, "greedy", seed=4), "P2"
    states = replay.states
    turns = [step for step in range(1, len(replay.moves)) if states[step].turn != states[step - 1].turn]
    own = next(step for step in turns[5:] if states[step].to_move == seat)
    gaps = {own: turns[len(turns) // 3], turns[len(turns) // 2]: turns[-len(turns) // 5]}
    record, step = cg.Record(game, seat, **dealt(replay, seat)), 0
    while step < len(replay.moves):
        if step in gaps:
            record, step = record.after_gap(**table_fields(states[gaps[step]].view(seat))), gaps[step]
        else:
            record, step = entered(record, observed(replay, seat, step + 1)), step + 1
        require_truth(record, states[step])
    record.save(tmp_path / "night.toml")
    assert cg.load(tmp_path / "night.toml") == record
    assert str(record).count("ome moves were missed") == 2
    assert (
        cg.events(record).query("step > 0").groupby("seat").points.sum()[seat]
        == record.view.scores[seat] - states[0].scores[seat]
    )
    assert all(
        one.move.verb != "table" for one in cg.review(record, seat, rollouts=2, progress=False).decisions
    )
    record.to_html(tmp_path / "night.html")


def test_a_gap_keeps_the_places_that_are_left_out_and_ends_an_open_question():
    record = robin_hood(*TURN, "discard B2").after_gap(
        display="R3 R4 R5", hands={"P2": 9}, deck=75, coins={"P3": 3}, to_move="P1"
    )
    table = record.view.snapshot()
    assert (record.question, table["discards"], table["coins"]["P3"]) == (None, ["R1", "?", "?"], 3)
    assert len(table["hands"]["P1"]) == 9


def test_a_card_that_is_turned_up_needs_its_name():
    record = robin_hood(*TURN[:2])
    with pytest.raises(cg.NotationError, match="enter the table as it lies"):
        record.after("see ?")
