"""Hints, warnings, the review and the odds, in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.acts import at_step, card, open_drawer, pick, press
from tests.browser.test_play import open_table, set_pace

LAST_TURN = """cg.RobinHood().position(
    hands={"P1": "Y7 Y8", "P2": "R1", "P3": "B1"}, coins={"P2": 9},
    display="Y9 R5 B5", deck_size=0, second_deck=True
)"""


def test_a_warned_blunder_is_played_anyway_then_reviewed_and_tried_again(laptop_lab):
    table = open_table(laptop_lab, LAST_TURN + ", names={'P2': '<b>Tuck</b>'}, seed=1")
    set_pace(table, "at once")
    press(table, "Hint")
    expect(table.locator('.cg-lit[data-card="Y9"][data-place="display"]')).to_be_visible()
    press(table, "Close call")
    expect(table.locator(".cg-advice li").first).to_have_attribute("data-move", re.compile(r"take .*Y9"))
    expect(table.locator(".cg-advice li").first.get_by_role("img", name="yellow 9").first).to_be_visible()
    expect(table.locator(".cg-drawer")).to_contain_text("you too, plays like the coach")
    best, worse = (table.locator(f'[data-verdict="{word}"] .cg-verdict').first for word in ("best", "worse"))
    expect(worse).not_to_have_css("color", best.evaluate("node => getComputedStyle(node).color"))
    table.get_by_label("Warn me before a blunder").click()
    pick(card(table, "display", "R5"))
    press(table, "Take")
    expect(table.locator(".cg-objects")).to_contain_text("Blunder Take R5")
    press(table, "Play it anyway")
    at_step(table, 1)
    expect(table.locator(".cg-advice")).to_have_count(0)
    press(table, "End")
    press(table, "Review my moves")

    viewer = laptop_lab.page.locator(".cg-stepper")
    verdict = viewer.get_by_text("You began with a winning chance of 98%")
    expect(verdict).to_be_in_viewport()
    press(viewer, "Back to the result")
    press(table, "Review my moves")
    expect(verdict).to_be_in_viewport()
    press(viewer, "Last")
    press(viewer, "Try again at step 1")
    at_step(viewer, 0)
    viewer.locator('.cg-chip[data-move="take R5 Y9"]').click()
    press(viewer, "Try this: how good is it?")
    expect(viewer.locator(".cg-retry")).to_contain_text(re.compile(r"Best\s*Take\s*R5\s*Y9"))
    press(viewer, "Next")
    expect(viewer.locator(".cg-retry")).to_be_hidden()

    viewer.get_by_label("Viewpoint").select_option(label="what <b>Tuck</b> sees")
    open_drawer(viewer, "Odds")
    expect(viewer.locator(".cg-knowledge")).to_contain_text("What <b>Tuck</b> can know")
    hand = viewer.get_by_role("group", name="Your hand")
    expect(hand.get_by_role("img", name="red 5")).to_be_visible()
    press(viewer, "First")
    expect(hand).to_contain_text("2 cards, none known")


def clock_is_still(table):
    held = table.get_by_role("timer").inner_text()
    table.page.wait_for_timeout(400)
    return table.get_by_role("timer").inner_text() == held


def test_the_clock_stands_still_and_the_panel_answers_while_the_coach_thinks(lab):
    table = open_table(lab, "cg.Bandits52(variation='speed', seconds=600).position(discards='5H')")
    lab.value("vars(table.replay.game.referee).update(evaluator=None, rollouts=10**7)")
    press(table, "Start the clock")
    expect(table.get_by_role("timer")).not_to_have_text("600.0 s")
    press(table, "Hint")
    expect(table.locator(".cg-hint")).to_contain_text("The coach is thinking…")
    open_drawer(table, "Odds")
    expect(table.locator(".cg-odds").first).to_contain_text("Jay holds a heart or a 5")
    assert clock_is_still(table)
    press(table, "Timeout")
    expect(table.locator(".cg-hint")).to_be_hidden()
    assert lab.value("str(table.replay.moves[0])") == "timeout"
    lab.value("table.close()")


def test_the_clock_stands_still_for_as_long_as_a_hint_is_open(lab):
    table = open_table(lab, "cg.Bandits52(variation='speed', seconds=600).position(discards='5H')")
    press(table, "Start the clock")
    press(table, "Hint")
    expect(table.locator(".cg-hint .cg-primary")).to_contain_text("Play")
    assert clock_is_still(table)
    held = table.get_by_role("timer").inner_text()
    press(table, "Close the hint")
    expect(table.get_by_role("timer")).not_to_have_text(held)
    lab.value("table.close()")
