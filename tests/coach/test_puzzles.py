import json
import re
import tomllib
from pathlib import Path

import pytest

import cardgames as cg
from cardgames.core.bots import finished
from cardgames.core.search.rollout_search import fresh_outcomes
from cardgames.core.search.statistics import gap
from cardgames.core.state import window_of
from cardgames.teaching.catalogue import IDEA_MARK, Catalogue, folder_of, puzzles
from cardgames.teaching.lesson import position_key, task_of
from cardgames.teaching.move_tasks import _DEAD_END
from docs.kuhn_poker import KuhnPoker

KINDS = [cg.RobinHood, cg.Bandits, cg.Bandits52]
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/format1/puzzles.json").read_text())
_BATCH = 40
# In these, the answers come from playing the game out, which a hint has no time for.
TOO_HARD_FOR_A_HINT = {"puzzle-18-275", "puzzle-26-199", "puzzle-8-254"}


def graded(lesson, move):
    (decision,) = cg.review(cg.Replay(lesson.start, [move]), lesson.seat, progress=False).decisions
    return decision


@pytest.mark.parametrize("kind", KINDS)
def test_each_game_ships_sound_puzzles_that_answer_every_move(kind):
    assert len(puzzles(kind)) > 12
    assert cg.check_lessons(Catalogue(kind).folders["puzzles"]) == []
    assert not {puzzle.id for puzzle in puzzles(kind)} & {lesson.id for lesson in cg.lessons(kind)}
    for puzzle in puzzles(kind):
        feedback = [puzzle.check([move]).feedback for move in puzzle.start.legal_moves]
        wrong = [mistake.say for mistake in task_of(puzzle).mistakes]
        assert len(set(wrong)) == len(wrong)
        assert wrong
        assert _DEAD_END not in feedback
        view = puzzle.start.view(puzzle.seat)
        answer = puzzle.game.presenter.ideas(view, window_of(view)).named(
            puzzle.game.move(puzzle.solution[0])
        )
        assert [say for say in wrong if re.search(rf"{re.escape(answer)}(?! and the| \w\d)", say, re.I)] == []


def test_a_wrong_try_does_not_name_the_card_of_the_answer():
    puzzle = puzzles(cg.RobinHood)[0]
    assert puzzle.solution == ["take B6"]
    assert not re.search("blue 6|B6", puzzle.check(["take Y5"]).feedback)


@pytest.mark.parametrize("kind", KINDS)
def test_each_wrong_first_move_of_a_strategy_lesson_is_told_its_own_fault(kind):
    for lesson in cg.strategy_lessons(kind):
        results = [lesson.check([move]) for move in lesson.start.legal_moves]
        told = [result.feedback for result in results if not (result.solved or result.is_open)]
        assert told and len(set(told)) == len(told) and _DEAD_END not in told


def test_a_teachers_lesson_gets_the_coachs_words_unless_it_has_its_own():
    keys = {
        "game": "Robin Hood",
        "title": "A run",
        "task": "Steal.",
        "start": {"hands": {"P1": "Y2 Y3 Y4"}, "display": "R1 B9 B5"},
        "opening": ["take R1"],
        "goal": {"move": "steal"},
        "solution": ["steal Y2 Y3 Y4"],
    }
    assert cg.Lesson(keys).check(["end"]).feedback.startswith("Ending the turn ")
    assert cg.Lesson(keys | {"wrong": "Look again."}).check(["end"]).feedback == "Look again."


@pytest.mark.parametrize("kind", KINDS)
def test_the_released_puzzles_keep_their_ids_places_and_answers(kind):
    for puzzle, (name, position, answer) in zip(puzzles(kind)[:12], RELEASED[kind.title], strict=True):
        assert (puzzle.id, position_key(puzzle), puzzle.solution) == (name, position, [answer])
        assert puzzle.check([answer]).solved


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_passes_what_the_hint_calls_about_equal_and_fails_only_what_it_calls_worse(kind):
    for puzzle in [*puzzles(kind), *cg.strategy_lessons(kind)]:
        advice = cg.advise(puzzle.start.view(puzzle.seat))
        agrees = all(rated.verdict == "worse" or puzzle.check([rated.move]).solved for rated in advice)
        assert agrees or (puzzle.id in TOO_HARD_FOR_A_HINT and "too hard for a hint" in puzzle.text), puzzle
        stated = re.search(r"Your winning chance is (\d+%)", puzzle.to_toml())
        if stated and puzzle.id not in TOO_HARD_FOR_A_HINT:
            assert stated[1] == f"{advice[0].win:.0%}", puzzle


@pytest.mark.parametrize("kind", KINDS)
def test_each_solution_beats_its_nearest_or_tempting_rival_when_fresh_samples_are_played_out(kind):
    """It samples until the gap is clear either way, since a fixed sample would be slow in plain Python."""
    for puzzle in [*puzzles(kind), *(ideas := cg.strategy_lessons(kind))]:
        view = puzzle.start.view(puzzle.seat)
        answer = view.game.move(puzzle.solution[0])
        if puzzle in ideas:
            moves = [answer, view.game.move(tomllib.loads(puzzle.to_toml())["mistakes"][0]["answer"][0])]
        else:
            moves = [answer, next(rated.move for rated in cg.advise(view) if rated.move != answer)]
        best, rival = [], []
        for seed in range(1000, 1025):
            outcomes = finished(fresh_outcomes(view, moves, _BATCH, seed))
            best += [outcome.share for outcome in outcomes[moves[0]]]
            rival += [outcome.share for outcome in outcomes[moves[1]]]
            if gap(best, rival).exceeds(2.5) or gap(rival, best).exceeds(2.5):
                break
        assert gap(best, rival).exceeds(2.5), puzzle


@pytest.mark.parametrize(("kind", "fewest"), list(zip(KINDS, (8, 8, 4), strict=True)))
def test_each_strategy_lesson_is_about_the_idea_that_the_coach_finds_in_it(kind, fewest):
    course = cg.strategy_lessons(kind)
    assert len(course) >= fewest
    assert cg.check_lessons(folder_of(kind) / "strategy/lessons") == []
    for lesson in course:
        tempting = graded(lesson, task_of(lesson).mistakes[0].answer[0])
        assert (tempting.is_mistake, IDEA_MARK + tempting.idea) == (True, lesson.id)


@pytest.mark.parametrize("find", [puzzles, cg.strategy_lessons])
def test_a_game_without_any_has_none_and_other_things_are_refused(find):
    assert len(find(KuhnPoker())) == 0
    with pytest.raises(cg.OptionError, match="needs a game"):
        find("Robin Hood")
