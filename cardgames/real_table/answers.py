"""The engine's questions about a step at a real table, and the recording seat's answers."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardgames.core.cards import Card
from cardgames.core.rules import Rule
from cardgames.drawing.cards import UNSEEN
from cardgames.support.errors import IllegalMove, NotationError
from cardgames.support.text import Message, listing, quoted, spaced, spelled

if TYPE_CHECKING:
    from cardgames.core.game import Game

SEE = "see"


def first_word(entry: str) -> str:
    return next(iter(entry.lower().split()), "")


class Conflict(IllegalMove):
    """An entry that cannot be true beside earlier ones. `steps` are those, where they are known.

    `limited` has the seats and card numbers of the `Referee.limits` that it breaks.
    """

    def __init__(
        self,
        reason: str,
        rule: Rule,
        cards: Iterable[Card] = (),
        steps: Iterable[int] = (),
        place: str = "",
        limited: Sequence[tuple[int, int]] = (),
    ) -> None:
        super().__init__(reason, rule, cards)
        self.steps = tuple(sorted(set(steps)))
        self.place, self.limited = place, limited


@dataclass(frozen=True)
class HiddenPile:
    """A face-down `place` as a seat knows it: the cards that are `sure`, and `room` for `unseen` ones.

    At most `spare` of the unseen ones may be among the `scarce`, because other places need the rest.
    """

    place: str
    title: str
    sure: Sequence[int]
    unseen: Sequence[int]
    room: int
    scarce: frozenset[int] = frozenset()
    spare: int = 0

    def has(self, cards: Sequence[int]) -> bool:
        """Whether all these cards may be here."""
        new = self._beyond_sure(cards)
        return len(new) <= self.room and not self._lacking(new) and not self._takes_too_many(new)

    def _beyond_sure(self, cards: Sequence[int]) -> list[int]:
        return list((Counter(cards) - Counter(self.sure)).elements())

    def require(self, cards: Sequence[int], game: Game) -> None:
        """Raises Conflict unless all these cards may be here."""
        if self.has(cards):
            return
        new, named, rule = self._beyond_sure(cards), game.notation.cards, game.rulebook["cards"]
        if lacking := self._lacking(new):
            card, copies = named[lacking[0]], game.referee.copies[lacking[0]]
            reason = Message(
                "no {more}{card} can be in {place}, since the game has {copies} and {told}",
                more="further " * (cards.count(lacking[0]) > 1),
                card=card,
                place=self.title,
                copies=spelled(copies),
                told="it is accounted for" if copies == 1 else "all are accounted for",
            )
            raise Conflict(reason, rule, [card])
        if len(new) > self.room:
            sure = [named[card] for card in self.sure]
            reason = Message(
                "{place} has {sure}, and so has no room for {cards}",
                place=self.title,
                sure=listing([spaced(sure)] * bool(sure) + [f"{self.room} unseen"] * bool(self.room))
                or "no cards",
                cards=spaced(named[card] for card in new),
            )
            raise Conflict(reason, rule, sure, place=self.place)
        wanted = [named[card] for card in new if card in self.scarce]
        reason = Message("with {cards} here, too few are left for what lies face down", cards=spaced(wanted))
        raise Conflict(reason, rule, wanted)

    def _lacking(self, new: Sequence[int]) -> list[int]:
        return [card for card in new if new.count(card) > self.unseen.count(card)]

    def _takes_too_many(self, new: Sequence[int]) -> bool:
        return sum(card in self.scarce for card in new) > self.spare


@dataclass(frozen=True, kw_only=True)
class Question:
    """It is answered by `count` cards from a `pile`, or by one of the entries that `choices` has labels for.

    `given` are the cards so far. With `stem`, each choice is those words and a number. An entry that begins
    with none of the `verbs` is the next step, if the question has an `implied` answer.
    """

    text: str
    rule: str
    pile: HiddenPile | None = None
    count: int = 0
    given: tuple[int, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    stem: str = ""
    verbs: Sequence[str] = ()
    implied: str = ""

    def example(self, game: Game) -> str:
        if self.pile is None:
            return next(iter(self.choices))
        left = Counter([*self.pile.sure, *self.pile.unseen]) - Counter(self.given)
        return f"{SEE} {game.notation.cards[next(iter(left), 0)]}"


class Unanswered(Exception):
    """The engine needs a fact that has not been entered yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Answers:
    """The answers of one step, in order. `heard` has those that were asked for, in their plain form."""

    def __init__(self, game: Game, answers: Iterable[str]) -> None:
        self._game = game
        self._waiting: deque[Card | str] = deque()
        self.heard: list[str] = []
        for answer in answers:
            verb, _, rest = " ".join(answer.split()).partition(" ")
            if verb.lower() == SEE and UNSEEN in rest:
                raise NotationError(
                    "A card that comes to light needs its name. If you missed it, enter the table as it lies."
                )
            self._waiting += game.notation.read_cards(rest) if verb.lower() == SEE and rest else [answer]

    @property
    def left_over(self) -> list[str]:
        """The answers that nothing has asked for."""
        return list(map(str, self._waiting))

    def cards(self, text: str, rule: str, pile: HiddenPile, count: int) -> list[int]:
        """The cards that came to light. Raises Unanswered until all are told."""
        cards: list[int] = []
        while self._waiting and len(cards) < count and isinstance(self._waiting[0], Card):
            cards.append(self._game.notation.index(self._waiting.popleft()))
        pile.require(cards, self._game)
        if cards:
            is_same_entry = self.heard and self.heard[-1].startswith(SEE)
            self.heard.append(
                f"{self.heard.pop() if is_same_entry else SEE} {spaced(self._game.notation.write(cards))}"
            )
        if len(cards) < count:
            self._ask(Question(text=text, rule=rule, pile=pile, count=count, given=tuple(cards)))
        return cards

    def choice(self, text: str, rule: str, choices: Mapping[str, str], stem: str = "") -> int:
        """The index of the entry that was chosen."""
        plain = [entry.lower().split() for entry in choices]
        words = str(self._waiting[0]).lower().replace(",", " ").split() if self._waiting else []
        if words not in plain:
            self._ask(Question(text=text, rule=rule, choices=choices, stem=stem))
        self._waiting.popleft()
        self.heard.append(list(choices)[plain.index(words)])
        return plain.index(words)

    def one_of(self, text: str, rule: str, cards: Sequence[Card]) -> Card:
        """A card that lies face up, and must be one of these."""
        every = range(len(self._game.notation.cards))
        card = self._game.notation.cards[self.cards(text, rule, HiddenPile("", "", [], every, 1), 1)[0]]
        if card not in cards:
            raise IllegalMove(f"it can only be {listing(cards, 'or')}", self._game.rulebook[rule], [card])
        return card

    def entry(
        self, text: str, rule: str, choices: Mapping[str, str], verbs: Sequence[str] = (), implied: str = ""
    ) -> str:
        """A further move of this step. It may have other cards than the choices, which the caller judges."""
        verbs = [*verbs, *map(first_word, choices)]
        if not self._waiting or first_word(str(self._waiting[0])) not in verbs:
            self._ask(Question(text=text, rule=rule, choices=choices, verbs=verbs, implied=implied))
        self.heard.append(" ".join(str(self._waiting.popleft()).split()))
        return self.heard[-1]

    def _ask(self, question: Question) -> None:
        if not self._waiting:
            raise Unanswered(question)
        told, rule = str(self._waiting[0]), self._game.rulebook[question.rule]
        if question.stem and told.lower().split()[:-1] == question.stem.lower().split():
            possible = listing(question.choices.values(), "or")
            if len(question.choices) > 8:
                first, *_, last = question.choices.values()
                possible = f"from {first} to {last}, and not every number between"
            raise IllegalMove(f"the cards there cannot add up to that: they make {possible}", rule)
        raise IllegalMove(
            Message(
                "{told} does not answer the question “{text}” Enter something like {example}",
                told=quoted(told),
                text=question.text,
                example=quoted(question.example(self._game)),
            ),
            rule,
        )
