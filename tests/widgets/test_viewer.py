import numpy as np
import pytest

import cardgames as cg
from tests.widgets.messages import ask, synced
from widgets import MoveInspector, ReplayViewer

GAME = cg.RobinHood()
HANDS = {"P1": "Y2 Y3 R7 R7 B7", "P2": "R1 R2 Y7", "P3": "B4 B9"}
START = GAME.position(hands=HANDS, hideouts={"P2": "R9"}, display="Y4 B1 B2", deck_size=9, second_deck=True)


@pytest.fixture
def replay():
    opening = cg.Replay(START, ["take Y4", "steal Y2 Y3 Y4", "end"])
    return cg.Replay(START, opening.moves + cg.play(opening.states[-1], seed=1).moves, names={"P2": "Tuck"})


def take_over(viewer, step, move):
    ask(viewer, "take_over", edition=viewer._scene["edition"], step=step, move=move)


def test_state_follows_the_step(replay):
    viewer = ReplayViewer(replay)
    assert viewer.state == START
    viewer.step = np.int64(2)
    assert viewer.state == replay.states[2]
    viewer.step = -1
    assert (viewer.step, viewer.state.is_over) == (len(replay.moves), True)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda replay: ReplayViewer(replay, step=999), "step must be a whole number"),
        (lambda replay: ReplayViewer(replay, seat="P7"), "not a seat at this table"),
        (lambda replay: ReplayViewer(GAME), "needs a replay"),
        (lambda replay: ReplayViewer("missing.toml"), "missing.toml cannot be read"),
        (lambda replay: setattr(ReplayViewer(replay), "step", "3"), "step must be a whole number"),
        (lambda replay: setattr(ReplayViewer(replay), "seat", "P9"), "not a seat at this table"),
        (lambda replay: MoveInspector(replay), "needs a state"),
    ],
)
def test_bad_arguments_name_their_cause(replay, make, words):
    with pytest.raises(cg.CardGameError, match=words):
        make(replay)


def test_a_saved_game_opens_by_name(replay, tmp_path):
    replay.save(tmp_path / "game.toml")
    assert ReplayViewer(tmp_path / "game.toml").replay == replay


def test_show_replaces_the_game_and_drops_a_seat_that_it_lacks(replay):
    viewer = ReplayViewer(cg.Replay(cg.RobinHood(players=5).deal(seed=1)), seat="P5")
    viewer.show(replay, step=3)
    assert (viewer.state, viewer.seat) == (replay.states[3], "all")


def test_frames_of_an_earlier_viewpoint_are_not_served(replay):
    viewer = ReplayViewer(replay)
    edition = viewer._scene["edition"]
    (answer,) = ask(viewer, "frames", edition=edition, steps=[2, 9999])
    assert list(answer["frames"]) == ["2"]
    ask(viewer, "seat", seat="P2")
    assert ask(viewer, "frames", edition=edition, steps=[2]) == []


@pytest.mark.parametrize("seat", ["P1", None])
def test_hidden_cards_change_nothing_that_a_seat_is_sent(seat):
    def sent(second_hand):
        start = GAME.position(hands=HANDS | {"P2": second_hand}, display="Y4 B1 B2", deck="B5")
        viewer = ReplayViewer(cg.Replay(start, ["take Y4", "end", "take B1"]), seat=seat)
        return synced(viewer), viewer._static_html(), ask(viewer, "download", form="page")

    assert sent("R1 R2 Y7") == sent("B3 B3 Y9")


def test_picked_cards_are_judged(replay):
    picks = [["hands:P1", "R7"], ["hands:P1", "R7"], ["hands:P1", "B7"], ["hideouts:P2", "R9"]]
    (answer,) = ask(ReplayViewer(replay), "pick", step=1, picks=picks, ticket="t")
    assert answer["finding"]["move"] == "loot P2 R9 with R7 R7 B7"
    assert "Tuck can counter" in answer["finding"]["facts"][0]


def test_an_error_shows_in_the_panel_until_the_next_request(replay):
    viewer = ReplayViewer(replay)
    take_over(viewer, 0, "take R1")
    assert "the display has no R1" in viewer.error
    ask(viewer, "frames", edition=viewer._scene["edition"], steps=[1], quiet=True)
    assert viewer.error
    ask(viewer, "seat", seat="P1")
    assert not viewer.error


