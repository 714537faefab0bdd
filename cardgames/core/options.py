"""A game's options as one table, from which its constructor's checks and its forms both come."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardgames.support.arguments import choice, flag, whole_number


@dataclass(frozen=True)
class Option:
    """The values that a form offers, and what it says about them.

    Only those values are allowed, unless `read` is given: it checks a value, and returns it tidied.
    """

    offered: Sequence[Any] = ()
    note: str = ""
    read: Callable[[Any], Any] | None = None
    may_name_a_file: bool = False

    def checked(self, name: str, value: object) -> Any:
        if value is None and None in self.offered:
            return None
        if self.read is not None:
            return self.read(value)
        values = [offer for offer in self.offered if offer is not None]
        if isinstance(values[0], bool):
            return flag(name, value)
        if isinstance(values[0], int):
            return whole_number(name, value, min(values), max(values))
        return choice(name, value, values)
