"""A finished review as plain data, so that it need not be worked out again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardgames.coach.advice import Advice, RatedMove
from cardgames.coach.grading import Check
from cardgames.coach.reviews import Review, measurements_of
from cardgames.core.search.statistics import Estimate
from cardgames.replays.replay import Replay


def review_record(review: Review) -> dict[str, Any]:
    checks, ends = measurements_of(review)
    return {
        "seat": review.seat,
        "moves": list(map(str, review.replay.moves)),
        "effort": [review.rollouts, review.seed],
        "ends": [_pair(end) for end in ends],
        "checks": [
            {
                "step": step,
                "win": check.win,
                "gain": _pair(check.gain),
                "loss": check.loss and _pair(check.loss),
                "advice": [
                    [
                        str(rated.move),
                        rated.win,
                        rated.error,
                        rated.verdict,
                        rated.rollouts,
                        str(rated.reason),
                    ]
                    for rated in check.advice
                ],
            }
            for step, check in checks.items()
        ],
    }


def read_review(record: Mapping[str, Any], replay: Replay) -> Review | None:
    """None if the record is of other moves, or is damaged: a review can always be made again."""
    if record.get("moves") != list(map(str, replay.moves)):
        return None
    try:
        seat, (rollouts, seed) = record["seat"], record["effort"]
        checks = {check["step"]: _check(check, replay, seat) for check in record["checks"]}
        return Review(replay, seat, checks, [Estimate(*end) for end in record["ends"]], (rollouts, seed))
    except (LookupError, TypeError, ValueError):
        return None


def _pair(estimate: Estimate) -> list[float]:
    return [estimate.value, estimate.error]


def _check(record: Mapping[str, Any], replay: Replay, seat: str) -> Check:
    rated = [
        RatedMove(
            move=replay.game.move(move), win=win, error=error, verdict=verdict, rollouts=count, reason=reason
        )
        for move, win, error, verdict, count, reason in record["advice"]
    ]
    return Check(
        advice=Advice(replay.states[record["step"] - 1].view(seat), rated),
        move=replay.moves[record["step"] - 1],
        win=record["win"],
        gain=Estimate(*record["gain"]),
        loss=Estimate(*record["loss"]) if record["loss"] else None,
    )
