import pytest

import cardgames as cg
from cardgames.coach.grading import fresh_shares
from cardgames.core.bots import finished
from cardgames.core.search.statistics import gap
from cardgames.teaching.courses import puzzle_folder, puzzles
from cardgames.teaching.lesson import task_of
from docs.kuhn_poker import KuhnPoker

KINDS = [cg.RobinHood, cg.Bandits, cg.Bandits52]
_BATCH = 40


@pytest.mark.parametrize("kind", KINDS)
def test_each_game_ships_sound_puzzles_that_answer_every_move(kind):
    assert len(puzzles(kind)) >= 10
    assert cg.check_lessons(puzzle_folder(kind)) == []
    assert not {puzzle.id for puzzle in puzzles(kind)} & {lesson.id for lesson in cg.lessons(kind)}
    for puzzle in puzzles(kind):
        answered = [*puzzle.solution, *(mistake.answer[0] for mistake in task_of(puzzle).mistakes)]
        assert sorted(answered) == sorted(map(str, puzzle.start.legal_moves))


@pytest.mark.parametrize("kind", KINDS)
def test_each_solution_beats_its_nearest_rival_on_fresh_worlds(kind):
    """It samples until the gap is clear either way, since a fixed sample would be slow in plain Python."""
    for puzzle in puzzles(kind):
        view = puzzle.start.view(puzzle.seat)
        moves = [view.game.move(move) for move in (*puzzle.solution, *task_of(puzzle).mistakes[0].answer)]
        best, rival = [], []
        for seed in range(1000, 1015):
            shares = finished(fresh_shares(view, moves, _BATCH, seed))
            best += shares[moves[0]]
            rival += shares[moves[1]]
            if gap(best, rival).exceeds(2.5) or gap(rival, best).exceeds(2.5):
                break
        assert gap(best, rival).exceeds(2.5), puzzle


def test_a_game_without_puzzles_has_none_and_other_things_are_refused():
    assert len(puzzles(KuhnPoker())) == 0
    with pytest.raises(cg.OptionError, match="come from a game"):
        puzzles("Robin Hood")
