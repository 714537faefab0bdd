"""Choosing between compiled engines and plain Python, once in a process. setup.py makes the builds.

A build is a folder in `cardgames/_compiled`, with a record of the source files that it was made from.
It is used whole or not at all, and only while each of those files is unchanged.

setup.py runs this file on its own, so it imports nothing from the package.
"""

from __future__ import annotations

import hashlib
import importlib
import os
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec

BUILDS = "_compiled"
RECORD = "sources.txt"
FAILURE = "failure.txt"
PLATFORM = EXTENSION_SUFFIXES[0].strip(".").rpartition(".")[0]

# pathlib would add a tenth to the time that `import cardgames` takes.
# ruff: noqa: PTH
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

_why_plain: str | None = "the engines have not been loaded"


def is_compiled() -> bool:
    """Whether this process runs the compiled engines. Plain Python gives the same results, more slowly."""
    return _why_plain is None


def why_plain() -> str | None:
    """A clause that says why this process runs the engines in plain Python; None if they are compiled."""
    return _why_plain


def choose_mode() -> None:
    """Load the compiled engines if they can be trusted. Call it before any engine is imported."""
    global _why_plain
    if os.environ.get("CARDGAMES_PLAIN", "") not in ("", "0"):
        _why_plain = "CARDGAMES_PLAIN is set"
    elif build := fresh_build(_PACKAGE):
        _why_plain = _load(build)
    else:
        _why_plain = _why_no_build(_PACKAGE)


def record_of(package: str, sources: Iterable[str]) -> str:
    """A line for each source file: its hash, and its path inside the package."""
    return "".join(f"{_digest(os.path.join(package, source))} {source}\n" for source in sources)


def builds(package: str) -> list[str]:
    """The folders that were built for this version of Python and this kind of machine."""
    folder = os.path.join(package, BUILDS)
    return [os.path.join(folder, name) for name in _names_in(folder) if name.rpartition("-")[0] == PLATFORM]


def fresh_build(package: str) -> str | None:
    return next((build for build in builds(package) if not _changed(package, build)), None)


def _changed(package: str, build: str) -> list[str]:
    """The source files that are no longer what the build was made from."""
    recorded = [line.partition(" ") for line in _text(os.path.join(build, RECORD)).splitlines()]
    if not recorded:
        return [f"{BUILDS}/{os.path.basename(build)}/{RECORD}"]
    return [source for digest, _, source in recorded if _digest(os.path.join(package, source)) != digest]


def _why_no_build(package: str) -> str:
    if failure := _text(os.path.join(package, BUILDS, FAILURE)):
        return failure
    for build in builds(package):
        for source in _changed(package, build):
            return f"cardgames/{source} has changed since the engines were compiled"
    return "the engines have not been compiled for this version of Python"


class _Finder:
    """Sends the imports of a build's modules to its folder."""

    def __init__(self, build: str) -> None:
        suffix = EXTENSION_SUFFIXES[0]
        self.files = {
            name.removesuffix(suffix): os.path.join(build, name)
            for name in _names_in(build)
            if name.endswith(suffix)
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.files:
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, self.files[name]), origin=self.files[name])


def _load(build: str) -> str | None:
    """Import every module now, so that a rebuild may remove the folder. On failure, undo it and say why."""
    finder = _Finder(build)
    if not finder.files:
        return "the compiled engines are missing"
    if not finder.files.keys().isdisjoint(sys.modules):
        return "an engine was imported before cardgames.core"
    loaded_before = set(sys.modules)
    sys.meta_path.insert(0, finder)
    try:
        for name in finder.files:
            importlib.import_module(name).__file__ = _source_of(name) or finder.files[name]
    except Exception as error:
        _forget(name for name in set(sys.modules) - loaded_before if name.startswith("cardgames."))
        return f"the compiled engines could not be loaded ({error})"
    finally:
        sys.meta_path.remove(finder)
    return None


def _source_of(module: str) -> str | None:
    """Where pytest, `inspect` and a curious reader expect the module to be."""
    path = os.path.join(_PACKAGE, *module.split(".")[1:]) + ".py"
    return path if os.path.exists(path) else None


def _forget(modules: Iterable[str]) -> None:
    for name in modules:
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)


def _digest(path: str) -> str:
    return hashlib.sha256(_text(path).encode()).hexdigest()


def _text(path: str) -> str:
    """The file's text, or none if it cannot be read."""
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
