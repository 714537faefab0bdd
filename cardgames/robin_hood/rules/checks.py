"""The one judge of Robin Hood's moves: each refusal names its rule and speaks of the cards at hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from cardgames.core.cards import Card
from cardgames.core.moves import Move
from cardgames.core.referee import Refusal
from cardgames.core.seats import SEATS
from cardgames.robin_hood.rules.bag import VALUES, bag_of, mask_of
from cardgames.robin_hood.rules.board import ACTING, ANSWERING, FORFEITING, HAND_LIMIT, TAKING, Board, Window
from cardgames.robin_hood.rules.cards import CARDS, NOTATION, numbers, written
from cardgames.robin_hood.rules.moves import MELD_SIZE, can_act_after
from cardgames.support.text import counted, listing, shortfall, spaced, spelled

Cards = Sequence[Card]


def check(window: Window, move: Move) -> Refusal | None:
    phase, verifier = _VERIFIERS[move.verb]
    return verifier(window, move) if window.board.phase == phase else _out_of_order(window.board, move)


def _out_of_order(board: Board, move: Move) -> Refusal:
    player = SEATS[board.active]
    if board.phase == ANSWERING:
        meld = written(board.loot.meld)
        return Refusal(
            "counter", f"{SEATS[board.loot.victim]} must first answer {meld}: counter it, or allow it"
        )
    if board.phase == FORFEITING:
        meld = written(board.loot.meld)
        return Refusal(
            "forfeit", f"the loot was countered, so {player} must first forfeit one card of {meld}"
        )
    if move.verb in ("counter", "allow"):
        return Refusal("counter", f"nobody is being looted, so there is nothing to {move.verb}")
    if move.verb == "forfeit":
        return Refusal("forfeit", "no loot has been countered, so there is nothing to forfeit")
    if board.phase == TAKING:
        return Refusal(
            "take", f"{player} must first take from the display, which has {written(board.display)}"
        )
    return Refusal("take", f"{player} has already taken from the display in this turn")


def _take(window: Window, move: Move) -> Refusal | None:
    board = window.board
    if not 1 <= len(move.cards) <= 2:
        return Refusal("take", f"a take is one or two cards, and {_how_many(move.cards)}")
    taken = numbers(move.cards)
    if not bag_of(board.display).holds(taken):
        lacking = shortfall(move.cards, NOTATION.write(board.display))
        return Refusal("take", f"the display has {lacking}: it shows {written(board.display)}")
    if len(taken) == 2 and not can_act_after(board, window.hand, *taken):
        return Refusal(
            "pair",
            f"taking both {listing(move.cards)} would owe an action, "
            f"and {SEATS[board.active]} could neither steal nor loot afterwards",
        )
    return None


def _steal(window: Window, move: Move) -> Refusal | None:
    return run_fault(move.cards) or _not_held(window, move.cards, "steal")


def run_fault(cards: Cards) -> Refusal | None:
    """Why these cards, in order, are not a run."""
    if len(cards) != MELD_SIZE:
        return Refusal("steal", f"a steal needs a run of exactly three cards, and {_how_many(cards)}")
    not_a_run = f"{spaced(cards)} is not a run"
    colours = list(dict.fromkeys(card.kind for card in cards))
    if len(colours) > 1:
        return Refusal("steal", f"{not_a_run}: it mixes {listing(colours)}, and a run has one colour")
    repeated, copies = Counter(cards).most_common(1)[0]
    if copies > 1:
        return Refusal(
            "steal", f"{not_a_run}: {repeated} is there {'twice' if copies == 2 else 'three times'}"
        )
    if [card.value for card in cards] in ([1, 2, VALUES], [1, VALUES - 1, VALUES]):
        return Refusal("no-wrap", f"{not_a_run}: 9 and 1 do not join")
    low, _, high = numbers(cards)
    if gaps := [CARDS[card] for card in range(low, high) if CARDS[card] not in cards]:
        return Refusal("steal", f"{not_a_run}: {listing(gaps)} {'is' if len(gaps) == 1 else 'are'} missing")
    return None


def _loot(window: Window, move: Move) -> Refusal | None:
    assert move.target and move.prize
    return (
        meld_fault(move.cards)
        or _not_held(window, move.cards, "loot")
        or prize_fault(window.board, SEATS.index(move.target), NOTATION.index(move.prize))
    )


def meld_fault(cards: Cards) -> Refusal | None:
    """Why these cards are not a meld to loot with."""
    if len(cards) != MELD_SIZE:
        return Refusal("loot", f"a loot needs exactly three cards of one value, and {_how_many(cards)}")
    values = sorted({card.value for card in cards})
    if len(values) > 1:
        return Refusal("loot", f"{spaced(cards)} cannot loot: it mixes the values {listing(values)}")
    return None


def prize_fault(board: Board, victim: int, prize: int) -> Refusal | None:
    """Why the active seat cannot loot this Treasure, whatever its meld."""
    owner, hideout, card = SEATS[victim], board.hideouts[victim], CARDS[prize]
    if victim == board.active:
        return Refusal("loot", f"{owner} cannot loot {card} from their own hide-out")
    if victim == board.marian:
        return Refusal("marian", f"{owner} is protected by Maid Marian")
    if prize not in hideout.cards:
        return Refusal(
            "loot", f"{owner}'s hide-out has no {card}: it holds {written(hideout.cards) or 'nothing'}"
        )
    if not hideout.exposed & mask_of(prize):
        return Refusal(
            "secure", f"{owner}'s {card} is secured by a {card.kind} trio, and can never be looted"
        )
    return None


def _counter(window: Window, move: Move) -> Refusal | None:
    meld = window.board.loot.meld
    value = CARDS[meld[0]].value
    if len(move.cards) != 1:
        return Refusal("counter", f"a counter is one card of value {value}, and {_how_many(move.cards)}")
    if move.cards[0].value != value:
        return Refusal(
            "counter", f"{move.cards[0]} cannot counter {written(meld)}: only a card of value {value} can"
        )
    return _not_held(window, move.cards, "counter")


def _forfeit(window: Window, move: Move) -> Refusal | None:
    meld = window.board.loot.meld
    if len(move.cards) != 1:
        return Refusal("forfeit", f"one card of {written(meld)} is forfeited, and {_how_many(move.cards)}")
    if NOTATION.index(move.cards[0]) not in meld:
        return Refusal("forfeit", f"{move.cards[0]} is not part of the countered meld, {written(meld)}")
    return None


def _discard(window: Window, move: Move) -> Refusal | None:
    if window.board.action_owed:
        return _still_owed(window)
    if window.hand.size <= HAND_LIMIT:
        held = counted(window.hand.size, "card")
        return Refusal(
            "hand-limit", f"{SEATS[window.seat]} holds {held}, and may discard only when holding ten"
        )
    if len(move.cards) != 1:
        return Refusal("hand-limit", f"exactly one card is discarded, and {_how_many(move.cards)}")
    return _not_held(window, move.cards, "hand-limit")


def _end(window: Window, move: Move) -> Refusal | None:
    if window.board.action_owed:
        return _still_owed(window)
    if window.hand.size > HAND_LIMIT:
        held = spelled(window.hand.size)
        return Refusal(
            "hand-limit", f"{SEATS[window.seat]} holds {held} cards, and must discard one to end the turn"
        )
    return None


def _still_owed(window: Window) -> Refusal:
    return Refusal(
        "owed", f"{SEATS[window.seat]} took two cards, and must steal or loot before the turn ends"
    )


def _not_held(window: Window, cards: Cards, rule: str) -> Refusal | None:
    if window.hand.holds(numbers(cards)):
        return None
    lacking = shortfall(cards, NOTATION.write(window.hand.cards()))
    return Refusal(rule, f"{SEATS[window.seat]} holds {lacking}")


def _how_many(cards: Cards) -> str:
    if len(cards) > 2 * HAND_LIMIT:
        return f"{len(cards)} are named"
    return f"{spaced(cards)} is {spelled(len(cards))}" if cards else "none is named"


_VERIFIERS: dict[str, tuple[int, Callable[[Window, Move], Refusal | None]]] = {
    "take": (TAKING, _take),
    "steal": (ACTING, _steal),
    "loot": (ACTING, _loot),
    "counter": (ANSWERING, _counter),
    "allow": (ANSWERING, lambda window, move: None),
    "forfeit": (FORFEITING, _forfeit),
    "discard": (ACTING, _discard),
    "end": (ACTING, _end),
}
