"""The one judge of Bandits' moves: each refusal names its rule and speaks of the cards at hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cardgames.bandits.rules.board import ACTING, ANSWERING, Board, Window
from cardgames.bandits.rules.deck import GOLD_BAR, LAWMAN, MONEY_BAG, OUTLAW, TRACKER, TRAP, TWO_FACED
from cardgames.bandits.rules.deck_lists import KIND_NAMES
from cardgames.bandits.rules.memory import HIDEOUT, SMALLEST_STASH
from cardgames.core.cards import Card
from cardgames.core.moves import Move
from cardgames.core.notation import Notation
from cardgames.core.referee import Refusal
from cardgames.core.seats import SEATS
from cardgames.support.text import counted, listing, shortfall, spaced, spelled

Cards = Sequence[Card]


def check(window: Window, move: Move, notation: Notation) -> Refusal | None:
    phase, verifier = _VERIFIERS[move.verb]
    if window.board.phase != phase:
        return _out_of_order(window.board, move)
    if refusal := verifier(window, move):
        return refusal
    lacking = shortfall(move.cards, notation.write(window.hand()))
    return (
        Refusal(notation.verbs[move.verb].rule, f"{SEATS[window.seat]} holds {lacking}") if lacking else None
    )


def _out_of_order(board: Board, move: Move) -> Refusal:
    if board.phase == ACTING:
        return Refusal(
            "turn", f"nobody is shooting at {SEATS[board.active]}, so there is no call to {move.verb}"
        )
    shootout = board.shootout
    answers = "defend or yield" if shootout.backfired else "defend, yield or backfire"
    return Refusal(
        "shootout", f"{SEATS[shootout.defender]} must first answer {counted(shootout.guns, 'gun')}: {answers}"
    )


def _stash(window: Window, move: Move) -> Refusal | None:
    if strays := _other_than(move.cards, GOLD_BAR, MONEY_BAG, TRAP):
        return Refusal(
            "stash", f"{listing(strays)} cannot be stashed: a Hideout takes only Loot and the Trap"
        )
    loot = [card for card in move.cards if card.kind != KIND_NAMES[TRAP]]
    if len({card.kind for card in loot}) > 1:
        return Refusal("stash", f"{spaced(loot)} mixes Gold Bars and Money Bags, and a stash is of one kind")
    if len(loot) >= SMALLEST_STASH:
        return None
    count = f"{spaced(loot)} is {spelled(len(loot))}" if loot else "none is named"
    too_few = f"a stash needs at least three Gold Bars or three Money Bags, and {count}"
    if len(loot) < len(move.cards):
        return Refusal("trap-counts-nothing", f"{too_few}: the Trap does not count toward the three")
    return Refusal("stash", too_few)


def _attack(window: Window, move: Move) -> Refusal | None:
    if move.target == SEATS[window.seat]:
        return Refusal(move.verb, f"{move.target} can only {move.verb} another player")
    if not move.cards:
        return Refusal("one-card", f"to {move.verb}, name at least one Outlaw or Two-Faced")
    strays = _other_than(move.cards, OUTLAW, TWO_FACED)
    if strays and not _other_than(strays, TRACKER):
        return Refusal(
            "raid", "a raid spends the Tracker by itself, and an attack needs none: name only cards with guns"
        )
    if strays:
        return Refusal(move.verb, f"{_lack(strays, 'guns')}: only Outlaws and Two-Faced can {move.verb}")
    return None


def _raid(window: Window, move: Move) -> Refusal | None:
    assert move.target
    if refusal := _attack(window, move) or _special_missing(window, window.board.box.tracker, "raid"):
        return refusal
    if not window.board.sizes[HIDEOUT + SEATS.index(move.target)]:
        return Refusal("empty-hideout", f"{move.target}'s Hideout is empty, so there is nothing to raid")
    return None


def _defend(window: Window, move: Move) -> Refusal | None:
    if not move.cards:
        return Refusal("defend", "a defence needs at least one Lawman or Two-Faced: to play none, yield")
    if strays := _other_than(move.cards, LAWMAN, TWO_FACED):
        return Refusal("defend", f"{_lack(strays, 'stars')}: only Lawmen and Two-Faced can defend")
    return None


def _backfire(window: Window, move: Move) -> Refusal | None:
    if window.board.shootout.backfired:
        return Refusal("backfire-swap", "these guns have backfired once already, and cannot do so again")
    return _special_missing(window, window.board.box.backfire, "backfire")


def _special_missing(window: Window, card: int, verb: str) -> Refusal | None:
    if card in window.hand():
        return None
    box = window.board.box
    cause = f"{SEATS[window.seat]} holds none" if box.copies[card] else "this game is played without any"
    return Refusal(verb, f"a {verb} spends a {KIND_NAMES[box.kinds[card]]} card, and {cause}")


def _other_than(cards: Cards, *kinds: int) -> list[Card]:
    allowed = [KIND_NAMES[kind] for kind in kinds]
    return list(dict.fromkeys(card for card in cards if card.kind not in allowed))


def _lack(cards: Cards, what: str) -> str:
    return f"{listing(cards)} {'has' if len(cards) == 1 else 'have'} no {what}"


_VERIFIERS: dict[str, tuple[int, Callable[[Window, Move], Refusal | None]]] = {
    "draw": (ACTING, lambda window, move: None),
    "stash": (ACTING, _stash),
    "attack": (ACTING, _attack),
    "raid": (ACTING, _raid),
    "defend": (ANSWERING, _defend),
    "yield": (ANSWERING, lambda window, move: None),
    "backfire": (ANSWERING, _backfire),
}
