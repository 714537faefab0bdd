"""A first visit to the app in Firefox, which Playwright cannot drive as distributions build it."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.ui import WebDriverWait

import cardgames as cg
from tests.browser.lab import PATIENCE_MS
from tests.browser.test_fit import MISFITS
from tests.served.serving import Server


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, words=""):
        """The first element on show that matches and holds these words, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])].find(
            (node) => node.checkVisibility() && node.textContent.includes(arguments[1]))"""
        return WebDriverWait(self.driver, PATIENCE_MS / 3000, 0.1).until(
            lambda driver: driver.execute_script(script, selector, words), f"No {selector} {words}"
        )

    def press(self, words):
        self.find(":is(button, a):not([aria-disabled=true], :disabled)", words).click()

    def pick(self, selector):
        """A new picture may replace the card before the click. Then it is looked for again."""
        wait = WebDriverWait(self.driver, PATIENCE_MS / 3000, 0.1, [StaleElementReferenceException])
        wait.until(lambda _: self._click_card(selector) or True)

    def _click_card(self, selector):
        # Offsets are from the middle, and only a fanned card's left edge is sure to show.
        card = self.find(selector)
        width, height = card.size["width"], card.size["height"]
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.move_to_element_with_offset(card, 10 - width / 2, 22 - height / 2).click().perform()

    def misfits(self):
        return self.driver.execute_script(
            f"return ({MISFITS.strip(' ;')})(arguments[0])", self.find(".cg-panel")
        )


@pytest.fixture
def firefox():
    browser, geckodriver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and geckodriver):
        pytest.skip("Firefox and geckodriver are not both on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(1366, 650 + bars)
        yield Firefox(driver)


def a_first_visit(firefox, address):
    firefox.driver.get(address)
    firefox.press("Lessons")
    for card in cg.RobinHood().move(cg.lessons(cg.RobinHood)[0].solution[0]).cards:
        firefox.pick(f'[data-place="display"][data-card="{card}"][role=button]')
    firefox.press("Take")
    firefox.find(".cg-result", "Done.")
    assert firefox.misfits() == []

    firefox.driver.get(f"{address}#/play")
    firefox.find("button.cg-primary", "Play").click()
    firefox.press("Hint")
    firefox.find(".cg-hint .cg-primary", "Take")
    assert firefox.misfits() == []
    firefox.pick(".cg-playable")
    firefox.press("Take")
    firefox.find('.cg-match[data-step="1"]')
    firefox.driver.refresh()
    firefox.find('.cg-match[data-step="1"]')

    firefox.press("Explore")
    firefox.find(".js-plotly-plot .scatterlayer path")
    firefox.press("Learn")
    firefox.find("a", "Lesson 2")


def test_a_lesson_a_move_a_hint_a_chart_and_a_reload(firefox, tmp_path):
    with Server(tmp_path, is_class=False) as app:
        a_first_visit(firefox, app.address)


def test_an_exported_page_steps_through_its_game(firefox, tmp_path):
    replay = cg.play(cg.Bandits(), seed=7)
    replay.to_html(tmp_path / "game.html")
    firefox.driver.get((tmp_path / "game.html").as_uri())
    firefox.find("button[aria-label=Last]").click()
    firefox.find(f'.cg-stepper[data-step="{len(replay.moves)}"] .cg-sentence', "win")
    assert firefox.misfits() == []
