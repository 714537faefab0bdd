"""What some cards that a user picked on the table would make, or which rule they break."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgames.core.cards import Card
from cardgames.core.inspection import Finding, Spot
from cardgames.core.moves import Move
from cardgames.core.referee import Refusal
from cardgames.core.seats import SEATS
from cardgames.core.view import View
from cardgames.core.words import listing, sentence, spaced
from cardgames.robin_hood import moves
from cardgames.robin_hood.board import ANSWERING, FORFEITING, HAND_LIMIT, TAKING, Window
from cardgames.robin_hood.cards import CARDS, NOTATION, code_of, numbers, symbols
from cardgames.robin_hood.checks import check, meld_fault, prize_fault
from cardgames.robin_hood.effects import Trial
from cardgames.robin_hood.inspector import finding


def judge(view: View, window: Window, picked: Sequence[Spot]) -> Finding:
    return replace(_judge(Trial(window, view.game.rulebook), picked), cards=(), lights=tuple(picked))


def _judge(trial: Trial, picked: Sequence[Spot]) -> Finding:
    phase = trial.window.board.phase
    offered = _in_order([card for place, card in picked if place == "display"])
    cards = _in_order([card for place, card in picked if not place.startswith("hideouts:")])
    prizes = [
        (place.partition(":")[2], CARDS[NOTATION.index(card)])
        for place, card in picked
        if place.startswith("hideouts:")
    ]
    if not picked:
        return Finding(label="Pick cards from the hand, the display or a hide-out.", tone="near")
    if phase in (ANSWERING, FORFEITING):
        return _attempt(trial, Move("counter" if phase == ANSWERING else "forfeit", cards))
    if len(prizes) > 1:
        return _refused(
            Refusal("loot", f"a loot has one prize, and {listing(card for _, card in prizes)} are picked")
        )
    if offered and len(offered) == len(picked):
        return _attempt(trial, Move("take", offered))
    if not cards:
        return _prize_alone(trial.window, *prizes[0])
    if not offered and phase != TAKING:
        return _action(trial, cards, prizes)

    take = Move("take", offered) if offered else None
    if take and (refusal := check(trial.window, take)):
        return _refused(refusal)
    verdict = _action(trial.once_taken(code_of(take) if take else None), cards, prizes)
    if verdict.tone != "legal":
        return verdict
    first = f"First take {listing(offered) or 'from the display'}."
    return replace(verdict, tone="later", facts=(first, *verdict.facts))


def _action(trial: Trial, cards: tuple[Card, ...], prizes: Sequence[tuple[str, Card]]) -> Finding:
    if prizes:
        return _attempt(trial, Move("loot", cards, *prizes[0]))
    if len(cards) == 1 and trial.window.hand.size > HAND_LIMIT and not trial.window.board.action_owed:
        return _attempt(trial, Move("discard", cards))
    # Cards with fewer values than colours were most likely meant for a loot.
    values, colours = len({card.value for card in cards}), len({card.kind for card in cards})
    if len(cards) == 1 or not (values == 1 or values < colours):
        return _attempt(trial, Move("steal", cards))
    if fault := meld_fault(cards):
        return _refused(fault)
    shown = symbols(numbers(cards))
    risk = "cannot" if moves.has_all_symbols(moves.encode(moves.LOOT, *numbers(cards))) else "can"
    advice = (
        "Pick a prize in another hide-out too."
        if moves.has_victim(trial.window.board)
        else "Nothing can be looted now."
    )
    facts = (f"It shows the {listing(shown)}, so it {risk} be countered.", advice)
    return Finding(label=f"{spaced(cards)} is a meld to loot with.", tone="near", facts=facts, rule="loot")


def _prize_alone(window: Window, owner: str, prize: Card) -> Finding:
    if fault := prize_fault(window.board, SEATS.index(owner), NOTATION.index(prize)):
        return _refused(fault)
    facts = ("Pick three cards of one value to loot it with.",)
    return Finding(label=f"{owner}'s {prize} is exposed.", tone="near", facts=facts, rule="loot")


def _attempt(trial: Trial, move: Move) -> Finding:
    if refusal := check(trial.window, move):
        return _refused(refusal)
    return replace(finding(trial, code_of(move)), label=str(move))


def _refused(refusal: Refusal) -> Finding:
    return Finding(label=sentence(refusal.reason), tone="refused", rule=refusal.rule)


def _in_order(cards: Sequence[str]) -> tuple[Card, ...]:
    return tuple(CARDS[card] for card in sorted(numbers(cards)))
