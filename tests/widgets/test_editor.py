import pytest

import cardgames as cg
from tests.widgets.messages import ask
from widgets import PositionEditor

WORDS = {"title": "Loot <it>", "text": "", "task": "Win the 9.", "hints": "Count your 7s.\n\nUse all three."}


def place(editor, where, cards):
    for card in cards.split():
        ask(editor._layout, "add", place=where, card=card)


def lesson_maker(editor, *moves):
    ask(editor._layout, "open", page="lesson")
    maker = editor._page.children[1]
    for move in moves:
        maker._play(move)
    return maker


@pytest.fixture
def editor(tmp_path):
    editor = PositionEditor(cg.RobinHood(), folder=tmp_path / "lessons")
    for where, cards in {
        "hands:P1": "R7 R7 B7",
        "hands:P2": "R1",
        "hideouts:P2": "R9",
        "display": "Y7 B1",
    }.items():
        place(editor, where, cards)
    return editor


def test_clicks_make_the_position(editor):
    ask(editor._layout, "remove", place="hands:P1", index=0)
    ask(editor._layout, "set", place="coins:P3", value=6)
    ask(editor._layout, "set", place="hands:P2", value=None)
    assert editor.state == cg.RobinHood().position(
        hands={"P1": "R7 B7"}, hideouts={"P2": "R9"}, display="Y7 B1", coins={"P3": 6}
    )


def test_what_is_impossible_shows_at_once_and_nothing_is_lost(editor):
    place(editor, "discards", "R7 R7 R7")
    assert "too many of R7" in editor._layout._scene["problem"]
    with pytest.raises(cg.PositionError):
        editor.state  # noqa: B018
    ask(editor._layout, "remove", place="discards", index=0)
    assert editor.state.snapshot()["discards"] == ["R7", "R7"]


@pytest.mark.parametrize(
    "game", [cg.RobinHood(players=6), cg.Bandits(players=2), cg.Bandits52(players=5)], ids=repr
)
def test_any_game_starts_possible_and_a_state_keeps_its_cards(game):
    assert PositionEditor(game)._layout._scene["problem"] == ""
    state = game.deal(seed=3)
    assert PositionEditor(state).state.snapshot() | {"extra": None} == state.snapshot() | {"extra": None}


def test_the_position_can_be_played_from_the_seat_to_move(editor):
    ask(editor._layout, "set", place="to_move", value="P2")
    ask(editor._layout, "open", page="play")
    table = editor._page.children[1]
    assert (table.replay.states, table._board.match.people) == ((editor.state,), ["P2"])


def test_a_played_solution_becomes_a_lesson_that_any_right_answer_passes(editor, tmp_path):
    maker = lesson_maker(editor, "take B1", "loot P2 R9 with R7 R7 B7", "allow", "end")
    (saved,) = ask(maker, "save", goals=["P1 gains at least 9 points"], **WORDS)
    assert "loot-it.toml" in saved["text"]
    assert cg.check_lessons(tmp_path / "lessons") == []
    (lesson,) = cg.lessons(tmp_path / "lessons")
    assert (lesson.title, lesson.start, lesson.hints) == (
        "Loot <it>",
        editor.state,
        ("Count your 7s.", "Use all three."),
    )
    assert lesson.solution == ["take B1", "loot P2 R9 with R7 R7 B7"]
    assert lesson.check(["take Y7", "loot P2 R9 with R7 Y7 B7"]).solved
    assert not lesson.check(["take Y7", "end"]).solved


@pytest.mark.parametrize(
    ("moves", "changes", "words"),
    [
        ([], {}, "Play the solution"),
        (["take Y7"], {"goals": []}, "Tick at least one"),
        (["take Y7"], {"title": " "}, "Type a title"),
    ],
)
def test_an_unfinished_lesson_says_what_it_lacks(editor, tmp_path, moves, changes, words):
    maker = lesson_maker(editor, *moves)
    ask(maker, "save", **{"goals": ["P1 plays exactly “take Y7”"], **WORDS, **changes})
    assert words in maker.error
    assert not (tmp_path / "lessons").exists()


def test_an_earlier_lesson_of_the_same_title_is_not_overwritten(editor, tmp_path):
    for take in ("take Y7", "take B1"):
        maker = lesson_maker(editor, take)
        ask(maker, "save", goals=[f"P1 plays exactly “{take}”"], **WORDS)
    assert "is there already" in maker.error
    assert cg.lessons(tmp_path / "lessons")[0].solution == ["take Y7"]
