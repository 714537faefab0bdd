"""Why one move of Robin Hood is better than another. Each idea compares the two moves' plans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from cardgames.core.chance import Chance
from cardgames.core.display.findings import percent
from cardgames.core.display.ideas import Contrast, Ideas
from cardgames.core.moves import Move
from cardgames.core.referee import Referee
from cardgames.core.seats import Seat
from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.bag import COLOURS, VALUES, colour_of, value_of
from cardgames.robin_hood.rules.board import HAND_LIMIT, REWARD, TRIO, Window
from cardgames.robin_hood.rules.cards import CARDS, SUITS, cards_in, code_of, written
from cardgames.robin_hood.rules.engine import Engine
from cardgames.robin_hood.strategy.odds import of_value
from cardgames.robin_hood.strategy.plans import Draw, Meld, Plan
from cardgames.support.text import Message, counted, listing, spelled

TITLES = {
    "scoring": "Taking the points on offer",
    "building": "Building toward a meld",
    "patience": "Spending cards too cheaply",
    "gifts": "What is left for the next player",
    "exposure": "Exposure to loots",
    "securing": "Securing, and stopping a rival's trio",
    "marian": "Maid Marian",
    "counters": "Counters",
    "coins": "The coins",
    "clock": "The end of the game",
    "leader": "Whom to loot",
}

_CARD_IN_HAND = 1.2  # points, while there is time to use it
_NEAR_THE_END = 3  # turns


class RobinHoodIdeas(Ideas):
    def __init__(self, referee: Referee[Engine, Any], window: Window) -> None:
        assert referee.evaluator is not None
        world, network = referee.sample(window, Chance(0)), referee.evaluator.network
        self._start = window
        self._plan = cache(lambda move: Plan(world, code_of(move), network))

    def named(self, move: Move) -> str:
        cards = listing(f"the {card.name}" for card in move.cards)
        together = " ".join(map(str, move.cards))
        if move.prize:
            return Message(
                "looting {victim}'s {prize} with {meld}",
                victim=Seat(move.target),
                prize=move.prize.name,
                meld=together,
            )
        return {
            "take": f"taking {cards}",
            "steal": f"stealing with {together}",
            "counter": f"countering with {cards}",
            "allow": "allowing the loot",
            "forfeit": f"forfeiting {cards}",
            "discard": f"discarding {cards}",
            "end": "ending the turn",
        }[move.verb]

    def contrasts(self, better: Move, worse: Move) -> Iterable[Contrast]:
        good, bad = self._plan(better), self._plan(worse)
        if better.verb in ("counter", "allow"):
            return _answers(self._start, good, bad)
        direct = [
            *_scoring(good, bad),
            *_coins(self._start, good, bad),
            *_risk(good, bad),
            *_patience(good, bad),
        ]
        others = [
            *_building(self._start, good, bad),
            *_gifts(good, bad),
            *_exposure(good, bad),
            *_securing(self._start, good, bad),
            *_counters(good, bad),
            *_marian(good, bad),
            *_clock(good, bad),
            *_leader(self._start, good, bad),
        ]
        if bad.gain > good.gain + 1:
            # A reason that passed over the points would not be believed.
            others = [
                one._replace(fault=Message("{score}, but {it}", score=_scores(bad), it=one.fault))
                for one in others
            ]
        return direct + others


def _name(card: int) -> str:
    return f"the {CARDS[card].name}"


def _a(value: int) -> str:
    return f"{'an' if value == 8 else 'a'} {value}"


def _scores(plan: Plan) -> str:
    unless = " unless it is countered" if plan.risk else ""
    return f"scores {counted(plan.gain, 'point')}{unless}"


def _action(step: int) -> str:
    if moves.verb_of(step) == moves.STEAL:
        return f"steal with {written(cards_in(step))}"
    return Message(
        "loot {victim}'s {prize} with {meld}",
        victim=Seat(moves.target_of(step)),
        prize=CARDS[moves.prize_of(step)].name,
        meld=written(cards_in(step)),
    )


def _deeds(plan: Plan, only: str = "") -> str:
    """What a plan scores, and by which later actions."""
    points = f"{only}{counted(plan.gain, 'point')}{' if it is not countered' if plan.risk else ''}"
    later = [_action(step) for step in plan.actions if step != plan.move]
    if not later:
        return f"scores {points}" if plan.actions else "scores nothing this turn"
    then = "then " * (plan.move in plan.actions)
    in_all = "in all " * (len(plan.actions) > 1)
    return Message(
        "lets you {then}{later}, {in_all}for {points}",
        then=then,
        later=listing(later),
        in_all=in_all,
        points=points,
    )


def _scoring(good: Plan, bad: Plan) -> Iterator[Contrast]:
    if good.gain <= bad.gain:
        if good.swing > bad.swing and good.gain == bad.gain and not good.risk and not bad.risk:
            taken = sum(bad.changes) - sum(good.changes)
            merit = Message("{deeds}, and costs your rivals {taken} more", deeds=_deeds(good), taken=taken)
            yield Contrast("scoring", good.swing - bad.swing, merit, "scores as much, but hurts them less")
        return
    merit, fault = _deeds(good), _deeds(bad, "only ")
    weight = 0.7 * (good.swing - bad.swing)
    if not good.turns(good.seat) and not bad.turns(bad.seat):
        fault = Message("{fault}, and this is your last turn", fault=fault)
        yield Contrast("clock" if not bad.actions else "scoring", 2 * weight, merit, fault)
    elif bad.discard is not None and good.discard is None and moves.verb_of(bad.move) == moves.TAKE:
        yield Contrast("scoring", weight, merit, Message("{fault}, and forces a discard", fault=fault))
    else:
        yield Contrast("scoring", weight, merit, fault)


def _coins(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    if good.coins <= bad.coins:
        return
    steals = [sum(moves.verb_of(step) == moves.STEAL for step in plan.actions) for plan in (good, bad)]
    if steals[0] == steals[1] and good.gain > bad.gain and bad.board.unpaid:
        merit = f"earns {counted(good.coins, 'coin')} in this turn"
        fault = f"earns {bad.coins or 'no'} coins, as steals go unpaid once one has completed a trio"
        yield Contrast("coins", good.gain - bad.gain, merit, fault)
    elif start.board.stock <= TRIO * REWARD and not steals[1] and good.gain > bad.gain:
        merit = Message("{deeds}, while the coins last", deeds=_deeds(good))
        fault = f"leaves the last {start.board.stock} coins for your rivals to earn"
        yield Contrast("coins", 0.7 * (good.swing - bad.swing) + 0.5, merit, fault)


def _risk(good: Plan, bad: Plan) -> Iterator[Contrast]:
    if bad.risky is None or (good.risky and good.risky[1] >= bad.risky[1]):
        return
    (loot, risk), is_take = bad.risky, bad.risky[0] != bad.move
    victim, value = moves.target_of(loot), value_of(cards_in(loot)[0])
    holds = (
        "is known to hold {card}"
        if bad.held_by(victim).of_value(value)
        else "holds {card} with a chance of {risk}"
    )
    lead_in = "leads to a loot that can be countered" if is_take else "can be countered"
    fault = Message(f"{lead_in}: {{victim}} {holds}", victim=Seat(victim), card=_a(value), risk=percent(risk))
    if good.risky:
        merit: str = f"runs a risk of only {percent(good.risky[1])}"
    elif good.actions:
        merit = Message("{deeds}, and cannot be countered", deeds=_deeds(good))
    elif good.hand.holds(cards_in(loot)):
        merit = f"keeps {written(cards_in(loot))} for a better moment"
    else:
        merit = "risks nothing"
    lost = float(risk - (good.risky[1] if good.risky else 0))
    yield Contrast(
        "counters", lost * (2 + (value_of(moves.prize_of(loot)) if good.actions else 1)), merit, fault
    )


def _patience(good: Plan, bad: Plan) -> Iterator[Contrast]:
    turns = good.turns(good.seat)
    if not turns or len(bad.actions) <= len(good.actions):
        return
    spent = next((step for step in bad.actions if step not in good.actions), bad.actions[0])
    if moves.verb_of(bad.move) == moves.TAKE and len(cards_in(bad.move)) > 1:
        fault: str = Message(
            "forces you to {act} now, for {points}", act=_action(spent), points=counted(bad.gain, "point")
        )
    elif spent == bad.move and len(bad.actions) == 1:
        fault = f"spends three cards on {counted(bad.gain, 'point')}"
    else:
        fault = Message("leads you to {act}", act=_action(spent))
    fault = Message("{fault}, and leaves you {cards}", fault=fault, cards=counted(bad.hand.size, "card"))
    weight = _CARD_IN_HAND * (good.hand.size - bad.hand.size) * min(1.0, turns / 2)
    better = [
        draw
        for draw in good.draws.values()
        if set(draw.pair) <= set(cards_in(spent)) and _beats(draw.best, spent)
    ]
    if draw := max(better, key=lambda it: it.promise, default=None):
        wanted = next(card for card in draw.wanted if card in draw.best.cards)
        aim = (
            f"a steal of {_name(draw.best.cards[-1])}"
            if draw.best.is_run
            else "a loot that nobody can counter"
        )
        merit = f"keeps {written(draw.pair)}, which {_name(wanted)} would make {aim}"
        yield Contrast("patience", weight + draw.promise, merit, fault)
    elif good.hand.holds(cards_in(spent)):
        use = "later" if moves.verb_of(spent) == moves.STEAL else "a better prize"
        merit = f"keeps {written(cards_in(spent))} for {use}, in a hand of {good.hand.size}"
        yield Contrast("patience", weight, merit, fault)
    else:
        yield Contrast(
            "patience", weight, f"keeps {counted(good.hand.size, 'card')} to build melds from", fault
        )


def _beats(meld: Meld, spent: int) -> bool:
    if meld.is_run:
        return moves.verb_of(spent) == moves.LOOT or meld.cards[-1] > cards_in(spent)[-1]
    return meld.has_all_symbols and not (moves.verb_of(spent) == moves.LOOT and moves.has_all_symbols(spent))


def _promise(plan: Plan) -> float:
    """Melds share cards, so each further one counts for less."""
    parts = [0.6 * meld.worth for meld in plan.held] + [0.6 * draw.promise for draw in plan.draws.values()]
    return sum(part * 0.8**place for place, part in enumerate(sorted(parts, reverse=True)))


def _building(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    weight = _promise(good) - _promise(bad)
    spent = [set(cards_in(step)) for step in bad.actions]
    melds = [
        meld for meld in good.held if not bad.hand.holds(list(meld.cards)) and set(meld.cards) not in spent
    ]
    draws = [draw for pair, draw in good.draws.items() if not bad.hand.holds(list(pair))]
    meld = max(melds, key=lambda it: it.worth, default=None)
    draw = max(draws, key=lambda it: it.promise, default=None)
    if meld and meld.worth >= (draw.promise if draw else 0):
        cards, prospect = meld.cards, f"ready for {_use(meld)}"
    elif draw:
        cards, prospect = draw.pair, _prospect(draw)
    else:
        yield from _fuller_hand(good, bad)
        return
    owned = start.hand.holds(list(cards)) or moves.verb_of(good.move) != moves.TAKE
    merit = f"{'keeps' if owned else 'gives you'} {written(cards)}, {prospect}"
    rival_draws = [draw for pair, draw in bad.draws.items() if not good.hand.holds(list(pair))]
    if owned:
        fault = f"{'leads you to break' if moves.verb_of(bad.move) == moves.TAKE else 'breaks'} up {written(cards)}"
    elif other := max(rival_draws, key=lambda it: it.promise, default=None):
        fault = f"builds less: {written(other.pair)}, {_prospect(other)}"
    elif any(not good.hand.holds(list(held.cards)) for held in bad.held):
        fault = "builds toward less"
    else:
        fault = "leaves you no nearer to a new meld"
    yield Contrast("building", weight, merit, fault)
    yield from _fuller_hand(good, bad)


def _fuller_hand(good: Plan, bad: Plan) -> Iterator[Contrast]:
    if good.hand.size > bad.hand.size and len(good.actions) >= len(bad.actions) and good.turns(good.seat):
        same = "scores no less, and " * (0 < bad.gain <= good.gain)
        merit, fault = (
            f"{same}leaves you {good.hand.size} cards to build from",
            f"leaves you only {bad.hand.size}",
        )
        weight = _CARD_IN_HAND * (min(HAND_LIMIT, good.hand.size) - bad.hand.size)
        yield Contrast("building", weight, merit, f"{fault} card{'s' * (bad.hand.size != 1)} in hand")


def _use(meld: Meld) -> str:
    return (
        "a steal" if meld.is_run else "a loot that nobody can counter" if meld.has_all_symbols else "a loot"
    )


def _prospect(draw: Draw) -> str:
    value = value_of(draw.pair[0])
    if draw.best.is_run:
        wanted, aim = listing(map(_name, draw.wanted), "or"), "a run"
    elif draw.best.has_all_symbols:
        third = next(card for card in draw.best.cards if card not in draw.pair)
        return f"which {_name(third)} would make a loot that nobody can counter"
    else:
        wanted, aim = f"another {value}", "a loot that can be countered"
    return f"which {wanted} would make {aim} ({counted(draw.copies, 'such card')} may still come)"


def _gift_worth(plan: Plan, rival: int, meld: Meld) -> float:
    hurts = not meld.is_run and plan.victims(rival, meld)[0] == plan.seat
    return meld.worth * (1.2 if hurts else 0.9 / len(plan.rivals)) * 0.7 ** plan.rivals.index(rival)


def _gifts(good: Plan, bad: Plan) -> Iterator[Contrast]:
    def worst(plan: Plan, rival: int) -> float:
        return max(
            (_gift_worth(plan, to, meld) for (to, _), meld in plan.gifts.items() if to == rival), default=0
        )

    for (rival, card), meld in bad.gifts.items():
        if card in good.board.display:
            continue
        if meld.is_run:
            use: str = f"steal with {written(meld.cards)}"
        else:
            victim = bad.victims(rival, meld)[0]
            whose = "your" if victim == bad.seat else Message("{victim}'s", victim=Seat(victim))
            prize = CARDS[bad.prizes(victim)[0]].name
            use = Message(
                "loot {whose} {prize} with {meld}", whose=whose, prize=prize, meld=written(meld.cards)
            )
        yield Contrast(
            "gifts",
            _gift_worth(bad, rival, meld) - worst(good, rival),
            Message("keeps {card} away from {rival}", card=_name(card), rival=Seat(rival)),
            Message("leaves {card}, which lets {rival} {use}", card=_name(card), rival=Seat(rival), use=use),
        )


def _threats(plan: Plan) -> list[tuple[int, Meld]]:
    """The known melds that could loot the seat, and that it cannot counter."""
    return [
        (rival, meld)
        for rival in plan.rivals
        for meld in plan.melds(rival, plan.held_by(rival))
        if plan.turns(rival) and not meld.is_run and plan.seat in plan.victims(rival, meld)
    ]


def _exposure(good: Plan, bad: Plan) -> Iterator[Contrast]:
    new = [
        card for card in bad.prizes(bad.seat) if card in bad.arrived and card not in good.prizes(good.seat)
    ]
    if not new or not bad.turns(bad.rivals[0]):
        return
    safest = max(map(value_of, good.prizes(good.seat)), default=0)
    merit = (
        "puts nothing new within reach of a loot"
        if not set(good.arrived) & set(good.prizes(good.seat))
        else ""
    )
    if merit and (threats := _threats(bad)) and value_of(new[0]) > safest:
        rival, meld = threats[0]
        fault = Message(
            "exposes {card} to {rival}, who is known to hold {meld}",
            card=_name(new[0]),
            rival=Seat(rival),
            meld=written(meld.cards),
        )
        yield Contrast("exposure", 1.2 * (value_of(new[0]) - safest), merit, fault)
    elif merit and value_of(new[0]) > safest:
        fault = Message("leaves {card} exposed to loots", card=_name(new[0]))
        yield Contrast("exposure", 0.4 * (value_of(new[0]) - safest), merit, fault)


def _of_colour(cards: Sequence[int], colour: int) -> list[int]:
    return [card for card in cards if colour_of(card) == colour]


def _securing(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    seat, sure = good.seat, 1 - good.risk
    for colour in range(COLOURS):
        word = SUITS[colour].colour
        safe = [plan.board.hideouts[seat].secured(colour) for plan in (good, bad)]
        open_cards = [
            _of_colour(plan.hideout(seat), colour)[count:]
            for plan, count in zip((good, bad), safe, strict=True)
        ]
        if safe[0] > safe[1] and open_cards[1] and good.turns(good.rivals[0]):
            points = sum(map(value_of, _of_colour(good.hideout(seat), colour)[safe[1] : safe[0]]))
            merit = f"completes your {word} trio, which makes {points} points safe"
            yield Contrast(
                "securing", 0.4 * points * sure, merit, f"leaves your {written(open_cards[1])} open to loots"
            )
        elif len(open_cards[0]) == TRIO - 1 > len(open_cards[1]) and safe[0] == safe[1] and bad.arrived:
            merit = f"gives you {written(open_cards[0])}, one {word} short of a safe trio"
            yield Contrast("securing", 1.5 * sure, merit, f"brings your {word} trio no closer")
        for rival in good.rivals:
            hideouts = [plan.board.hideouts[rival] for plan in (good, bad)]
            if [hideout.completed_by(colour * VALUES) for hideout in hideouts] == [False, True]:
                pair = written(_of_colour(start.board.hideouts[rival].cards, colour)[1 - TRIO :])
                yield Contrast(
                    "securing",
                    2.5 * sure,
                    Message(
                        "breaks up {rival}'s {pair} before a third makes them safe",
                        rival=Seat(rival),
                        pair=pair,
                    ),
                    Message("leaves {rival} one {word} short of a safe trio", rival=Seat(rival), word=word),
                )


def _counters(good: Plan, bad: Plan) -> Iterator[Contrast]:
    prizes = bad.prizes(bad.seat)
    for value in range(1, VALUES + 1):
        if not good.hand.of_value(value) or bad.hand.of_value(value):
            continue
        for rival in bad.rivals:
            known = [card for card in bad.held_by(rival).cards() if card in of_value(value)]
            if len(known) < 2 or len(set(known)) == COLOURS or not bad.turns(rival):
                continue
            stake = value_of(prizes[0]) if prizes else 2
            facts = {"card": _a(value), "rival": Seat(rival), "known": written(known), "value": value}
            yield Contrast(
                "counters",
                stake * (0.8 if len(known) > 2 else 0.25),
                Message("leaves you {card}, to counter a loot with {value}s", **facts),
                Message("leaves you no {value}, and {rival} is known to hold {known}", **facts),
            )


def _marian(good: Plan, bad: Plan) -> Iterator[Contrast]:
    holder = bad.board.marian
    if holder == good.board.marian or not bad.turns(bad.rivals[0]):
        return
    if good.board.marian == good.seat and (prizes := bad.prizes(bad.seat)):
        merit = f"keeps Marian, who protects your {written(sorted(prizes))}"
        fault: str = Message("sends Marian to {victim}, and opens you to loots", victim=Seat(holder))
        yield Contrast("marian", 0.5 * value_of(prizes[0]) + 0.5 * (len(prizes) - 1), merit, fault)
    elif holder in bad.rivals and (
        prizes := [card for card in good.prizes(holder) if card in bad.exposed(holder)]
    ):
        facts = {"holder": Seat(holder), "prize": CARDS[prizes[0]].name}
        yield Contrast(
            "marian",
            0.2 * value_of(prizes[0]),
            Message("leaves {holder}'s {prize} open to a loot", **facts),
            Message("leaves Marian with {holder}, where she protects the {prize}", **facts),
        )


def _clock(good: Plan, bad: Plan) -> Iterator[Contrast]:
    if not good.board.second_deck or good.left == bad.left or good.turns(good.seat) > _NEAR_THE_END:
        return
    left = [
        f"leaves {counted(plan.left, 'card')} to take" if plan.left else "ends the game"
        for plan in (good, bad)
    ]
    for seat in range(good.board.players):
        turns = [plan.turns(seat) for plan in (good, bad)]
        if turns[0] != turns[1] and (turns[0] > turns[1]) == (seat == good.seat):
            who = "you" if seat == good.seat else Seat(seat)
            merit, fault = (
                Message(
                    "{left}: {more} for {who}{rate}", left=words, more=_more_turns(count), who=who, rate=rate
                )
                for words, count, rate in zip(
                    left, turns, [" at one card a turn" * bool(good.left), ""], strict=True
                )
            )
            yield Contrast("clock", (4 if seat == good.seat else 3) / (1 + min(turns)), merit, fault)


def _more_turns(count: int) -> str:
    return f"{spelled(count)} more turn{'s' * (count != 1)}"


def _leader(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    victims = [min(plan.rivals, key=plan.changes.__getitem__) for plan in (good, bad)]
    scores = [start.board.score(victim) for victim in victims]
    if good.changes[victims[0]] < 0 and bad.changes[victims[1]] < 0 and scores[0] > scores[1]:
        merit = Message(
            "hits {victim}, the greater threat with {score} points", victim=Seat(victims[0]), score=scores[0]
        )
        fault = Message(
            "hits {victim}, who has only {score}", victim=Seat(victims[1]), score=counted(scores[1], "point")
        )
        share = min(1.0, (scores[0] - scores[1]) / (4 + good.left / 4))
        yield Contrast("leader", -0.7 * share * good.changes[victims[0]], merit, fault)


def _answers(start: Window, good: Plan, bad: Plan) -> Iterator[Contrast]:
    """A counter keeps the prize. An allowed loot costs the looter its meld, and brings Marian."""
    loot, looter = start.board.loot, Seat(start.board.active)
    prize, points = CARDS[loot.prize].name, counted(value_of(loot.prize), "point")
    if bad.gain < good.gain:
        fault = Message("hands {looter} your {prize}", looter=looter, prize=prize)
        yield Contrast(
            "counters",
            1.5 * value_of(loot.prize),
            f"saves {points}, and the card that you show stays yours",
            fault,
        )
    elif good.gain < bad.gain:
        guarded = good.exposed(good.seat)
        if guarded and good.board.marian == good.seat:
            merit = f"costs {points}, but brings Marian to protect your {written(guarded)}"
            fault = Message("saves the {prize}, but leaves you open to the next loot", prize=prize)
            yield Contrast("marian", max(map(value_of, guarded)), merit, fault)
        merit = Message(
            "costs {points}, but uses up all three of {looter}'s cards", points=points, looter=looter
        )
        fault = Message(
            "saves the {prize}, but {looter} keeps two cards for another try", prize=prize, looter=looter
        )
        yield Contrast("counters", 3, merit, fault)
