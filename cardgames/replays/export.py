"""A replay as one HTML page that needs no kernel and no network."""

from __future__ import annotations

import base64
import gzip
import json
from typing import TYPE_CHECKING

from cardgames.core.seats import ALL
from cardgames.core.state import sight_of
from cardgames.drawing.svg import FONT
from cardgames.drawing.web import web_files
from cardgames.replays.scenes import frame, rules_data, story_data
from cardgames.support.markup import escape

if TYPE_CHECKING:
    from cardgames.replays.replay import Replay

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def replay_page(replay: Replay, viewpoint: str | None) -> str:
    pictures = [sight_of(state, viewpoint, replay.names).picture() for state in replay.states]
    art = {key: markup for picture in pictures for key, markup in picture.art.items()}
    data = {
        "kit": {"font": FONT, "art": art, "cards": {}, "rules": rules_data(replay.game)},
        "story": story_data(replay, viewpoint),
        "frames": [frame(picture) for picture in pictures],
    }
    # Neighbouring frames are nearly alike, so they shrink some thirty times.
    packed = base64.b64encode(gzip.compress(json.dumps(data).encode(), mtime=0)).decode()
    watcher = replay.names.get(viewpoint or "", viewpoint or "a spectator")
    title = escape(f"A game of {replay.game.title}" + ("" if viewpoint == ALL else f", as {watcher} saw it"))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<style>{web_files("panel.css", "stepper.css", "page.css")}</style>
</head>
<body>
<main data-game="{packed}">
<h1>{title}</h1>
<noscript>This page needs JavaScript to step through the game.</noscript>
</main>
<script type="module">{web_files("dom.js", "table.js", "timeline.js", "stepper.js", "page.js")}</script>
</body>
</html>
"""