def test_taking_over_goes_on_in_one_branch_until_bots_finish(replay):
    viewer = ReplayViewer(replay)
    take_over(viewer, 0, "take B1")
    take_over(viewer, 1, "end")
    (branch,) = viewer.replay.branches
    assert (branch.step, branch.moves[:2], branch.replay.states[-1].to_move) == (0, ("take B1", "end"), "P1")
    assert viewer.state == branch.replay.states[2]
    ask(viewer, "finish")
    assert viewer.replay.branches[0].replay.states[-1].is_over
    assert viewer.replay.moves == replay.moves


def test_a_branch_of_a_branch_is_kept_beside_it_and_either_can_go(replay):
    viewer = ReplayViewer(replay)
    take_over(viewer, 1, "end")
    take_over(viewer, 1, "loot P2 R9 with R7 R7 B7")
    assert [(branch.step, branch.moves[0].verb) for branch in viewer.replay.branches] == [
        (1, "end"),
        (1, "loot"),
    ]
    ask(viewer, "line", branch=0)
    ask(viewer, "delete", edition=viewer._scene["edition"])
    assert [branch.moves[0].verb for branch in viewer.replay.branches] == ["loot"]
    assert viewer.state == replay.states[1]


def test_a_double_click_makes_one_branch(replay):
    viewer = ReplayViewer(replay)
    edition = viewer._scene["edition"]
    for _ in range(2):
        ask(viewer, "take_over", edition=edition, step=0, move="take B1")
    assert len(viewer.replay.branches) == 1


def test_comments_and_branches_are_in_the_download(replay, tmp_path):
    viewer = ReplayViewer(replay)
    take_over(viewer, 1, "end")
    ask(viewer, "comment", step=1, text='Shared <b>"step"</b>')
    ask(viewer, "comment", step=2, text="Only here")
    (download,) = ask(viewer, "download", form="game")
    (tmp_path / download["name"]).write_text(download["text"], encoding="utf-8")
    loaded = cg.load(tmp_path / download["name"])
    assert loaded == viewer.replay
    assert loaded.comments == {1: 'Shared <b>"step"</b>'}
    assert loaded.branches[0].replay.comments == {1: 'Shared <b>"step"</b>', 2: "Only here"}


def test_a_redeal_tells_a_winning_move_from_a_losing_one(monkeypatch):
    monkeypatch.setattr("widgets.viewer.controller.REDEALS", 40)
    last_turn = GAME.position(
        hands={"P1": "Y7 Y8"}, hideouts={"P2": "R5"}, display="Y9", deck_size=0, second_deck=True
    )
    viewer = ReplayViewer(cg.Replay(last_turn, ["take Y9", "end"]))
    take_over(viewer, 1, "steal Y7 Y8 Y9")
    ask(viewer, "redeal")
    assert "“steal Y7 Y8 Y9” wins 100% and the game's “end” 0%" in viewer._redeal_report
    assert "“steal Y7 Y8 Y9” is better" in viewer._redeal_report


def test_a_redeal_claims_no_difference_between_like_moves(monkeypatch):
    monkeypatch.setattr("widgets.viewer.controller.REDEALS", 40)
    start = GAME.position(hands={"P1": ""}, display="R1 B1", deck_size=0, second_deck=True)
    viewer = ReplayViewer(cg.Replay(start, ["take R1"]))
    take_over(viewer, 0, "take B1")
    ask(viewer, "redeal")
    assert "No difference is shown" in viewer._redeal_report


def test_a_saved_notebook_gets_a_fixed_repr_and_a_picture_of_the_step(replay):
    first, second = (ReplayViewer(replay, step=step)._repr_mimebundle_()[0] for step in (1, 2))
    assert first["text/plain"] == f"<ReplayViewer of Robin Hood: step 1 of {len(replay.moves)}>"
    assert '<img alt="Robin Hood, turn 1' in first["text/html"]
    assert "P1 steals the yellow 4" in second["text/html"]
    assert "P1 steals the yellow 4" not in first["text/html"].split("Scores over the game")[0]


def test_the_inspector_shows_the_mover_view_unless_asked():
    assert "Hand: R1 R2 Y7" not in synced(MoveInspector(START))
    assert "Hand: R1 R2 Y7" in synced(MoveInspector(START, seat="all"))
    assert synced(MoveInspector(START.view("P1"))) == synced(MoveInspector(START))
    assert "one card short: Y4, which is on the display" in MoveInspector(START)._static_html()
