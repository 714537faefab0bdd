"""What holds for all panels in a real browser: accessibility in both themes, and no timers left behind."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_viewer import SET_UP, card, pick, press

PANELS = """
from IPython.display import display
from widgets import Course, PlayTable, PositionEditor
display(
    ReplayViewer(replay.what_if(0, "take B1").with_comment(1, "A comment"), step=1),
    MoveInspector(cg.Bandits().deal(seed=1)),
    PlayTable(start),
    PlayTable(cg.Bandits52(variation="speed"), players=["person"] * 3, seed=1),
    PlayTable(replay),
    Course(cg.RobinHood),
    Course(cg.RobinHood, only=[cg.lessons(cg.RobinHood)[2].id]),
    PositionEditor(cg.Bandits()),
    editor := PositionEditor(start),
)
editor._open_page("lesson")
"""
TIMED_PANELS = """
from IPython.display import display
from widgets import PlayTable
panels = [
    ReplayViewer(replay),
    PlayTable(cg.RobinHood(), players=["greedy"] * 3),
    PlayTable(cg.Bandits52(variation="speed", seconds=600), seed=3, players=["person"] * 3),
]
display(*panels)
"""
COUNT_TIMERS = """() => {
    window.ourTimers = new Set();
    for (const kind of ["Timeout", "Interval"]) {
        const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
        window[`set${kind}`] = (act, ...rest) => {
            const id = set((...given) => {
                if (kind === "Timeout") ourTimers.delete(id);
                act(...given);
            }, ...rest);
            if (new Error().stack.split("\\n")[2].includes("blob:")) ourTimers.add(id);
            return id;
        };
        window[`clear${kind}`] = (id) => (ourTimers.delete(id), clear(id));
    }
}"""


@pytest.fixture
def tall_lab(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1280, "height": 8000})
    yield lab
    lab.page.set_viewport_size(size)
    lab.set_theme("Light")


def test_axe_finds_nothing_serious_in_either_theme(tall_lab):
    panels = tall_lab.run(SET_UP + PANELS).locator(".cg-panel")
    expect(panels).to_have_count(9)
    viewer, _, table = panels.all()[:3]
    viewer.get_by_label("Line of play").select_option(index=1)
    viewer.locator(".cg-what-if button").first.wait_for()
    viewer.locator(".cg-chip").first.click()
    press(table, "Steal")
    table.locator(".cg-feedback .cg-rule").wait_for()
    for theme in ("Light", "Dark"):
        tall_lab.set_theme(theme)
        results = Axe().run(tall_lab.page, context=".cg-panel").response
        assert "color-contrast" in [check["id"] for check in results["passes"]]
        found = results["violations"]
        serious = [
            (fault["id"], node["html"])
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert serious == []


def test_closed_panels_stop_their_timers(lab):
    lab.page.evaluate(COUNT_TIMERS)
    output = lab.run(SET_UP + TIMED_PANELS)
    press(output.locator(".cg-stepper"), "Play")
    output.get_by_role("button", name="show my cards").click()
    press(output, "Start the clock")
    lab.page.wait_for_function("ourTimers.size >= 3")
    lab.value("[panel.close() for panel in panels]")
    expect(output.locator(".cg-panel")).to_have_count(0)
    assert lab.page.evaluate("ourTimers.size") == 0


def test_a_teacher_lays_out_a_position_and_saves_a_lesson(lab):
    output = lab.run(
        "import cardgames as cg\nfrom widgets import PositionEditor\nPositionEditor(cg.RobinHood())"
    )
    for name in ["yellow 2"] * 5 + ["yellow 3"]:
        press(output, f"Add the {name}")
    expect(output.get_by_role("status")).to_contain_text("Impossible. There are too many of Y2")
    output.get_by_label("Remove the yellow 2").first.click()
    press(output, "Display")
    press(output, "Add the yellow 4")
    output.get_by_label("Remove the yellow 4").wait_for()
    press(output, "Make a lesson")

    maker = output.locator(".cg-lesson-maker")
    pick(card(maker, "display", "Y4"))
    press(maker, "Take")
    maker.get_by_text("P1: take Y4").wait_for()
    for notation in ("Y2", "Y3", "Y4"):
        pick(card(maker, "hands:P1", notation))
    press(maker, "Steal")
    maker.get_by_label("P1 gains at least 7 points").check()
    maker.get_by_label("Title").fill("Seven <points>")
    maker.get_by_label("The goal, in your words").fill("Score seven.")
    press(maker, "Save the lesson")
    expect(maker.get_by_role("status")).to_contain_text("seven-points.toml")
    assert lab.value("cg.lessons('my-lessons')[0].solution") == ["take Y4", "steal Y2 Y3 Y4"]
