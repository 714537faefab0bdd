"""How an answer is marked."""

from __future__ import annotations

from dataclasses import dataclass

from cardgames.core.rules import Rule
from cardgames.support.errors import IllegalMove
from cardgames.support.markup import escape
from cardgames.support.text import joined, sentence


@dataclass(frozen=True, repr=False)
class Result:
    """Whether an answer `solved` its lesson, and the `feedback` for the learner.

    `rule` is the rule that the answer broke, if any. `is_open` means that nothing is wrong so far, and
    that more moves are needed.
    """

    solved: bool
    feedback: str
    rule: Rule | None = None
    is_open: bool = False

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return f"{self._verdict}. {self.feedback}"

    def __repr__(self) -> str:
        return f"<{self._verdict}: {self.feedback}>"

    def _repr_html_(self) -> str:
        rule = self.rule._repr_html_() if self.rule else ""
        return f"<p><b>{self._verdict}.</b> {escape(self.feedback)}</p>{rule}"

    @property
    def _verdict(self) -> str:
        return "Solved" if self.solved else "Not finished" if self.is_open else "Not solved"


def refused(refusal: IllegalMove, advice: str) -> Result:
    return Result(False, joined(filter(None, [sentence(refusal.reason), advice]), " "), refusal.rule)


@dataclass(frozen=True)
class Mistake:
    """A likely wrong `answer`, and what to `say` about it."""

    answer: tuple[str, ...]
    say: str
