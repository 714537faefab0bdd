"""The kernel's side of board.js: picks, tries and refusals, with stale clicks ignored."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.core.errors import IllegalMove
from cardgames.replays.scenes import Data
from widgets.deciding import Decision
from widgets.inspecting import spots_of
from widgets.panel import Panel


class BoardPanel(Panel):
    """Every scene has a new token. A click carries its scene's token, so a stale one does nothing."""

    _token = 0
    _decision: Decision | None = None

    def _play(self, move: str) -> None:
        """Make a legal move, and send the next scene."""
        raise NotImplementedError

    def _ask(self, decision: Decision | None) -> Data:
        """Begin a scene in which this is to be decided, and give its part of the scene's data."""
        self._token += 1
        self._decision = decision
        return {"token": self._token, "decision": decision and decision.data()}

    def _deciding(self, token: int) -> Decision | None:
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
