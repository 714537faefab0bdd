"""The button that opens a saved game from the browser's computer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets

from cardgames.core.files import decode
from cardgames.replays.loading import read_replay
from cardgames.replays.replay import Replay
from widgets.jobs import Guard


def upload_button(take: Callable[[Replay], None], guard: Guard) -> ipywidgets.FileUpload:
    def uploaded(change: Any) -> None:
        with guard():
            for file in change.new:
                take(read_replay(decode(bytes(file["content"]), file["name"]), file["name"]))

    button = ipywidgets.FileUpload(description="Open a saved game", accept=".toml", layout={"width": "auto"})
    button.observe(uploaded, "value")
    return button
