import pytest

import cardgames as cg
from cardgames.replays.replay import replay_text
from tests.widgets.screen import Screen, comment, file_of, let_bots_move, play
from widgets import MyGames, PlayTable, ReplayViewer

GAMES = [cg.play(cg.Bandits52(players=2), seed=seed) for seed in range(3)]


def rows(screen):
    screen.game_list.refresh()
    return screen.game_list["rows"]


@pytest.fixture
def screen():
    screen = Screen(MyGames())
    for game in GAMES:
        assert screen.game_list.upload(**file_of("game.toml", replay_text(game))) == ""
    return screen


def test_a_finished_game_is_listed_with_who_sat_where_and_keeps_its_review():
    at_table = Screen(table := PlayTable(cg.Bandits52(players=2), players=["greedy", "person"], seed=1))
    let_bots_move(at_table)
    while not table.replay.states[-1].is_over:
        play(at_table, str(table.replay.states[-1].legal_moves[0]))
        let_bots_move(at_table)
    screen, scores = Screen(MyGames()), table.replay.states[-1].scores
    (row,) = rows(screen)
    assert row["players"] == [["P1 (greedy bot)", scores["P1"]], ["P2 (person)", scores["P2"]]]
    assert (row["title"], row["result"]) == ("Bandits 52", f"{table.replay.states[-1].winners[0]} wins")

    screen.game_list.replay(name=row["name"], review=True)
    review = screen.viewer["review"]
    tomorrow = Screen(MyGames())
    assert rows(tomorrow)[0]["extras"] == "reviewed"
    tomorrow.game_list.replay(name=row["name"], review=False)
    assert review and tomorrow.viewer["review"] == review


def test_a_game_that_is_stepped_through_or_annotated_is_kept_and_one_that_is_only_shown_is_not():
    shown, stepped, annotated = (Screen(ReplayViewer(game)) for game in GAMES)
    stepped.viewer.stepped(step=1)
    comment(annotated, 2, "A slip")
    assert sorted(row["extras"] for row in rows(Screen(MyGames()))) == ["", "1 comment"]
    assert shown.error == ""


def test_the_same_game_uploaded_again_is_one_game_with_both_copies_comments(screen):
    for step, words in ((1, "First"), (2, "Second")):
        screen.game_list.upload(**file_of("again.toml", replay_text(GAMES[0].with_comment(step, words))))
    assert sorted(row["extras"] for row in rows(screen)) == ["", "", "2 comments"]


def test_a_bad_upload_gets_its_reason_and_the_good_ones_stay(screen):
    assert "photo.png" in screen.game_list.upload(**file_of("photo.png", b"\x89PNG\0\0\0\1"))
    assert len(rows(screen)) == 3


def test_deleting_can_be_undone_step_by_step(screen):
    before = rows(screen)
    screen.game_list.delete(names=[row["name"] for row in before[:2]])
    screen.game_list.delete(names=[before[2]["name"]])
    assert (rows(screen), screen.game_list["deleted"]) == ([], 1)
    screen.game_list.undo()
    assert (rows(screen), screen.game_list["deleted"]) == (before[2:], 2)
    screen.game_list.undo()
    assert rows(screen) == before


def test_chosen_games_are_plotted_together(screen):
    names = [row["name"] for row in rows(screen)]
    screen.game_list.plot(names=names[:2])
    assert sorted(line.split(" · ")[0] for _, line in screen.explorer["listed"]) == sorted(names[:2])
    assert screen.explorer["plot"]["traces"]


def test_watching_bots_loses_no_comment(screen):
    screen.game_list.replay(name=rows(screen)[0]["name"], review=False)
    comment(screen, 1, "Keep me")
    screen.game_list.watch(game=2)
    assert sorted(row["extras"] for row in rows(screen)) == ["", "", "", "1 comment"]


def test_a_damaged_file_is_listed_with_its_reason_and_can_be_downloaded(screen, data_folder):
    name = rows(screen)[0]["name"]
    next(data_folder.glob(f"games/*/{name}")).write_text("moves = [")
    assert [row["name"] for row in rows(screen) if row["problem"]] == [name]
    assert screen.game_list.download(name=name)["text"] == "moves = ["


def test_only_a_name_on_the_learners_shelf_leads_to_a_file(screen, data_folder):
    name = rows(screen)[0]["name"]
    screen.learner.switch(name="Learner 2", claim=False)
    assert rows(screen) == []
    for asked in (name, f"../{next(data_folder.glob('games/*/')).name}/{name}"):
        assert screen.game_list.download(name=asked) is None
        assert "Learner 2 has no game" in screen.error


def test_a_guests_games_can_be_claimed(screen):
    before = rows(screen)
    assert screen.learner.guests_work() == "3 games"
    screen.learner.switch(name="Learner 2", claim=True)
    assert rows(screen) == before
    screen.learner.switch(name=None, claim=False)
    assert rows(screen) == []
