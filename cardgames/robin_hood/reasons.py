"""Why a move may be good or bad, for the coach: what it wins, risks, gives up or leaves to the next seat."""

from __future__ import annotations

from cardgames.core.odds import percent
from cardgames.core.rules import Rulebook
from cardgames.core.seats import SEATS
from cardgames.core.words import counted, listing
from cardgames.robin_hood import moves
from cardgames.robin_hood.bag import Bag, bag_of, value_of
from cardgames.robin_hood.board import Window
from cardgames.robin_hood.cards import cards_in, written
from cardgames.robin_hood.effects import Trial, melds
from cardgames.robin_hood.odds import Odds, of_value


def reasons(window: Window, rulebook: Rulebook, move: int) -> list[str]:
    verb, cards = moves.verb_of(move), cards_in(move)
    facts = list(Trial(window, rulebook).facts(move))
    if verb == moves.TAKE:
        return [*facts[:-1], *_gifts(window, cards), *_countdown(window, len(cards))]
    if verb == moves.LOOT and not moves.has_all_symbols(move):
        return [_risk(window, move), *facts[1:]]
    if verb == moves.DISCARD:
        return [_parting(window.hand, cards[0])]
    if verb == moves.FORFEIT:
        return [_parting(bag_of(window.hand.cards() + window.board.loot.meld), cards[0])]
    if verb == moves.END and (kept := melds(window.hand)):
        return [*facts, f"It keeps {_named(kept)} in hand."]
    return facts


def _named(found: list[int]) -> str:
    return listing(written(cards_in(meld)) for meld in found)


def _gifts(window: Window, taken: list[int]) -> list[str]:
    """The cards left on the display that give the next seat a meld, with cards that it is known to hold."""
    board = window.board
    follower = (window.seat + 1) % board.players
    known, left = window.certain(follower), board.display.copy()
    for card in taken:
        left.remove(card)
    gifts = [card for card in sorted(set(left)) if melds(bag_of([*known.cards(), card])) != melds(known)]
    if not gifts:
        return []
    return [f"It leaves {listing(written([card]) for card in gifts)}, which {SEATS[follower]} can meld."]


def _countdown(window: Window, taken: int) -> list[str]:
    """Near the end, one card more or less decides who gets another turn."""
    board = window.board
    left = board.deck_size + len(board.display) - taken
    if not board.second_deck or left > 2 * board.players:
        return []
    return [f"The game then has {counted(left, 'card')} left to take." if left else "This is the last turn."]


def _risk(window: Window, loot: int) -> str:
    victim, value = moves.target_of(loot), value_of(cards_in(loot)[0])
    known = [card for card in window.certain(victim).cards() if value_of(card) == value]
    if known:
        return f"{SEATS[victim]} is known to hold {written(known[:1])}, and can counter. If not:"
    chance = percent(Odds(window).holds(victim, of_value(value)))
    return f"The chance that {SEATS[victim]} can counter is {chance}. If not:"


def _parting(hand: Bag, card: int) -> str:
    rest = hand.copy()
    rest.remove(card)
    broken = [meld for meld in melds(hand) if meld not in melds(rest)]
    return f"It breaks up {_named(broken)}." if broken else f"Giving up {written([card])} breaks up no meld."
