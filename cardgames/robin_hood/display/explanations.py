"""What a move would do, and why it may be good or bad. The engine tries it, so no rule is repeated here."""

from __future__ import annotations

from cardgames.core.chance import Chance
from cardgames.core.display.findings import percent
from cardgames.core.events import Event, Log
from cardgames.core.rules import Rulebook
from cardgames.core.seats import SEATS
from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.bag import Bag, bag_of, value_of
from cardgames.robin_hood.rules.board import ACTING, ANSWERING, Window
from cardgames.robin_hood.rules.cards import CARDS, cards_in, symbols, written
from cardgames.robin_hood.rules.determinization import sample
from cardgames.robin_hood.rules.events import Reporter
from cardgames.robin_hood.strategy.odds import Odds, melds, of_value
from cardgames.support.text import counted, listing, sentence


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


def reasons(window: Window, rulebook: Rulebook, move: int) -> list[str]:
    verb, cards = moves.verb_of(move), cards_in(move)
    facts = list(Trial(window, rulebook).facts(move))
    if verb == moves.TAKE:
        return [*facts[:-1], *_gifts(window, cards), *_countdown(window, len(cards))]
    if verb == moves.LOOT and not moves.has_all_symbols(move):
        return [_risk(window, move), *facts[1:]]
    if verb == moves.DISCARD:
        return [_parting(window.hand, cards[0])]
    if verb == moves.FORFEIT:
        return [_parting(bag_of(window.hand.cards() + window.board.loot.meld), cards[0])]
    if verb == moves.END and (kept := melds(window.hand)):
        return [*facts, f"It keeps {_named(kept)} in hand."]
    return facts


def _named(found: list[int]) -> str:
    return listing(written(cards_in(meld)) for meld in found)


def _gifts(window: Window, taken: list[int]) -> list[str]:
    """The cards left on the display that give the next seat a meld, with cards that it is known to hold."""
    board = window.board
    follower = (window.seat + 1) % board.players
    known, left = window.certain(follower), board.display.copy()
    for card in taken:
        left.remove(card)
    gifts = [card for card in sorted(set(left)) if melds(bag_of([*known.cards(), card])) != melds(known)]
    if not gifts:
        return []
    return [f"It leaves {listing(written([card]) for card in gifts)}, which {SEATS[follower]} can meld."]


def _countdown(window: Window, taken: int) -> list[str]:
    """Near the end, one card more or less decides who gets another turn."""
    board = window.board
    left = board.deck_size + len(board.display) - taken
    if not board.second_deck or left > 2 * board.players:
        return []
    return [f"The game then has {counted(left, 'card')} left to take." if left else "This is the last turn."]


def _risk(window: Window, loot: int) -> str:
    victim, value = moves.target_of(loot), value_of(cards_in(loot)[0])
    known = [card for card in window.certain(victim).cards() if value_of(card) == value]
    if known:
        return f"{SEATS[victim]} is known to hold {written(known[:1])}, and can counter. If not:"
    chance = percent(Odds(window).holds(victim, of_value(value)))
    return f"The chance that {SEATS[victim]} can counter is {chance}. If not:"


def _parting(hand: Bag, card: int) -> str:
    rest = hand.copy()
    rest.remove(card)
    broken = [meld for meld in melds(hand) if meld not in melds(rest)]
    return f"It breaks up {_named(broken)}." if broken else f"Giving up {written([card])} breaks up no meld."
