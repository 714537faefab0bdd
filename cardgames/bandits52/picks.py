"""What some cards that a user picked on the table would do, or which rule they break."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgames.bandits52 import moves
from cardgames.bandits52.bag import lowest, of_rank, rank_of, size
from cardgames.bandits52.board import Window
from cardgames.bandits52.cards import code_of, move_of, notations, set_of
from cardgames.bandits52.checks import check
from cardgames.bandits52.effects import Trial
from cardgames.bandits52.inspector import finding, usable
from cardgames.core.inspection import Finding, Spot
from cardgames.core.view import View
from cardgames.core.words import listing, sentence, spelled


def judge(view: View, window: Window, picked: Sequence[Spot]) -> Finding:
    verdict = _judge(Trial(window, view.game.rulebook), set_of(card for _, card in picked))
    return replace(verdict, cards=(), lights=tuple(picked))


def _judge(trial: Trial, cards: int) -> Finding:
    window = trial.window
    play = move_of(moves.encode(moves.PLAY, cards))
    if refusal := check(window, play):
        advice = _completion(window, cards)
        return Finding(
            label=sentence(refusal.reason),
            tone="near" if advice else "refused",
            facts=advice,
            rule=refusal.rule,
        )
    verdict = replace(finding(trial, code_of(play)), label=str(play))
    if cards & moves.challengers(window):
        _, facts = trial.outcome(moves.encode(moves.CHALLENGE, cards))
        return replace(verdict, facts=(*verdict.facts, "It can also challenge, with no effect.", *facts))
    return verdict


def _completion(window: Window, cards: int) -> tuple[str, ...]:
    """What to pick as well, if that would make these cards a legal play."""
    if not cards or cards & ~usable(window):
        return ()
    if window.board.war:
        missing = window.board.war - size(cards)
        return (f"So far, so good: pick {spelled(missing)} more.",) if missing > 0 else ()
    rank = of_rank(rank_of(lowest(cards)))
    if cards & ~rank:
        return ()
    return (f"Pick {listing(notations(moves.singles(window) & rank), 'or')} as well to start a war.",)
