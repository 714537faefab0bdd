"""Small pieces of English that messages and narration share."""

from __future__ import annotations

import difflib
import reprlib
from collections.abc import Iterable, Sequence

_SMALL_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
)
_QUOTER = reprlib.Repr()
_QUOTER.maxstring = _QUOTER.maxother = 70


def listing(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listing(["P1", "P2", "P3"], "or")
    'P1, P2 or P3'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def who_wins(winners: Sequence[str]) -> str:
    """
    >>> who_wins(["P1"]), who_wins(["P1", "P3"])
    ('P1 wins', 'P1 and P3 share the win')
    """
    return f"{listing(winners)} {'wins' if len(winners) == 1 else 'share the win'}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "card"), counted(12, "card")
    ('1 card', '12 cards')
    """
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spelled(count: int) -> str:
    return _SMALL_NUMBERS[count] if 0 <= count < len(_SMALL_NUMBERS) else str(count)


def spaced(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    try:
        return _QUOTER.repr(value)
    except ValueError:  # Python refuses to print a number with thousands of digits
        return "a huge number"


def suggestion(word: object, known: Iterable[str]) -> str:
    """
    >>> suggestion("stael", ["take", "steal"])
    " Did you mean 'steal'?"
    """
    spellings = {name.lower(): name for name in known}
    close = difflib.get_close_matches(str(word)[:80].lower(), spellings, n=1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""


def shortfall(wanted: Iterable[object], held: Sequence[str]) -> str:
    """What is lacking, to follow "holds"; empty if nothing is.

    >>> shortfall(["R7", "R7", "B7"], ["R7", "Y1"])
    'only one R7 and no B7'
    """
    cards = [str(card) for card in wanted]
    lacking = [card for card in dict.fromkeys(cards) if cards.count(card) > held.count(card)]
    return listing(
        f"only {spelled(held.count(card))} {card}" if card in held else f"no {card}" for card in lacking
    )
