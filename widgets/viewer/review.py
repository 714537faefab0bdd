"""The coach in a replay viewer: a review that is worked out in slices, and tries at its decisions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count

from cardgames.coach.grading import usual_rollouts
from cardgames.coach.reviews import Review, choice_steps, retrying, reviewing
from cardgames.core.seats import seat_index
from cardgames.replays.replay import Replay
from cardgames.replays.scenes import Data
from cardgames.support.errors import OptionError
from widgets.shared.coach_data import decision_data, review_data
from widgets.shared.jobs import Jobs


class Reviewer:
    """Tells the panel through `publish("review" or "retry", data)`.

    Its jobs are its own, because a new comment or viewpoint in the panel must not end a review.
    """

    def __init__(self, jobs: Jobs, publish: Callable[[str, Data], None]) -> None:
        self.review: Review | None = None
        self._jobs = jobs
        self._publish = publish

    def show(self, review: Review | None) -> None:
        """Show a finished review, or none, and drop whatever was being worked out."""
        self.stop()
        self.review = review
        self._publish("retry", {})
        self._publish("review", review_data(review, review.replay.names) if review else {})

    def stop(self) -> None:
        self._jobs.cancel()

    def start(self, replay: Replay, seat: str) -> None:
        seat = replay.game.seats[seat_index(seat, replay.game.seats)]
        self.show(None)
        self._jobs.start("review", self._reviewing(replay, seat))

    def invite(self, step: int) -> str:
        """Offer another try at the move that led to `step`. Returns the seat whose move it was."""
        self._jobs.cancel("retry")
        seat = self._finished().seat
        self._publish("retry", {"step": step})
        return seat

    def retry(self, step: int, move: str) -> None:
        self._jobs.start("retry", self._retrying(self._finished(), step, move))

    def _finished(self) -> Review:
        if self.review is None:
            raise OptionError("There is no review to try again from: ask for one first.")
        return self.review

    def _reviewing(self, replay: Replay, seat: str) -> Iterator[None]:
        total, counter = len(choice_steps(replay, seat)), count()

        def report() -> None:
            self._publish("review", {"seat": seat, "done": next(counter), "total": total})

        report()
        try:
            review = yield from reviewing(replay, seat, usual_rollouts(replay.game), 0, report)
        except Exception:
            self.show(None)
            raise
        self.show(review)

    def _retrying(self, review: Review, step: int, move: str) -> Iterator[None]:
        self._publish("retry", {"step": step, "thinking": move})
        try:
            decision = yield from retrying(review, step, move)
        except Exception:
            self._publish("retry", {"step": step})
            raise
        self._publish("retry", {"step": step, "graded": decision_data(decision, review.replay.names)})
