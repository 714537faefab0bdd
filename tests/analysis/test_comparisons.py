import pytest

import cardgames as cg
from cardgames.analysis.comparisons import _sentence
from cardgames.analysis.intervals import Interval

DUEL = cg.Bandits(players=2)
TRIO = cg.Bandits52(players=3)


def test_two_rule_sets_meet_the_same_cards():
    found = cg.compare(
        cg.Bandits(players=2, target=200),
        cg.Bandits(players=2, target=50),
        measure="rounds",
        games=40,
        seed=1,
    )
    long, short = found.studies
    assert long.replay(5).states[0].snapshot()["hands"] == short.replay(5).states[0].snapshot()["hands"]
    assert found.first == long.outcomes["rounds"].mean()
    assert 0 < found.low < found.difference == found.first - found.second < found.high
    assert found.shows_difference
    assert str(found).startswith(
        f"A difference is shown: the mean number of rounds is {found.first:.2f} with target=200"
    )


def test_two_bots_meet_the_same_opponents():
    found = cg.compare("random", "greedy", game=DUEL, games=40, seed=1)
    weak, strong = found.studies
    assert (weak.bots, strong.bots) == (("random", "greedy"), ("greedy", "greedy"))
    assert found.first == weak.win_rates().loc["random", "win_rate"]
    # Only the first place in the line-up is the bot under test, though its opponent has its name.
    assert found.second == strong.results.query("(game % 2 == 0) == (seat == 'P1')")["won"].mean()
    assert found.high < 0
    assert "% for random and" in str(found)


def test_the_same_thing_twice_shows_no_difference():
    found = cg.compare("greedy", "greedy", game=TRIO, games=30)
    assert found.low < found.difference == 0 < found.high
    assert not found.shows_difference
    assert str(found).startswith("No difference shown")


def test_played_studies_are_compared_on_the_deals_that_both_have():
    first = cg.simulate(TRIO, games=30, seed=2)
    second = cg.simulate(cg.Bandits52(players=3, winner="first_out"), games=60, seed=2)
    found = cg.compare(first, second, measure="won", seat="p2")
    assert found.second == second.results.query("seat == 'P2' and game < 30")["won"].mean()
    assert "P2's win rate" in str(found)
    assert "10 deals" in str(found)


def test_tables_of_different_sizes():
    found = cg.compare(TRIO, cg.Bandits52(players=8), measure="moves", games=48, seed=1)
    assert found.low > 0
    assert "with players=8" in str(found)


def test_a_bots_name_stays_text():
    def bot(view, rng):
        return view.legal_moves[0]

    bot.__name__ = "<b>"
    assert "&lt;b&gt;" in cg.compare(bot, "random", game=TRIO, games=3)._repr_html_()


@pytest.mark.parametrize(
    ("sides", "arguments", "message"),
    [
        ((TRIO, "greedy"), {}, "two games, two bots or two studies"),
        ((cg.RobinHood, cg.Bandits), {}, "two games, two bots or two studies"),
        (("random", "greedy"), {}, "need a game"),
        (("random", "greedy"), {"game": TRIO, "bots": ["random"] * 3}, "a list of 2"),
        ((TRIO, TRIO), {"game": TRIO}, "leave out game"),
        ((TRIO, TRIO), {"measure": "wins"}, "measure must be"),
        ((TRIO, TRIO), {"measure": "won"}, "Name a seat"),
        ((TRIO, TRIO), {"measure": "turns", "seat": "P1"}, "leave out seat"),
        ((TRIO, DUEL), {"seat": "P3"}, "not a seat"),
    ],
)
def test_bad_arguments(sides, arguments, message):
    with pytest.raises(cg.CardGameError, match=message):
        cg.compare(*sides, games=3, **arguments)


def test_studies_of_other_deals_are_refused():
    first, second = (cg.simulate(TRIO, games=3, seed=seed) for seed in (1, 2))
    with pytest.raises(cg.OptionError, match="deals differ"):
        cg.compare(first, second)
    with pytest.raises(cg.OptionError, match="leave out games"):
        cg.compare(first, first, games=10)


def test_the_sentence_says_when_it_counts_one_of_several_seats_of_a_bot():
    remark = "only the first bot of the line-up"
    assert remark in str(cg.compare("greedy", "random", game=TRIO, games=6))
    assert remark not in str(cg.compare("greedy", "beginner", game=TRIO, bots="random", games=6))


def test_rules_that_made_no_difference_so_far_may_still_make_one():
    found = cg.compare(cg.Bandits(players=2, target=1), cg.Bandits(players=2, target=2), games=6, seed=1)
    assert found.low < found.difference == 0 < found.high


def test_an_interval_that_just_holds_0_does_not_seem_to_end_there():
    said = _sentence("the score", ["a", "b"], (1, 1), Interval(0.012, -0.0007, 0.03), is_rate=False)
    assert said.startswith("No difference shown")
    assert "−0.001 to +0.030" in said
