"""The scripts and styles that live panels and exported pages share. There is no build step."""

from __future__ import annotations

from importlib.resources import files


def web_files(*names: str, package: str = __name__) -> str:
    """Files joined into one text. Scripts use what the earlier ones declare."""
    return "\n".join(files(package).joinpath(name).read_text(encoding="utf-8") for name in names)
