"""Many games by the same bots."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing

import numpy as np

from cardgames.analysis.archive import RESULT_COLUMNS, DealtArchive, Played, archive_of
from cardgames.analysis.blocks import Block
from cardgames.analysis.heavy import Missing, pd
from cardgames.analysis.pool import batches
from cardgames.analysis.reporting import progress_bar, rates_table
from cardgames.analysis.runner import Plan, seating
from cardgames.analysis.selection import GAME_MEASURES, Selection
from cardgames.core.bots import DEFAULT_BOT, Bots
from cardgames.core.game import Game
from cardgames.support.arguments import choice, whole_number
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import listing

_MOST_WORKERS = 1024


class Study(Played):
    """The games that `simulate` played, with its `game`, `bots` (their names) and `seed`.

    `len(study)` is the number of games, and `is_partial` says whether an interrupt cut it short.
    """

    def __init__(self, plan: Plan, blocks: Sequence[Block]) -> None:
        self.bots = plan.names
        count, seats = sum(map(len, blocks)), len(self.bots)
        rotations = np.array([seating(plan.names, number) for number in range(seats)], object)
        bots = np.resize(rotations, count * seats)
        archive = DealtArchive(plan.game, plan.seed, blocks, np.arange(count) // seats, bots)
        super().__init__(plan.game, plan.seed, archive, count < plan.games)

    @property
    def results(self) -> pd.DataFrame:
        """A row for each game and seat: game, seat, bot, score, won (1/k for each of k winners), moves."""
        return self._archive.lines[RESULT_COLUMNS]

    @property
    def outcomes(self) -> pd.DataFrame:
        """A row for each game, with its deal, moves, turns, rounds, winning_score, margin and comeback.

        `margin` is the gap between the best two scores, and `comeback` the furthest that a winner lay
        behind the leader at the end of any turn. `capped` and `finished` say how the game ended.
        """
        return self._archive.outcomes.copy()

    def win_rates(self, *, by: str | None = None) -> pd.DataFrame:
        """The mean of `won` for each "seat" or "bot", with its 95% interval from `low` to `high`.

        Without `by`, the rows are the bots if they differ, and otherwise the seats.
        """
        games = Selection(archive_of(self))
        return games.win_rates(games.grouping(by, ("seat", "bot")))

    def means(self, measure: str = "score", *, by: str | None = None) -> pd.DataFrame:
        """A mean with its 95% interval: of "score" by "seat", "bot" or "winner", or of an outcome."""
        games = Selection(archive_of(self))
        measure = choice("measure", measure, ("score", *GAME_MEASURES))
        if measure == "score":
            return games.mean_scores(games.grouping(by))
        if by is not None:
            raise OptionError(f"{measure} belongs to a whole game, so it cannot be grouped: leave out by.")
        return games.mean_outcomes([measure])

    def leaders(self) -> pd.DataFrame:
        """How often the leader goes on to win, by `stage`: the percentage of the turns played."""
        return Selection(archive_of(self)).leaders()

    def _summary(self) -> str:
        bots = listing(self.bots) if len(set(self.bots)) > 1 else f"{self.bots[0]} in {len(self.bots)} seats"
        capped = int(sum(block.facts["capped"].sum() for _, block in self._archive.parts))
        return (
            f"{'Partial study' if self.is_partial else 'Study'} of {self.game.title}: "
            f"{self._archive.counted()} "
            f"by {bots}, seed {self.seed}{f'; {capped:,} stopped by a cap' if capped else ''}"
        )

    def _repr_html_(self) -> str:
        has_results = not np.isnan(self._archive.of_lines["won"]).all()
        try:
            table = rates_table(self.win_rates()) if has_results else ""
        except Missing as lack:
            table = f"<p>There is no table of win rates. {escape(lack)}</p>"
        return f"<p>{escape(self._summary())}</p>{table}"


def simulate(
    game: Game,
    bots: Bots = DEFAULT_BOT,
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Study:
    """Let bots play many games, moving round the table so that each plays every deal from every seat.

    `bots` is as for `play`. The results depend on the seed alone; without one, a fresh seed is drawn and
    kept as `study.seed`. `workers` is a number of processes, or -1 for one on each core; without it,
    joblib's active backend decides. A long run shows a bar, unless `progress` is False. An interrupt
    returns the games finished so far.
    """
    return run(Plan.checked(game, bots, games, seed), workers, progress)


def run(plan: Plan, workers: int | None, progress: bool) -> Study:
    if workers is not None and workers != -1:
        try:
            workers = whole_number("workers", workers, 1, _MOST_WORKERS)
        except OptionError as error:
            raise OptionError(f"{error} Use -1 for one on each core.") from None
    blocks: list[Block] = []
    with progress_bar(plan.games, progress) as bar, closing(batches(plan, workers)) as played:
        try:
            for block, interrupted in played:
                blocks.append(block)
                bar.update(len(block))
                if interrupted:
                    break
        except KeyboardInterrupt:
            pass
    return Study(plan, blocks)
