import asyncio
import io

import ipywidgets
import pandas as pd
import pytest

import cardgames as cg
from widgets import ScoreExplorer
from widgets.explorer import controller as charts


@pytest.fixture(scope="module")
def study():
    return cg.simulate(cg.Bandits(players=3), ["greedy", "random", "greedy"], games=30, seed=1)


@pytest.fixture
def explorer(study):
    panel = ScoreExplorer(study)
    yield panel
    panel.close()


def choose(explorer, **choices):
    for name, value in choices.items():
        explorer._controls[name].value = value
    assert explorer.error == ""


def click(explorer, point, **wanted):
    """Click a point of the last trace that fits, the way that the browser reports it."""
    figure = explorer._chart.widget
    index = [
        index
        for index, trace in enumerate(figure.data)
        if all(trace[key] == value for key, value in wanted.items())
    ][-1]
    x, y = figure.data[index].x[point], figure.data[index].y[point]
    points = {"trace_indexes": [index], "point_indexes": [point], "xs": [x], "ys": [y]}
    figure._js2py_pointsCallback = {"event_type": "plotly_click", "points": points}
    assert explorer.error == ""
    return x, y


def cursor(explorer):
    shape = explorer._chart.widget.layout.shapes[0]
    return shape.x0 if shape.visible else None


def listed(explorer):
    return [number for _, number in explorer._list.options]


def test_a_click_on_a_line_opens_that_game_at_that_step(explorer, study):
    choose(explorer, kind=charts.LINES, by="seat")
    turn, score = click(explorer, 20, meta=3, name="P2")
    assert explorer.viewer.replay == study.replay(3)
    assert explorer.viewer.state.scores["P2"] == score
    assert explorer.viewer.state.turn == turn + 1
    assert explorer.viewer in explorer.children
    assert (cursor(explorer), explorer._list.value) == (turn, 3)


@pytest.mark.parametrize("kind", charts.OVER_TIME)
def test_the_cursor_is_linked_both_ways(explorer, kind):
    choose(explorer, kind=kind)
    assert cursor(explorer) is None
    explorer.open_game(7)
    explorer.viewer.step = 30
    assert cursor(explorer) == explorer.viewer.replay.states[29].turn
    turn, _ = click(explorer, 5, meta=7)
    assert cursor(explorer) == turn == explorer.viewer.state.turn - 1
    choose(explorer, x="share")
    explorer.viewer.step = -1
    assert cursor(explorer) == 100


def test_a_click_on_a_median_opens_the_game_nearest_to_it(explorer, study):
    choose(explorer, by="seat")
    turn, median = click(explorer, 25, name="P3")
    then = cg.scores(study).query(f"seat == 'P3' and turn <= {turn}").groupby("game")["score"].last()
    assert abs(explorer.viewer.state.scores["P3"] - median) == abs(then - median).min()
    assert cursor(explorer) == turn


def test_a_click_on_a_summary_opens_a_game_that_it_counts(explorer, study):
    choose(explorer, kind=charts.FINISHES)
    margin, comeback = click(explorer, 4, name="Games")
    assert study.outcomes.loc[explorer._list.value, ["margin", "comeback"]].tolist() == [margin, comeback]
    choose(explorer, kind=charts.WIN_RATES, by="seat")
    click(explorer, 0, name="P2")
    assert explorer.viewer.state.winners == ("P2",)
    choose(explorer, kind=charts.FINAL_SCORES)
    score, _ = click(explorer, 2, name="P1")
    assert (
        abs(explorer.viewer.state.scores["P1"] - score)
        == abs(study.results.query("seat == 'P1'")["score"] - score).min()
    )
    choose(explorer, kind=charts.LEADERS)
    click(explorer, 5, name="The leader")
    scores = explorer.viewer.state.scores
    assert max(scores, key=scores.get) in explorer.viewer.replay.states[-1].winners
    choose(explorer, kind=charts.POINTS)
    points, _ = click(explorer, 0, name="P1")
    stashed = cg.events(study).query("seat == 'P1' and kind == 'stash'").groupby("game")["points"].sum()
    assert explorer._list.value == abs(stashed - points).idxmin()


@pytest.mark.parametrize("kind", charts.CHARTS)
def test_every_chart_draws_under_any_choice(explorer, kind):
    explorer.open_game(1)
    choose(explorer, kind=kind, by="winner", x="share", filter="won by P1", order="longest")
    assert explorer._chart.widget.data
    assert "data:image/svg+xml" in explorer._chart.chart.to_html()


