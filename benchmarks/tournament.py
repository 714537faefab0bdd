"""A class of 30 bots that move at random: a deal of a tournament, its memory, and one bot's grading."""

import os
import tempfile
import time
from pathlib import Path

import cardgames as cg

BOTS = 30
# Linux's Pss counts a page that processes share only once among them.
BOT = """
import os, re
def bot(view, rng):
    if view.turn < 4:
        used = re.search(r"Pss:\\s*(\\d+)", open("/proc/self/smaps_rollup").read())[1]
        open(__file__ + ".kB", "w").write(used)
    return rng.choice(view.legal_moves)
"""


def main():
    for game in (cg.RobinHood(), cg.Bandits(), cg.Bandits52()):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(BOTS):
                Path(folder, f"{number}.py").write_text(BOT)
            before = sum(os.times()[:4])
            played = cg.tournament(game, folder, deals=1, seed=1, progress=False)
            seconds = sum(os.times()[:4]) - before
            memory = sum(int(path.read_text()) for path in Path(folder).glob("*.kB")) / 1000
        print(f"{played}: {seconds:.0f} s, {memory:.0f} MB")
        began = time.perf_counter()
        grades = cg.grade_bots(
            [Path(__file__).parents[1] / "notebooks/starter_bot.py"], game, seed=1, progress=False
        )
        print(f"{grades}: {time.perf_counter() - began:.0f} s by the wall clock")


if __name__ == "__main__":
    main()
