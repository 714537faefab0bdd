"""The progress file: a learner's name and answers, which the engine can mark again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardgames.core import toml
from cardgames.core.arguments import flag, refuse_unknown
from cardgames.core.errors import FileError
from cardgames.core.words import quoted
from cardgames.replays.loading import naming
from cardgames.teaching.fields import prose, texts
from cardgames.teaching.lesson import Lesson, plain_id

FORMAT = 1


class NewerFormat(FileError):
    """A file that a later release wrote. It is whole, so it must be left as it is."""


@dataclass(frozen=True)
class Answer:
    """One finished try at a lesson: its game's title, its id, what was given, and how it was marked then."""

    game: str
    lesson: str
    answer: tuple[str, ...]
    solved: bool

    def is_for(self, lesson: Lesson) -> bool:
        return (self.game.casefold(), self.lesson) == (lesson.game.title.casefold(), lesson.id)


def answers_text(learner: str, answers: Sequence[Answer]) -> str:
    lines = [f"format = {FORMAT}", f"learner = {toml.inline(learner)}", "", "answers = ["]
    return "\n".join([*lines, *(f"  {toml.inline(vars(answer))}," for answer in answers), "]", ""])


def read_answers(text: str, name: str) -> tuple[str, list[Answer]]:
    """The learner and the answers in the text of a file called `name`."""
    data = toml.parse(text, name)
    try:
        toml.check_format(data, name, FORMAT, ("format", "learner", "answers"))
    except FileError as error:
        is_newer = isinstance(data.get("format"), int) and data["format"] > FORMAT
        raise NewerFormat(str(error)) if is_newer else error from None
    with naming(name):
        entries = data.get("answers", [])
        if not isinstance(entries, list):
            raise FileError(f"answers must be a list, not {quoted(entries)}.")
        return prose(data, "learner"), [_answer(entry) for entry in entries]


def _answer(entry: object) -> Answer:
    if not isinstance(entry, Mapping):
        raise FileError(f"Each answer must be a table, not {quoted(entry)}.")
    entry = toml.lower_keys(entry, "An answer")
    refuse_unknown("An answer has no key", entry, ("game", "lesson", "answer", "solved"), FileError)
    solved = flag("solved", entry.get("solved"), FileError)
    return Answer(prose(entry, "game"), plain_id(prose(entry, "lesson")), texts(entry, "answer"), solved)
