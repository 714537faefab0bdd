"""What a move would do, and why it may be good or bad. The engine tries it, so no rule is repeated here."""

from __future__ import annotations

from fractions import Fraction

from cardgames.bandits.rules import moves
from cardgames.bandits.rules.bag import minus
from cardgames.bandits.rules.board import ACTING, FULL_HAND, RAID_SIZE, Window
from cardgames.bandits.rules.cards import move_of, place_name, written
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.bandits.rules.moves import Play
from cardgames.bandits.strategy.odds import Odds
from cardgames.core.display.findings import Finding, percent, spots
from cardgames.core.notation import Notation
from cardgames.core.seats import SEATS
from cardgames.support.text import counted


class Forecast:
    """Explains the moves of one window's seat."""

    def __init__(self, window: Window, notation: Notation) -> None:
        self.window = window
        self.notation = notation
        self.box = window.board.box
        self.odds = Odds(window)

    def finding(self, play: Play) -> Finding:
        move = move_of(self.notation, play)
        spent = {moves.RAID: [self.box.tracker], moves.BACKFIRE: [self.box.backfire]}.get(play.verb, [])
        cards = self.notation.write(play.cards + spent)
        label, *facts = self._sentences(play)
        return Finding(
            label=label,
            tone="legal",
            facts=tuple(facts),
            cards=tuple(cards),
            lights=spots(place_name(self.window.seat), cards),
            rule=self.notation.verbs[move.verb].rule,
            move=str(move),
        )

    def _sentences(self, play: Play) -> list[str]:
        """A label, and then the facts."""
        if play.verb == moves.DRAW:
            left = self.window.board.sizes[PILE]
            return ["draw", f"The pile has {counted(left, 'card')}.", *self._round_ends(1)]
        if play.verb == moves.STASH:
            return self._stash(play.cards)
        if play.verb in (moves.ATTACK, moves.RAID):
            guns = self.box.total(play.cards)
            label = f"{counted(guns, 'gun')}: {percent(self.odds.match(play.target, guns))} to be matched"
            return [label, self._resistance(play.target, guns), self._prize(play)]
        return self._backfire() if play.verb == moves.BACKFIRE else self._answer(play.cards)

    def _stash(self, cards: list[int]) -> list[str]:
        board, worth = self.window.board, self.box.worth(cards)
        total = self.window.scores()[self.window.seat] + worth
        facts = [
            f"banks {worth}",
            f"Unless it is raided first, it banks {worth} when the round ends. That would bring "
            f"{SEATS[self.window.seat]} to {total}, and the target is {board.target}.",
        ]
        if self.box.trap in cards:
            facts.append("The Booby Trap scores nothing, but foils a raid that draws it.")
        sizes = [board.sizes[seat] - len(cards) * (seat == self.window.seat) for seat in range(board.players)]
        return facts + self._round_ends(sum(max(0, FULL_HAND - size) for size in sizes))

    def _round_ends(self, drawn: int) -> list[str]:
        return (
            ["This uses up the pile, and ends the round."] if drawn >= self.window.board.sizes[PILE] else []
        )

    def _resistance(self, target: int, guns: int) -> str:
        """The chance that the target can match the guns and, apart from that, the chance of a Backfire."""
        known = self.box.defenders(self.window.certain(target))
        knowing = f", who is known to hold {written(self.notation, known)}," if known else ""
        words = f"The chance that {SEATS[target]}{knowing} can match {counted(guns, 'gun')} is "
        words += percent(self.odds.match(target, guns))
        if self.box.copies[self.box.backfire] and self.window.board.phase == ACTING:
            words += f"; the chance of a Backfire in that hand is {percent(self.odds.backfire(target))}"
        return f"{words}."

    def side_by_side(self, targets: list[int], guns: int, is_raid: bool) -> tuple[str, ...]:
        """The risks of one shot at each of several targets."""
        risks = {f"to match {counted(guns, 'gun')}": [self.odds.match(seat, guns) for seat in targets]}
        if self.box.copies[self.box.backfire]:
            risks["of a Backfire in hand"] = [self.odds.backfire(seat) for seat in targets]
        if is_raid and self.box.copies[self.box.trap]:
            risks["that a Booby Trap foils a won raid"] = [self.odds.trap(seat) for seat in targets]
        return tuple(f"The chance {risk}: {_by_seat(targets, chances)}." for risk, chances in risks.items())

    def _prize(self, play: Play) -> str:
        """What a won attack or raid brings."""
        target = play.target
        if play.verb == moves.ATTACK:
            size = counted(self.window.board.sizes[target], "card")
            return f"A win captures what is left of {SEATS[target]}'s {size}."
        words = f"A win takes {self._haul(target)}"
        if self.box.copies[self.box.trap]:
            words += f", with a chance of {percent(self.odds.trap(target))} that a Booby Trap foils it"
        return f"{words}."

    def _haul(self, victim: int) -> str:
        size = self.window.board.sizes[HIDEOUT + victim]
        share = f"{RAID_SIZE} of the {size} cards" if size > RAID_SIZE else f"the {counted(size, 'card')}"
        return f"{share if size else 'nothing, as there is nothing'} in {SEATS[victim]}'s Hideout"

    def _backfire(self) -> list[str]:
        shootout = self.window.board.shootout
        return [
            "backfire",
            f"{SEATS[shootout.attacker]} must then defend against the same guns.",
            self._resistance(shootout.attacker, shootout.guns),
            self._prize(Play(moves.RAID if shootout.is_raid else moves.ATTACK, [], shootout.attacker)),
        ]

    def _answer(self, cards: list[int]) -> list[str]:
        shootout, stars = self.window.board.shootout, self.box.total(cards)
        fight = f"{counted(stars, 'star')} against {counted(shootout.guns, 'gun')}"
        if shootout.is_held_by(stars):
            return [
                f"{counted(stars, 'star')}: holds",
                f"With {fight} the defence holds, and nothing changes owner.",
            ]
        if shootout.is_raid:
            loss = f"takes {self._haul(self.window.seat)}, unless a Booby Trap is drawn"
        else:
            left = minus(self.window.hand(), cards)
            loss = f"captures {counted(len(left), 'card')}, with Loot worth {self.box.worth(left)}"
        label = f"{counted(stars, 'star')}: fails" if cards else "yield"
        return [label, f"With {fight} the defence fails.", f"{SEATS[shootout.attacker]} {loss}."]