def test_filters_and_orders(explorer, study):
    outcomes, won = study.outcomes, study.results.query("seat == 'P2' and won > 0")["game"]
    choose(explorer, order="closest finish")
    assert list(outcomes["margin"][listed(explorer)]) == sorted(outcomes["margin"])
    choose(explorer, order="biggest comeback", filter="won by P2")
    assert list(outcomes["comeback"][listed(explorer)]) == sorted(outcomes["comeback"][won], reverse=True)
    assert f"in {len(won)} games" in explorer._chart.widget.layout.title.text
    assert list(explorer.frame["game"].unique()) == listed(explorer)


def test_the_list_and_the_number_open_games_without_the_chart(explorer, study):
    explorer._list.value = 4
    assert explorer.viewer.replay == study.replay(4)
    explorer._jump.value = 29
    assert explorer.viewer.replay == study.replay(29)
    with pytest.raises(cg.OptionError, match="step must be"):
        explorer.open_game(2, step=9999)
    assert explorer._exploring.number == 29


def test_a_folder_lists_what_it_cannot_open(tmp_path):
    cg.play(cg.Bandits52(players=2), seed=1, names=["=cmd()", "<b>"]).save(tmp_path / "a.toml")
    cg.Replay(cg.RobinHood().deal(seed=1)).save(tmp_path / "b.toml")
    (tmp_path / "<c>.toml").write_text('format = 1\ngame = "Robin Hood"\nseed = 1\nmoves = ["end"]')
    (tmp_path / "notes.txt").write_text("Bring cards")
    explorer = ScoreExplorer(tmp_path)
    page = explorer._repr_mimebundle_()["text/html"]
    assert "2 files could not be opened" in page
    assert "&lt;c&gt;.toml</b>: In &lt;c&gt;.toml: step 1" in page
    assert "notes.txt" in page
    assert "b.toml · unfinished" in page
    downloaded = pd.read_csv(io.StringIO(explorer._file("results")[1]))
    assert list(downloaded["bot"][:2]) == ["'=cmd()", "'<b>"]
    assert list(downloaded["file"].unique()) == ["a.toml", "b.toml"]
    choose(explorer, filter="Robin Hood for 3", kind=charts.WIN_RATES)
    assert not explorer._chart.widget.data
    assert "played to the end" in explorer._chart.widget.layout.title.subtitle.text
    explorer.close()


def test_no_games_yet(tmp_path):
    explorer = ScoreExplorer()
    assert "no games" in explorer._repr_mimebundle_()["text/html"]
    with pytest.raises(cg.OptionError, match="Run a study"):
        explorer.open_game(0)
    explorer.close()
    with pytest.raises(cg.FileError, match="no saved games"):
        ScoreExplorer(tmp_path)
    with pytest.raises(cg.FileError, match="cannot be read"):
        ScoreExplorer(tmp_path / "missing")


def test_the_open_games_scores_can_be_downloaded(explorer, study):
    with pytest.raises(cg.OptionError, match="Open a game first"):
        explorer._file("scores")
    explorer.open_game(2)
    downloaded = pd.read_csv(io.StringIO(explorer._file("scores")[1]))
    assert downloaded.values.tolist() == cg.scores(study).query("game == 2").values.tolist()


def test_the_form_runs_the_study_that_code_would(explorer):
    game, form = cg.Bandits52(players=2, variation="war"), explorer._form
    explorer.open_game(1)
    form.form.set_game(game, ["random", "greedy"])
    form.size.value, form.seed.value = 30, "many"
    form.start.click()
    assert "seed must be a whole number" in explorer.error
    form.seed.value = " 8 "
    form.start.click()
    assert (explorer.error, explorer.viewer) == ("", None)
    assert explorer.study.results.equals(cg.simulate(game, ["random", "greedy"], games=30, seed=8).results)
    assert explorer._chart.widget.layout.title.text.startswith("Bandits 52")


def test_a_long_study_leaves_the_panel_working_and_can_be_stopped(explorer, study):
    async def use():
        form = explorer._form
        form.size.value = 100_000
        form.start.click()
        while not form.status.value:
            await asyncio.sleep(0.001)
        explorer.open_game(3)
        assert (explorer.study, form.start.disabled) == (study, True)
        form.stop.click()
        while explorer.study is study:
            await asyncio.sleep(0.001)

    asyncio.run(asyncio.wait_for(use(), 60))
    assert explorer.study.is_partial
    assert "Partial study" in explorer._heading.value
    assert not explorer._form.start.disabled


def test_closing_stops_the_study_and_frees_every_widget(study):
    async def use():
        explorer = ScoreExplorer(study)
        explorer.open_game(1)
        explorer._form.size.value = 100_000
        explorer._form.start.click()
        await asyncio.sleep(0.01)
        explorer.close()
        while len(asyncio.all_tasks()) > 1:
            await asyncio.sleep(0.001)

    before = set(ipywidgets.widget._instances)
    asyncio.run(use())
    assert set(ipywidgets.widget._instances) <= before
