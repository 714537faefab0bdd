"""Grading a folder of bots."""

import csv
import runpy
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import cardgames as cg
from cardgames.analysis.tournaments.entrants import Entrant
from cardgames.analysis.tournaments.homework import MOST_HANGS
from widgets.shared.notebooks import originals

GAME = cg.Bandits52(players=2)
NOTEBOOK = [
    "%pip install nothing\nimport cardgames as cg\nfrom operator import attrgetter",
    "COSTS = {13: 50}\nCOSTS.update({8: 20})\nmove = 1 / 0",
    "def setup():\n    COSTS[2] = 30\ndef trial():\n    cost = 1 / 0\nsetup()\ntrial()",
    "%%time\ndef cost(move):\n    return sum(COSTS.get(n, n) for n in map(attrgetter('value'), move.cards))",
    "def bot(view, rng):\n    assert view.history\n    return min(view.legal_moves, key=cost)",
    "study = cg.simulate(1 / 0)\n!echo hello",
    "this is not Python",
]


def thrifty(view, rng):
    costs = {13: 50, 2: 30, 8: 20}
    return min(
        view.legal_moves, key=lambda move: sum(costs.get(card.value, card.value) for card in move.cards)
    )


def notebook(path, cells):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), path)
    return path


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    notebook(folder / "=thrifty.ipynb", NOTEBOOK)
    shutil.copy(originals()[-1], folder / "starter.py")
    (folder / "broken.py").write_text("def bot(view, rng):\n    raise KeyError('<b>')\n")
    return cg.grade_bots(folder, GAME, against="random", games=80, seed=1, workers=2, seconds=60)


def test_each_entry_plays_the_games_of_a_study_against_the_baseline(grades):
    rows, study = grades.results, cg.simulate(GAME, [thrifty, "random"], games=80, seed=1)
    assert list(rows.loc["=thrifty"][:4]) == pytest.approx(list(study.win_rates().loc["thrifty"]))
    assert dict(rows.beats_baseline) == {"=thrifty": True, "broken": False, "starter": False}
    assert dict(rows.forfeits) == {"=thrifty": 0, "broken": 80, "starter": 0}
    assert rows.reasons["broken"] == "80 games: it raised KeyError: '<b>' (line 2, in bot)"
    assert grades.replay("=thrifty", 17).moves == study.replay(17).moves


def test_the_game_to_look_at_is_the_worst_loss(grades):
    def lead(replay):
        scores = replay.states[-1].scores
        return scores.pop(next(iter(replay.names))) - max(scores.values())

    assert (
        lead(grades.replay("starter")) == min(lead(grades.replay("starter", game)) for game in range(80)) < 0
    )


def test_pages_and_the_csv_keep_text_as_text(grades, tmp_path):
    grades.to_csv(tmp_path / "grades.csv")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["bot"] for row in csv.DictReader(file)] == ["'=thrifty", "broken", "starter"]
    grades.to_html(tmp_path / "pages")
    page = (tmp_path / "pages" / "broken.html").read_text(encoding="utf-8")
    assert "KeyError: &#39;&lt;b&gt;&#39;" in page
    assert 'href="broken.game.html"' in page
    assert len(list((tmp_path / "pages").iterdir())) == 6


def test_a_bot_that_keeps_crashing_is_not_started_for_ever():
    def quitter(view, rng):
        import os

        os._exit(1)

    reasons = cg.grade_bots([quitter], GAME, games=50, seed=1, seconds=60).results.reasons["quitter"]
    assert reasons.startswith(f"{50 - MOST_HANGS} games: it was not asked again")


def test_a_baseline_that_fails_is_no_students_fault():
    with pytest.raises(cg.OptionError, match="The baseline returned no readable move"):
        cg.grade_bots([thrifty], GAME, against=lambda view, rng: None, games=2, seconds=60)


@pytest.mark.parametrize(
    ("cells", "said"),
    [(["x = 1"], "no function called bot"), (["def bot(view, rng)\n    pass"], "Code cell 1 is not Python")],
)
def test_a_notebook_without_a_bot_says_why(cells, said, tmp_path):
    with pytest.raises(cg.FileError, match=said):
        Entrant("one", notebook(tmp_path / "one.ipynb", cells)).load()


def test_nothing_in_a_class_folder_is_passed_over_in_silence(tmp_path):
    first = "def bot(view, rng):\n    return view.legal_moves[0]\n"
    files = {
        "twice.py": first,
        "notepad.py.txt": first,
        "upload_7/bot.py": first,
        "upload_7/helper.py": "",
        "package/__init__.py": "",
        "package/tools.py": "",
        "lists.py": "def bot(view, rng):\n    return rng.choices(view.legal_moves)\n",
        "eager.py": f"import cardgames as cg\n{first}cg.grade_bots([bot], cg.Bandits52())\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    notebook(tmp_path / "twice.ipynb", [first])
    grades = cg.grade_bots(tmp_path, GAME, games=6, seed=1, seconds=60)
    assert dict(grades.results.forfeits) == {
        "eager": 6,
        "lists": 6,
        "twice.ipynb": 0,
        "twice.py": 0,
        "upload_7": 0,
    }
    assert "Not graded: 'notepad.py.txt' and 'package'" in repr(grades)
    assert grades.results.reasons["lists"].startswith("6 games, such as: it returned no readable move")
    assert grades.results.reasons["eager"].endswith('if __name__ == "__main__": (line 4)')


@pytest.mark.parametrize("game", [cg.RobinHood(), cg.Bandits(), cg.Bandits52()], ids=repr)
def test_the_untouched_starter_is_worse_than_greedy(game):
    starter = runpy.run_path(str(originals()[-1]))["bot"]
    study = cg.simulate(
        game, [starter, "greedy", "greedy"], games=600 if game == cg.Bandits52() else 30, seed=1
    )
    assert study.win_rates().high["bot"] < 1 / 3
