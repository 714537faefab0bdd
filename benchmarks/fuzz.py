"""Coverage-guided fuzzing of the notation and the loaders. Nothing but CardGameError may escape.

CARDGAMES_PLAIN=1 python run.py --with atheris python -m benchmarks.fuzz -max_total_time=600
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cardgames"]):
    import cardgames as cg
    from cardgames.replays.loading import read_replay
    from cardgames.support.files import decode
    from cardgames.teaching.lesson import read_lesson
    from cardgames.teaching.progress import read_answers

ROOT = Path(__file__).parent.parent
STATES = [game().deal(seed=1) for game in (cg.RobinHood, cg.Bandits, cg.Bandits52)]
SCRATCH = tempfile.TemporaryDirectory()


def read_notation(data):
    text = data.decode(errors="replace")
    for state in STATES:
        with suppress(cg.CardGameError):
            state.why_not(text)
        with suppress(cg.CardGameError):
            state.game.position(hands={"P1": text})


def read_deck(data):
    path = Path(SCRATCH.name, "deck.toml")
    path.write_bytes(data)
    cg.Bandits(deck=path).deal(seed=1)


def from_text(read):
    return lambda data: read(decode(data, "file.toml"), "file.toml")


READERS = [read_notation, from_text(read_replay), from_text(read_lesson), from_text(read_answers), read_deck]


def try_input(data):
    """The first byte chooses the reader."""
    with suppress(cg.CardGameError):
        if data:
            READERS[data[0] % len(READERS)](data[1:])


def examples():
    for state in STATES:
        yield from ((0, verb.example) for verb in state.game.notation.verbs.values())
        replay = cg.Replay(state, cg.play(state, seed=1).moves[:6], names={"P1": "Zoë"}, comments={1: "Hm"})
        replay.what_if(0, state.legal_moves[-1], bots=None).save(saved := Path(SCRATCH.name, "game.toml"))
        yield 1, saved.read_text(encoding="utf-8")
    yield from (
        (2, path.read_text(encoding="utf-8")) for path in sorted(ROOT.glob("cardgames/*/lessons/0*.toml"))
    )
    yield 3, (ROOT / "tests/fixtures/format1/progress.toml").read_text(encoding="utf-8")
    yield 4, "format = 1\n[deck]\nG2 = 20\nO2 = 9\nL3 = 5\nTrap = 1\n"


def main():
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for number, (reader, text) in enumerate(examples()):
        (corpus / str(number)).write_bytes(bytes([reader]) + text.encode())
    atheris.Setup([*sys.argv, str(corpus)], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
