"""The coach in the play table and the replay viewer, with and without the kernel's event loop."""

import asyncio
import json

import pytest

import cardgames as cg
from cardgames.replays.match import Match
from tests.coach.helpers import GAMES, last_turn, late_choice
from tests.coach.test_review import THROWN
from tests.widgets.screen import Screen, comment, let_bots_move, play
from widgets import Course, PlayTable, ReplayViewer
from widgets.play import table as play_table
from widgets.shared import coach_data, jobs


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(jobs, "slice_seconds", 0)


def quick(state, monkeypatch, rollouts=12):
    monkeypatch.setattr(state.game.referee, "rollouts", rollouts)
    return state


async def idle():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_is_the_advice_of_the_review_and_rests_on_the_view(name, monkeypatch):
    state = quick(late_choice(name), monkeypatch)
    view = state.view(state.to_move)
    players = ["person" if seat == view.seat else "greedy" for seat in state.game.seats]
    table = PlayTable(state, players=players)
    real, twin = Screen(table), Screen(PlayTable(view.sample(seed=2), players=players))
    for screen in (real, twin):
        screen.table.hint()
    assert real.table["hint"] == twin.table["hint"]
    hint = real.table["hint"]["advice"]
    assert real.table.know() == twin.table.know() is not None
    play(real, hint["moves"][0]["move"]["notation"])
    assert real.table["hint"] is None
    (decision,) = cg.review(table.replay, view.seat, progress=False).decisions
    assert decision.grade == "best"
    assert decision.advice == cg.advise(view)
    assert json.dumps(coach_data.advice_data(decision.advice, table._play.table.match.names)) == json.dumps(
        hint
    )


def test_an_open_hint_never_changes_and_sends_no_chance_that_is_rough():
    async def scenario():
        screen.table.hint()
        shown = []
        while len(asyncio.all_tasks()) > 1:
            await asyncio.sleep(0)
            shown.append(json.dumps([screen.table["thinking"], screen.table["hint"]]))
        return list(map(json.loads, dict.fromkeys(shown)))

    state = cg.Bandits52().position(hands={"P1": "3H 4H 6H 9C 9D JS QS KS"}, discards="5H")
    screen = Screen(PlayTable(state))
    (thinking, _), (_, hint) = asyncio.run(scenario())
    assert thinking == "The coach is thinking…"
    advice, names = cg.advise(state.view("P1")), {"P1": "You", "P2": "Jay", "P3": "Jem"}
    assert hint["advice"] == json.loads(json.dumps(coach_data.advice_data(advice, names)))
    assert {rated["chance"] for rated in hint["advice"]["moves"]} == {None}
    assert hint["lights"] == [["hands:P1", str(advice[0].move.cards[0])]]


def test_a_late_hint_is_dropped():
    async def scenario():
        screen.table.hint()
        await asyncio.sleep(0)
        assert screen.table["thinking"]
        play(screen, "take R5")
        await idle()

    screen = Screen(table := PlayTable(last_turn()))
    asyncio.run(scenario())
    assert (table.replay.moves, screen.table["hint"], screen.table["thinking"]) == (("take R5",), None, "")


def test_the_warning_is_off_at_first_and_then_stops_only_blunders():
    screen = Screen(table := PlayTable(last_turn()))
    play(screen, "take R5")
    assert table.replay.moves == ("take R5",)
    screen.table.undo()
    screen.table.set_habits(pace=0, warns=True, forced=False)
    screen.table.act(verb="take", target=None, picks=[("display", "R5")])
    assert (screen.table["warning"]["grade"], table.replay.moves) == ("blunder", ())
    screen.table.dismiss_coach()
    assert not screen.table["warning"]
    play(screen, "take R1")
    assert "R1" in table.error
    assert not screen.table["thinking"]
    play(screen, "take Y9", "end")
    assert table.replay.moves == ("take Y9",)
    screen.table.play(move="end", insist=True)
    assert table.replay.moves == ("take Y9", "end")


def test_time_does_not_run_out_while_the_coach_thinks_or_its_hint_is_open(monkeypatch):
    async def scenario():
        screen.table.hint()
        screen.table.time_up()
        await idle()
        screen.table.time_up()
        assert table.replay.moves == ()
        screen.table.dismiss_coach()
        screen.table.time_up()

    screen = Screen(table := PlayTable(quick(cg.Bandits52(variation="speed").position(), monkeypatch, 2)))
    asyncio.run(scenario())
    assert table.replay.moves == ("timeout",)


def test_the_expert_thinks_in_slices_and_an_undo_drops_its_move(monkeypatch):
    start = quick(last_turn(hands={"P1": "B2", "P2": "Y7 Y8"}, coins={"P3": 9}), monkeypatch)

    async def scenario(undoes):
        screen = Screen(table := PlayTable(start, players=["person", "expert", "greedy"], seed=1))
        play(screen, "take R5", "end")
        screen.table.advance()
        await asyncio.sleep(0)
        assert (screen.table["thinking"], len(table.replay.moves)) == ("Fulk is thinking…", 2)
        screen.table.undo() if undoes else screen.table.advance()
        await idle()
        return table.replay.moves

    assert asyncio.run(scenario(undoes=True)) == ("take R5",)
    *_, chosen = asyncio.run(scenario(undoes=False))
    assert "Y9" in chosen.cards


