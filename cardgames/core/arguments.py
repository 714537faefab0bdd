"""Checks on the plain values that users pass in."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from cardgames.core.errors import CardGameError, OptionError
from cardgames.core.words import listing, quoted, suggestion

Error = type[CardGameError]


def whole_number(name: str, value: Any, low: int, high: int, error: Error = OptionError) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= operator.index(value) <= high:
        raise error(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")
    return operator.index(value)


def flag(name: str, value: object, error: Error = OptionError) -> bool:
    if not isinstance(value, bool):
        raise error(f"{name} must be True or False, not {quoted(value)}.")
    return value


def choice(name: str, value: object, choices: Sequence[str], error: Error = OptionError) -> str:
    """One of `choices`, in whatever letter case it was typed."""
    if isinstance(value, str) and value.strip().lower() in choices:
        return value.strip().lower()
    options = listing(map(repr, choices), "or")
    raise error(f"{name} must be {options}, not {quoted(value)}.{suggestion(value, choices)}")


def refuse_unknown(
    what: str, given: Iterable[object], known: Collection[str], error: Error = OptionError
) -> None:
    """Refuse a misspelt key, as in "Robin Hood has no option 'marion'"."""
    for key in given:
        if key not in known:
            advice = suggestion(key, known) or f" It has {listing(known) or 'none'}."
            raise error(f"{what} {quoted(key)}.{advice}")
