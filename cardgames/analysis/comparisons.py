"""Two rule sets, or two bots, on the same deals."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from cardgames.analysis import intervals
from cardgames.analysis.archive import archive_of
from cardgames.analysis.blocks import Numbers
from cardgames.analysis.loaded import LoadedArchive, LoadedStudy
from cardgames.analysis.measuring import OfAGame, name_of, numbers_of
from cardgames.analysis.runner import StudyPlan, checked_game
from cardgames.analysis.selection import GAME_MEASURES, Selection
from cardgames.analysis.studies import Study, run
from cardgames.core.bots import DEFAULT_BOT, Bot, Bots, distinct_names
from cardgames.core.game import Game, option_in_words
from cardgames.core.seats import SEATS, seat_index
from cardgames.core.seeds import checked_seed
from cardgames.core.state import State, View
from cardgames.support.arguments import choice
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import counted, listing, quoted

_PLAYED = (Game, State, View)
RATES = ("won", "capped")
MEASURES = {
    "won": "win rate",
    "score": "mean score",
    "moves": "mean number of moves",
    "turns": "mean number of turns",
    "rounds": "mean number of rounds",
    "winning_score": "mean winning score",
    "margin": "mean winning margin",
    "comeback": "mean comeback",
    "capped": "share of games stopped by a cap",
}


@dataclass(frozen=True, repr=False, kw_only=True)
class Comparison:
    """The means `first` and `second`, and their `difference` with its 95% interval from `low` to `high`.

    `str(comparison)` is the finding as a sentence, and `studies` holds the games of both sides.
    """

    first: float
    second: float
    difference: float
    low: float
    high: float
    studies: tuple[Study, Study]
    _sentence: str
    _without_code: str = ""  # the same, with options as a form names them
    _rows: tuple[Numbers, Numbers]  # of each study's results, or of its outcomes, that were measured

    @property
    def shows_difference(self) -> bool:
        """Whether the interval leaves out 0. If not, there may still be a difference too small to show."""
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Comparison: {self}>"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self)}</p>"


def compare(
    first: Game | State | View | Bot | str | Study,
    second: Game | State | View | Bot | str | Study,
    *,
    measure: str | OfAGame | None = None,
    seat: str | None = None,
    game: Game | None = None,
    bots: Bots | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Compare two games, two positions, two bots or two studies on the same deals.

    Two games, states or views are both played by `bots`. Two bots each play `game` against `bots`, the
    opponents. Either way `bots` is "greedy" unless given, and each side plays `games` games, 1000 unless
    given. Two studies must share their seed, unless both were loaded, and nothing more is played.

    `measure` is "won" or "score", for the first bot of the line-up or for `seat`, or a column of
    `Study.outcomes`, or a function of a replay. It is "won" if the line-ups differ, and otherwise "score".
    Two positions are compared by the wins of one seat, with the first of `bots` in it: a view's own seat,
    or else `seat`.
    """
    is_position = isinstance(first, State | View) or isinstance(second, State | View)
    if is_position and measure not in GAME_MEASURES:
        measure = measure or "won"
        seat = seat or _own_seat([first, second], measure)
    if measure is not None and not callable(measure):
        measure = choice("measure", measure, tuple(MEASURES))
    if seat is not None and measure in GAME_MEASURES:
        raise OptionError(f"{measure} belongs to a whole game, not to one seat: leave out seat.")
    if isinstance(first, Study) and isinstance(second, Study):
        _check_studies(first, second, {"game": game, "bots": bots, "games": games, "seed": seed})
        if isinstance(first, LoadedStudy):
            return _of_loaded_games(first, second, measure or "score", seat)
        return _comparison(first, second, measure or ("score" if first.bots == second.bots else "won"), seat)

    sides = _sides(first, second, game, DEFAULT_BOT if bots is None else bots)
    seed = checked_seed(seed)
    plans = [StudyPlan.checked(*side, 1000 if games is None else games, seed) for side in sides]
    # Named together, so that one name means one bot on both sides.
    names = iter(distinct_names([bot for plan in plans for bot in plan.bots]))
    plans = [replace(plan, names=tuple(islice(names, len(plan.bots)))) for plan in plans]
    if seat is not None:
        for plan in plans:
            seat_index(seat, plan.game.seats)  # a wrong seat is refused before any game is played
    one = run(plans[0], workers, progress)
    if one.is_partial:
        raise KeyboardInterrupt  # there is nothing yet to compare these games with
    other = run(plans[1], workers, progress)
    are_games = isinstance(first, _PLAYED)
    of_bots = not are_games or (is_position and seat is not None and len(set(one.bots)) > 1)
    return _comparison(one, other, measure or ("score" if are_games else "won"), seat, of_bots)


def _own_seat(sides: list[object], measure: str | OfAGame) -> str | None:
    seats = {side.seat for side in sides if isinstance(side, View)}
    if len(seats) == 1 and None not in seats:
        return seats.pop()
    if callable(measure):
        return None
    raise OptionError("Say whose result to compare, such as seat='P1', or give two views of one seat.")


