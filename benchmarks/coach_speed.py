"""The CPU time of a hint and of a review, and the longest stretch for which either holds up a panel.

python -m benchmarks.coach_speed
CARDGAMES_PLAIN=1 python -m benchmarks.coach_speed
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator

import cardgames as cg
from cardgames.coach.grading import evaluating, usual_rollouts
from cardgames.coach.reviews import choice_steps, reviewing
from cardgames.core.compiled import is_compiled


def timed(work: Iterator[None]) -> tuple[float, float]:
    """The whole time, and the longest between two pauses."""
    start = last = time.process_time()
    longest = 0.0
    for _ in work:
        now = time.process_time()
        longest, last = max(longest, now - last), now
    return time.process_time() - start, longest


def main() -> None:
    print("compiled" if is_compiled() else "plain Python")
    for game in (cg.RobinHood(), cg.Bandits(), cg.Bandits52()):
        rollouts = usual_rollouts(game)
        # A random player makes the most suspect moves, and so the longest review.
        for player in ("greedy", "random"):
            replay = cg.play(game, [player, "greedy", "greedy"], seed=1)
            steps = choice_steps(replay, "P1")
            hints = [
                timed(evaluating(replay.states[step - 1].view("P1"), rollouts))[0] for step in steps[::4]
            ]
            seconds, longest = timed(reviewing(replay, "P1", rollouts, 0, lambda: None))
            print(
                f"{game.title:11} {rollouts:4} rollouts, {player} P1: hint {statistics.fmean(hints):.2f} s, "
                "review "
                f"of {len(steps)} decisions {seconds:.1f} s, longest step {1000 * longest:.0f} ms",
                flush=True,
            )
        view, start = game.deal(seed=1), time.perf_counter()
        cg.advise(view.view(view.to_move), seconds=1)
        print(f"{game.title:11} seconds=1 takes {time.perf_counter() - start:.3f} s by the wall clock")


if __name__ == "__main__":
    main()
