"""The conditions that goals, guidance and feedback are made of. They are data: no file holds code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from cardgames.core import toml
from cardgames.core.arguments import flag, refuse_unknown, whole_number
from cardgames.core.errors import FileError
from cardgames.core.seats import seat_index
from cardgames.core.words import quoted
from cardgames.replays.loading import naming
from cardgames.teaching.fields import Table, one_of, prose, tables, texts
from cardgames.teaching.trails import Measure, Pattern, Trail, Value

Test = Callable[[Trail], bool]

_BOUNDS = ("is", "at_least", "at_most")
_FURTHER_KEYS = {
    "event": ("seat", "rule", "cards", *_BOUNDS),
    "move": _BOUNDS,
    "can": _BOUNDS,
    "value": ("has", "lacks", *_BOUNDS),
}
_KEYS = {*_FURTHER_KEYS, *(key for keys in _FURTHER_KEYS.values() for key in keys)}
_LARGEST = 10**9


@dataclass(frozen=True)
class Conditions:
    """Some tests that must all hold, each under the text that it was read from."""

    tests: dict[str, Test]

    @classmethod
    def read(cls, table: Table, key: str, start: Trail) -> Conditions:
        conditions = tables(table, key, _KEYS)
        with naming(key):
            tests = [_test(condition, start) for condition in conditions]
        return cls(dict(zip(map(toml.inline, conditions), tests, strict=True)))

    def hold(self, trail: Trail) -> bool:
        return all(test(trail) for test in self.tests.values())

    def unmet(self, trail: Trail) -> list[str]:
        return [text for text, test in self.tests.items() if not test(trail)]


def _test(table: Table, start: Trail) -> Test:
    subject = one_of(table, _FURTHER_KEYS, "A condition")
    refuse_unknown(
        f"A condition on {subject} has no key", table, (subject, *_FURTHER_KEYS[subject]), FileError
    )
    if subject == "value":
        return _value_test(table, start)
    count = _event_count(table, start) if subject == "event" else _move_count(table, subject, start)
    allowed = _bounds(table) if any(key in table for key in _BOUNDS) else range(1, _LARGEST)
    return lambda trail: count(trail) in allowed


def _bounds(table: Table) -> range:
    given = {
        key: whole_number(key, table[key], -_LARGEST, _LARGEST, FileError) for key in _BOUNDS if key in table
    }
    low = max(given.get("at_least", -_LARGEST), given.get("is", -_LARGEST))
    high = min(given.get("at_most", _LARGEST), given.get("is", _LARGEST))
    if low > high:
        raise FileError(f"No number is at least {low} and at most {high}.")
    return range(low, high + 1)


def _event_count(table: Table, start: Trail) -> Callable[[Trail], int]:
    game, kind = start.game, prose(table, "event").lower()
    seat = game.seats[seat_index(table["seat"], game.seats)] if "seat" in table else None
    rule = game.rulebook[prose(table, "rule").lower()].id if "rule" in table else None
    cards = Counter(game.notation.read_cards(table.get("cards", [])))
    return lambda trail: sum(
        event.kind == kind
        and seat in (None, event.seat)
        and rule in (None, event.rule.id)
        and cards <= Counter(event.cards)
        for event in trail.events
    )


def _move_count(table: Table, subject: str, start: Trail) -> Callable[[Trail], int]:
    patterns = [Pattern.read(text, start.game) for text in texts(table, subject)]
    if not patterns:
        raise FileError(f"{subject} names no move.")

    def made(trail: Trail) -> int:
        return sum(any(pattern.fits(trail.moves[step]) for pattern in patterns) for step in trail.own_steps)

    def possible(trail: Trail) -> int:
        is_deciding = trail.state.to_move == trail.seat
        return sum(is_deciding and any(pattern.legal_in(trail.state)) for pattern in patterns)

    return made if subject == "move" else possible


def _value_test(table: Table, start: Trail) -> Test:
    measure = Measure.read(prose(table, "value"), start)
    if len(table) == 1:
        raise FileError(f"Say what {measure.key} should be, with is, at_least, at_most, has or lacks.")
    now = measure.of(start)
    if isinstance(now, bool | str | None):
        refuse_unknown(f"{measure.key} is tested with is, and not with", table, ("value", "is"), FileError)
        wanted = flag("is", table["is"], FileError) if isinstance(now, bool) else _seat(table["is"], start)
        return lambda trail: measure.of(trail) == wanted
    if isinstance(now, int):
        refuse_unknown(f"{measure.key} is a number, so it has no", table, ("value", *_BOUNDS), FileError)
    allowed = _bounds(table)
    has, lacks = (Counter(_members(table, key, measure, start)) for key in ("has", "lacks"))

    def fits(value: Value) -> bool:
        if isinstance(value, int):
            return value in allowed
        held = Counter[str | None](value or ())
        return held.total() in allowed and has <= held and not lacks & held

    return lambda trail: fits(measure.of(trail))


def _seat(seat: object, start: Trail) -> str | None:
    if not isinstance(seat, str):
        raise FileError(f'A seat is written like "P1" or "nobody", not {quoted(seat)}.')
    seats = start.game.seats
    return None if seat.strip().lower() == "nobody" else seats[seat_index(seat, seats)]


def _members(table: Table, key: str, measure: Measure, start: Trail) -> list[str | None]:
    words = " ".join(texts(table, key))
    if measure.names_seats(start):
        return [_seat(seat, start) for seat in words.replace(",", " ").split()]
    return [str(card) for card in start.game.notation.read_cards(words)]
