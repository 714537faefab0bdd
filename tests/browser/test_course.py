"""Taking a course in JupyterLab."""

from playwright.sync_api import expect

import cardgames as cg
from cardgames.teaching.courses import lessons
from cardgames.teaching.lesson import Lesson, task_of
from cardgames.teaching.quizzes import Quiz
from tests.browser.test_play import press_until
from tests.browser.test_viewer import pick, press

SET_UP = "import cardgames as cg\nfrom widgets import Course\n"


def open_course(lab, arguments):
    return lab.run(f"{SET_UP}course = Course({arguments})\ncourse").locator(".cg-course")


def press_and_wait(course, label):
    """Press a button that changes the table, and wait until the replies have been shown."""
    token = course.get_attribute("data-token")
    press(course, label)
    expect(course).not_to_have_attribute("data-token", token)
    expect(course).to_have_attribute("data-waiting", "false")


def pick_cards(course, lesson, notation):
    """Click the cards of a move, and return the label of its button."""
    move = lesson.game.move(notation)
    place = {"take": "display", "forfeit": "meld"}.get(move.verb, f"hands:{lesson.seat}")
    spots = [(place, card) for card in move.cards] + [(f"hideouts:{move.target}", move.prize)] * bool(
        move.prize
    )
    for place, card in spots:
        sprites = course.locator(f'[data-place="{place}"][data-card="{card}"][aria-pressed="false"]')
        pick(sprites.last)
    return move.verb.capitalize() + (f" {move.target}" if move.target and not move.prize else "")


def give(course, lesson, answer):
    task = task_of(lesson)
    if not isinstance(task, Quiz):
        for move in answer:
            press_and_wait(course, pick_cards(course, lesson, move))
        return
    for choice in task.choices:
        course.locator(f'input[value="{choice}"]').set_checked(choice in answer)
    if not task.choices:
        course.get_by_label("Your answer").fill(answer[0])
    press_and_wait(course, "Check")


def test_a_whole_course_is_finished_by_mouse_and_remembered(lab):
    course, bandits = open_course(lab, "cg.Bandits, learner='Zoë/B'"), lessons(cg.Bandits)
    for lesson in bandits:
        expect(course).to_have_attribute("data-lesson", lesson.id)
        give(course, lesson, lesson.solution)
        expect(course.locator(".cg-result")).to_contain_text("Done.")
        if lesson is not bandits[-1]:
            press(course, "Next lesson")
    expect(course.locator(".cg-result")).to_contain_text("most wanted")
    assert len(list(lab.data_folder.glob("progress/zoe-b-*.toml"))) == 1

    course = open_course(lab, "cg.Bandits, learner='zoë/b'")
    expect(course.locator(".cg-stone.cg-done")).to_have_count(len(bandits))
    course.get_by_role("button", name="Lessons, drills and name").click()
    press(course, "Reset my progress")
    press(course, "Yes, forget them")
    expect(course.locator(".cg-stone.cg-done")).to_have_count(0)


def test_mistakes_are_answered_in_place_and_hints_lead_to_the_answer(lab):
    course, lesson = open_course(lab, "cg.RobinHood, only='steal'"), lessons(cg.RobinHood)["steal"]
    press(course, pick_cards(course, lesson, "steal Y2 Y3 B4"))
    expect(course.locator(".cg-feedback")).to_contain_text("find a 4 of the same colour")
    expect(course.locator(".cg-feedback").get_by_role("img", name="blue 4")).to_be_visible()
    expect(course.locator(".cg-offending")).to_have_count(3)

    press_until(lab.page, "Shift+Tab", lambda at: "card" in at)
    lab.page.keyboard.press("Escape")
    give(course, lesson, ["discard R1"])
    expect(course.locator(".cg-result")).to_contain_text("Steal first")
    press_and_wait(course, "Take that back")
    for hint in lesson.hints:
        press(course, "Hint")
        expect(course.locator(".cg-hints")).to_contain_text(hint)
    press(course, "Show the answer")
    expect(course.locator(".cg-lit")).to_have_count(3)


def test_a_move_and_a_quiz_are_done_by_keyboard_alone(lab):
    course, page = open_course(lab, "cg.Bandits52, only=['match', 'matches'], learner='Keys'"), lab.page
    expect(course).to_have_attribute("data-lesson", "match")
    course.focus()
    press_until(page, "Tab", lambda at: "card" in at)
    press_until(page, "ArrowRight", lambda at: at["card"] == "9D")
    page.keyboard.press("Space")
    for label in ("Play", "Next lesson"):
        token = course.get_attribute("data-token")
        press_until(page, "Tab", lambda at, label=label: at["text"] == label)
        page.keyboard.press("Enter")
        expect(course).not_to_have_attribute("data-token", token)
    for is_legal in (True, False, True, False, True):
        page.keyboard.press("Tab")
        if is_legal:
            page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(course.locator(".cg-stone.cg-done")).to_have_count(2)


def test_a_lessons_words_stay_text(lab):
    words = '<img src=x onerror="document.title=1"> & =1+1'
    keys = {"game": "Bandits", "seed": 1, "goal": {"event": "draw"}, "solution": ["draw"]}
    Lesson(keys | dict.fromkeys(("title", "text", "task", "success"), words)).save(lab.work / "mine.toml")
    course = open_course(lab, f"'mine.toml', learner={words!r}")
    press_and_wait(course, "Draw")
    for part in (".cg-lesson-title", ".cg-task", ".cg-result", ".cg-bar"):
        expect(course.locator(part)).to_contain_text(words)
    expect(course.locator("img")).to_have_count(0)
