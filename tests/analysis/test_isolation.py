"""An entrant neither affects another's games nor learns from an earlier one."""

import contextlib
import os
import subprocess
import sys
import textwrap
import time

import psutil
import pytest

import cardgames as cg

GAME = cg.Bandits52(players=3)

# It forfeits if it finds anything in its hiding places but its own notes from this seat of this game.
NOSY = """
import random
from pathlib import Path
import _helpers
from _tools import notes

SEEN = []

def bot(view, rng, default=[]):
    import _late

    places = [SEEN, default, _helpers.SEEN, notes.SEEN, _late.SEEN]
    places += [vars(owner).setdefault("seen", []) for owner in (bot, view.game, view.game.rulebook)]
    mark = view.seat, len(view.hand), view.turn
    if SEEN:
        assert SEEN[-1][0] == view.seat and SEEN[-1][2] < view.turn, "remembers another game or seat"
        assert Path("notes.txt").read_text() == repr(SEEN)
    else:
        assert not Path("notes.txt").exists()
    assert all(place == SEEN for place in places), places
    for place in places:
        place.append(mark)
    Path("notes.txt").write_text(repr(SEEN))
    return random.choice(view.legal_moves)
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))


def played(bots, deals=1):
    games = cg.tournament(GAME, bots, deals=deals, seed=1, seconds=60, progress=False)
    return games, [games.replay(number).moves for number in range(len(games))]


def test_a_file_remembers_one_seat_of_one_game_and_its_luck_follows_the_seed(tmp_path, monkeypatch):
    helpers = dict.fromkeys(["_helpers.py", "_late.py", "_tools/notes.py"], "SEEN = []")
    write(tmp_path, {"ann.py": NOSY, "bo.py": NOSY, **helpers})
    monkeypatch.chdir(tmp_path)
    games, moves = played(tmp_path, deals=2)
    assert list(games.forfeits["reason"]) == []
    assert not (tmp_path / "notes.txt").exists()
    assert played(tmp_path)[1] == moves[:2]


LAST = {}


def remember(memory, view):
    seat, turn = memory.get("last", (view.seat, 0))
    assert seat == view.seat
    assert turn < view.turn
    memory["last"] = view.seat, view.turn
    return view.legal_moves[0]


def imported(view, rng):
    return remember(LAST, view)


def test_a_function_or_an_object_remembers_no_more():
    memory = {}

    class Shared:
        memory = {}  # noqa: RUF012

        def __call__(self, view, rng):
            return remember(self.memory, view)

    games, _ = played([imported, Shared(), lambda view, rng: remember(memory, view)])
    assert list(games.forfeits["reason"]) == []


def test_entrants_keep_their_own_helpers_and_may_read_data_as_they_load(tmp_path, monkeypatch):
    bot = """
        import _helpers
        DATA = open("data.txt").read()
        def bot(view, rng):
            assert (_helpers.OWNER, DATA) == ({!r}, "weights")
            return view.legal_moves[0]
    """
    write(tmp_path, {"_helpers.py": "OWNER = 'teacher'", "data.txt": "weights"})
    for name in ("ann", "bo"):
        write(tmp_path / name, {f"{name}.py": bot.format(name), "_helpers.py": f"OWNER = {name!r}"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    assert list(played(["ann/ann.py", "bo/bo.py"])[0].forfeits["reason"]) == []


def test_a_vandal_spoils_only_its_own_games(monkeypatch):
    def vandal(view, rng):
        import os
        import random

        move = view.legal_moves[0]
        view.game.seats = view.game.rulebook = view.game.bots = None
        random.choice = None
        os.chdir("..")
        type(view.game.referee).check = lambda *_: None
        return "pickup" if view.turn > 6 else move

    _, fair = played(["greedy", "random"])
    monkeypatch.setattr("cardgames.analysis.tournaments.arena.MOST_PROCESSES", 2)
    games, moves = played([vandal, "greedy", "random"])
    assert list(games.forfeits["bot"]) == ["vandal"] * 4
    assert moves[4:] == fair


def test_a_hanging_bot_does_not_outlive_a_killed_kernel(tmp_path):
    script = """
        import os, time, cardgames as cg
        def stuck(view, rng, home=os.getcwd(), kernel=os.getpid()):
            import psutil
            with open(os.path.join(home, "pid"), "w") as file:
                file.write(str(os.getpid()))
            os.getppid = lambda: kernel  # as on Windows, where it never changes
            psutil.Process(kernel).kill()
            time.sleep(60)
        cg.tournament(cg.Bandits52(), [stuck, "random"], seconds=60)
    """
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], cwd=tmp_path, env=environment, check=False
    )
    with contextlib.suppress(psutil.NoSuchProcess):
        worker, deadline = psutil.Process(int((tmp_path / "pid").read_text())), time.monotonic() + 30
        while worker.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                pytest.fail("the bot is still running")
            time.sleep(0.05)
