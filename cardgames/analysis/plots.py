"""Scores as plotly figures."""

from __future__ import annotations

import html

import plotly.graph_objects as go

from cardgames.analysis.frames import Games, as_replays
from cardgames.core.seats import ALL, SEATS, checked_viewpoint
from cardgames.core.state import scores_seen
from cardgames.drawing.palette import GRID, NEUTRAL, SEAT_COLOURS, SEAT_DASHES
from cardgames.replays.story import story


def plot_scores(games: Games, *, seat: str | None = ALL) -> go.Figure:
    """Each seat's score by turn. Point at a line to read what happened in that turn."""
    replays = as_replays(games)
    figure = go.Figure()
    for number, replay in enumerate(replays):
        viewpoint = checked_viewpoint(seat, replay.game.seats)
        lines = story(replay.states, viewpoint, replay.names)
        last_steps = {line.turn: step for step, line in enumerate(lines)}
        told = [
            "<br>".join(html.escape(line.sentence, quote=False) for line in lines if line.turn == turn)
            for turn in last_steps
        ]
        known = [scores_seen(replay.states[step], viewpoint) for step in last_steps.values()]
        for player in replay.game.seats:
            index = SEATS.index(player)
            figure.add_scatter(
                x=list(last_steps),
                y=[scores[player] for scores in known],
                text=told,
                name=player,
                legendgroup=player,
                showlegend=number == 0,
                mode="lines",
                line={
                    "color": SEAT_COLOURS[index],
                    "dash": SEAT_DASHES[index].replace(" ", ",") or "solid",
                    "shape": "hv",
                },
            )
    axis = {"gridcolor": GRID, "zerolinecolor": GRID}
    return figure.update_layout(
        template="none",
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        font_color=NEUTRAL,
        xaxis={"title": "Turn", **axis},
        yaxis={"title": "Score", **axis},
    )
