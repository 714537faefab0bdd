"""Cards and moves, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgames as cg

GAME = cg.RobinHood()
LOOT = "loot P2 R9 with R7 R7 B7"


@pytest.mark.parametrize(
    "typed",
    [
        "LOOT p2 r9 WITH r7 r7 b7",
        "loot P2 9r with 7R 7r 7B",
        "loot P2 R9 with B7 R7 R7",
        "loot P2, R9 with R7,R7, B7",
        "  loot\tP2   R9 with R7 R7 B7\r\n",
        "loot\u00a0P2\u202fR9\u200b with R7 R7 B7",
        "\ufeffloot P2 R9 R7 R7 B7",
        "loot P2 \uff32\uff19 with R7; R7; B7",
    ],
)
def test_every_spelling_is_the_clean_move(typed):
    assert str(GAME.move(typed)) == LOOT


@pytest.mark.parametrize("typed", ["7♥", "7h", "h7", "7♡", "7♥\ufe0f"])
def test_suit_signs_are_read(typed):
    assert cg.Bandits52().card(typed) == "7H"


def test_t_stands_for_ten():
    assert cg.Bandits52().move("play th") == "play 10H"


def test_cards_are_written_by_kind_and_then_value():
    assert str(GAME.move("steal B1 Y9 R5 Y2")) == "steal R5 Y2 Y9 B1"


def test_cards_and_moves_are_their_text():
    move, card = GAME.move(LOOT), GAME.card("7r")
    assert (move.verb, move.target, move.prize, move.cards) == ("loot", "P2", "R9", ("R7", "R7", "B7"))
    assert (card.kind, card.value, card.name, repr(card)) == ("red", 7, "red 7", "<Card R7>")
    assert {move, card} == {LOOT, "R7"}
    assert GAME.position(hands={"P1": [card, "y2, 3Y"]}).view("P1").hand == ("R7", "Y2", "Y3")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "is not a move. A move is text such as 'take R5'"),
        (None, "None is not a move"),
        (3, "3 is not a move"),
        ("stael Y2 Y3 Y4", "Did you mean 'steal'"),
        ("xyzzy", "Moves begin with take, steal, loot"),
        ("take G5", "'G5' is not a card. A card is R, Y or B with a value from 1 to 9"),
        ("take R10", "Did you mean 'R1'"),
        ("loot P4 R9 with R7 R7 B7", "'P4' is not a seat at this table. The seats are P1, P2 and P3"),
    ],
)
def test_unreadable_text_says_why(typed, words):
    state = GAME.deal(seed=1)
    for attempt in (state.after, state.why_not):
        with pytest.raises(cg.NotationError, match=words):
            attempt(typed)
    assert typed not in state.legal_moves


def test_a_message_quotes_only_the_start_of_a_long_word():
    with pytest.raises(cg.NotationError) as raised:
        GAME.move("take " + "x" * 1_000_000)
    assert len(str(raised.value)) < 200


def test_two_cards_are_not_one():
    with pytest.raises(cg.NotationError, match="not one card"):
        GAME.card("R1 R2")


@pytest.mark.parametrize("kind", ["RobinHood", "Bandits", "Bandits52"])
def test_any_verb_with_real_seats_and_cards_is_legal_or_breaks_a_rule(kind):
    state = getattr(cg, kind)().deal(seed=1)
    notation = state.game.notation
    words = st.sampled_from([*state.game.seats, *map(str, notation.cards)])

    @given(st.sampled_from(list(notation.verbs)), st.lists(words, max_size=6))
    def attempt(verb, rest):
        refusal = state.why_not(" ".join([verb, *rest]))
        assert refusal is None or refusal.rule.id in state.game.rulebook

    attempt()


@pytest.mark.parametrize("kind", ["RobinHood", "Bandits", "Bandits52"])
def test_any_text_is_a_move_or_a_clear_error(kind):
    game = getattr(cg, kind)()
    pieces = [
        *game.notation.verbs,
        *map(str, game.notation.cards[:9]),
        "with",
        "P1",
        "P9",
        "p²",
        "P٢",
        ",",
        "♥",
    ]

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(pieces) | st.text(st.characters(), max_size=4), max_size=6).map(" ".join))
    def attempt(text):
        try:
            move = game.move(text)
        except (cg.NotationError, cg.IllegalMove) as error:
            assert str(error)
        else:
            assert game.move(str(move)) == move

    attempt()