def _by_seat(seats: list[int], chances: list[Fraction]) -> str:
    return ", ".join(f"{SEATS[seat]} {percent(chance)}" for seat, chance in zip(seats, chances, strict=True))


def reasons(window: Window, notation: Notation, play: Play) -> list[str]:
    forecast = Forecast(window, notation)
    facts = list(forecast.finding(play).facts)
    if play.verb in (moves.ATTACK, moves.RAID):
        facts[0] = _resistance(forecast, play)
    if play.verb in (moves.ATTACK, moves.RAID, moves.DEFEND, moves.YIELD):
        facts += _room(window, play)
    return facts


def _resistance(forecast: Forecast, play: Play) -> str:
    box, rival, guns = forecast.box, SEATS[play.target], forecast.box.total(play.cards)
    known, backfire = box.defenders(forecast.window.certain(play.target)), forecast.odds.backfire(play.target)
    words = f"{rival} is known to hold {written(forecast.notation, known)}. " if known else ""
    matched = percent(forecast.odds.match(play.target, guns))
    words += f"Risks: {matched} that {rival} can match {counted(guns, 'gun')}"
    return f"{words}, {percent(backfire)} of a Backfire." if backfire else f"{words}."


def _room(window: Window, play: Play) -> list[str]:
    """Cards that are spent or lost are made good from the pile, which is often the point of spending them."""
    board = window.board
    left = len(window.hand()) - len(play.cards) - (play.verb == moves.RAID)
    is_answer = play.verb in (moves.DEFEND, moves.YIELD)
    if (
        is_answer
        and not board.shootout.is_raid
        and not board.shootout.is_held_by(board.box.total(play.cards))
    ):
        left = 0
    room = min(FULL_HAND - left, board.sizes[PILE])
    return [f"It makes room for {counted(room, 'new card')}."] if room > 0 else []
