"""The sensible choices of one seat, grouped and explained. The legal ones are far too many to list."""

from __future__ import annotations

from fractions import Fraction
from itertools import islice

from cardgames.bandits import moves
from cardgames.bandits.board import ANSWERING, Window
from cardgames.bandits.box import GOLD_BAR, MONEY_BAG, TRAP
from cardgames.bandits.candidates import cheapest, richest
from cardgames.bandits.cards import place_name
from cardgames.bandits.decks import KIND_NAMES
from cardgames.bandits.effects import Forecast
from cardgames.bandits.memory import SMALLEST_STASH
from cardgames.bandits.moves import Choices, Family, Play
from cardgames.core.inspection import Finding, Group, Inspection, spots
from cardgames.core.seats import SEATS
from cardgames.core.view import View
from cardgames.core.words import counted

_MOST_LISTED = 6
_MOST_LONG_STASHES = 2  # where each is a long row of cards
_RISKS = (Fraction(1, 2), Fraction(1, 10), Fraction(0))


def inspect(view: View, window: Window) -> Inspection:
    forecast, families = Forecast(window, view.game.notation), Choices(window).families
    shootout = window.board.shootout
    if window.board.phase == ANSWERING:
        prize = "Hideout" if shootout.is_raid else "hand"
        threat = f"{SEATS[shootout.attacker]} aims {counted(shootout.guns, 'gun')} at {view.seat}'s {prize}"
        return Inspection(f"{threat}. {view.seat} must answer.", _answers(forecast))
    groups = [
        Group("Draw", (forecast.finding(Play(moves.DRAW, [])),)),
        *_stashes(forecast, [family for family in families if family.verb == moves.STASH]),
        *_shots(forecast, [family for family in families if family.verb in (moves.ATTACK, moves.RAID)]),
    ]
    return Inspection(f"{view.seat} does one thing: draw, stash, attack or raid.", tuple(groups))


def _stashes(forecast: Forecast, families: list[Family]) -> list[Group]:
    box, groups = forecast.box, []
    for family in families:
        plays = (
            Play(moves.STASH, cards + [box.trap] * traps)
            for cards in richest(box, family.pool)
            for traps in reversed(family.variants)
        )
        shown = _MOST_LISTED if len(family.pool) <= _MOST_LISTED else _MOST_LONG_STASHES
        findings = tuple(map(forecast.finding, islice(plays, shown)))
        note = f"the richest {shown} of {family.size:,}" if family.size > shown else ""
        groups.append(Group(f"Stashes of {KIND_NAMES[box.kinds[family.pool[0]]]}s", findings, note))
    misses = _near_misses(forecast)
    if not groups:
        return [Group("Stashes", misses, "no three Gold Bars or three Money Bags in hand")]
    return [*groups, Group("Near misses", misses)] if misses else groups


def _near_misses(forecast: Forecast) -> tuple[Finding, ...]:
    findings = []
    hand = forecast.window.hand()
    for kind in (GOLD_BAR, MONEY_BAG):
        cards = forecast.notation.write(forecast.box.of_kind(hand, kind))
        if len(cards) == SMALLEST_STASH - 1:
            facts = ["A stash needs three of a kind."]
            if forecast.box.of_kind(hand, TRAP):
                facts.append("The Booby Trap does not count toward the three.")
            findings.append(
                Finding(
                    label=f"one {KIND_NAMES[kind]} short",
                    tone="near",
                    facts=tuple(facts),
                    cards=tuple(cards),
                    lights=spots(place_name(forecast.window.seat), cards),
                    rule="stash",
                )
            )
    return tuple(findings)


def _shots(forecast: Forecast, families: list[Family]) -> list[Group]:
    if not families:
        return [Group("Attacks and raids", (), "no Outlaw or Two-Faced in hand")]
    groups = []
    for family in families:
        for target in family.variants:
            plays = [Play(family.verb, cards, target) for cards in _sensible(forecast, family.pool, target)]
            title = f"{'Raids' if family.verb == moves.RAID else 'Attacks'} on {SEATS[target]}"
            note = f"{len(plays)} of {family.subsets:,}" if family.subsets > len(plays) else ""
            groups.append(Group(title, tuple(map(forecast.finding, plays)), note))
    if not families[-1].variants:
        groups.append(Group("Raids", (), "every other Hideout is empty"))
    elif len(families) == 1 and forecast.box.copies[forecast.box.tracker]:
        groups.append(Group("Raids", (), "no Tracker in hand"))
    return groups


def _sensible(forecast: Forecast, pool: list[int], target: int) -> list[list[int]]:
    """For each level of risk, the cheapest guns that keep to it; where none do, all of them."""
    found = []
    for risk in _RISKS:
        cards = next(cheapest(forecast.box, pool, forecast.odds.guns_needed(target, risk)), pool)
        if cards not in found:
            found.append(cards)
    return found


def _answers(forecast: Forecast) -> tuple[Group, ...]:
    window, box = forecast.window, forecast.box
    defenders = box.defenders(window.hand())
    holding = list(islice(cheapest(box, defenders, window.board.shootout.guns), _MOST_LISTED))
    findings = tuple(forecast.finding(Play(moves.DEFEND, cards)) for cards in holding)
    note = "cheapest first" if holding else f"none, with {counted(box.total(defenders), 'star')} in hand"

    others = [Play(moves.BACKFIRE, [])] if moves.can_backfire(window) else []
    if defenders and not holding:
        others.append(Play(moves.DEFEND, defenders))
    others.append(Play(moves.YIELD, []))
    return Group("Defences that hold", findings, note), Group(
        "Other answers", tuple(map(forecast.finding, others))
    )
