"""Hints, warnings, the review and "What can I know?", in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.test_play import open_table
from tests.browser.test_viewer import at_step, card, pick, press

LAST_TURN = """cg.RobinHood().position(
    hands={"P1": "Y7 Y8", "P2": "R1", "P3": "B1"}, coins={"P2": 9},
    display="Y9 R5 B5", deck_size=0, second_deck=True
)"""


def test_a_warned_blunder_is_played_anyway_then_reviewed_and_tried_again(lab):
    table = open_table(lab, LAST_TURN + ", names={'P1': '<b>Tuck</b>'}, seed=1")
    table.get_by_label("Pace of the bots").select_option(label="at once")
    press(table, "Hint")
    expect(table.locator(".cg-advice li").first).to_have_attribute("data-move", "take Y9")
    expect(table.locator(".cg-coach-box").first).to_contain_text("<b>Tuck</b> too, plays like the greedy bot")
    table.get_by_label("Warn me before a blunder").check()
    pick(card(table, "display", "R5"))
    press(table, "Take")
    expect(table.locator(".cg-objects")).to_contain_text("Blunder take R5")
    press(table, "Play it anyway")
    at_step(table, 1)
    expect(table.locator(".cg-advice")).to_have_count(0)
    press(table, "End")
    press(table, "Review my moves")

    viewer = lab.page.locator(".cg-stepper")
    expect(viewer.locator(".cg-review")).to_contain_text("<b>Tuck</b> began with a winning chance of 100%")
    press(viewer, "Last")
    press(viewer, "Try again at step 1")
    at_step(viewer, 0)
    viewer.locator('.cg-chip[data-move="take Y9"]').click()
    press(viewer, "Try this: how good is it?")
    expect(viewer.locator(".cg-retry")).to_contain_text("Best take Y9")
    press(viewer, "Next")
    expect(viewer.locator(".cg-retry")).to_be_hidden()

    viewer.get_by_label("Viewpoint").select_option(label="what P2 sees")
    press(viewer, "What can I know?")
    hand = viewer.get_by_role("group", name="<b>Tuck</b>'s hand")
    expect(hand.get_by_role("img", name="red 5")).to_be_visible()
    press(viewer, "First")
    expect(hand).to_contain_text("2 cards, none known")


def test_the_clock_stands_still_and_the_panel_answers_while_the_coach_thinks(lab):
    table = open_table(lab, "cg.Bandits52(variation='speed', seconds=600).position(discards='5H')")
    lab.value("setattr(table.replay.game.referee, 'rollouts', 10**7)")
    press(table, "Start the clock")
    digits = table.locator(".cg-digits")
    expect(digits).not_to_have_text("600.0 s")
    press(table, "Hint")
    expect(table.locator(".cg-remark")).to_contain_text("The coach is thinking…")
    held = digits.inner_text()
    press(table, "What can I know?")
    expect(table.locator(".cg-odds").first).to_contain_text("P2 holds a heart or a 5")
    lab.page.wait_for_timeout(400)
    assert digits.inner_text() == held
    press(table, "Timeout")
    expect(table.locator(".cg-remark")).to_be_hidden()
    assert lab.value("str(table.replay.moves[0])") == "timeout"
    lab.value("table.close()")


def test_a_worse_move_does_not_look_best_once_an_editor_has_brought_its_styles(lab):
    editor = lab.run("from widgets import PositionEditor\nPositionEditor()")
    expect(editor).to_contain_text("This position is possible")
    table = open_table(lab, LAST_TURN + ", seed=1")
    press(table, "Hint")
    best, worse = (table.locator(f'[data-verdict="{word}"] .cg-verdict').first for word in ("best", "worse"))
    expect(worse).not_to_have_css("color", best.evaluate("node => getComputedStyle(node).color"))
