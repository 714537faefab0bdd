"""What a move would do, and why it may be good or bad. The engine tries it, so no rule is repeated here."""

from __future__ import annotations

from fractions import Fraction

from cardgames.bandits.rules import moves
from cardgames.bandits.rules.board import ACTING, RAID_SIZE, Window
from cardgames.bandits.rules.cards import move_of, place_name, written
from cardgames.bandits.rules.engine import Engine
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.bandits.rules.moves import Play
from cardgames.bandits.strategy.odds import Odds
from cardgames.core.display.findings import Finding, percent, spots
from cardgames.core.display.trial import Trial
from cardgames.core.events import Event
from cardgames.core.game import Game
from cardgames.core.seats import Seat
from cardgames.support.text import Message, counted, joined, sentence


class Explainer(Trial[Engine, Window]):
    """Explains the moves of one window's seat."""

    def __init__(self, game: Game, window: Window) -> None:
        super().__init__(game, window)
        self.notation = game.notation
        self.box = window.board.box
        self.odds = Odds(window)

    def finding(self, play: Play) -> Finding:
        move = move_of(self.notation, play)
        spent = {moves.RAID: [self.box.tracker], moves.BACKFIRE: [self.box.backfire]}.get(play.verb, [])
        cards = self.notation.write(play.cards + spent)
        label, facts = self._label_and_facts(play)
        return Finding(
            label=label,
            tone="legal",
            facts=tuple(facts),
            cards=tuple(cards),
            lights=spots(place_name(self.window.seat), cards),
            rule=self.notation.verbs[move.verb].rule,
            move=str(move),
        )

    def _events(self, play: Play) -> list[Event]:
        return self.attempt(move_of(self.notation, play))[1]

    def _label_and_facts(self, play: Play) -> tuple[str, list[str]]:
        if play.verb in (moves.ATTACK, moves.RAID):
            guns = self.box.total(play.cards)
            label = f"{counted(guns, 'gun')}: {percent(self.odds.match(play.target, guns))} to be matched"
            return label, [self._resistance(play.target, guns), self._prize(play)]
        if play.verb == moves.BACKFIRE:
            return "backfire", self._backfire()
        events = self._events(play)
        if play.verb == moves.DRAW:
            label, facts = "draw", [f"The pile has {counted(self.window.board.sizes[PILE], 'card')}."]
        elif play.verb == moves.STASH:
            label, facts = self._stash(play.cards, events[0].points)
        else:
            label, facts = self._answer(play.cards, events)
        return label, facts + self._round_end(events)

    def _stash(self, cards: list[int], worth: int) -> tuple[str, list[str]]:
        total = self.window.scores()[self.window.seat] + worth
        facts: list[str] = [
            Message(
                "Unless it is raided first, it banks {worth} when the round ends. That would bring "
                "{seat} to {total}, and the target is {target}.",
                worth=worth,
                seat=Seat(self.window.seat),
                total=total,
                target=self.window.board.target,
            ),
        ]
        if self.box.trap in cards:
            facts.append("The Booby Trap scores nothing, but foils a raid that draws it.")
        return f"banks {worth}", facts

    def _round_end(self, events: list[Event]) -> list[str]:
        """What the others bank, and so whether the game ends, rests on cards that the seat cannot see."""
        kinds = {event.kind for event in events}
        if "round-over" not in kinds:
            return []
        if kinds & {"plunder", "trap"}:
            banked = "Whatever then lies in the Hideouts is banked."
        else:
            banked = sentence(next(event.text for event in self._own(events) if event.kind == "bank"))
        return ["This uses up the pile, and ends the round.", banked]

    def _own(self, events: list[Event]) -> list[Event]:
        return [event for event in events if event.seat == self.game.seats[self.window.seat]]

    def _resistance(self, target: int, guns: int) -> str:
        """The chance that the target can match the guns and, apart from that, the chance of a Backfire."""
        known = self.box.defenders(self.window.certain(target))
        knowing = f", who is known to hold {written(self.notation, known)}," if known else ""
        chance = percent(self.odds.match(target, guns))
        words = Message(
            "The chance that {target}{knowing} can match {guns} is {chance}",
            target=Seat(target),
            knowing=knowing,
            guns=counted(guns, "gun"),
            chance=chance,
        )
        if self.box.copies[self.box.backfire] and self.window.board.phase == ACTING:
            return Message(
                "{words}; the chance of a Backfire in that hand is {chance}.",
                words=words,
                chance=percent(self.odds.backfire(target)),
            )
        return sentence(words)

    def side_by_side(self, targets: list[int], guns: int, is_raid: bool) -> tuple[str, ...]:
        """The risks of one shot at each of several targets."""
        risks = {f"to match {counted(guns, 'gun')}": [self.odds.match(seat, guns) for seat in targets]}
        if self.box.copies[self.box.backfire]:
            risks["of a Backfire in hand"] = [self.odds.backfire(seat) for seat in targets]
        if is_raid and self.box.copies[self.box.trap]:
            risks["that a Booby Trap foils a won raid"] = [self.odds.trap(seat) for seat in targets]
        return tuple(
            Message("The chance {risk}: {chances}.", risk=risk, chances=_by_seat(targets, chances))
            for risk, chances in risks.items()
        )

    def _prize(self, play: Play) -> str:
        """What a won attack or raid brings."""
        target = play.target
        if play.verb == moves.ATTACK:
            size = counted(self.window.board.sizes[target], "card")
            return Message(
                "A win captures what is left of {target}'s {size}.", target=Seat(target), size=size
            )
        haul = self._haul(target)
        if self.box.copies[self.box.trap]:
            return Message(
                "A win takes {haul}, with a chance of {chance} that a Booby Trap foils it.",
                haul=haul,
                chance=percent(self.odds.trap(target)),
            )
        return Message("A win takes {haul}.", haul=haul)

    def _haul(self, victim: int) -> str:
        size = self.window.board.sizes[HIDEOUT + victim]
        share = f"{RAID_SIZE} of the {size} cards" if size > RAID_SIZE else f"the {counted(size, 'card')}"
        return Message(
            "{share} in {victim}'s Hideout",
            share=share if size else "nothing, as there is nothing",
            victim=Seat(victim),
        )

    def _backfire(self) -> list[str]:
        shootout = self.window.board.shootout
        return [
            Message("{attacker} must then defend against the same guns.", attacker=Seat(shootout.attacker)),
            self._resistance(shootout.attacker, shootout.guns),
            self._prize(Play(moves.RAID if shootout.is_raid else moves.ATTACK, [], shootout.attacker)),
        ]

    def _answer(self, cards: list[int], events: list[Event]) -> tuple[str, list[str]]:
        shootout, stars = self.window.board.shootout, counted(self.box.total(cards), "star")
        fight, attacker = f"{stars} against {counted(shootout.guns, 'gun')}", Seat(shootout.attacker)
        by_kind = {event.kind: event for event in events}
        if "hold" in by_kind:
            return f"{stars}: holds", [f"With {fight} the defence holds, and nothing changes owner."]
        if capture := by_kind.get("capture"):
            worth = self.box.worth([self.notation.index(card) for card in capture.cards])
            loss = Message(
                "{attacker} captures {cards}, with Loot worth {worth}.",
                attacker=attacker,
                cards=counted(capture.count, "card"),
                worth=worth,
            )
        else:
            loss = Message(
                "{attacker} takes {seat}, unless a Booby Trap is drawn.",
                attacker=attacker,
                seat=self._haul(self.window.seat),
            )
        return f"{stars}: fails" if cards else "yield", [f"With {fight} the defence fails.", loss]


def _by_seat(seats: list[int], chances: list[Fraction]) -> str:
    pairs = zip(seats, chances, strict=True)
    return joined(
        (Message("{seat} {chance}", seat=Seat(seat), chance=percent(chance)) for seat, chance in pairs), ", "
    )
