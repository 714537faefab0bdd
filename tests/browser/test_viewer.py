"""Clicking and typing through the replay viewer and the move inspector, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

SET_UP = """
import cardgames as cg
from widgets import MoveInspector, ReplayViewer
start = cg.RobinHood().position(
    hands={"P1": "Y2 Y3 Y5 R7 R7 B7", "P2": "R1 R2 Y7"},
    hideouts={"P2": "R9", "P3": "B1 B2 B3"},
    display="Y4 B1 B2",
    deck_size=30,
    second_deck=True,
)
opening = cg.Replay(start, ["take Y4", "steal Y2 Y3 Y4", "end"])
rest = cg.play(opening.states[-1], seed=1)
replay = cg.Replay(start, opening.moves + rest.moves, names={"P2": "<b>Tuck</b>"})
"""


def card(panel, place, notation, index=0):
    return panel.locator(f'[data-place="{place}"][data-card="{notation}"]').nth(index)


def pick(sprite):
    # Fanned cards overlap, and only their left edge is sure to show.
    sprite.click(position={"x": 9, "y": 22})


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def at_step(viewer, step):
    expect(viewer).to_have_attribute("data-step", str(step))


@pytest.fixture
def viewer(lab):
    panel = lab.run(SET_UP + "viewer = ReplayViewer(replay)\nviewer").locator(".cg-stepper")
    at_step(panel, 0)
    return panel


def test_every_control_moves_the_game_and_the_kernel_follows(lab, viewer):
    last = lab.value("len(replay.moves)")
    press(viewer, "Next")
    expect(viewer.locator(".cg-sentence")).to_have_text("P1 takes the yellow 4.")
    press(viewer, "Rule: Take")
    expect(viewer.locator(".cg-main .cg-rule")).to_contain_text("one or two cards from the display")
    viewer.get_by_label("Step size").select_option("by turn")
    press(viewer, "Next")
    at_step(viewer, 3)
    press(viewer, "Previous")
    at_step(viewer, 0)
    press(viewer, "Last")
    at_step(viewer, last)
    viewer.get_by_role("slider").fill("20")
    at_step(viewer, 20)
    lab.wait_for_value("viewer.state == replay.states[20]", True)
    viewer.locator(".cg-entry").nth(2).click()
    at_step(viewer, 2)
    moment = viewer.locator(".cg-timeline [data-step]").last
    moment.click()
    at_step(viewer, moment.get_attribute("data-step"))
    lab.value("setattr(viewer, 'step', 5)")
    at_step(viewer, 5)
    press(viewer, "First")
    at_step(viewer, 0)


def test_keys_step_the_game_and_never_reach_the_notebook(lab, viewer):
    press(viewer, "Next")
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft", "d", "d", "b"]:
        lab.page.keyboard.press(key)
    at_step(viewer, 2)
    lab.page.keyboard.press("End")
    at_step(viewer, lab.value("len(replay.moves)"))
    assert lab.page.evaluate("jupyterapp.shell.currentWidget.content.widgets.length") == 1


def test_autoplay_runs_until_it_is_paused(lab, viewer):
    viewer.get_by_label("Pace").select_option("fast")
    press(viewer, "Play")
    expect(viewer).to_have_attribute("data-step", re.compile(r"[3-9]|\d\d"))
    press(viewer, "Pause")
    paused_at = viewer.get_by_role("slider").input_value()
    lab.page.wait_for_timeout(1400)
    assert viewer.get_by_role("slider").input_value() == paused_at


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_the_taken_card_glides_unless_motion_is_reduced(lab, viewer, motion, glides):
    lab.page.emulate_media(reduced_motion=motion)
    moving = viewer.evaluate(
        """panel => {
            panel.querySelector('[aria-label="Next"]').click();
            return panel.querySelector('[data-place="hands:P1"][data-card="Y4"]').getAnimations().length > 0;
        }"""
    )
    lab.page.emulate_media(reduced_motion="no-preference")
    assert moving == glides


def test_the_viewpoint_hides_other_hands_and_names_stay_text(lab, viewer):
    face_up = viewer.locator('[data-place^="hands"]:not([data-card="?"])')
    expect(face_up).to_have_count(18)
    viewer.get_by_label("Viewpoint").select_option("what <b>Tuck</b> sees")
    expect(face_up).to_have_count(3)
    lab.wait_for_value("viewer.seat", "P2")
    viewer.get_by_label("Viewpoint").select_option("what a spectator sees")
    expect(face_up).to_have_count(0)
    expect(viewer.locator(".cg-log")).to_contain_text("<b>Tuck</b> takes")


def test_a_what_if_is_played_finished_redealt_and_downloaded(lab, viewer):
    viewer.locator('[data-move="take B1"]').click()
    press(viewer, "What if? Play this instead")
    expect(viewer.locator(".cg-sentence")).to_have_text("P1 takes the blue 1.")
    press(viewer, "Let the bots finish")
    expect(viewer.locator(".cg-what-if")).to_contain_text(re.compile("With the same cards: .* win"))
    press(viewer, "Re-deal 400 times")
    expect(viewer.locator(".cg-what-if")).to_contain_text(re.compile("In 400 deals .* points"))
    press(viewer, "Comment")
    lab.page.keyboard.type("<i>dd</i> was worth a try")
    press(viewer, "Keep on step 1")
    expect(viewer.get_by_role("note")).to_have_text("<i>dd</i> was worth a try")
    with lab.page.expect_download() as download:
        press(viewer, "Download game")
    assert lab.value(f"cg.load({str(download.value.path())!r}) == viewer.replay")
    assert lab.value("viewer.replay.branches[0].replay.comments") == {"1": "<i>dd</i> was worth a try"}


def test_a_presentation_fills_the_screen_and_holds_back_the_next_move(lab, viewer):
    press(viewer, "Present")
    lab.page.wait_for_function("document.fullscreenElement?.matches('.cg-stepper')")
    expect(viewer.get_by_text("What will P1 do?")).to_be_visible()
    assert "takes the yellow 4" not in viewer.inner_text()
    press(viewer, "Reveal")
    expect(viewer.locator(".cg-sentence")).to_have_text("P1 takes the yellow 4.")
    assert "steals the yellow 4 with the run 2-3-4 and" not in viewer.inner_text()
    press(viewer, "Stop presenting")
    lab.page.wait_for_function("!document.fullscreenElement")


def test_an_error_in_the_kernel_shows_in_the_panel(lab, viewer):
    lab.value("setattr(viewer._viewing, 'sight', None)")
    pick(card(viewer, "display", "Y4"))
    expect(viewer.get_by_role("alert")).to_contain_text("Something went wrong: TypeError")


def test_the_inspector_lights_moves_and_judges_picks_by_mouse_and_keyboard(lab):
    panel = lab.run(SET_UP + "MoveInspector(start.after('take B1'))").locator(".cg-move-inspector")
    detail = panel.locator(".cg-detail")
    panel.locator('[data-move="loot P2 R9 with R7 R7 B7"]').hover()
    expect(panel.locator(".cg-lit")).to_have_count(4)
    expect(card(panel, "hideouts:P2", "R9")).to_have_class(re.compile("cg-lit"))
    expect(detail).to_contain_text(re.compile(r"P2 can counter.*\+9 points for P1.*Maid Marian runs to P2"))
    expect(panel).to_contain_text("one card short: Y4, which is on the display")
    panel.get_by_text("P3 has secured these").hover()
    expect(detail).to_contain_text("secured by a blue trio")

    for notation in ("Y2", "Y3", "Y5"):
        pick(card(panel, "hands:P1", notation))
    expect(detail).to_contain_text("Y2 Y3 Y5 is not a run: Y4 is missing")
    lab.page.keyboard.press("Escape")
    card(panel, "hands:P1", "R7").focus()
    for key in ["Space", "ArrowRight", "Space", *["ArrowRight"] * 5, "Enter", "ArrowDown", "Enter"]:
        lab.page.keyboard.press(key)
    expect(detail).to_contain_text("Legal loot P2 R9 with R7 R7 B7")
