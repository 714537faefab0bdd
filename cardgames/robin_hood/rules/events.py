"""Robin Hood's moves in a player's words. The engine reports each thing as it happens."""

from __future__ import annotations

from cardgames.core.events import Log
from cardgames.core.seats import NOBODY, SEATS
from cardgames.robin_hood.rules.board import TRIO, Board
from cardgames.robin_hood.rules.cards import CARDS, symbols
from cardgames.support.text import counted, listing, spelled, who_wins


def _named(cards: list[int]) -> str:
    if len(cards) == 2 and cards[0] == cards[1]:
        return f"two {CARDS[cards[0]].name}s"
    return listing(f"the {CARDS[card].name}" for card in cards)


class Reporter:
    """Writes the events of one move. All of them are public."""

    def __init__(self, log: Log, board: Board) -> None:
        self._log = log
        self._board = board
        self._seat = board.active
        self._player = SEATS[board.active]
        self._hand = f"hands:{self._player}"
        self._hideout = f"hideouts:{self._player}"

    def dealt(self) -> None:
        text = f"everyone is dealt nine cards, three Treasures are turned up, and {self._player} begins"
        self._log.add("deal", "set-up", text)

    def took(self, cards: list[int]) -> None:
        text = f"{self._player} takes {_named(cards)}"
        rule = "take" if len(cards) == 1 else "owed"
        self._log.add(
            "take", rule, text, seat=self._seat, cards=cards, source="display", destination=self._hand
        )
        if len(cards) > 1:
            self._log.add("owe", "owed", f"{self._player} now owes an action", seat=self._seat)

    def stole(self, spent: list[int], card: int, coins: int) -> None:
        value = CARDS[card].value
        self._log.add(
            "steal",
            "steal",
            f"{self._player} steals {_named([card])} with the run {value - 2}-{value - 1}-{value}",
            seat=self._seat,
            points=value,
            cards=[card],
            source=self._hand,
            destination=self._hideout,
        )
        self._spent(spent, self._hand, "steal")
        if coins:
            text = f"{self._player} earns {coins} coins"
            purse = f"coins:{self._player}"
            self._log.add(
                "coins", "steal", text, seat=self._seat, points=coins, source="money", destination=purse
            )

    def went_unpaid(self) -> None:
        if self._board.unpaid:
            rule, text = "trio-unpaid", "gets no coins in a turn in which a steal completes a trio"
        else:
            rule, text = "stock", "gets no coins, because the Money has run out"
        self._log.add("unpaid", rule, f"{self._player} {text}", seat=self._seat)

    def secured(self, card: int) -> None:
        colour = CARDS[card].kind
        trio = [held for held in self._board.hideouts[self._seat].cards if CARDS[held].kind == colour][-TRIO:]
        text = f"{self._player} secures a {colour} trio worth {sum(CARDS[held].value for held in trio)}"
        self._log.add("secure", "secure", text, seat=self._seat, cards=trio, is_key=True)

    def laid_meld(self, unstoppable: bool) -> None:
        loot = self._board.loot
        meld = f"three {CARDS[loot.meld[0]].value}s"
        if unstoppable:
            rule, text = "three-symbols", f"plays {meld} with all three symbols"
        else:
            shown = len(symbols(loot.meld))
            showing = f"{spelled(shown)} symbol{'s' if shown > 1 else ''}"
            rule = "loot"
            text = (
                f"tries to loot {SEATS[loot.victim]}'s {CARDS[loot.prize].name} with {meld} that show "
                f"{showing}"
            )
        text = f"{self._player} {text}"
        self._log.add(
            "meld", rule, text, seat=self._seat, cards=loot.meld, source=self._hand, destination="meld"
        )

    def allowed(self) -> None:
        victim = self._board.loot.victim
        self._log.add("allow", "counter", f"{SEATS[victim]} does not counter", seat=victim)

    def countered(self, card: int) -> None:
        victim = self._board.loot.victim
        text = f"{SEATS[victim]} counters with {_named([card])}"
        self._log.add("counter", "counter", text, seat=victim, cards=[card], is_key=True)

    def forfeited(self, card: int, kept: list[int]) -> None:
        text = f"{self._player} forfeits {_named([card])}"
        self._log.add(
            "forfeit", "forfeit", text, seat=self._seat, cards=[card], source="meld", destination="discards"
        )
        text = f"{self._player} takes the other two cards back"
        self._log.add(
            "return", "forfeit", text, seat=self._seat, cards=kept, source="meld", destination=self._hand
        )

    def looted(self) -> None:
        loot = self._board.loot
        victim, prize = SEATS[loot.victim], CARDS[loot.prize]
        self._log.add(
            "loot",
            "spoils",
            f"{self._player} loots {victim}'s {prize.name}",
            seat=self._seat,
            points=prize.value,
            cards=[loot.prize],
            source=f"hideouts:{victim}",
            destination=self._hideout,
            is_key=True,
        )
        text = f"{victim} is looted of the {prize.name}"
        self._log.add(
            "looted", "spoils", text, seat=loot.victim, points=-prize.value, cards=[loot.prize], is_minor=True
        )
        self._spent(loot.meld, "meld", "spoils")

    def marian_runs(self) -> None:
        holder, victim = self._board.marian, self._board.loot.victim
        source = "marian" if holder == NOBODY else f"marian:{SEATS[holder]}"
        text = f"Maid Marian runs to {SEATS[victim]}"
        self._log.add(
            "marian", "marian", text, seat=victim, source=source, destination=f"marian:{SEATS[victim]}"
        )

    def closed_turn(self, discard: int | None) -> None:
        if discard is None:
            self._log.add("end", "refill", f"{self._player} ends the turn", seat=self._seat)
            return
        text = f"{self._player} holds ten cards, so discards {_named([discard])} to end the turn"
        self._log.add(
            "discard",
            "hand-limit",
            text,
            seat=self._seat,
            cards=[discard],
            source=self._hand,
            destination="discards",
        )

    def turned_up(self, card: int, is_last: bool) -> None:
        text = f"{_named([card])} is turned up"
        self._log.add(
            "refill", "refill", text, cards=[card], source="deck", destination="display", is_minor=True
        )
        if is_last:
            self._log.add("last-card", "end", "the second deck is used up, so there are no more refills")

    def reshuffled(self, size: int) -> None:
        text = f"the deck has run out, so the discards become a second deck of {counted(size, 'card')}"
        self._log.add("reshuffle", "second-deck", text, source="discards", destination="deck", is_key=True)

    def game_over(self, winners: list[int]) -> None:
        best = counted(self._board.scores()[winners[0]], "point")
        result = who_wins([SEATS[seat] for seat in winners])
        rule = "scoring" if len(winners) == 1 else "tie"
        self._log.add("game-over", rule, f"the display is empty, and {result} with {best}", seat=winners[0])

    def _spent(self, cards: list[int], source: str, rule: str) -> None:
        text = f"{self._player} discards {_named(cards)}"
        self._log.add(
            "spend",
            rule,
            text,
            seat=self._seat,
            cards=cards,
            source=source,
            destination="discards",
            is_minor=True,
        )
