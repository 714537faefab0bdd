"""One seat's game, decision by decision, judged by what that seat knew at the time."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cardgames.coach.advice import checked_rollouts
from cardgames.coach.chart import draw_chances
from cardgames.coach.grading import THOROUGH, Check, Decision, evaluating, fresh_shares, usual_rollouts
from cardgames.coach.wording import assumption, html_table, points_text, text_table
from cardgames.core.bots import Thinking, finished, strongest_quick_bot
from cardgames.core.display.sight import STATIC_WIDTH
from cardgames.core.moves import Move
from cardgames.core.search.statistics import FALSE_ALARMS, Estimate, average, total
from cardgames.core.seats import Seat, seat_index
from cardgames.core.seeds import checked_seed
from cardgames.core.state import View
from cardgames.drawing.palette import NEUTRAL
from cardgames.drawing.svg import Picture
from cardgames.drawing.timeline import WIDTH
from cardgames.replays.replay import Replay
from cardgames.support.arguments import flag
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import Message, counted, joined, quoted

_HEADINGS = ("Step", "Played", "Grade", "Points lost", "Advised", "What the advised move does")
_SECONDS_BEFORE_A_BAR = 1


class Review:
    """How `seat` played `replay`. `decisions` has every move at which it had a choice.

    The advice was worked out with `rollouts` and `seed`.

    The winning chance went from `start` to `end`, and `choices` and `luck` add up to that change.
    `choices` is what the seat's moves gained or lost beside the greedy bot's; `luck` is the rest, from the
    cards and the opponents. `error` is the standard error of that split. `lost` is what the `mistakes` gave
    away against the advised moves. All are parts of a winning chance of 1. `print(review)` gives it as text.
    """

    def __init__(
        self,
        replay: Replay,
        seat: str,
        checks: dict[int, Check],
        ends: Sequence[Estimate],
        effort: tuple[int, int],
    ) -> None:
        self.replay = replay
        self.seat = seat
        self.rollouts, self.seed = effort
        self._measurements = checks, ends
        self._suspects = sum(check.loss is not None for check in checks.values())
        self.decisions = tuple(check.graded(step, self._suspects) for step, check in checks.items())
        self.mistakes = tuple(decision for decision in self.decisions if decision.is_mistake)
        self.start, self.end = (chance.value for chance in ends)
        gains = [check.gain for check in checks.values()]
        self.choices = total(gains).value
        self.luck = self.end - self.start - self.choices
        self.error = total([*gains, *ends]).error
        self.lost = total(Estimate(mistake.loss, mistake.error) for mistake in self.mistakes).value

    @property
    def summary(self) -> str:
        """The review in a few sentences."""
        return joined(sentences_of(self), " ")

    def retry(self, step: int, move: Move | str) -> Decision:
        """Grade another move in place of the one that led to `step`, by the same evaluation."""
        return finished(retrying(self, step, move))

    def _rows(self) -> list[list[str]]:
        return [
            [
                str(mistake.step),
                str(mistake.move),
                mistake.grade,
                points_text(mistake.loss, mistake.error),
                str(mistake.advice[0].move),
                mistake.advice[0].reason,
            ]
            for mistake in self.mistakes
        ]

    def __str__(self) -> str:
        table = [text_table([_HEADINGS, *self._rows()])] if self.mistakes else []
        return "\n".join([*sentences_of(self), *table, small_print(self)])

    def __repr__(self) -> str:
        return (
            f"<Review of {self.seat} in {self.replay.game.title}: "
            f"{counted(len(self.decisions), 'decision')}, "
            f"{counted(len(self.mistakes), 'mistake')}>"
        )

    def _repr_html_(self) -> str:
        table = html_table(_HEADINGS, self._rows()) if self.mistakes else ""
        return (
            f"{chart_of(self, NEUTRAL, self.seat).to_html(STATIC_WIDTH)}<p>{escape(self.summary)}</p>{table}"
            f"<p><small>{escape(small_print(self))}</small></p>"
        )


def review(
    replay: Replay, seat: str, *, rollouts: int | None = None, seed: int = 0, progress: bool = True
) -> Review:
    """Grade each decision of one seat, by the advice that the seat could have had at the time.

    `rollouts` and `seed` are those of `advise`. Without `rollouts` the review is coarser where the engines
    run in plain Python. `progress=False` hides the bar. `ReplayViewer(review)` shows it beside the table.
    """
    from tqdm.auto import tqdm  # slow to import, and the rules do not need it

    if not isinstance(replay, Replay):
        raise OptionError(f"review needs a replay, such as cg.play(game), not {quoted(replay)}.")
    seat = replay.game.seats[seat_index(seat, replay.game.seats)]
    rollouts = checked_rollouts(rollouts, usual_rollouts(replay.game))
    seed, hidden = checked_seed(0 if seed is None else seed), not flag("progress", progress)
    count = len(choice_steps(replay, seat))
    with tqdm(
        total=count, unit=" decisions", delay=_SECONDS_BEFORE_A_BAR, leave=False, disable=hidden
    ) as bar:
        return finished(reviewing(replay, seat, rollouts, seed, bar.update))


def measurements_of(review: Review) -> tuple[dict[int, Check], Sequence[Estimate]]:
    """The checks and the ends that the review was made from."""
    return review._measurements


def choice_steps(replay: Replay, seat: str) -> list[int]:
    """The steps that the seat's moves led to, less the forced ones."""
    before = enumerate(replay.states[:-1], 1)
    return [step for step, state in before if state.to_move == seat and len(state.legal_moves) > 1]


