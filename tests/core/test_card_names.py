"""Cards are read by their own names, and cards and moves sort."""

import pickle
import random

import pytest

import cardgames as cg
from docs.kuhn_poker import KuhnPoker
from tests.bandits.helpers import SMALL_DECK

GAMES = [cg.RobinHood(), cg.Bandits(), cg.Bandits(players=2, deck=SMALL_DECK), cg.Bandits52(), KuhnPoker()]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_every_name_reads_as_its_card(game):
    cards = list(game.notation.cards)
    for spell in (str, str.upper, "the {}".format):
        assert [game.card(spell(card.name)) for card in cards] == cards
        assert game.notation.read_cards(" ".join(spell(card.name) for card in cards)) == cards


def test_names_are_read_in_moves_positions_and_decks():
    robin, bandits = cg.RobinHood(), cg.Bandits()
    assert robin.position(display="yellow 4, blue 1, B2").after("take yellow 4").events[0].cards == ("Y4",)
    assert robin.move("loot P2 red 9 with red 7 R7 blue seven") == "loot P2 R9 with R7 R7 B7"
    assert bandits.move("raid P2 with Two Faced 2 Outlaw 4") == "raid P2 with O4 T2"
    by_name = {GAMES[2].card(card).name: copies for card, copies in SMALL_DECK.items()}
    assert cg.Bandits(players=2, deck=by_name) == GAMES[2]


@pytest.mark.parametrize(
    ("game", "move", "meant"),
    [
        (cg.RobinHood(), "take yelow 4 B2", "yellow 4"),
        (cg.RobinHood(), "take yellow 0", None),
        (cg.Bandits(), "stash Gold Bar 4", None),
        (cg.Bandits52(), "play 7 of harts", "7 of hearts"),
        (cg.Bandits52(), "play 7 hearts", "7 of hearts"),
        (cg.Bandits52(), "play 7", None),
        (cg.Bandits52(), "play 11 of hearts", None),
        (cg.Bandits(), "stash G2 G2 G2 Boby Trap", "Booby Trap"),
        (cg.Bandits(), "attack P2 with Traker", "Tracker"),
    ],
)
def test_a_suggestion_is_made_only_where_one_card_is_meant(game, move, meant):
    with pytest.raises(cg.NotationError) as caught:
        game.move(move)
    assert str(caught.value).partition("Did you mean ")[2] == (f"{meant!r}?" if meant else "")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_cards_sort_in_the_games_order(game):
    cards = list(game.notation.cards)
    assert sorted(pickle.loads(pickle.dumps(random.Random(0).sample(cards, len(cards))))) == cards


def test_moves_sort_by_their_cards_and_not_by_their_spelling():
    moves = [cg.Bandits52().move(move) for move in ("pickup", "play 2S", "play 10C", "play KD", "play AC")]
    assert sorted(moves[2:] + moves[:2]) == moves
