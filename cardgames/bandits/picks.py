"""What some cards that a user picked on the table would make, or which rule they break."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgames.bandits import moves
from cardgames.bandits.bag import minus
from cardgames.bandits.board import ANSWERING, Window
from cardgames.bandits.cards import move_of, place_name
from cardgames.bandits.effects import Forecast
from cardgames.bandits.moves import Choices, Play
from cardgames.core.inspection import Finding, Spot, spots
from cardgames.core.presenter import refusal_finding
from cardgames.core.view import View
from cardgames.core.words import counted


def playable(view: View, window: Window) -> set[Spot]:
    """The Tracker is not among them: a raid spends it without its being picked."""
    box, cards = window.board.box, set[int]()
    for family in Choices(window).families:
        cards.update(family.pool)
        if family.verb == moves.STASH and box.trap in window.hand():
            cards.add(box.trap)
        if family.verb == moves.BACKFIRE:
            cards.add(box.backfire)
    return set(spots(place_name(window.seat), view.game.notation.write(cards)))


def judge(view: View, window: Window, picked: Sequence[Spot]) -> Finding:
    notation, box = view.game.notation, window.board.box
    if not picked or any(place != place_name(window.seat) for place, _ in picked):
        return Finding(label=f"Pick cards from {view.seat}'s hand.", tone="refused", lights=tuple(picked))
    plays = _meant(window, sorted(notation.index(card) for _, card in picked))
    refusals = [refusal_finding(view, move_of(notation, play), picked) for play in plays]
    legal = [play for play, refusal in zip(plays, refusals, strict=True) if refusal is None]
    if not legal:
        return next(filter(None, refusals))

    forecast = Forecast(window, notation)
    found = replace(forecast.finding(legal[0]), cards=(), lights=tuple(picked))
    if legal[0].verb not in (moves.ATTACK, moves.RAID):
        return replace(found, label=str(found.move))
    guns = box.total(legal[0].cards)
    if len(legal) == 1:
        return replace(found, label=f"{found.move}: {counted(guns, 'gun')}")
    is_raid = legal[0].verb == moves.RAID
    label = f"{'A raid' if is_raid else 'An attack'} with {counted(guns, 'gun')}."
    facts = forecast.side_by_side([play.target for play in legal], guns, is_raid)
    return replace(found, label=label, facts=facts, move=None)


def _meant(window: Window, cards: list[int]) -> list[Play]:
    """The move that the cards were most likely picked for; a shot comes once for each target."""
    box = window.board.box
    if window.board.phase == ANSWERING:
        return [Play(moves.BACKFIRE, []) if cards == [box.backfire] else Play(moves.DEFEND, cards)]
    if cards == [box.backfire] or (box.defenders(cards) == cards and not box.attackers(cards)):
        return [Play(moves.DEFEND, cards) if box.defenders(cards) else Play(moves.BACKFIRE, [])]
    if 2 * sum(map(box.can_hide, cards)) > len(cards):
        return [Play(moves.STASH, cards)]
    verb = moves.RAID if box.tracker in cards else moves.ATTACK
    rivals = [seat for seat in range(window.board.players) if seat != window.seat]
    return [Play(verb, minus(cards, [box.tracker]), rival) for rival in rivals]
