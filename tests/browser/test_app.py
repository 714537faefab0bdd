"""The app that `cardgames app` starts, with two browsers at once."""

import pytest
from playwright.sync_api import expect

import cardgames as cg
from tests.browser.lab import PATIENCE_MS
from tests.browser.served import running_app
from tests.browser.test_viewer import at_step, card, pick, press


@pytest.fixture
def address(tmp_path):
    with running_app(tmp_path) as app:
        yield app.address


@pytest.fixture
def visit(browser, address):
    contexts = []

    def as_learner(name):
        contexts.append(browser.new_context(viewport={"width": 1200, "height": 1000}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address)
        press(page, "Start")
        expect(page.get_by_role("alert")).to_contain_text("A learner's name is text")
        page.get_by_label("Your name").fill(name)
        press(page, "Start")
        return page

    yield as_learner
    for context in contexts:
        context.close()


def test_two_learners_have_their_own_progress_and_games(visit, data_folder, tmp_path):
    zoe, bo = visit("Zoë"), visit("Bo")
    assert "import" not in zoe.inner_text("body")

    for move in cg.lessons(cg.RobinHood)[0].solution:
        verb, notation = move.split()
        pick(
            card(zoe, "display" if verb == "take" else "hands:P1", notation).and_(zoe.locator(".cg-playable"))
        )
        press(zoe, verb.capitalize())
    zoe.get_by_role("button", name="Next").wait_for()
    assert [path.name.split("-")[0] for path in (data_folder / "progress").glob("*.toml")] == ["zoe"]

    for page in (zoe, bo):
        press(page, "Play")
        press(page, "Deal")
    pick(bo.locator(".cg-playable").first)
    press(bo, "Take")
    at_step(bo.locator(".cg-match"), 1)
    at_step(zoe.locator(".cg-match"), 0)
    press(bo, "Undo")
    at_step(bo.locator(".cg-match"), 0)
    assert [path.parent.name.split("-")[0] for path in data_folder.glob("games/*/*.toml")] == ["bo"]

    cg.play(cg.Bandits(), seed=1).save(tmp_path / "game.toml")
    press(zoe, "Replay")
    with zoe.expect_file_chooser() as chooser:
        zoe.get_by_text("Open a saved game").click()
    chooser.value.set_files(tmp_path / "game.toml")
    press(zoe, "Last")
    expect(zoe.locator(".cg-sentence")).to_contain_text("win")

    press(zoe, "Explore")
    zoe.get_by_role("button", name="Run").first.click()
    zoe.locator(".js-plotly-plot .scatterlayer path").first.wait_for(state="attached")
