"""What is meant for paper, as Chromium prints it."""

import re

import pytest

import cardgames as cg

pytestmark = pytest.mark.browser
every_game = pytest.mark.parametrize("game", [cg.RobinHood, cg.Bandits, cg.Bandits52])


def pages_printed(browser, html):
    """The number of pages on A4 and on Letter."""
    with browser.new_page() as page:
        page.set_content(html)
        return [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


@every_game
def test_the_card_to_teach_from_is_one_page(browser, game):
    assert pages_printed(browser, cg.how_to_play(game).to_html()) == [1, 1]
