"""The page that `Replay.to_html` writes. tests/browser steps through it."""

import base64
import gzip
import re

import pytest

import cardgames as cg


def page_of(replay, tmp_path, **viewpoint):
    replay.to_html(tmp_path / "game.html", **viewpoint)
    return (tmp_path / "game.html").read_text(encoding="utf-8")


def data_in(page):
    return gzip.decompress(base64.b64decode(re.search('data-game="(.*?)"', page)[1])).decode()


def stash_and_draw(second_hand, deck, seed):
    start = cg.Bandits(players=2).position(
        hands={"P1": "O1 O2 L1 L2 T1 M1", "P2": second_hand}, deck=deck, to_move="P2", seed=seed
    )
    return cg.Replay(start, [f"stash {second_hand[:8]}", "draw"])


def test_a_seats_page_is_the_same_whatever_was_hidden_and_whatever_the_seed(tmp_path):
    games = (
        stash_and_draw("G2 G3 G5 L3 L4 L5", "O3 O4 O5 T2", 1),
        stash_and_draw("M3 M5 M7 O3 O4 O5", "L3 L4 L5 T2", 2),
    )
    for seat, is_same in (("P1", True), (None, True), ("P2", False), ("all", False)):
        first, second = (page_of(game, tmp_path, seat=seat) for game in games)
        assert (first == second) == is_same


def test_the_page_has_no_seed_and_fetches_nothing(tmp_path):
    page = page_of(cg.play(cg.Bandits52(), seed=918273645), tmp_path, seat="P1")
    text = page.replace("\\\n", "") + data_in(page)  # the bundler breaks long strings over lines
    assert "918273645" not in text
    namespaces = {f"http://www.w3.org/{name}" for name in ("2000/svg", "1999/xhtml", "1998/Math/MathML")}
    assert set(re.findall(r"https?://[^\s\"']+", text)) == namespaces


def test_a_game_of_twenty_rounds_fits_in_two_megabytes(tmp_path):
    replay = cg.play(cg.Bandits(players=6, target=2000), seed=1)
    assert replay.states[-1].stop_reason
    assert len(page_of(replay, tmp_path).encode()) < 2_000_000


def test_an_unknown_seat_writes_nothing(tmp_path):
    with pytest.raises(cg.NotationError, match="not a seat"):
        cg.Replay(cg.RobinHood().deal(seed=1)).to_html(tmp_path / "game.html", seat="P9")
    assert list(tmp_path.iterdir()) == []
