"""Choosing a move by picking cards: the buttons, the verdict on the picks, and the refusals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from cardgames.core.display.findings import Finding, Group, Spot
from cardgames.core.display.sight import Sight
from cardgames.core.moves import Move
from cardgames.core.seats import with_names
from cardgames.replays.scenes import Data, finding_data, frame, inspection_data
from cardgames.support.errors import IllegalMove
from cardgames.support.markup import escape
from cardgames.support.text import sentence, spaced
from widgets.shared.panel import Panel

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


class MoveChooser:
    """Built on the sight of the seat to move, so nothing here can betray a card."""

    def __init__(self, sight: Sight[Any]) -> None:
        self._sight = sight
        self._view = sight.view
        self._game = sight.view.game
        self._playable = sorted(self._game.presenter.playable(sight.view, sight.window))

    def data(self) -> Data:
        """What board.js needs to let the person decide."""
        return {"inspection": self._inspection, "playable": self._playable, "actions": self._actions([])}

    def preview(self, picks: Sequence[Spot]) -> Data:
        """The buttons for these picks, and what the picks would do if they make a move."""
        verdict = self._sight.verdict(picks) if picks else None
        shown = finding_data(verdict, self._sight) if verdict and verdict.tone != "refused" else None
        return {"actions": self._actions(picks), "finding": shown}

    def move(self, word: str, target: str | None, picks: Sequence[Spot]) -> Move:
        """The legal move that a button makes of the picks. Raises IllegalMove if there is none."""
        verb = self._game.notation.verbs[word]
        used = picks if verb.cards else []
        prizes = [spot for spot in used if verb.prize and ":" in spot[0] and not spot[0].startswith("hands:")]
        if verb.prize and len(prizes) != 1:
            raise self._refusal(
                word, f"to {word}, pick your own cards and exactly one card that you are after"
            )
        prize = self._game.card(prizes[0][1]) if prizes else None
        cards = tuple(self._game.card(card) for place, card in used if (place, card) not in prizes)
        move = self._game.move(Move(word, cards, prizes[0][0].partition(":")[2] if prizes else target, prize))
        if refusal := self._view.why_not(move):
            raise refusal
        # The notation cannot tell a picked card from an equal one that lies elsewhere.
        for spot in used:
            if spot not in self._playable:
                raise self._refusal(word, f"the {spot[1]} that you picked lies in the wrong place to {word}")
        return move

    def refusal_data(self, refusal: IllegalMove, picks: Sequence[Spot]) -> Data:
        """The reason and the rule, and the picks to mark: those that the reason names, or else all."""
        named = set(re.findall(r"\w+", str(refusal)))
        return {
            "reason": sentence(with_names(str(refusal), self._sight.names)),
            "rule": refusal.rule.id,
            "marks": [spot for spot in picks if spot[1] in named] or list(picks),
        }

    @cached_property
    def _inspection(self) -> Data:
        return inspection_data(self._sight)

    def _refusal(self, word: str, reason: str) -> IllegalMove:
        return IllegalMove(reason, self._game.rulebook[self._game.notation.verbs[word].rule])

    def _actions(self, picks: Sequence[Spot]) -> list[Data]:
        """A button is "ready" if it would play now, "possible" with the right picks, and otherwise "idle"."""
        findings = (finding for group in self._inspection["groups"] for finding in group["findings"])
        possible = {
            found["move"].split()[0] for found in findings if found["tone"] == "legal" and found["move"]
        }
        rivals = [seat for seat in self._game.seats if seat != self._view.seat]
        actions = []
        for word in self._game.presenter.verbs(self._view, self._sight.window):
            verb = self._game.notation.verbs[word]
            names_a_rival = verb.target and not verb.prize
            for target in (rivals if word in possible else rivals[:1]) if names_a_rival else [None]:
                shown = self._sight.names.get(target, target) if target and word in possible else ""
                state = (
                    "ready"
                    if self._is_legal(word, target, picks)
                    else "possible"
                    if word in possible
                    else "idle"
                )
                actions.append(
                    {
                        "label": f"{word.capitalize()} {shown}".strip(),
                        "verb": word,
                        "target": target,
                        "state": state,
                    }
                )
        return actions

    def _is_legal(self, word: str, target: str | None, picks: Sequence[Spot]) -> bool:
        try:
            self.move(word, target, picks)
        except IllegalMove:
            return False
        return True


class BoardPanel(Panel):
    """Every scene has a new token. A click carries its scene's token, so a stale one does nothing."""

    _token = 0
    _decision: MoveChooser | None = None

    def _play(self, move: str) -> None:
        """Make a legal move, and send the next scene."""
        raise NotImplementedError

    def _ask(self, decision: MoveChooser | None) -> Data:
        """Begin a scene in which this is to be decided, and give its part of the scene's data."""
        self._token += 1
        self._decision = decision
        return {"token": self._token, "decision": decision and decision.data()}

    def _deciding(self, token: int) -> MoveChooser | None:
        return self._decision if token == self._token else None

    def _on_pick(self, token: int, picks: Sequence[Sequence[str]], ticket: str) -> None:
        if decision := self._deciding(token):
            self.send({"kind": "verdict", "ticket": ticket, **decision.preview(spots_of(picks))})

    def _on_act(self, token: int, verb: str, target: str | None, picks: Sequence[Sequence[str]]) -> None:
        if decision := self._deciding(token):
            spots = spots_of(picks)
            try:
                move = decision.move(verb, target, spots)
            except IllegalMove as refusal:
                self.send({"kind": "refusal", "token": token, **decision.refusal_data(refusal, spots)})
            else:
                self._play(str(move))