def _check_studies(first: Study, second: Study, settings: dict[str, object]) -> None:
    if given := [name for name, value in settings.items() if value is not None]:
        raise OptionError(f"These studies are played already, so leave out {listing(given)}.")
    if isinstance(first, LoadedStudy) != isinstance(second, LoadedStudy):
        raise OptionError("One study was loaded and one simulated. Give that one as cg.load_games([study]).")
    if first.seed != second.seed:
        raise OptionError(
            f"The studies have the seeds {first.seed} and {second.seed}, so their deals differ. "
            "Give both the same seed."
        )


def _sides(first: Any, second: Any, game: Game | None, bots: Bots) -> list[tuple[Game | State | View, Bots]]:
    if isinstance(first, _PLAYED) and isinstance(second, _PLAYED):
        if game is not None:
            raise OptionError("Two games are being compared, so leave out game.")
        return [(first, bots), (second, bots)]
    if not all(
        (isinstance(bot, str) or callable(bot)) and not isinstance(bot, type) for bot in (first, second)
    ):
        raise OptionError(
            f"compare needs two games, two bots or two studies, not {quoted(first)} and {quoted(second)}."
        )
    if game is None:
        raise OptionError("Two bots need a game to play, such as game=RobinHood().")
    others = len(checked_game(game).seats) - 1
    opponents = [bots] * others if isinstance(bots, str) or callable(bots) else bots
    if not isinstance(opponents, list | tuple) or len(opponents) != others:
        raise OptionError(f"bots must be one opponent for all, or a list of {others}, not {quoted(bots)}.")
    return [(game, [bot, *opponents]) for bot in (first, second)]


def _comparison(
    first: Study, second: Study, measure: str | OfAGame, seat: str | None, of_bots: bool = False
) -> Comparison:
    of_bots = of_bots or first.bots[0] != second.bots[0] or _opponents_differ(first, second)
    if seat is not None:
        seat = SEATS[seat_index(seat, min(first.game.seats, second.game.seats, key=len))]
    elif measure == "won" and not of_bots and len({*first.bots, *second.bots}) == 1:
        raise OptionError("One bot fills every seat, so it wins every game. Name a seat, such as seat='P1'.")
    deals = min(int(archive_of(study).deals[-1]) + 1 for study in (first, second))
    one, other = (measured_in(study, measure, seat, of_bots, deals) for study in (first, second))
    means = float(one.values.mean()), float(other.values.mean())
    is_same = replace(first._plan, games=deals) == replace(second._plan, games=deals)
    gap = intervals.difference(one[:2], other[:2], measure in RATES, is_same=is_same)
    whose = seat if seat else None if of_bots or len(set(first.bots)) == 1 else first.bots[0]
    subject = f"{whose}'s" if whose and one.is_by_seat else "the"
    words = measure_in_words(measure)
    cut = ", after an interrupt" if first.is_partial or second.is_partial else ""
    which = ""
    if of_bots and one.is_by_seat and seat:
        which = f" It counts only the games in which the first bot of the line-up is {seat}."
    elif of_bots and one.is_by_seat and any(study.bots[0] in study.bots[1:] for study in (first, second)):
        which = " It counts only the first bot of the line-up, which takes each seat in turn."

    def finding(option: Callable[[Game, str], str]) -> str:
        sentence = _sentence(
            f"{subject} {words}", _labels(first, second, option), means, gap, measure in RATES
        )
        return f"{sentence}; {deals:,} deal{'s' if deals > 1 else ''}{cut}).{which}"

    return replace(
        _result((first, second), one, other, gap, finding(_as_code)), _without_code=finding(_as_words)
    )


def _result(
    studies: tuple[Study, Study], one: _Measured, other: _Measured, gap: intervals.Interval, sentence: str
) -> Comparison:
    return Comparison(
        first=float(one.values.mean()),
        second=float(other.values.mean()),
        difference=gap.value,
        low=gap.low,
        high=gap.high,
        studies=studies,
        _sentence=sentence,
        _rows=(one.rows, other.rows),
    )


def _of_loaded_games(first: Study, second: Study, measure: str | OfAGame, seat: str | None) -> Comparison:
    """Games with the same start are paired. It measures `seat`, or each side's main player, or all seats."""
    sides = [Selection(archive_of(study)).finished() for study in (first, second)]
    if measure not in RATES and not callable(measure) and len({*sides[0].titles(), *sides[1].titles()}) > 1:
        raise OptionError(
            f"The {MEASURES[measure]} differs from game to game. Choose one with load_games(game=)."
        )
    deals: dict[object, int] = {}
    found, labels = [], []
    for games, place in zip(sides, ("first", "second"), strict=True):
        archive, column = games.archive, measure
        assert isinstance(archive, LoadedArchive)
        is_by_seat, whose = measure not in GAME_MEASURES, archive.main_player
        if callable(column):
            numbers, is_by_seat = numbers_of(archive, column)
            column = games.add("measured", numbers)
        is_outcome = column in GAME_MEASURES
        columns, rows = (
            (archive.of_games, games.numbers) if is_outcome else (games.archive.of_lines, games.rows)
        )
        if seat is not None:
            seats = archive.labels("seat")
            whose = seats[seat_index(seat, seats)]
        if is_by_seat and whose:
            rows = rows[columns["player" if seat is None else "seat"][rows] == whose]
        elif measure == "won":
            raise OptionError(
                f"The {place} games are not mainly one player's. Name a seat, such as seat='P1'."
            )
        if not len(rows):
            raise OptionError(f"{whose} finished none of the {place} games.")
        shared = np.array([deals.setdefault(start, len(deals)) for start in archive.starts])
        found.append(_Measured(columns[column][rows] * 1.0, shared[columns["deal"][rows]], rows, is_by_seat))
        labels.append(f"for {whose} in the {place}" if is_by_seat and whose else f"for the {place}")
    (one, other), is_rate = found, measure in RATES
    means, gap = (one.values.mean(), other.values.mean()), intervals.difference(one[:2], other[:2], is_rate)
    sentence = _sentence(f"the {measure_in_words(measure)}", labels, means, gap, is_rate)
    count = counted(len(np.union1d(one.deals, other.deals)), "deal")
    return _result((first, second), one, other, gap, f"{sentence}; {count}).")


