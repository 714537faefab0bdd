"""Panels start on a slow machine, and a saved notebook shows their pictures on the second day."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.acts import at_step, press
from tests.browser.lab import PATIENCE_MS

VIEWER = "import cardgames as cg, widgets\nwidgets.ReplayViewer(cg.play(cg.Bandits(), seed=1))"
# anywidget gives up on a script after 2 s. This makes every script late, however fast the machine is.
IMPATIENT = """() => {
    const usual = AbortSignal.timeout;
    AbortSignal.timeout = (ms) => usual.call(AbortSignal, ms === 2000 ? 0 : ms);
    window.bePatient = () => (AbortSignal.timeout = usual);
}"""


def test_a_panel_whose_script_misses_anywidgets_limit_works_all_the_same(lab):
    lab.page.evaluate(IMPATIENT)
    try:
        viewer = lab.run(VIEWER).locator(".cg-stepper")
        viewer.get_by_role("slider").fill("40")
        at_step(viewer, 40)
    finally:
        lab.page.evaluate("bePatient()")


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_saved_notebook_shows_the_picture_and_how_to_bring_it_to_life(lab, is_trusted):
    output = lab.run(VIEWER)
    press(output, "Next")
    expect(output.locator(".cg-still")).to_be_hidden()
    lab.command("docmanager:save")
    saved = lab.work / lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    tomorrow = shutil.copy(saved, lab.work / f"tomorrow-{is_trusted}.ipynb")
    if not is_trusted:
        notebook = nbformat.read(tomorrow, as_version=4)
        notebook.cells[0].source += "\n"
        nbformat.write(notebook, tomorrow)

    reopened = lab.open(tomorrow.name)
    expect(reopened.get_by_text("Run this cell to bring it to life.")).to_be_visible()
    expect(reopened.locator(".cg-still img").first).to_be_visible()
    expect(reopened.get_by_text("model not found")).to_have_count(int(is_trusted), timeout=PATIENCE_MS)
    assert "model not found" not in reopened.inner_text()
    lab.command("notebook:run-all-cells")
    press(reopened, "Next")
    at_step(reopened.locator(".cg-stepper"), 1)
    lab.close_notebook()
