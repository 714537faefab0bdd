"""What a move would do, and why it may be good or bad. The engine tries it, so no rule is repeated here."""

from __future__ import annotations

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import lowest
from cardgames.bandits52.rules.board import Board, Window
from cardgames.bandits52.rules.cards import CARDS
from cardgames.bandits52.rules.checks import demand
from cardgames.bandits52.rules.determinization import sample
from cardgames.bandits52.rules.events import Reporter
from cardgames.bandits52.strategy.policies import showdown_odds
from cardgames.core.chance import Chance
from cardgames.core.events import Log
from cardgames.core.rules import Rulebook
from cardgames.core.seats import NOBODY, SEATS
from cardgames.support.text import counted, listing, sentence

# These go without saying, or rest on made-up cards.
_UNTOLD = ("play", "lead", "answer", "game-over")
_EFFECTS = ("reverse", "skip", "draw", "no-effect")


class Trial:
    """Tries moves on a made-up world that fits one seat's window."""

    def __init__(self, window: Window, rulebook: Rulebook) -> None:
        self.window = window
        self._rulebook = rulebook
        self._engine = sample(window, Chance(0))

    def outcome(self, move: int) -> tuple[str, tuple[str, ...]]:
        """The id of the rule that best explains a legal move, and what the move would do."""
        if moves.verb_of(move) == moves.CHALLENGE:
            return "duel", self._showdown_facts(lowest(moves.cards_of(move)))
        engine, log = self._engine.copy(), Log(CARDS, self._rulebook)
        engine.apply(move, Chance(0), Reporter(log, engine.board))
        main = next((event for event in log.events if event.kind in _EFFECTS), log.events[0])
        told = [sentence(event.text) for event in log.events if event.kind not in _UNTOLD]
        return main.rule.id, (*told, _what_follows(engine.board))

    def _showdown_facts(self, card: int) -> tuple[str, ...]:
        player, rival = SEATS[self.window.seat], SEATS[self.window.board.played_by]
        higher, lower, cases = map(int, showdown_odds(self.window, card))
        return (
            f"{player} and {rival} each reveal a random card, and the lower takes both and the pair.",
            f"From what {player} knows: {lower / cases:.0%} that {player} takes the four cards, "
            f"{higher / cases:.0%} that {rival} does, and {(cases - higher - lower) / cases:.0%} a tie.",
        )


def _what_follows(board: Board) -> str:
    if board.active != NOBODY:
        need = f"needs {demand(board)}" if board.discards else "may play any card"
        return f"Then {SEATS[board.active]} {need}."
    leaders = board.leaders()
    if len(leaders) == 1:
        return f"The game ends, and {SEATS[leaders[0]]} wins."
    held = counted(board.hand_sizes[leaders[0]], "card")
    return (
        f"The game ends with {listing(SEATS[seat] for seat in leaders)} on {held}: the highest cards decide."
    )
