"""Why one move of Bandits 52 is better than another. Both are tried in the same samples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import KINDS, bag_of, cards_in, of_suit, rank_of, size, suit_of
from cardgames.bandits52.rules.board import Window
from cardgames.bandits52.rules.cards import CARDS, any_of_suit, code_of, rank_name, written
from cardgames.bandits52.strategy.plans import MoveForecast
from cardgames.core.chance import Chance
from cardgames.core.moves import Move
from cardgames.core.reasons import Contrast, Ideas
from cardgames.core.seats import Seat
from cardgames.core.state import View
from cardgames.support.text import Message, counted, listing, spaced

# What a reply does, for a rival and for "you".
_DEEDS = {
    moves.PLAY: ("has to play {}", "have to play {}"),
    moves.CHALLENGE: ("challenges with {}", "challenge with {}"),
    moves.PICKUP: ("has to pick up", "have to pick up"),
    moves.TIMEOUT: ("lets the time run out", "let the time run out"),
}

TITLES = {
    "penalties": "Who draws cards",
    "going-out": "Who is about to go out",
    "burdens": "When to part with a King or a 2",
    "cover": "Keeping a harmless card in each suit",
    "order": "Skipping and reversing",
    "leads": "What the next player must follow",
    "high-cards": "The cards that break a tie",
    "hand": "The size of one's own hand",
}

_SAMPLES = 32


class Bandits52Ideas(Ideas):
    """Weights are in cards. Where the largest hand wins, a card for a rival is a gift, and else a blow."""

    def __init__(self, view: View, window: Window) -> None:
        super().__init__(view)
        game = view.game
        samples = [game.referee.sample(window, Chance(key)) for key in range(_SAMPLES)]
        self._window, self._board = window, window.board
        self._burdensome = bag_of([card for card in range(KINDS) if window.board.penalty_of(card)])
        self._sign = 1 if window.board.most_wins else -1
        self._aim = f"the {'largest' if window.board.most_wins else 'smallest'} hand wins"
        self._plan = cache(lambda move: MoveForecast(window, samples, code_of(move)))

    def named(self, move: Move) -> str:
        names = {
            "pickup": "picking up",
            "timeout": "letting the time run out",
            "challenge": "challenging with",
        }
        return spaced([names.get(move.verb, "playing"), *move.cards])

    def is_tempting(self, better: Move, worse: Move) -> bool:
        return self._sign * (self._plan(better).drawn - self._plan(worse).drawn) > 0

    def effects(self, move: Move) -> Sequence[str]:
        return ()

    def contrasts(self, better: Move, worse: Move) -> Iterable[Contrast]:
        good, bad = self._plan(better), self._plan(worse)
        ideas = (self._penalties, self._going_out, self._burdens, self._order, self._leads, self._high_cards)
        return [one for idea in (*ideas, self._own_hand) for one in idea(good, bad)]

    def _draws(self, plan: MoveForecast) -> str:
        if not plan.drawn:
            return "makes nobody draw"
        return Message(
            "makes {victim} draw {cards}, up to {held}",
            victim=Seat(plan.victim),
            cards=counted(plan.drawn, "card"),
            held=self._board.hand_sizes[plan.victim] + plan.drawn,
        )

    def _penalties(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        if self._sign * (bad.drawn - good.drawn) > 0:
            fault = Message("{draws}, and {aim}", draws=self._draws(bad), aim=self._aim)
            yield Contrast("penalties", 0.5 * abs(bad.drawn - good.drawn), self._draws(good), fault)

    def _going_out(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        if bad.lost - good.lost > 0.2:
            merit = self._ending(good, is_won=True) if good.won > 0.5 else self._delay(good, bad.goes_out)
            yield Contrast("going-out", 6 * (bad.lost - good.lost), merit, self._ending(bad, is_won=False))
        elif good.won - bad.won > 0.2:
            fault = Message("{delay}, so your lead can still slip", delay=self._delay(bad, good.goes_out))
            yield Contrast("going-out", 5 * (good.won - bad.won), self._ending(good, is_won=True), fault)

    def _ending(self, plan: MoveForecast, is_won: bool) -> str:
        """With the likeliest hands of such an ending, if the largest one wins."""
        own, lets = self._window.seat, "lets" if (plan.won if is_won else plan.lost) == 1 else "may let"
        held = next(sizes for (has_won, sizes), _ in plan.ends.most_common() if has_won == is_won)
        closer = held.index(min(held))
        words = Message(
            "{lets} {who} go out by your next turn, and you {result}",
            lets=lets,
            who="you" if closer == own else Seat(closer),
            result="win" if is_won else "lose",
        )
        if self._board.most_wins:
            rival = max((seat for seat in range(len(held)) if seat != own), key=held.__getitem__)
            words = Message(
                "{it}{tie}, with {own} to {rival}'s {theirs}",
                it=words,
                tie=" the tie-break" * (held[rival] == held[own]),
                own=counted(held[own], "card"),
                rival=Seat(rival),
                theirs=held[rival],
            )
        return self._with_effect(plan, words)

    def _delay(self, plan: MoveForecast, closer: int) -> str:
        if plan.drawn and plan.victim == closer:
            return Message("{draws}, which keeps the game going", draws=self._draws(plan))
        if plan.skipped == closer:
            return Message("skips {closer}, which puts the end off", closer=Seat(closer))
        return "makes an early end less likely" if plan.won + plan.lost else "keeps the game going"

    def _burdens(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        if not self._board.most_wins:
            if bad.penalty > good.penalty:
                merit = f"keeps {written(bad.cards)} for a rival who is about to go out"
                fault: str = Message("uses it up too soon: it {draws}", draws=self._draws(bad))
                yield Contrast("burdens", 0.3 * bad.penalty, merit, fault)
            return
        if good.penalty > bad.penalty and (price := self._cheaply(good)):
            fault = f"keeps {written(good.cards)}, which you may be forced to play when it helps a rival more"
            yield Contrast(
                "burdens", 0.3 * good.penalty, Message("gets rid of it {price}", price=price), fault
            )
        for card in cards_in(bad.hand & good.hand & self._burdensome):
            harmless = of_suit(suit_of(card)) & ~self._burdensome
            if not bad.hand & harmless and (cover := good.hand & harmless):
                merit = f"keeps {written(cover)} to play in place of {CARDS[card]}"
                led = any_of_suit(CARDS[card])
                fault = f"leaves you no harmless card to follow {led}, so {CARDS[card]} may be forced out"
                yield Contrast("cover", 0.2 * int(self._board.penalty_of(card)), merit, fault)

    def _cheaply(self, plan: MoveForecast) -> str:
        held = self._board.hand_sizes
        if plan.drawn < plan.penalty:
            supply = f"only {counted(plan.drawn, 'card')}" if plan.drawn else "no card"
            return f"while the pile can supply {supply}"
        if held[plan.victim] < max(held):
            return Message(
                "on {victim}, who holds only {held}",
                victim=Seat(plan.victim),
                held=counted(held[plan.victim], "card"),
            )
        return ""

    def _order(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        usual = "lets the next player shed a card as usual"
        if self._board.most_wins and bad.skipped is not None and good.skipped is None:
            fault = Message(
                "skips {seat}, who keeps a card that way, and {aim}", seat=Seat(bad.skipped), aim=self._aim
            )
            yield Contrast("order", 0.6, usual, fault)
        if not self._board.most_wins and good.skipped is not None and bad.skipped is None:
            yield Contrast(
                "order", 0.6, Message("skips {seat}, who sheds no card", seat=Seat(good.skipped)), usual
            )
        if good.before == bad.before:
            return
        loads = [
            sum(map(int, map(self._board.penalty_of, cards_in(self._window.certain(plan.before)))))
            for plan in (good, bad)
        ]
        if self._sign * (loads[0] - loads[1]) > 0:
            yield Contrast(
                "order", 0.3 * abs(loads[0] - loads[1]), self._fed_by(good.before), self._fed_by(bad.before)
            )
        held = [self._board.hand_sizes[plan.before] for plan in (good, bad)]
        if self._sign * (held[1] - held[0]) > 0:
            merit, fault = (
                Message(
                    "makes {last}, with {cards}, play after your other rivals",
                    last=Seat(plan.before),
                    cards=counted(count, "card"),
                )
                for plan, count in zip((good, bad), held, strict=True)
            )
            yield Contrast("order", 0.4, merit, Message("{it}, and {aim}", it=fault, aim=self._aim))

    def _fed_by(self, seat: int) -> str:
        known = self._window.certain(seat) & self._burdensome
        ranks = dict.fromkeys(rank_name(CARDS[card]) for card in reversed(cards_in(self._burdensome)))
        holds = f"to hold {written(known) or 'no ' + listing(ranks, 'or')}"
        return Message("has {seat} play before you, who is known {holds}", seat=Seat(seat), holds=holds)

    def _leads(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        """What the others' replies are likely to add to each hand."""
        own = self._window.seat
        more = [ours - theirs for ours, theirs in zip(good.fed, bad.fed, strict=True)]
        gains = [self._sign * cards * (1 if seat == own else -0.5) for seat, cards in enumerate(more)]
        seat = gains.index(max(gains))
        if gains[seat] >= 0.2:
            who = "you" if seat == own else Seat(seat)
            fault = self._feeding(bad, seat, who, "only " * (more[seat] > 0))
            link = "though you want cards, as" if seat == own and self._board.most_wins else "and"
            fault = Message("{it}, {link} {aim}", it=fault, link=link, aim=self._aim)
            yield Contrast(
                "leads", sum(gains), self._feeding(good, seat, who, "only " * (more[seat] < 0)), fault
            )

    def _feeding(self, plan: MoveForecast, seat: int, who: str, only: str = "") -> str:
        if plan.fed[seat] < 0.05:
            return self._with_effect(plan, Message("is unlikely to bring {who} any cards soon", who=who))
        (feeder, reply), _ = plan.feeders[seat].most_common(1)[0]
        words = Message(
            "brings {who} {amount} within two rounds, most often when {feeder} {deed}",
            who=who,
            amount=f"{only}{plan.fed[seat]:.1f} cards on average",
            feeder="you" if feeder == self._window.seat else Seat(feeder),
            deed=_DEEDS[moves.verb_of(reply)][feeder == self._window.seat].format(
                written(moves.cards_of(reply))
            ),
        )
        return self._with_effect(plan, words)

    def _with_effect(self, plan: MoveForecast, words: str) -> str:
        """What a special card does comes before what follows from it."""
        if plan.skipped is not None:
            return Message("skips {seat}, which {it}", seat=Seat(plan.skipped), it=words)
        if plan.before != self._board.before(self._window.seat):
            return Message("reverses play, which {it}", it=words)
        return Message("{draws}, and then {it}", draws=self._draws(plan), it=words) if plan.drawn else words

    def _high_cards(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        kept, spent = (cards_in(one.hand & ~other.hand) for one, other in ((good, bad), (bad, good)))
        if len(kept) == len(spent) == 1 and rank_of(kept[0]) > rank_of(spent[0]):
            held = self._board.hand_sizes
            is_close = any(
                abs(size(self._window.hand) - held[seat]) <= 2
                for seat in range(len(held))
                if seat != self._window.seat
            )
            if is_close and rank_of(kept[0]) >= rank_of(max(cards_in(good.hand))):
                name = f"the {rank_name(CARDS[kept[0]])}"
                merit = f"keeps {name}, as the highest cards break a tie between equal hands"
                yield Contrast("high-cards", 0.3, merit, f"gives up {name}, which is your highest card")

    def _own_hand(self, good: MoveForecast, bad: MoveForecast) -> Iterator[Contrast]:
        if self._sign * (good.held - bad.held) >= 0.3:
            merit, fault = (
                f"leaves you {counted(round(plan.held), 'card')}"
                if plan.is_held_sure
                else f"leaves you {plan.held:.1f} cards on average"
                for plan in (good, bad)
            )
            yield Contrast("hand", abs(good.held - bad.held), merit, f"{fault}, and {self._aim}")