def reviewing(
    replay: Replay, seat: str, rollouts: int, seed: int, on_decision: Callable[[], object]
) -> Thinking[Review]:
    """The work of `review`, for a panel to run in slices."""
    checks = {}
    for step in choice_steps(replay, seat):
        evaluation = yield from evaluating(replay.states[step - 1].view(seat), rollouts, seed)
        checks[step] = yield from evaluation.checking(replay.moves[step - 1])
        on_decision()
    start = yield from _chance(replay.states[0].view(seat), rollouts, seed)
    end = yield from _chance(replay.states[-1].view(seat), rollouts, seed)
    return Review(replay, seat, checks, (start, end), (rollouts, seed))


def retrying(review: Review, step: int, move: Move | str) -> Thinking[Decision]:
    decision = next((decision for decision in review.decisions if decision.step == step), None)
    if decision is None:
        raise OptionError(
            f"{review.seat} had no choice to make at step {quoted(step)}: see review.decisions."
        )
    view = decision.advice.view
    if refusal := view.why_not(move):
        raise refusal
    evaluation = yield from evaluating(view, review.rollouts, review.seed)
    check = yield from evaluation.checking(view.game.move(move))
    return check.graded(decision.step, review._suspects)


def _chance(view: View, rollouts: int, seed: int) -> Thinking[Estimate]:
    if view.is_over:
        return Estimate(1 / len(view.winners) if view.seat in view.winners else 0.0, 0.0)
    shares = yield from fresh_shares(view, [None], THOROUGH * rollouts, seed)
    return average(shares[None])


def sentences_of(review: Review) -> list[str]:
    last, seat = review.replay.states[-1], review.seat
    result = "lost" if seat not in last.winners else "won" if len(last.winners) == 1 else "shared the win"
    ending = result if last.is_over else f"now has {review.end:.0%}"
    advised = sum(decision.grade == "best" for decision in review.decisions)
    errors = (
        f"{counted(len(review.mistakes), 'mistake')} gave away {100 * review.lost:.0f} points in all"
        if review.mistakes
        else "no mistake is large enough to show"
    )
    return [
        Message(
            "{seat} began with a winning chance of {start:.0%}, and {ending}.",
            seat=Seat(seat),
            start=review.start,
            ending=ending,
        ),
        f"Choices moved it by {points_text(review.choices, review.error, '+')} points, beside what the "
        f"{strongest_quick_bot(last.game)} bot would have played; cards and opponents by "
        f"{points_text(review.luck, review.error, '+')}.",
        Message(
            "{seat} made the advised move in {advised} of {decisions}, and {errors}.",
            seat=Seat(seat),
            advised=advised,
            decisions=counted(len(review.decisions), "decision"),
            errors=errors,
        ),
    ]


def small_print(review: Review) -> str:
    return Message(
        "{assumption} A move is marked only if fresh deals confirm the loss: "
        "a faultless game gets a mark at most once in {reviews} reviews.",
        assumption=assumption(review.replay.game, review.seat),
        reviews=round(1 / FALSE_ALARMS),
    )


def chart_of(review: Review, ink: str, name: str, width: int = WIDTH) -> Picture:
    ends = (review.start, review.end)
    return draw_chances(review.seat, name, len(review.replay.moves), ends, review.decisions, ink, width)
