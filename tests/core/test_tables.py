"""`view.table` and `view.history` say what the seat knows, and no more."""

import dataclasses
import gc
import pickle
import types

import pytest

import cardgames as cg
from cardgames.core.state import engine_of
from docs.kuhn_poker import KuhnPoker

GAMES = [
    cg.RobinHood(players=4),
    cg.Bandits(),
    cg.Bandits52(variation="war"),
    cg.Bandits52(variation="showdown"),
]


def reachable(root):
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(
            thing, type | types.ModuleType | types.FunctionType | cg.Game
        ):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return found.values()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_they_agree_with_the_game_and_with_any_sample(game):
    replay, seen = cg.play(game, "greedy", seed=2), []
    for step, state in enumerate(replay.states):
        seen += [event.seen_from("P2") for event in state.events]
        if step % 7 == 0:
            view = state.view("P2")
            table, hands, twin = view.table, view.snapshot()["hands"], view.sample(seed=step).view("P2")
            assert (list(view.history), twin.history, twin.table) == (seen, view.history, table)
            assert dict(table.hand_sizes) == {seat: len(cards) for seat, cards in hands.items()}
            assert dict(table.known) == {
                seat: tuple(c for c in cards if c != "?") for seat, cards in hands.items()
            }
            assert isinstance(table, type(game).Table)
            assert all(f"{field.name}=" in repr(table) for field in dataclasses.fields(table))
    view = replay.states[-1].view("P2")
    assert pickle.loads(pickle.dumps(view)).history == replay.record("P2").view.history == tuple(seen)
    assert pickle.loads(pickle.dumps(replay.states[-1])).view("P2").history == view.history


@pytest.mark.parametrize("game", GAMES[:3], ids=repr)
def test_nothing_in_a_view_leads_to_the_game(game):
    state = cg.play(game, "greedy", seed=1).states[9]
    view = state.view(state.to_move)
    assert view.history and view.table and view.legal_moves
    assert not [thing for thing in reachable(view) if isinstance(thing, cg.State | type(engine_of(state)[0]))]
    events = [thing for thing in reachable(view) if isinstance(thing, cg.Event)]
    assert events == []


def test_a_branch_has_its_own_history():
    start = cg.Bandits().position(hands={"P1": "G2 G3 G5 O1"})
    drawn, stashed = start.after("draw"), start.after("stash G2 G3 G5")
    assert [event.kind for event in drawn.after("draw").view("P2").history] == ["draw", "draw"]
    assert str(stashed.view("P2").history[0]) == "P1 stashes 3 cards"
    assert stashed.view("P2").history[0].cards == () != stashed.view("P1").history[0].cards


def test_a_table_speaks_as_a_player_does_and_cannot_be_changed():
    start = cg.RobinHood().position(
        hands={"P1": "R7 R7 B7"}, hideouts={"P2": "R9 R1 R2 R9 B8"}, display="Y1 Y2 Y3"
    )
    table = start.after("take Y1").after("loot P2 R9 with R7 R7 B7").view("P2").table
    assert (table.secured["P2"], table.exposed["P2"], table.known["P1"]) == (
        ("R9", "R1", "R2"),
        ("R9", "B8"),
        ("Y1",),
    )
    assert (table.loot.looter, table.loot.prize.value, table.loot.meld) == ("P1", 9, ("R7", "R7", "B7"))
    with pytest.raises(dataclasses.FrozenInstanceError):
        table.money = 0
    with pytest.raises(TypeError):
        table.coins["P2"] = 99
    shootout = (
        cg.Bandits().position(hands={"P1": "O4 T1"}).after("attack P2 with O4 T1").view("P2").table.shootout
    )
    assert (shootout.attacker, shootout.guns, shootout.is_raid) == ("P1", 5, False)


def test_a_new_game_gets_a_table_from_its_snapshot():
    view = KuhnPoker().deal(seed=1).view("P1")
    assert dict(view.table["hands"]) == {"P1": view.hand, "P2": (None,)}
