"""Bandits' moves in a player's words. The engine reports each thing as it happens.

Face-down cards show only in an event's text, cards and points, which `seen_by` guards. Everything
else about an event, and which events there are, follows from public facts.
"""

from __future__ import annotations

from cardgames.bandits.rules.board import LAST_ROUND, OVER, Board
from cardgames.bandits.rules.cards import place_name
from cardgames.bandits.rules.deck import TRAP
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.core.events import Log
from cardgames.core.notation import Notation
from cardgames.core.seats import SEATS
from cardgames.support.text import counted, listing, who_wins


def stop_reason(board: Board) -> str | None:
    stopped = board.phase == OVER and not board.is_won()
    return f"the game was stopped after {LAST_ROUND} rounds" if stopped else None


class Reporter:
    """Writes the events of one move."""

    def __init__(self, log: Log, board: Board, notation: Notation) -> None:
        self._log = log
        self._board = board
        self._cards = notation.cards
        self._refill_rule = "refill"

    def dealt(self) -> None:
        self._log.add(
            "deal", "set-up", f"everyone is dealt six cards, and {SEATS[self._board.active]} begins"
        )

    def drew(self, cards: list[int]) -> None:
        seat = self._board.active
        if not cards:
            self._log.add("draw", "draw", f"{SEATS[seat]} finds the pile empty", seat=seat)
            return
        words = (f"draws the {self._cards[cards[0]].name}", "draws a card")
        self._face_down("draw", "draw", seat, words, cards, (PILE, seat))

    def stashed(self, cards: list[int]) -> None:
        seat, box = self._board.active, self._board.box
        traps, worth = len(box.of_kind(cards, TRAP)), box.worth(cards)
        loot = f"{counted(len(cards) - traps, self._cards[cards[0]].kind)} worth {worth}"
        words = (f"stashes {loot}{f' with {_traps(traps)}' if traps else ''}", f"stashes {len(cards)} cards")
        self._face_down("stash", "stash", seat, words, cards, (seat, HIDEOUT + seat), points=worth)

    def opened_fire(self) -> None:
        shootout = self._board.shootout
        target, guns = SEATS[shootout.defender], counted(shootout.guns, "gun")
        if shootout.is_raid:
            self._played("raid", shootout.attacker, f"raids {target}'s Hideout with {guns}", shootout.cards)
        else:
            self._played("attack", shootout.attacker, f"attacks {target} with {guns}", shootout.cards)

    def backfired(self) -> None:
        shootout = self._board.shootout
        deed = (
            f"plays a Backfire, which turns the {counted(shootout.guns, 'gun')} on {SEATS[shootout.defender]}"
        )
        self._played("backfire", shootout.attacker, deed, shootout.cards[-1:], is_key=True)

    def answered(self, cards: list[int], holds: bool) -> None:
        shootout = self._board.shootout
        seat, guns = shootout.defender, counted(shootout.guns, "gun")
        if cards:
            stars = counted(self._board.box.total(cards), "star")
            self._played("defend", seat, f"defends with {stars} against {guns}", cards, "boneyard")
        else:
            self._log.add("yield", "yield", f"{SEATS[seat]} yields to {guns}", seat=seat)
        if holds:
            self._log.add("hold", "hold", "the defence holds", seat=seat)
        self._log.add(
            "spend",
            "boneyard",
            "the cards that were played go to the Boneyard",
            cards=shootout.cards,
            source="shootout",
            destination="boneyard",
            is_minor=True,
        )

    def captured(self, cards: list[int]) -> None:
        captor, victim = self._board.shootout.attacker, self._board.shootout.defender
        if not cards:
            self._log.add(
                "capture", "capture", f"{SEATS[captor]} finds {SEATS[victim]}'s hand empty", seat=captor
            )
            return
        deed, worth = (
            f"captures {SEATS[victim]}'s hand of {counted(len(cards), 'card')}",
            self._board.box.worth(cards),
        )
        words = (f"{deed} ({f'Loot worth {worth}' if worth else 'no Loot'})", deed)
        self._face_down("capture", "capture", captor, words, cards, (victim, captor), rival=victim)

    def plundered(self, cards: list[int]) -> None:
        raider, victim = self._board.shootout.attacker, self._board.shootout.defender
        if not cards:
            text = f"{SEATS[raider]} finds {SEATS[victim]}'s Hideout empty"
            self._log.add("plunder", "backfire-swap", text, seat=raider)
            return
        worth, haul = self._board.box.worth(cards), counted(len(cards), "card")
        origin = f"from {SEATS[victim]}'s Hideout"
        words = (f"carries off {haul} worth {worth} {origin}", f"carries off {haul} {origin}")
        path = (HIDEOUT + victim, HIDEOUT + raider)
        self._face_down("plunder", "plunder", raider, words, cards, path, points=worth, rival=victim)
        self._log.add(
            "plundered",
            "plunder",
            f"{SEATS[victim]} loses Loot worth {worth}",
            seat=victim,
            points=-worth,
            cards=cards,
            seen_by=sorted((raider, victim)),
            overheard=f"{SEATS[victim]} loses {haul}",
            is_minor=True,
        )

    def trapped(self, traps: list[int], loot: list[int]) -> None:
        raider, victim = self._board.shootout.attacker, self._board.shootout.defender
        self._log.add(
            "trap",
            "trap",
            f"{SEATS[raider]} springs {_traps(len(traps))} in {SEATS[victim]}'s Hideout",
            seat=raider,
            cards=traps,
            source=place_name(HIDEOUT + victim),
            destination="boneyard",
            is_key=True,
        )
        if loot:
            back = f"{SEATS[raider]} must put back {counted(len(loot), 'card')}"
            text, witnesses = f"{back} worth {self._board.box.worth(loot)}", sorted((raider, victim))
            self._log.add(
                "put-back", "trap", text, seat=raider, cards=loot, seen_by=witnesses, overheard=back
            )

    def refilled(self, seat: int, cards: list[int]) -> None:
        deed = f"draws {counted(len(cards), 'card')}"
        self._face_down("refill", self._refill_rule, seat, (deed, deed), cards, (PILE, seat))

    def round_over(self) -> None:
        self._log.add(
            "round-over", "round", f"the pile is used up, so round {self._board.round} ends", is_key=True
        )

    def banked(self, seat: int, cards: list[int]) -> None:
        """No points change hands: a score already counts the Hideout."""
        if not cards:
            self._log.add("bank", "bank", f"{SEATS[seat]} banks nothing", seat=seat)
            return
        deed = f"banks {self._board.box.worth(cards)}"
        self._face_down("bank", "bank", seat, (deed, deed), cards, (HIDEOUT + seat, PILE))

    def opened_round(self) -> None:
        board = self._board
        if max(board.banked) >= board.target:
            leaders = listing(SEATS[seat] for seat in board.leaders())
            self._log.add("tie", "tie", f"the lead is tied between {leaders}, so play goes on")
        text = f"round {board.round} opens with a new pile, and {SEATS[board.active]} begins it"
        self._log.add("new-round", "next-round", text, source="boneyard", destination="deck")
        self._refill_rule = "round-refill"

    def redealt(self) -> None:
        self._log.add("re-deal", "re-deal", "that pile is too small, so all hands are shuffled in as well")
        self._refill_rule = "re-deal"

    def game_over(self) -> None:
        winners, stopped = self._board.leaders(), stop_reason(self._board)
        result = who_wins([SEATS[seat] for seat in winners])
        text = f"{stopped or f'the target of {self._board.target} is reached'}, and {result}"
        rule = "round-cap" if stopped else "end"
        self._log.add("game-over", rule, f"{text} with {max(self._board.banked)}", seat=winners[0])

    def _played(
        self, verb: str, seat: int, deed: str, cards: list[int], to: str = "shootout", *, is_key: bool = False
    ) -> None:
        text, hand = f"{SEATS[seat]} {deed}", place_name(seat)
        self._log.add(verb, verb, text, seat=seat, cards=cards, source=hand, destination=to, is_key=is_key)

    def _face_down(
        self,
        kind: str,
        rule: str,
        seat: int,
        words: tuple[str, str],
        cards: list[int],
        path: tuple[int, int],
        *,
        points: int = 0,
        rival: int | None = None,
    ) -> None:
        """`words` are the deed as the seat and its `rival` know it, and as the others do."""
        self._log.add(
            kind,
            rule,
            f"{SEATS[seat]} {words[0]}",
            seat=seat,
            points=points,
            cards=cards,
            source=place_name(path[0]),
            destination=place_name(path[1]),
            seen_by=[seat] if rival is None else sorted((seat, rival)),
            overheard=f"{SEATS[seat]} {words[1]}",
            is_key=rival is not None,
        )


def _traps(count: int) -> str:
    return "the Booby Trap" if count == 1 else f"{count} Booby Traps"
