"""The compiled engines and plain Python: the same results, and never stale code."""

import importlib
import inspect
import json
import os
import pydoc
import shutil
import subprocess
import sys
import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import joblib
import pytest

from cardgames.core import compiled
from tests import mode_report

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "cardgames"
ENGINES = sorted(
    path for path in PACKAGE.rglob("*.py") if "\nfrom mypy_extensions import" in path.read_text("utf-8")
)
MODULES = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in ENGINES]

# Prints why the engines are plain, and how many of them are really machine code.
PROBE = f"""
import json, sys, cardgames as cg
from cardgames.core.compiled import why_plain
assert cg.play(cg.RobinHood(), "greedy", seed=1).states[-1].is_over
native = [name for name in {MODULES} if not sys.modules[name].__spec__.origin.endswith(".py")]
print(json.dumps([why_plain(), len(native)]))
"""


def python(*arguments, folder=ROOT, **variables):
    """The output of a new process, which is free to use the compiled engines unless told otherwise."""
    environment = {**os.environ, "CARDGAMES_PLAIN": "", **variables}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def probe(folder=ROOT, **variables):
    return json.loads(python("-c", PROBE, folder=folder, **variables))


@pytest.fixture
def package(tmp_path):
    """A copy of the package with a fresh build. Without a real one, a true record lies beside junk files."""
    copy = Path(shutil.copytree(PACKAGE, tmp_path / "cardgames"))
    if compiled.fresh_build(copy) is None:
        shutil.rmtree(copy / compiled.BUILDS, ignore_errors=True)
        build = copy / compiled.BUILDS / f"{compiled.PLATFORM}-0"
        build.mkdir(parents=True)
        sources = ["core/seats.py", *(path.relative_to(PACKAGE).as_posix() for path in ENGINES)]
        (build / compiled.RECORD).write_text(compiled.record_of(copy, sources))
        for module in MODULES:
            (build / f"{module}{EXTENSION_SUFFIXES[0]}").write_text("not machine code")
    return copy


@pytest.fixture(scope="module")
def other_mode():
    report = json.loads(
        python("-m", "tests.mode_report", CARDGAMES_PLAIN="1" if compiled.is_compiled() else "")
    )
    if compiled.fresh_build(PACKAGE):
        assert (report["why_plain"] is None) != compiled.is_compiled()
    return report


def test_ci_runs_the_compiled_engines_unless_told_not_to():
    told = os.environ.get("CARDGAMES_PLAIN", "") not in ("", "0")
    expected = not told and bool(os.environ.get("CI") or compiled.fresh_build(PACKAGE))
    assert compiled.is_compiled() == expected, compiled.why_plain()


def test_the_engines_are_compiled_all_together_or_not_at_all():
    reason, native = probe()
    assert native == (len(MODULES) if reason is None else 0)


def test_every_variation_plays_the_same_in_both_modes(other_mode):
    games = mode_report.games()
    assert {name.partition("(")[0] for name in games} >= {"RobinHood", "Bandits", "Bandits52"}
    assert games == other_mode["games"]


def test_help_has_the_same_docstrings_in_both_modes(other_mode):
    docstrings = mode_report.docstrings()
    assert "drawn blind" in docstrings["Chance.draw"]
    assert docstrings == other_mode["docstrings"]


@pytest.mark.filterwarnings("ignore:Widget.* is deprecated")  # pydoc reads every inherited attribute
@pytest.mark.parametrize("name", ["cardgames", "cardgames.authoring", "widgets"])
def test_help_describes_every_public_name(name):
    module = importlib.import_module(name)
    for public in (getattr(module, name) for name in module.__all__):
        if inspect.isclass(public) or inspect.isroutine(public):
            page = pydoc.render_doc(public, renderer=pydoc.plaintext)
            assert inspect.getdoc(public).splitlines()[0] in page, public


def test_each_engine_points_to_its_source_as_doctest_collection_requires():
    assert [Path(importlib.import_module(name).__file__) for name in MODULES] == ENGINES


def test_the_variable_forces_plain_python():
    assert probe(CARDGAMES_PLAIN="1") == ["CARDGAMES_PLAIN is set", 0]


def test_workers_run_in_the_mode_of_their_parent():
    reasons = joblib.Parallel(n_jobs=2)(joblib.delayed(compiled.why_plain)() for _ in range(2))
    assert reasons == [compiled.why_plain()] * 2


def test_a_build_is_stale_when_any_engine_or_a_source_of_its_constants_changes(package):
    for path in (package / "core" / "seats.py", *(package / path.relative_to(PACKAGE) for path in ENGINES)):
        original = path.read_bytes()
        path.write_bytes(original + b"# edited\n")
        assert compiled.fresh_build(package) is None, path
        path.write_bytes(original)
    (package / "robin_hood" / "display" / "table.py").write_text("# not an engine\n")
    assert compiled.fresh_build(package) is not None


def test_an_edited_engine_runs_as_it_is_written(package):
    board = package / "robin_hood" / "rules" / "board.py"
    board.write_text(
        board.read_text("utf-8").replace("HAND_LIMIT: Final = 9", "HAND_LIMIT: Final = 8"), "utf-8"
    )
    reason = "cardgames/robin_hood/rules/board.py has changed since the engines were compiled"
    assert probe(package.parent) == [reason, 0]
    dealt = "import cardgames as cg; print(len(cg.RobinHood().deal().view('P1').hand))"
    assert python("-c", dealt, folder=package.parent).strip() == "8"


def test_a_damaged_build_is_dropped_as_a_whole(package):
    """The first modules have already loaded when the last one fails. No engine imports this one."""
    last = compiled.fresh_build(package) / f"cardgames.robin_hood.strategy.lookahead{EXTENSION_SUFFIXES[0]}"
    last.write_text("not machine code")
    reason, native = probe(package.parent)
    assert reason.startswith("the compiled engines could not be loaded")
    assert native == 0


def test_a_build_for_another_python_is_left_alone(package):
    compiled.fresh_build(package).rename(package / compiled.BUILDS / "cpython-27-vax-0")
    assert probe(package.parent) == ["the engines have not been compiled for this version of Python", 0]


def test_a_running_process_outlives_its_build(package):
    removal = f"import shutil, cardgames; shutil.rmtree('cardgames/{compiled.BUILDS}')"
    before = probe(package.parent)
    assert json.loads(python("-c", removal + PROBE, folder=package.parent)) == before


def test_uv_builds_again_when_a_source_of_the_build_changes(package):
    keys = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["uv"]["cache-keys"]
    watched = {path for key in keys if "file" in key for path in ROOT.glob(key["file"])}
    record = (compiled.fresh_build(package) / compiled.RECORD).read_text().splitlines()
    assert {PACKAGE / line.split()[1] for line in record} <= watched


def test_states_can_be_freed_from_the_depths_of_a_search_tree():
    code = """
import cardgames as cg
for game in (cg.RobinHood(), cg.Bandits(), cg.Bandits52()):
    tree = None
    for state in cg.play(game, "greedy", seed=1).states * 3:
        copy = game.position(**state.snapshot())
        tree = [tree, copy, copy.legal_moves]
"""
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONMALLOC": "debug"}, check=True)
