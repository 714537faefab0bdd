"""Many games' scores over time: as lines, or as a median with bands."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from cardgames.analysis.charts import Chart, Pen, Trace, band, label, listed, plain, scatter
from cardgames.analysis.game_chart import AXES, places
from cardgames.analysis.selection import Selection
from cardgames.analysis.studies import games_counted
from cardgames.core.words import listing

_QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)


def pens(games: Selection, by: str) -> dict[str, Pen]:
    return {group: Pen.number(index) for index, group in enumerate(games.labels(by))}


def heading(games: Selection, subject: str) -> str:
    titles = dict.fromkeys(game.title for game in games.rule_sets())
    return plain(f"{listing(titles)}: {subject} in {games_counted(len(games))}")


def overlay_chart(games: Selection, by: str, x: str) -> Chart:
    chart = _frame(games, x, "Each line is one seat in one game, and ends where that game did.")
    chart.traces = game_lines(games, games.numbers.tolist(), by, x, width=1.6, opacity=0.8)
    first_of_each = {trace["legendgroup"]: trace for trace in reversed(chart.traces)}
    for rank, group in enumerate(games.labels(by)):
        first_of_each.get(plain(group), {}).update(showlegend=True, legendrank=rank)
    return chart


def bands_chart(games: Selection, by: str, x: str) -> Chart:
    ended = " Ended games keep their final scores." if x == "turn" else ""
    chart = _frame(games, x, f"Medians, with the middle 50% and 80% of scores shaded.{ended}")
    along, scores = games.archive.samples(x)
    if x == "turn":
        last_turns = games.archive.last_turns()[games.numbers]
        along = along[: along.searchsorted(last_turns.max()) + 1]
        notes = [f"<br>{(last_turns >= turn).mean():.0%} of the games last this long" for turn in along]
    else:
        notes = [""] * len(along)
    pen_of, groups, medians = pens(games, by), list(games.groups(by)), []
    # Many bands on top of each other must not drown the medians.
    shade = round(0.16 / max(2, len(groups)), 3)
    for group, lines in groups:
        pen = pen_of[group]
        outer_low, low, median, high, outer_high = np.quantile(
            scores[lines.index, : len(along)].astype(np.float32), _QUANTILES, axis=0, overwrite_input=True
        )
        chart.traces.append(
            band(along, outer_low, outer_high, pen.tint(shade), name="80%", legendgroup=plain(group))
        )
        chart.traces.append(band(along, low, high, pen.tint(2 * shade), name="50%", legendgroup=plain(group)))
        spreads = zip(listed(low), listed(high), notes, strict=True)
        medians.append(
            scatter(
                along,
                median,
                name=label(group),
                legendgroup=plain(group),
                showlegend=True,
                line=pen.line(3),
                text=[f"middle half {first} to {last}{note}" for first, last, note in spreads],
                hovertemplate=f"{label(group)}<br>{_place(x)}: median %{{y}}, %{{text}}<extra></extra>",
            )
        )
    chart.traces += medians
    return chart


def game_lines(
    games: Selection, numbers: Iterable[int], by: str, x: str, *, width: float, opacity: float
) -> list[Trace]:
    """A line for each seat of these games. `meta` is the game's number, and `customdata` has the steps."""
    pen_of, traces = pens(games, by), []
    score = f"{_place(x)}: score %{{y}}<extra></extra>"
    for number in numbers:
        track, lines = games.archive.track(number), games.lines[games.lines["game"] == number]
        for scores, seat, bot, group in zip(
            track.scores.T, lines["seat"], lines["bot"], lines[by], strict=True
        ):
            traces.append(
                scatter(
                    places(track, x),
                    scores,
                    name=label(group),
                    legendgroup=plain(group),
                    line=pen_of[group].line(width, "hv"),
                    opacity=opacity,
                    meta=number,
                    customdata=track.steps.tolist(),
                    hovertemplate=f"Game {number}, {seat} ({label(bot)})<br>{score}",
                )
            )
    return traces


def _frame(games: Selection, x: str, subtitle: str) -> Chart:
    chart = Chart(heading(games, "the scores"), subtitle, AXES[x], {"title": "Score"})
    for target in sorted(
        {game.referee.target for game in games.rule_sets() if game.referee.target is not None}
    ):
        chart.rule("y", target, f"Target: {target}", "start")
    return chart


def _place(x: str) -> str:
    return "Turn %{x}" if x == "turn" else "At %{x:.0f}% of the game"
