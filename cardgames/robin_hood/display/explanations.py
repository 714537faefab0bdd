"""What a move would do, and why it may be good or bad. The engine tries it, so no rule is repeated here."""

from __future__ import annotations

from cardgames.core.display.findings import percent
from cardgames.core.display.trial import Trial
from cardgames.core.events import Event
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.seats import Seat
from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.bag import Bag, bag_of, value_of
from cardgames.robin_hood.rules.board import ACTING, ANSWERING, Window
from cardgames.robin_hood.rules.cards import CARDS, cards_in, move_of, symbols, written
from cardgames.robin_hood.rules.engine import Engine
from cardgames.robin_hood.strategy.odds import Odds, melds, of_value
from cardgames.support.text import Message, counted, listing, sentence


class Explainer(Trial[Engine, Window]):
    """Explains the moves of one window's seat."""

    def once_taken(self, take: int | None = None) -> Explainer:
        """This turn after a take; without one, as if a card of no use had been taken."""
        engine, _ = self.attempt(None if take is None else move_of(take))
        engine.board.phase = ACTING
        return Explainer(self.game, engine.window(self.window.seat))

    def facts(self, move: int) -> tuple[str, ...]:
        verb = moves.verb_of(move)
        if verb == moves.TAKE:
            held = self.once_taken(move).window.hand.size
            return (*self.take_facts(move), f"The hand then holds {counted(held, 'card')}.")
        if verb == moves.LOOT:
            return (self._counter_fact(move), *self.gains(move))
        if verb in (moves.STEAL, moves.ALLOW):
            return self.gains(move)
        if verb == moves.COUNTER:
            return (
                f"The {CARDS[self.window.board.loot.prize].name} stays, and so does the card that is shown.",
                Message("{player} must forfeit one card of the meld.", player=Seat(self.window.board.active)),
            )
        if verb == moves.FORFEIT:
            return ("That card is discarded, the other two return to the hand, and the turn goes on.",)
        last_turn = any(event.kind == "game-over" for event in self._events(move))
        return ("This ends the game." if last_turn else "This ends the turn.",)

    def _events(self, move: int) -> list[Event]:
        """The events of a move; for a loot, of one that nobody counters."""
        engine, events = self.attempt(move_of(move))
        return events + self.attempt(Move("allow"), engine)[1] if engine.board.phase == ANSWERING else events

    def gains(self, move: int) -> tuple[str, ...]:
        events = self._events(move)
        changes = {event.seat: 0 for event in events if event.points}
        for event in events:
            if event.points:
                changes[event.seat] += event.points
        points = listing(
            Message(
                "{sign}{points} for {player}",
                sign="+" if gain > 0 else "−",
                points=counted(abs(gain), "point"),
                player=Seat(seat),
            )
            for seat, gain in changes.items()
        )
        told = ("steal", "coins", "unpaid", "secure", "marian")
        return (sentence(points), *(sentence(event.text) for event in events if event.kind in told))

    def take_facts(self, take: int) -> tuple[str, ...]:
        before = self.window.hand
        after = self.once_taken(take).window.hand
        old = melds(before)
        new = [written(cards_in(meld)) for meld in melds(after) if meld not in old]
        facts = [f"Completes {listing(new)}." if new else "Completes no new meld."]
        if len(cards_in(take)) > 1:
            facts.append("Two cards owe a steal or a loot in this turn.")
        return tuple(facts)

    def _counter_fact(self, loot: int) -> str:
        if moves.has_all_symbols(loot):
            return "It shows all three symbols, so it cannot be countered."
        victim, meld = moves.target_of(loot), cards_in(loot)
        value = value_of(meld[0])
        known = [card for card in self.window.certain(victim).cards() if value_of(card) == value]
        knowledge = f", and is known to hold {written(known)}" if known else ""
        return Message(
            "It shows only the {symbols}, so {victim} can counter with any {value}{knowledge}. If not:",
            symbols=listing(symbols(meld)),
            victim=Seat(victim),
            value=value,
            knowledge=knowledge,
        )


def reasons(game: Game, window: Window, move: int) -> list[str]:
    explainer, verb, cards = Explainer(game, window), moves.verb_of(move), cards_in(move)
    if verb == moves.TAKE:
        return [*explainer.take_facts(move), *_gifts(window, cards), *_countdown(window, len(cards))]
    if verb == moves.LOOT and not moves.has_all_symbols(move):
        return [_risk(window, move), *explainer.gains(move)]
    if verb == moves.DISCARD:
        return [_parting(window.hand, cards[0])]
    if verb == moves.FORFEIT:
        return [_parting(bag_of(window.hand.cards() + window.board.loot.meld), cards[0])]
    if verb == moves.END and (kept := melds(window.hand)):
        return [*explainer.facts(move), f"It keeps {_named(kept)} in hand."]
    return list(explainer.facts(move))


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
    return [
        Message(
            "It leaves {gifts}, which {follower} can meld.",
            gifts=listing(written([card]) for card in gifts),
            follower=Seat(follower),
        )
    ]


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
        return Message(
            "{victim} is known to hold {known}, and can counter. If not:",
            victim=Seat(victim),
            known=written(known[:1]),
        )
    chance = percent(Odds(window).holds(victim, of_value(value)))
    return Message(
        "The chance that {victim} can counter is {chance}. If not:", victim=Seat(victim), chance=chance
    )


def _parting(hand: Bag, card: int) -> str:
    rest = hand.copy()
    rest.remove(card)
    broken = [meld for meld in melds(hand) if meld not in melds(rest)]
    return f"It breaks up {_named(broken)}." if broken else f"Giving up {written([card])} breaks up no meld."