def measure_in_words(measure: str | OfAGame) -> str:
    return f"mean of {name_of(measure, 'the measure')}" if callable(measure) else MEASURES[measure]


def _opponents_differ(first: Study, second: Study) -> bool:
    return set(first.bots[1:]) != set(second.bots[1:])


class _Measured(NamedTuple):
    values: Numbers
    deals: Numbers
    rows: Numbers
    is_by_seat: bool


def measured_in(
    study: Study, measure: str | OfAGame, seat: str | None, of_bots: bool, deals: int
) -> _Measured:
    """What is measured on the first so many deals."""
    games, is_by_seat = Selection(archive_of(study)).finished(), measure not in GAME_MEASURES
    if callable(measure):
        numbers, is_by_seat = numbers_of(games.archive, measure)
        measure = games.add("measured", numbers)
    is_outcome = measure in GAME_MEASURES
    columns = games.archive.of_games if is_outcome else games.archive.of_lines
    rows = games.numbers if is_outcome else games.rows
    rows = rows[columns["deal"][rows] < deals]
    if not is_outcome:
        # By place, not by name: the bot under test may share its name with an opponent.
        number, place = np.divmod(rows, len(study.bots))
        in_line_up = (place - number) % len(study.bots)
        is_counted = np.full(len(rows), True) if seat is None else place == SEATS.index(seat)
        if of_bots:
            is_counted &= in_line_up == 0
        elif seat is None:
            is_counted = np.array([bot == study.bots[0] for bot in study.bots])[in_line_up]
        rows = rows[is_counted]
    if not len(rows):
        raise OptionError("There are too few games to compare: play at least one for each seat.")
    return _Measured(columns[measure][rows].astype(float), columns["deal"][rows], rows, is_by_seat)


def _as_code(game: Game, key: str) -> str:
    return f"{key}={quoted(game.options.get(key, game.option_table[key].printed))}"


def _as_words(game: Game, key: str) -> str:
    return f"“{option_in_words(game, key)}”"


def _labels(first: Study, second: Study, option: Callable[[Game, str], str]) -> list[str]:
    """What sets each side apart, as words that follow a figure."""
    labels = []
    for one, other in ((first, second), (second, first)):
        parts = []
        if one.bots[0] != other.bots[0]:
            parts.append(f"for {one.bots[0]}")
        if _opponents_differ(one, other):
            parts.append(f"against {listing(dict.fromkeys(one.bots[1:]))}")
        own, others = one.game.options, other.game.options
        changed = sorted(key for key in own | others if own.get(key) != others.get(key))
        if type(one.game) is not type(other.game):
            parts.append(f"in {one.game.title}")
        elif changed:
            parts.append("with " + listing(option(one.game, key) for key in changed))
        labels.append(" ".join(parts))
    return labels if all(labels) else ["for the first", "for the second"]


def _sentence(
    subject: str, labels: list[str], means: tuple[float, float], gap: intervals.Interval, is_rate: bool
) -> str:
    """The finding, up to the number of deals."""
    scale, sign, unit = (100, "%", " percentage points") if is_rate else (1, "", "")
    # Enough decimals to tell the ends of the interval from each other.
    digits = 1 if (gap.high - gap.low) * scale >= 1 else 2
    # An end that is just below 0 must not read as 0, nor one just above it.
    while digits < 4 and any(end and not round(end * scale, digits) for end in (gap.low, gap.high)):
        digits += 1

    def figure(value: float, signed: str = "") -> str:
        return f"{value * scale:{signed}z.{digits}f}".replace("-", "−")

    both = f"{subject} is {figure(means[0])}{sign} {labels[0]} and {figure(means[1])}{sign} {labels[1]}"
    interval = f"95% interval {figure(gap.low, '+')} to {figure(gap.high, '+')}"
    if math.isinf(gap.high):
        interval = "no interval"
    opening = "A difference is shown" if gap.low > 0 or gap.high < 0 else "No difference shown"
    return f"{opening}: {both}, a gap of {figure(gap.value, '+')}{unit} ({interval}"
