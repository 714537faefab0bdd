"""The move inspector's part of a panel: picks from the browser, and its picture in a saved notebook."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardgames.core.inspection import Finding, Group, Spot
from cardgames.core.seats import with_names
from cardgames.core.sight import Sight
from cardgames.core.words import spaced
from cardgames.drawing.svg import escape
from cardgames.replays.scenes import Data, finding_data, frame, inspection_data

_MOST_FINDINGS_PRINTED = 12


def spots_of(picks: Sequence[Sequence[str]]) -> list[Spot]:
    return [(place, card) for place, card in picks]


def verdict_data(sight: Sight[Any], picks: Sequence[Sequence[str]]) -> Data:
    return finding_data(sight.verdict(spots_of(picks)), sight)


def inspected_frame(sight: Sight[Any], art: dict[str, str]) -> Data:
    """A frame with its inspection. The art that it needs is added to `art`."""
    picture = sight.picture()
    art |= picture.art
    return frame(picture) | {"inspection": inspection_data(sight)}


def inspection_html(sight: Sight[Any]) -> str:
    inspection = sight.inspection()
    groups = "".join(
        f"<li><b>{escape(group.title)}</b>: {_group_html(group)}</li>" for group in inspection.groups
    )
    return f"<p><b>{escape(with_names(inspection.headline, sight.names))}</b></p><ul>{groups}</ul>"


def _group_html(group: Group) -> str:
    findings = [_finding_html(finding) for finding in group.findings[:_MOST_FINDINGS_PRINTED]]
    if left_out := len(group.findings) - len(findings):
        findings.append(f"and {left_out} more")
    note = f" <i>({escape(group.note)})</i>" if findings and group.note else escape(group.note)
    return " · ".join(findings) + note


def _finding_html(finding: Finding) -> str:
    if finding.move and finding.tone in ("legal", "later"):
        return f"<code>{escape(finding.move)}</code>"
    return escape(f"{spaced(finding.cards)} ({finding.label})" if finding.cards else finding.label)
