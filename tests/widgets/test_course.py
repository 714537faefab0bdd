"""The course panel, through the messages that its script sends."""

import pytest

import cardgames as cg
from cardgames.teaching.courses import drill
from cardgames.teaching.lesson import task_of
from cardgames.teaching.progress import Progress
from cardgames.teaching.quizzes import Quiz
from docs.kuhn_poker import KuhnPoker
from tests.teaching.helpers import ALL_LESSONS, COURSES, TABLE, name_of, quest, quiz
from tests.widgets.messages import ask, synced
from widgets import Course

ROBIN_HOOD = COURSES[cg.RobinHood]


def click(course, action, **details):
    replies = ask(course, action, token=course._scene["token"], **details)
    assert not course.error
    return replies


def picked(lesson, notation):
    move = lesson.game.move(notation)
    place = {"take": "display", "forfeit": "meld"}.get(move.verb, f"hands:{lesson.seat}")
    picks = [[place, str(card)] for card in move.cards]
    picks += [[f"hideouts:{move.target}", str(move.prize)]] * bool(move.prize)
    return {"verb": move.verb, "target": None if move.prize else move.target, "picks": picks}


def give(course, answer):
    """Answer the open lesson, and watch the replies. Returns the messages that came back."""
    lesson, replies = course._session.sitting.lesson, []
    is_quiz = isinstance(task_of(lesson), Quiz)
    for step in [answer] if is_quiz else answer:
        replies += (
            click(course, "answer", given=step) if is_quiz else click(course, "act", **picked(lesson, step))
        )
        while course._scene["automatic"]:
            assert not course._scene["result"]
            assert not course._scene["decision"]
            click(course, "advance")
    return replies


def ticks(course):
    return [index for index, lesson in enumerate(course._scene["lessons"]) if lesson["done"]]


@pytest.mark.parametrize("lesson", ALL_LESSONS, ids=name_of)
def test_each_mistake_gets_its_feedback_and_the_shown_answer_solves(lesson):
    course = Course(lesson)
    for mistake in task_of(lesson).mistakes:
        refusals = give(course, mistake.answer)
        assert mistake.say in (refusals[0]["advice"] if refusals else course._scene["result"]["feedback"])
        click(course, "retry")
    assert ticks(course) == []
    while not course._scene["result"]:
        while not course._scene["answer"]:
            click(course, "hint")
        give(course, course._scene["answer"]["moves"])
    assert course._scene["result"]["solved"]
    assert ticks(course) == [0]


def test_progress_outlives_the_panel_but_never_reaches_a_saved_output(data_folder):
    course = Course(cg.RobinHood, learner="Tuck")
    saved = course._static_html(), repr(course)
    click(course, "hint")
    ask(course, "open", index=0)
    assert not data_folder.exists()
    give(course, ["take R2"])
    again = Course(cg.RobinHood, learner="Tuck")
    assert (ticks(again), again._scene["index"]) == ([0], 1)
    assert (again._static_html(), repr(again)) == saved
    assert ticks(Course(cg.RobinHood, learner="Will")) == []


def test_two_panels_share_progress_and_a_reset_keeps_to_its_course():
    one, other, bandits = Course(cg.RobinHood), Course(cg.RobinHood, only="steal"), Course(cg.Bandits)
    give(other, ["steal Y2 Y3 Y4"])
    give(bandits, ["draw"])
    give(one, ["take Y4"])
    click(one, "next")
    assert ticks(one) == [0, 1]
    ask(one, "reset")
    assert ticks(one) == ticks(Course(cg.RobinHood)) == []
    assert ticks(Course(cg.Bandits)) == [0]


def test_a_typed_name_is_remembered_unless_the_panel_was_given_one():
    course = Course(cg.Bandits)
    ask(course, "rename", learner="Zoë")
    give(course, ["draw"])
    ask(Course(cg.Bandits, learner="Will"), "rename", learner="Alan")
    again = Course(cg.Bandits)
    assert (again._scene["learner"], ticks(again)) == ("Zoë", [0])
    assert 'answer = ["draw"]' in ask(again, "download")[0]["text"]
    ask(again, "rename", learner=" ")
    assert "name is text" in again.error
    assert again._scene["learner"] == "Zoë"


