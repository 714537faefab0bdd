"""Rules, each with its origin, and the rulebook that holds them."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from cardgames.drawing import rule_pages
from cardgames.drawing.svg import Picture
from cardgames.support.errors import OptionError
from cardgames.support.files import write_page
from cardgames.support.text import quoted, suggestion

Origin = Literal["printed", "reported", "ruling", "app"]

# The rules that shared code cites: for a move out of turn, and for a move after the end.
SEATS_RULE = "seats"
END_RULE = "end"


@dataclass(frozen=True, repr=False)
class Rule:
    """One rule. Its `origin` says how far to trust it against the box on your shelf.

    "printed": in the English rules. "reported": from a published description or review.
    "ruling": our decision where the texts are silent or disagree. "app": needed on a screen only.
    """

    id: str
    title: str
    text: str
    origin: Origin

    def __str__(self) -> str:
        return f"{self.title} ({self.origin}): {self.text}"

    def __repr__(self) -> str:
        return f"<Rule {self.id}: {self.title} ({self.origin})>"

    def _repr_html_(self) -> str:
        return rule_pages.rule_html(self)


class UnknownRule(OptionError, KeyError):
    """A rule id that the rulebook does not have."""


class Rulebook(Mapping[str, Rule]):
    """A game's rules by id, in the order in which they are best read.

    `sections` maps each heading to its rules. `layout` pictures the table for the printable page.
    """

    def __init__(
        self,
        title: str,
        introduction: str,
        sections: Mapping[str, Sequence[Rule]],
        *,
        layout: Picture | None = None,
    ) -> None:
        self._title = title
        self._introduction = introduction
        self._sections = {heading: tuple(rules) for heading, rules in sections.items()}
        self._layout = layout
        self._rules = {rule.id: rule for rules in sections.values() for rule in rules}

    def __getitem__(self, rule: str | Rule) -> Rule:
        key = rule.id if isinstance(rule, Rule) else rule
        if key not in self._rules:
            raise UnknownRule(f"{self._title} has no rule {quoted(key)}.{suggestion(key, self._rules)}")
        return self._rules[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str | None:
        """One printable page for a real table: written to `path`, or returned if there is none."""
        page = rule_pages.printable_page(self._title, self._introduction, self._sections, self._layout)
        if path is None:
            return page
        write_page(path, page)
        return None

    def __str__(self) -> str:
        sections = [
            "\n".join([heading.upper(), *map(str, rules)]) for heading, rules in self._sections.items()
        ]
        return "\n\n".join([self._title, self._introduction, *sections])

    def __repr__(self) -> str:
        return f"<Rulebook of {self._title}: {len(self)} rules>"

    def _repr_html_(self) -> str:
        return rule_pages.rulebook_html(self._title, self._introduction, self._sections)


def with_caveat(rulebook: Rulebook, caveat: str) -> Rulebook:
    """The same rules, with the caveat at the end of their introduction."""
    if not caveat:
        return rulebook
    noted = copy.copy(rulebook)
    noted._introduction = f"{rulebook._introduction} {caveat}"
    return noted


def contents_of(rulebook: Rulebook) -> tuple[str, Mapping[str, Sequence[Rule]]]:
    """The introduction, and the rules under their headings."""
    return rulebook._introduction, rulebook._sections
