"""The part of the site that runs on Pyodide. frontend/src/site/python.ts starts it."""

from __future__ import annotations

import importlib
import json
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from cardgames.teaching.courses import lessons
from widgets.app.controller import Site
from widgets.shared.host import Host
from widgets.shared.jobs import Gate, Jobs

OWN_LESSONS = "own-lessons"


class OnFirstUse:
    """The last finder to be asked. `fetch` puts a package on the path, and says whether the site has it."""

    def __init__(self, fetch: Callable[[str], bool]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None or not self._fetch(name):
            return None
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def start(send: Callable[[str], None], gate: Gate, fetch: Callable[[str], bool]) -> Callable[[str], None]:
    """Returns the function that takes the page's messages. They are JSON text, in which None survives."""
    sys.meta_path.append(OnFirstUse(fetch))
    Jobs.gate = gate
    folder = Path(__file__).with_name(OWN_LESSONS)
    site = Site(lessons(folder) if folder.exists() else (), is_shared=False)
    host = Host(site, lambda message: send(json.dumps(message)))
    return lambda text: host.receive(json.loads(text))