def test_a_stale_or_double_click_does_nothing():
    course = Course(cg.RobinHood, only=["marian", "take", "steal"])
    first = {"token": course._scene["token"], **picked(ROBIN_HOOD["marian"], "loot P3 Y3 with R1 Y1 B1")}
    ask(course, "act", **first)
    before = synced(course)
    ask(course, "act", **first | {"verb": "end"})
    for action in ("next", "retry", "undo", "hint", "advance"):
        ask(course, action, token=first["token"])
    assert synced(course) == before


def test_picks_light_their_button_except_in_a_quiz():
    for lesson, state in ((ROBIN_HOOD["steal"], "ready"), (drill(cg.RobinHood, "melds", seed=1), "plain")):
        picks = picked(lesson, lesson.solution[0])["picks"]
        (verdict,) = click(Course(lesson), "pick", picks=picks, ticket="1")
        assert {action["verb"]: action["state"] for action in verdict["actions"]}["steal"] == state


def test_a_wrong_move_can_be_taken_back():
    course = Course(cg.RobinHood, only="hand-limit")
    give(course, ["take R8", "discard R7"])
    assert not course._scene["decision"]
    click(course, "undo")
    give(course, ["discard B2"])
    assert course._scene["result"]["solved"]
    assert Progress("Guest").answers()[-1].answer == ("take R8", "discard B2")


def test_hidden_cards_and_answers_never_reach_the_browser():
    other = TABLE["start"] | {"hands": {"P1": "Y2 Y3 R7 R7 B1", "P2": "Y8 B8"}}
    courses = [Course(quest()), Course(quest(start=other))]
    assert synced(courses[0]) == synced(courses[1])
    questions = [
        Course(quiz(ask="gain", after=[f"take {run[-2:]}", f"steal {run}"]))
        for run in ("Y2 Y3 Y4", "Y2 Y3 Y1")
    ]
    for question in questions:
        give(question, ["1"])
    assert synced(questions[0]) == synced(questions[1])


def test_every_meld_is_found_at_the_table():
    lesson = drill(cg.RobinHood, "melds", seed=1)
    course = Course(lesson)
    assert course._scene["decision"]["playable"] == []
    for move in lesson.solution:
        click(course, "answer", given=[])
        assert not course._scene["result"]["solved"]
        for _ in range(2):
            click(course, "act", **picked(lesson, move))
        assert "already" in course._scene["result"]["feedback"]
    click(course, "answer", given=[])
    assert course._scene["result"]["solved"]


def test_drills_go_on_and_tick_no_lesson():
    course = Course(cg.Bandits)
    ask(course, "open", index=len(COURSES[cg.Bandits]) - 1)
    click(course, "next")
    assert course._scene["lesson"]["id"].startswith("stashes#")
    ask(course, "drill", name="bank")
    give(course, course._session.sitting.lesson.solution)
    click(course, "next")
    assert course._scene["lesson"]["id"].startswith("bank#")
    assert (course._scene["result"], course._scene["drills_solved"], ticks(course)) == (None, 1, [])


def test_a_course_goes_on_when_progress_cannot_be_saved(data_folder):
    data_folder.write_text("a file where the folder should be")
    course = Course(cg.Bandits)
    give(course, ["draw"])
    assert "not being saved" in course._scene["notice"]
    click(course, "next")
    assert (ticks(course), course._scene["index"]) == ([0], 1)


def test_a_folder_may_mix_games(tmp_path):
    ROBIN_HOOD[0].save(tmp_path / "1.toml")
    COURSES[cg.Bandits][0].save(tmp_path / "2.toml")
    course = Course(tmp_path)
    ask(course, "open", index=1)
    assert "Tracker" in course._kit["cards"]


@pytest.mark.parametrize(
    ("source", "only", "message"),
    [
        (KuhnPoker, None, "has no lessons yet"),
        ([], None, "has no lessons yet"),
        (["steal"], None, "list of lessons"),
        (cg.RobinHood, "stael", "Did you mean 'steal'"),
        (cg.RobinHood, 3, "a lesson's id"),
    ],
)
def test_bad_arguments_are_named(source, only, message):
    with pytest.raises(cg.OptionError, match=message):
        Course(source, only=only)
