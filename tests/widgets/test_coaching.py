"""The coach in the play table and the replay viewer, with and without the kernel's event loop."""

import asyncio

import pytest

import cardgames as cg
from cardgames.coach.grading import usual_rollouts
from cardgames.core import compiled
from tests.coach.helpers import GAMES, last_turn, late_choice
from tests.coach.test_review import THROWN
from tests.widgets.messages import ask, synced
from tests.widgets.test_play import click, let_bots_move
from widgets import Course, PlayTable, ReplayViewer
from widgets.shared import coach_data, jobs


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(jobs, "_SLICE_SECONDS", 0)


def quick(state, monkeypatch, rollouts=12):
    monkeypatch.setattr(state.game.referee, "rollouts", rollouts)
    return state


async def idle(*owners):
    await asyncio.gather(*(task for owner in owners for task in owner._jobs._tasks))


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_is_the_advice_of_the_review_and_rests_on_the_view(name, monkeypatch):
    state = quick(late_choice(name), monkeypatch)
    view = state.view(state.to_move)
    players = ["person" if seat == view.seat else "greedy" for seat in state.game.seats]
    real, twin = (PlayTable(start, players=players) for start in (state, view.sample(seed=2)))
    for table in (real, twin):
        click(table, "hint")
    hint = real._board._coach["hint"]
    assert hint == twin._board._coach["hint"]
    assert click(real, "know", ticket="t") == click(twin, "know", ticket="t") != []
    click(real, "play", move=hint["moves"][0]["move"])
    assert "hint" not in real._board._coach
    (decision,) = cg.review(real.replay, view.seat, progress=False).decisions
    assert decision.grade == "best"
    assert decision.advice == cg.advise(view, rollouts=usual_rollouts(state.game))
    assert coach_data.advice_data(decision.advice, {}) == hint


def test_a_late_hint_is_dropped():
    async def scenario():
        table = PlayTable(last_turn())
        click(table, "hint")
        await asyncio.sleep(0)
        assert table._board._coach["thinking"]
        click(table, "play", move="take R5")
        await idle(table._board)
        return table

    table = asyncio.run(scenario())
    assert table.replay.moves == ("take R5",)
    assert table._board._coach == {"warns": False}


def test_the_warning_is_off_at_first_and_then_stops_only_blunders():
    table = PlayTable(last_turn())
    click(table, "play", move="take R5")
    assert table.replay.moves == ("take R5",)
    click(table, "undo")
    ask(table._board, "warns", on=True)
    click(table, "act", verb="take", target=None, picks=[("display", "R5")])
    assert (table._board._coach["warning"]["grade"], table.replay.moves) == ("blunder", ())
    click(table, "rethink")
    assert not table._board._coach["warning"]
    click(table, "play", move="take R1")
    assert "R1" in table._board.error
    assert not table._board._coach["thinking"]
    click(table, "play", move="take Y9")
    click(table, "play", move="end")
    assert table.replay.moves == ("take Y9",)
    click(table, "insist", move="end")
    assert table.replay.moves == ("take Y9", "end")


def test_time_does_not_run_out_while_the_coach_thinks(monkeypatch):
    async def scenario():
        table = PlayTable(quick(cg.Bandits52(variation="speed").position(), monkeypatch, 2))
        click(table, "hint")
        click(table, "time_up")
        await idle(table._board)
        assert table.replay.moves == ()
        click(table, "time_up")
        return table.replay.moves

    assert asyncio.run(scenario()) == ("timeout",)


def test_the_expert_thinks_in_slices_and_an_undo_drops_its_move(monkeypatch):
    start = quick(last_turn(hands={"P1": "B2", "P2": "Y7 Y8"}, coins={"P3": 9}), monkeypatch)

    async def scenario(undoes):
        table = PlayTable(start, players=["person", "expert", "greedy"], seed=1)
        for move in ("take R5", "end"):
            click(table, "play", move=move)
        click(table, "advance")
        await asyncio.sleep(0)
        assert (table._board._coach["thinking"], len(table.replay.moves)) == ("P2 is thinking…", 2)
        click(table, "undo" if undoes else "advance")
        await idle(table._board)
        return table.replay.moves

    assert asyncio.run(scenario(undoes=True)) == ("take R5",)
    *_, chosen = asyncio.run(scenario(undoes=False))
    assert "Y9" in chosen.cards


