"""What a move would do, in sentences. The engine tries the move, so no rule is repeated here."""

from __future__ import annotations

from cardgames.core.chance import Chance
from cardgames.core.events import Event, Log
from cardgames.core.rules import Rulebook
from cardgames.core.seats import SEATS
from cardgames.core.words import counted, listing, sentence
from cardgames.robin_hood import moves
from cardgames.robin_hood.bag import Bag, value_of
from cardgames.robin_hood.board import ACTING, ANSWERING, Window
from cardgames.robin_hood.cards import CARDS, cards_in, symbols, written
from cardgames.robin_hood.events import Reporter
from cardgames.robin_hood.sampling import sample


class Trial:
    """Tries moves on a made-up world that fits one seat's window."""

    def __init__(self, window: Window, rulebook: Rulebook) -> None:
        self.window = window
        self._rulebook = rulebook
        self._engine = sample(window, Chance(0))

    def once_taken(self, take: int | None = None) -> Trial:
        """This turn after a take; without one, as if a card of no use had been taken."""
        engine = self._engine.copy()
        if take is None:
            engine.board.phase = ACTING
        else:
            engine.apply(take, Chance(0), None)
        return Trial(engine.window(self.window.seat), self._rulebook)

    def facts(self, move: int) -> tuple[str, ...]:
        verb = moves.verb_of(move)
        if verb == moves.TAKE:
            return self._take_facts(move)
        if verb == moves.LOOT:
            return (self._counter_fact(move), *self._gains(move))
        if verb in (moves.STEAL, moves.ALLOW):
            return self._gains(move)
        if verb == moves.COUNTER:
            return (
                f"The {CARDS[self.window.board.loot.prize].name} stays, and so does the card that is shown.",
                f"{SEATS[self.window.board.active]} must forfeit one card of the meld.",
            )
        if verb == moves.FORFEIT:
            return ("That card is discarded, the other two return to the hand, and the turn goes on.",)
        last_turn = any(event.kind == "game-over" for event in self._events(move))
        return ("This ends the game." if last_turn else "This ends the turn.",)

    def _events(self, move: int) -> list[Event]:
        """The events of a move; for a loot, of one that nobody counters."""
        engine, log = self._engine.copy(), Log(CARDS, self._rulebook)
        engine.apply(move, Chance(0), Reporter(log, engine.board))
        if engine.board.phase == ANSWERING:
            engine.apply(moves.encode(moves.ALLOW), Chance(0), Reporter(log, engine.board))
        return log.events

    def _gains(self, move: int) -> tuple[str, ...]:
        events = self._events(move)
        changes = {event.seat: 0 for event in events if event.points}
        for event in events:
            if event.points:
                changes[event.seat] += event.points
        points = listing(
            f"{'+' if gain > 0 else '−'}{counted(abs(gain), 'point')} for {seat}"
            for seat, gain in changes.items()
        )
        told = ("steal", "coins", "unpaid", "secure", "marian")
        return (f"{points}.", *(sentence(event.text) for event in events if event.kind in told))

    def _take_facts(self, take: int) -> tuple[str, ...]:
        before = self.window.hand
        after = self.once_taken(take).window.hand
        old = melds(before)
        new = [written(cards_in(meld)) for meld in melds(after) if meld not in old]
        facts = [f"Completes {listing(new)}." if new else "Completes no new meld."]
        if len(cards_in(take)) > 1:
            facts.append("Two cards owe a steal or a loot in this turn.")
        return (*facts, f"The hand then holds {counted(after.size, 'card')}.")

    def _counter_fact(self, loot: int) -> str:
        if moves.has_all_symbols(loot):
            return "It shows all three symbols, so it cannot be countered."
        victim, meld = moves.target_of(loot), cards_in(loot)
        value = value_of(meld[0])
        known = [card for card in self.window.certain(victim).cards() if value_of(card) == value]
        knowledge = f", and is known to hold {written(known)}" if known else ""
        return (
            f"It shows only the {listing(symbols(meld))}, so {SEATS[victim]} can counter with any "
            f"{value}{knowledge}. If not:"
        )


def melds(hand: Bag) -> list[int]:
    """The runs and the looting melds in a hand."""
    found: list[int] = []
    moves.add_steals(found, hand)
    return found + moves.looting_melds(hand)
