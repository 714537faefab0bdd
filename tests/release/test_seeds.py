"""Ids, seeded deals and snapshots. Release b3061b4 wrote the fixtures, which are never regenerated."""

import pytest

import cardgames as cg
from tests.release.pinned import GAMES, behaviour, course_of, deals, digest, recorded, study_of, table

IDS = recorded("ids")


def each(name):
    def label(case):
        return "-".join([case["game"], *(f"{key}={value}"[:24] for key, value in case["options"].items())])

    return pytest.mark.parametrize("case", recorded(name), ids=label)


def game_of(case):
    return GAMES[case["game"]](**case["options"])


@each("seeds")
def test_a_seed_deals_the_same_cards(case):
    assert deals(game_of(case)) == case["deals"]


@each("seeds")
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_seed_plays_the_same_game(case, bot):
    replay = cg.play(game_of(case), bot, seed=7)
    assert course_of(replay) == case[bot]
    assert {event.kind for state in replay.states for event in state.events} >= set(
        case[f"{bot} events"].split()
    )


@each("studies")
def test_a_seed_gives_the_same_study(case):
    assert study_of(game_of(case), case["bots"]) == case["study"]


@each("snapshots")
def test_a_stored_snapshot_rebuilds_its_state(case):
    assert behaviour(game_of(case).position(**case["snapshot"])) == case["behaviour"]


@pytest.mark.parametrize("title", GAMES)
def test_rules_bots_and_options_keep_their_names(title):
    game = GAMES[title]()
    assert game.title == title
    assert set(game.rulebook) >= set(IDS[title]["rules"].split())
    assert set(game.bots) >= set(IDS[title]["bots"])
    assert game.options.items() >= IDS[title]["options"].items()


@pytest.mark.parametrize("title", GAMES)
@pytest.mark.parametrize("kind", ["lessons", "puzzles"])
def test_an_answer_still_solves_its_lesson(title, kind):
    found = getattr(cg, kind)(GAMES[title])
    assert [name for name, answer in IDS[title][kind].items() if not found[name].check(answer).solved] == []


@pytest.mark.parametrize("title", GAMES)
def test_a_drills_id_makes_the_same_drill(title):
    for drill_id, pinned in IDS[title]["drills"].items():
        name, seed = drill_id.split("#")
        drill = cg.drill(GAMES[title], name, seed=int(seed))
        assert (drill.id, digest(table(drill.start))) == (drill_id, pinned["start"])
        assert drill.check(pinned["solution"]).solved, drill_id


@pytest.mark.parametrize("title", GAMES)
def test_a_seed_alone_picks_the_same_drill(title):
    pinned = IDS[title]["drill by seed"]
    assert [cg.drill(GAMES[title], seed=seed).id for seed in range(len(pinned))] == pinned


def test_a_tied_lead_keeps_its_kind_of_event():
    """The one kind of event that none of the seeded games has."""
    state = cg.Bandits(players=2).position(banked={"P1": 150, "P2": 150}, deck_size=0)
    while state.snapshot()["round"] == 1:
        state = state.after("draw")
    assert "tie" in [event.kind for event in state.events]