def test_the_expert_is_said_to_think_whether_or_not_it_holds_a_counter(monkeypatch):
    async def while_answering(hand):
        start = quick(last_turn(hands={"P1": "R7 R7 B7", "P2": hand}, hideouts={"P2": "R9"}), monkeypatch)
        table = PlayTable(start, players=["person", "expert", "greedy"], seed=1)
        for move in ("take R5", "loot P2 R9 with R7 R7 B7"):
            click(table, "play", move=move)
        click(table, "advance")
        said = table._board._coach
        await idle(table._board)
        return said.get("thinking")

    assert [asyncio.run(while_answering(hand)) for hand in ("Y7", "Y1")] == ["P2 is thinking…"] * 2


def test_a_covered_hand_gets_no_hint_and_only_a_spectators_knowledge():
    table = PlayTable(last_turn(), players=["person"] * 3)
    click(table, "hint")
    assert "hint" not in table._board._coach
    assert click(table, "know", ticket="t")[0]["headline"] == "What a spectator can know"


def test_the_final_screen_leads_to_the_review_in_one_click():
    table = PlayTable(last_turn(), names={"P1": "Tuck"})
    for move in ("take R5", "end"):
        click(table, "play", move=move)
    let_bots_move(table)
    assert table._board._scene["final"]["reviews"] == [("P1", "Review my moves")]
    ask(table._board, "leave", page="review", seat="P1")
    review = table._viewer._review
    assert review["sentences"][0] == "Tuck began with a winning chance of 100%, and lost."
    assert [decision["grade"] for decision in review["decisions"]] == ["blunder"]


def test_trying_again_shows_the_position_as_the_seat_saw_it_and_grades_the_try():
    viewer = ReplayViewer(cg.review(THROWN, "P1", rollouts=20, progress=False), step=-1)
    assert "blunder" in viewer._static_html()
    ask(viewer, "try_again", step=1)
    assert (viewer.step, viewer.seat, viewer._retry) == (0, "P1", {"step": 1})
    ask(viewer, "retry", step=1, move="take Y9")
    assert viewer._retry["graded"]["grade"] == "best"
    ask(viewer, "retry", step=1, move="take R1")
    assert "R1" in viewer.error
    assert viewer._retry == {"step": 1}
    viewer.show(THROWN)
    assert viewer._review == viewer._retry == {}


def test_a_review_reports_progress_survives_a_comment_and_ends_with_its_game():
    async def scenario(interruption):
        viewer, reports = ReplayViewer(THROWN), []
        viewer.observe(lambda change: reports.append(change.new), "_review")
        ask(viewer, "review", seat="P1")
        await asyncio.sleep(0)
        interruption(viewer)
        await idle(viewer._reviewer)
        return reports

    *progress, review = asyncio.run(scenario(lambda viewer: ask(viewer, "comment", step=0, text="Hm")))
    assert [(report["done"], report["total"]) for report in progress] == [(0, 1), (1, 1)]
    assert len(review["decisions"]) == 1
    for stop in (
        lambda viewer: viewer.show(THROWN),
        lambda viewer: ask(viewer, "review", seat=None),
        ReplayViewer.close,
    ):
        assert not any("decisions" in report for report in asyncio.run(scenario(stop)))


def test_a_card_seen_before_a_replay_begins_gets_no_turn():
    viewer = ReplayViewer(cg.Replay(THROWN.states[1]), seat="P2")
    (known,) = ask(viewer, "know", edition=viewer._edition, step=0, ticket="t")
    assert known["places"][0]["sightings"] == [{"since": "from the start", "cards": ["R5"]}]


def test_the_viewer_tells_what_its_viewpoint_can_know():
    viewer = ReplayViewer(THROWN, seat="P2")
    (known,) = ask(viewer, "know", edition=viewer._edition, step=1, ticket="t")
    assert known["places"][0] == {
        "title": "P1's hand",
        "note": "1 of 3 known",
        "sightings": [{"since": "since turn 1", "cards": ["R5"]}],
    }
    stale = viewer._edition
    viewer.seat = "all"
    assert ask(viewer, "know", edition=stale, step=1, ticket="t") == []
    assert (
        ask(viewer, "know", edition=viewer._edition, step=1, ticket="t")[0]["headline"] == "What P1 can know"
    )


@pytest.mark.parametrize("cause", [None, "there is no compiler"])
def test_only_live_panels_mention_the_slow_mode(cause, monkeypatch):
    monkeypatch.setattr(compiled, "_why_plain", cause)
    for panel in (ReplayViewer(THROWN), PlayTable(last_turn())._board):
        assert ("slow mode, because there is no compiler" in synced(panel)) == bool(cause)
        assert "slow mode" not in str(panel._bundle())


def test_a_course_sets_the_puzzles():
    course = Course(cg.puzzles(cg.RobinHood))
    assert cg.puzzles(cg.RobinHood)[0].title in synced(course)
