"""Every benchmark still runs, at a tiny size. This needs the extra `benchmark`, and atheris."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import cardgames as cg

ROOT = Path(__file__).parents[1]
ARGUMENTS = {
    "classroom": "4 1",
    "cluster": "100",
    "coach_calibration": "{scratch}/results.jsonl --game Bandits --games 3",
    "coach_error": "--game Bandits --games 1 --samples 2",
    "coach_reasons": "{scratch}/sample.txt",
    "coach_strength": "{scratch}/results.jsonl --game Bandits",
    "fuzz": "-runs=100",
    "recording": "--games 1",
    "short_games": "1",
    "soak": "--games 3 --workers 1 Bandits52",
    "studies": "100",
}
# tests/site runs site_speed, .ci/run runs slow_start by itself, and coach_strength runs open_spiel_player.
ELSEWHERE = {"__init__", "site_speed", "slow_start", "train_policy", "open_spiel_player"}


def run_tiny(name, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    environment = os.environ | {"BENCHMARK_TINY": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    return done.stdout + done.stderr


@pytest.mark.parametrize("name", sorted({path.stem for path in ROOT.glob("benchmarks/*.py")} - ELSEWHERE))
def test_it_runs_and_prints_a_figure(name, tmp_path):
    printed = run_tiny(name, *(word.format(scratch=tmp_path) for word in ARGUMENTS.get(name, "").split()))
    assert any(map(str.isdigit, printed))


def test_the_training_script_can_play_a_game():
    """Without the training itself, which needs PyTorch."""
    from benchmarks.train_policy import OneSeat

    env, is_over = OneSeat(cg.pettingzoo_env(cg.Bandits(players=2, target=40))), False
    env.reset(seed=1)
    while not is_over:
        seen, reward, is_over, _, _ = env.step(env.action_masks().argmax())
        assert seen in env.observation_space
    assert reward in (-0.5, 0, 0.5)
