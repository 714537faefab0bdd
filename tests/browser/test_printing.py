"""What is meant for paper, as Chromium prints it."""

import io

import pytest
from pypdf import PdfReader

import cardgames as cg

pytestmark = pytest.mark.browser
every_game = pytest.mark.parametrize("game", [cg.RobinHood, cg.Bandits, cg.Bandits52])


def pages_printed(browser, html):
    """The number of pages on A4 and on Letter."""
    with browser.new_page() as page:
        page.set_content(html)
        return [len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) for paper in ("A4", "Letter")]


@every_game
def test_the_card_to_teach_from_is_one_page(browser, game):
    assert pages_printed(browser, cg.how_to_play(game).to_html()) == [1, 1]


@pytest.mark.parametrize("answers", [False, True])
def test_every_page_of_the_worksheets_has_its_students_name(browser, answers, tmp_path):
    names = ["Alder", "Birch"]
    sheets = cg.worksheets(cg.RobinHood, students=names, drills=16 if answers else 5, seed=1)
    sheets.to_html(tmp_path / "sheets.html", answers=answers)
    with browser.new_page() as page:
        page.goto((tmp_path / "sheets.html").as_uri())
        printed = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    named = [[name for name in names if name in text] for text in printed]
    assert len(named) > len(names)
    assert all(named)
    assert answers or all(len(found) == 1 for found in named)