def test_the_expert_is_said_to_think_whether_or_not_it_holds_a_counter(monkeypatch):
    async def while_answering(hand):
        start = quick(last_turn(hands={"P1": "R7 R7 B7", "P2": hand}, hideouts={"P2": "R9"}), monkeypatch)
        screen = Screen(PlayTable(start, players=["person", "expert", "greedy"], seed=1))
        play(screen, "take R5", "loot P2 R9 with R7 R7 B7")
        screen.table.advance()
        said = screen.table["thinking"]
        await idle()
        return said

    assert [asyncio.run(while_answering(hand)) for hand in ("Y7", "Y1")] == ["Fulk is thinking…"] * 2


def test_a_bot_thinks_during_the_pause_so_that_its_answer_takes_no_time(monkeypatch):
    async def scenario():
        play(screen, "take R5", "end")
        await idle()
        monkeypatch.delattr(Match, "choosing")
        screen.table.advance()
        await idle()

    start = last_turn(hands={"P1": "B2", "P2": "Y7 Y8"}, coins={"P3": 9})
    screen = Screen(table := PlayTable(start, players=["person", "expert", "greedy"], seed=1))
    # The next bot would think ahead too.
    monkeypatch.setattr(
        play_table.TableController,
        "redraw",
        lambda self, moved=False, redraw=play_table.TableController.redraw: (
            len(self.match.replay.moves) > 2 or redraw(self, moved)
        ),
    )
    asyncio.run(scenario())
    assert "Y9" in table.replay.moves[2].cards


def test_a_covered_hand_gets_no_hint_and_only_a_spectators_knowledge():
    screen = Screen(PlayTable(last_turn(), players=["person"] * 3))
    screen.table.hint()
    assert screen.table["hint"] is None
    assert screen.table.know()["headline"] == "What a spectator can know"


def test_the_final_screen_leads_to_the_review_which_outlasts_a_look_at_the_result(monkeypatch):
    screen = Screen(table := PlayTable(last_turn(), names={"P1": "Tuck"}))
    play(screen, "take R5", "end")
    let_bots_move(screen)
    assert screen.table["moment"]["result"]["reviews"] == [["P1", "Review my moves"]]
    screen.table.leave(page="replay", seat="P1")
    review = screen.viewer["review"]
    start = cg.advise(last_turn().view("P1"))[0].win
    assert review["sentences"][0] == f"You began with a winning chance of {start:.0%}, and lost."
    assert [decision["grade"] for decision in review["decisions"]] == ["blunder"]

    monkeypatch.delattr("widgets.viewer.review.reviewing")
    screen.pages.go_back()
    screen.table.leave(page="replay", seat="P1")
    assert screen.viewer["review"] == Screen(ReplayViewer(table.replay)).viewer["review"] == review
    assert Screen(ReplayViewer(table.replay, seat="P2")).viewer["review"] is None


def test_trying_again_shows_the_position_as_the_seat_saw_it_and_grades_the_try():
    screen = Screen(viewer := ReplayViewer(cg.review(THROWN, "P1", rollouts=20, progress=False), step=-1))
    untried = {"step": 1, "is_thinking": False, "graded": None}
    assert "blunder" in viewer._static_html()
    screen.viewer.try_again(step=1)
    assert (viewer.step, viewer.seat, screen.viewer["retry"]) == (0, "P1", untried)
    for move, grade in {"take R5 Y9": "best", "take Y9": "fine", "take B5": "blunder"}.items():
        screen.viewer.retry(step=1, move=move)
        assert screen.viewer["retry"]["graded"]["grade"] == grade
    screen.viewer.retry(step=1, move="take R1")
    assert "R1" in viewer.error
    assert screen.viewer["retry"] == untried
    viewer.show(THROWN)
    assert screen.viewer["review"] is screen.viewer["retry"] is None


async def interrupted_review(interrupt):
    screen = Screen(viewer := ReplayViewer(THROWN))
    screen.viewer.review(seat="P1")
    await asyncio.sleep(0)
    assert screen.viewer["progress"] == {"seat": "P1", "done": 0, "total": 1}
    interrupt(screen, viewer)
    await idle()
    return screen.viewer["review"]


def test_a_review_survives_a_comment():
    assert len(asyncio.run(interrupted_review(lambda screen, _: comment(screen, 0, "Hm")))["decisions"]) == 1


@pytest.mark.parametrize(
    "stop",
    [
        lambda _, viewer: viewer.show(THROWN),
        lambda screen, _: screen.viewer.review(seat=None),
        lambda _, viewer: viewer.close(),
    ],
)
def test_a_review_ends_with_its_game(stop):
    assert asyncio.run(interrupted_review(stop)) is None


def test_a_card_seen_before_a_replay_begins_gets_no_turn():
    known = Screen(ReplayViewer(cg.Replay(THROWN.states[1]), seat="P2")).viewer.know(step=0)
    assert known["places"][0]["sightings"] == [{"since": "from the start", "cards": ["R5"]}]


def test_the_viewer_tells_what_its_viewpoint_can_know():
    screen = Screen(viewer := ReplayViewer(THROWN, seat="P2"))
    as_p2 = screen.viewer
    assert as_p2.know(step=1)["places"][0] == {
        "title": "P1's hand",
        "note": "1 of 3 known",
        "sightings": [{"since": "since turn 1", "cards": ["R5"]}],
    }
    viewer.seat = "all"
    assert as_p2.know(step=1) is None
    assert screen.viewer.know(step=1)["headline"] == "What P1 can know"


def test_a_course_sets_the_puzzles():
    puzzles = cg.puzzles(cg.RobinHood)
    assert Screen(Course(puzzles)).course["lesson"]["title"] == puzzles[0].title
