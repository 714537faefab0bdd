"""Ideas about the turn itself: what it scores, what it risks, and what it spends."""

from __future__ import annotations

from collections.abc import Iterator

from cardgames.core.display.findings import percent
from cardgames.core.display.ideas import Contrast
from cardgames.core.seats import Seat
from cardgames.robin_hood.display.ideas.words import action, any_of, deeds, is_steal, is_take, points, the
from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.board import REWARD, Window
from cardgames.robin_hood.rules.cards import CARDS, cards_in, written
from cardgames.robin_hood.strategy.plans import CARD_IN_HAND, Meld, Plan, worth
from cardgames.support.text import Message, counted

_LAST_COINS = 3 * REWARD


def scoring(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    if bad.risky and bad.risky[0] == bad.move and not bad.actions:
        return  # the loot is sure to be countered, and that is the thing to say
    weight = 0.7 * (good.swing - bad.swing)
    if good.gain > bad.gain:
        fault = deeds(bad, "only ")
        if not good.turns(good.seat) and not bad.turns(bad.seat):
            fault = Message("{fault}, and you can expect no further turn", fault=fault)
            yield Contrast("scoring" if bad.actions else "clock", 2 * weight, deeds(good), fault)
        else:
            yield Contrast("scoring", weight, deeds(good), _idle(bad) or fault)
    elif (
        good.actions
        and bad.actions
        and (taken := sum(bad.changes) - bad.gain - sum(good.changes) + good.gain) > 0
    ):
        merit = Message("{deeds}, and costs your rivals {taken} more", deeds=deeds(good), taken=taken)
        yield Contrast(
            "scoring", weight, merit, Message("{deeds}, but hurts your rivals less", deeds=deeds(bad))
        )


def _idle(plan: Plan) -> str:
    """Why a take leads to no action, although it could."""
    if plan.actions or not is_take(plan):
        return ""
    if run := max((meld for meld in plan.held if meld.is_run), key=lambda meld: meld.worth, default=None):
        return f"offers only a steal with {written(run.cards)}, which is better kept for later"
    if loot := next(iter(plan.held), None):
        return f"offers no good loot with {written(loot.cards)}, so you score nothing this turn"
    return "scores nothing this turn, and forces a discard" if plan.discard is not None else ""


def coins(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    if good.coins <= bad.coins or good.gain <= bad.gain:
        return
    steals = [sum(map(is_steal, plan.actions)) for plan in (good, bad)]
    if steals[0] > 1 and bad.board.unpaid:
        fault = f"earns {bad.coins or 'no'} coins, as steals go unpaid once one has completed a trio"
        yield Contrast("coins", 1.5 * (good.gain - bad.gain), f"earns {good.coins} coins in this turn", fault)
    elif start.board.stock <= _LAST_COINS and not steals[1]:
        merit = Message("{deeds}, while the coins last", deeds=deeds(good))
        fault = f"leaves the last {start.board.stock} coins for your rivals to earn"
        yield Contrast("coins", 0.7 * (good.swing - bad.swing) + 0.5, merit, fault)


def risk(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    smaller = good.risky[1] if good.risky else 0
    if bad.risky is None or smaller >= bad.risky[1]:
        return
    loot, chance = bad.risky
    victim, value = moves.target_of(loot), worth(cards_in(loot)[0])
    is_known = bad.held_by(victim).of_value(value)
    fault = Message(
        "{it}can be countered: {victim} {holds}",
        it="" if loot == bad.move else f"leads to a loot with {written(cards_in(loot))}, which ",
        victim=Seat(victim),
        holds=f"is known to hold {any_of(value)}"
        if is_known
        else f"holds {any_of(value)} with a chance of {percent(chance)}",
    )
    if good.risky:
        merit: str = f"is countered with a chance of only {percent(good.risky[1])}"
    elif good.actions:
        merit = Message("{deeds}, with no risk of a counter", deeds=deeds(good))
    elif good.hand.holds(cards_in(loot)):
        merit = f"keeps {written(cards_in(loot))} for a better moment"
    else:
        merit = "wastes no card on a loot"
    stake = 2 + (worth(moves.prize_of(loot)) if good.actions else 3)
    yield Contrast("counters", float(chance - smaller) * stake, merit, fault)


def patience(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    turns = good.turns(good.seat)
    if not turns or len(bad.actions) <= len(good.actions):
        return
    spent = next((move for move in bad.actions if move not in good.actions), bad.actions[0])
    weight = CARD_IN_HAND * int(good.hand.size - bad.hand.size) * min(1.0, turns / 2)
    cards, fault = cards_in(spent), _spending(bad, spent)
    higher = [
        draw for draw in good.draws.values() if set(draw.pair) <= set(cards) and _beats(draw.best, spent)
    ]
    if draw := max(higher, key=lambda draw: draw.promise, default=None):
        wanted = next(card for card in draw.wanted if card in draw.best.cards)
        aim = (
            f"a run that steals {CARDS[draw.best.cards[-1]].value}"
            if draw.best.is_run
            else "a loot that nobody can counter"
        )
        merit = f"keeps {written(draw.pair)}, which {the(wanted)} would make {aim}"
        yield Contrast("patience", weight + draw.promise, merit, fault)
    elif good.hand.holds(cards):
        use = "a later turn" if is_steal(spent) else "a prize that you can keep, or a higher one"
        is_sure = not is_steal(spent) and moves.has_all_symbols(spent)
        yield Contrast("patience", weight + 2 * is_sure, f"keeps {written(cards)} for {use}", fault)
    else:
        yield Contrast(
            "patience", weight, f"keeps {counted(good.hand.size, 'card')} to build melds from", fault
        )


def _spending(plan: Plan, spent: int) -> str:
    won = cards_in(spent)[-1] if is_steal(spent) else moves.prize_of(spent)
    if won in plan.prizes(plan.seat):
        after = f"and {the(won)} could still be looted from you"
    else:
        after = f"and leaves you {counted(plan.hand.size, 'card')}"
    if spent == plan.move and len(plan.actions) == 1:
        return f"spends three cards on {counted(plan.gain, 'point')}, {after}"
    forces = "forces" if is_take(plan) and len(cards_in(plan.move)) > 1 else "leads"
    worth_it = f" now, for {points(plan)}" if len(plan.actions) == 1 else ""
    return Message(
        "{forces} you to {act}{now}, {after}", forces=forces, act=action(spent), now=worth_it, after=after
    )


def _beats(meld: Meld, spent: int) -> bool:
    if meld.is_run:
        return is_steal(spent) and meld.cards[-1] > cards_in(spent)[-1]
    return meld.has_all_symbols and (is_steal(spent) or not moves.has_all_symbols(spent))
