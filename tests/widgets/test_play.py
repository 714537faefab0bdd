import random
import re

import pytest

import cardgames as cg
from cardgames.replays.short_games import short_game
from tests.widgets.messages import ask, synced
from widgets import PlayTable

GAME = cg.RobinHood()
HANDS = {"P1": "Y2 Y3 Y5 R7 R7 B7 B1", "P2": "R1 R2 Y7", "P3": "B4 B9"}
START = GAME.position(
    hands=HANDS, hideouts={"P2": "R9"}, display="Y4 B1 B2", deck="B5 B6", deck_size=6, second_deck=True
)


def click(table, action, **details):
    board = table._board
    return ask(board, action, **{"token": board._scene["token"], **details})


def act(table, verb, *picks, target=None):
    return click(table, "act", verb=verb, target=target, picks=picks)


def let_bots_move(table):
    while table._board._scene["automatic"]:
        click(table, "advance")


def hand(*cards):
    return [("hands:P1", card) for card in cards]


def picks_for(move, scene):
    """The clicks that a person would make for a move, among the lit cards."""
    lit = scene["decision"]["playable"]
    own = [spot for spot in lit if not (move.prize and spot[0].startswith("hideouts:"))]
    prize = [(f"hideouts:{move.target}", str(move.prize))] if move.prize else []
    return [next(spot for spot in own if spot[1] == card) for card in move.cards] + prize


@pytest.mark.parametrize(
    "make_game",
    [
        lambda: cg.RobinHood(players=4),
        lambda: cg.Bandits(players=3, target=30),
        lambda: cg.Bandits52(players=3, variation="war"),
        lambda: cg.Bandits52(players=2, variation="showdown"),
        lambda: cg.Bandits52(players=4, variation="speed", no_match="pickup"),
    ],
)
def test_any_legal_move_can_be_made_with_lit_cards_and_a_button(make_game):
    game, rng = make_game(), random.Random(1)
    table = PlayTable(short_game(game, 3, "P1").states[0], players=["person"] * len(game.seats))
    while not (state := table.replay.states[-1]).is_over and len(table.replay.moves) < 80:
        click(table, "uncover")
        move = rng.choice(state.legal_moves)
        if move.verb == "timeout":
            click(table, "time_up")
        else:
            picks = picks_for(move, table._board._scene)
            (preview,) = click(table, "pick", picks=picks, ticket="t")
            ready = [
                (action["verb"], action["target"])
                for action in preview["actions"]
                if action["state"] == "ready"
            ]
            target = None if move.prize else move.target
            assert (move.verb, target) in ready
            assert act(table, move.verb, *picks, target=target) == []
        assert table.replay.moves[-1] == move
        assert not table._board.error


def test_an_illegal_try_gets_its_reason_rule_and_cards_and_changes_nothing():
    table = PlayTable(START)
    act(table, "take", ("display", "B2"))
    (refusal,) = act(table, "steal", *hand("Y2", "Y3", "Y5"))
    assert (refusal["reason"], refusal["rule"]) == ("Y2 Y3 Y5 is not a run: Y4 is missing.", "steal")
    assert refusal["marks"] == [list(spot) for spot in hand("Y2", "Y3", "Y5")]
    (refusal,) = act(table, "loot", *hand("R7", "R7", "B7"))
    assert "exactly one card that you are after" in refusal["reason"]
    assert table.replay.moves == ("take B2",)


def test_a_card_in_hand_does_not_stand_for_its_twin_on_the_display():
    table = PlayTable(START)
    (refusal,) = act(table, "take", *hand("B1"))
    assert "wrong place" in refusal["reason"]
    assert table.replay.moves == ()


def test_a_stale_click_plays_nothing():
    table = PlayTable(cg.Bandits(players=2), players=["person", "person"], seed=1)
    click(table, "uncover")
    token = table._board._scene["token"]
    act(table, "draw")
    click(table, "uncover")
    click(table, "act", token=token, verb="draw", target=None, picks=[])
    click(table, "undo", token=token)
    assert table.replay.moves == ("draw",)


def test_a_person_cannot_move_for_a_bot_nor_a_bot_for_a_person():
    table = PlayTable(START)
    click(table, "advance")
    assert table.replay.moves == ()
    act(table, "take", ("display", "B2"))
    act(table, "end")
    click(table, "play", move="take B1")
    assert len(table.replay.moves) == 2


def test_undo_goes_back_to_the_last_decision_and_bots_then_play_the_same():
    table = PlayTable(START, players=["person", "random", "random"], seed=4)
    act(table, "take", ("display", "B2"))
    lines = []
    for _ in range(2):
        act(table, "end")
        let_bots_move(table)
        lines.append(table.replay.moves)
        click(table, "undo")
        assert table.replay.moves == ("take B2",)
    assert lines[0] == lines[1]


def test_forced_moves_make_themselves_only_for_a_person_alone():
    start = GAME.position(hands={"P1": "R1"}, display="Y4 B1 B2")
    alone, among_people = PlayTable(start), PlayTable(start, players=["person", "person", "greedy"])
    for table in (alone, among_people):
        click(table, "uncover")
        ask(table._board, "forced", played=True)
        act(table, "take", ("display", "Y4"))
        click(table, "advance")
    assert alone.replay.moves == ("take Y4", "end")
    assert among_people.replay.moves == ("take Y4",)


def test_a_cover_hides_each_hand_between_turns_and_for_an_answer():
    table = PlayTable(START, players=["person", "person", "greedy"], names={"P2": "Tuck"})
    board = table._board
    assert (board._scene["cover"], board._scene["decision"]) == ("P1", None)
    assert "Hand: R7" not in synced(board)
    click(table, "uncover")
    assert "Hand: R7 R7" in synced(board)
    act(table, "take", ("display", "B2"))
    act(table, "loot", *hand("R7", "R7", "B7"), ("hideouts:P2", "R9"))
    assert board._scene["cover"] == "Tuck"
    assert 'data-place="hands:P1" data-card="?"' in board._scene["frame"]["body"]
    assert "Hand: R1" not in synced(board)
    click(table, "uncover")
    assert "Hand: R1 R2 Y7" in synced(board)


def test_neither_hidden_cards_nor_the_seed_reach_the_browser():
    def sent(second_hand, seed):
        start = GAME.position(
            hands=HANDS | {"P2": second_hand}, hideouts={"P2": "R9"}, display="Y4 B1 B2", seed=seed
        )
        table = PlayTable(start, seed=seed)
        act(table, "take", ("display", "B2"))
        preview = click(table, "pick", picks=[*hand("R7", "R7", "B7"), ("hideouts:P2", "R9")], ticket="t")
        return synced(table._board), preview, table._static_html()

    assert sent("R1 R2 Y7", 1) == sent("B3 B3 Y9", 2)


def test_every_move_is_saved_and_can_be_resumed_after_the_kernel_died(data_folder):
    table = PlayTable(START, names={"P1": "Much"})
    assert not data_folder.exists()
    act(table, "take", ("display", "Y4"))
    (saved,) = (data_folder / "games").iterdir()
    assert cg.load(saved) == table.replay

    later = PlayTable()
    later._page._saved.index = 1
    later._page._start.click()
    assert later.replay == table.replay
    act(later, "steal", *hand("Y2", "Y3", "Y4"))
    assert [cg.load(path) for path in (data_folder / "games").iterdir()] == [later.replay]


def upload(table, name, text):
    file = {"name": name, "type": "", "size": len(text), "last_modified": 0, "content": text.encode()}
    table._page._upload.set_state({"value": [file]})


def test_a_download_can_be_uploaded_and_a_bad_file_says_why():
    table = PlayTable(START)
    act(table, "take", ("display", "Y4"))
    (download,) = ask(table._board, "download")
    other = PlayTable()
    upload(other, "notes.toml", "format = 9")
    assert "notes.toml has format 9" in other.error
    upload(other, download["name"], download["text"])
    other._page._start.click()
    assert (other.replay, other.error) == (table.replay, "")


def test_the_game_goes_on_when_it_cannot_be_saved(tmp_path):
    (tmp_path / "taken").write_text("a file, not a folder")
    table = PlayTable(START, folder=tmp_path / "taken")
    act(table, "take", ("display", "Y4"))
    assert table.replay.moves == ("take Y4",)
    assert "it is not being saved" in table._board.error


def test_a_failing_bot_is_named_in_the_panel():
    def sleepy(view, rng):
        raise RuntimeError("not now")

    table = PlayTable(START, players=[sleepy, "person", "greedy"], seed=5)
    click(table, "advance")
    assert "'sleepy' in seat P1, at step 1 of the game with seed 5, raised RuntimeError" in table._board.error


def test_the_final_screen_adds_up_the_score_and_leads_to_the_viewer(data_folder):
    last_turn = GAME.position(
        hands={"P1": "Y7 Y8"}, hideouts={"P2": "R5"}, display="Y9", deck_size=0, second_deck=True
    )
    table = PlayTable(last_turn)
    for move in ("take Y9", "steal Y7 Y8 Y9", "end"):
        click(table, "play", move=move)
    first = table._board._scene["final"]["rows"][0]
    assert first == {"name": "P1", "parts": [("exposed Y9", 9), ("coins", 3)], "score": 12, "won": True}
    ask(table._board, "leave", page="review")
    ask(table._viewer, "comment", step=2, text="Just in time")
    table._page.children[0].children[0].click()
    (saved,) = (data_folder / "games").iterdir()
    assert "(finished)" in saved.name
    assert cg.load(saved).comments == {2: "Just in time"}


def test_the_form_deals_the_chosen_game():
    table = PlayTable()
    setup = table._page
    setup._form._options["players"].value = 5
    setup._form._options["marian"].value = False
    setup._form._seats["P5"][1].value = " Alan "
    setup._seed.value = "seven"
    setup._start.click()
    assert "must be a whole number" in table.error
    setup._seed.value = "7"
    setup._start.click()
    assert table.replay == cg.Replay(cg.RobinHood(players=5, marian=False).deal(seed=7), names={"P5": "Alan"})


@pytest.mark.parametrize("kind", [cg.RobinHood, cg.Bandits, cg.Bandits52])
def test_the_form_explains_each_option_of_the_chosen_game(kind):
    form = PlayTable()._page._form
    form._kind.value = kind
    offered = [box.description for box in form._options.values() if box.description != "Players"]
    assert re.findall(r"<b>(.*?)\.</b> \S", form._notes.value) == offered != []


@pytest.mark.parametrize(
    "make_game",
    [lambda: cg.Bandits(players=2, specials=False), lambda: cg.Bandits52(variation="speed", seconds=8)],
)
def test_the_form_starts_at_the_game_on_the_table(make_game):
    table = PlayTable(make_game(), seed=1)
    ask(table._board, "leave", page="new")
    assert table._page._form.game() == make_game()


def test_a_ten_minute_game_starts_late_at_the_persons_turn():
    table = PlayTable()
    table._page._seed.value = "2"
    table._page._short.click()
    start = table.replay.states[0]
    assert start.to_move == "P1"
    assert 18 <= cg.play(start, seed=1).states[-1].turn - start.turn <= 33


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": 3}, "needs a game"),
        ({"game": GAME, "players": ["person"]}, "each of 3 seats"),
        ({"game": GAME, "players": ["person", "gredy", "greedy"]}, "Did you mean 'greedy'"),
        ({"game": GAME, "names": ["Tuck"]}, "names must be"),
        ({"seed": 3}, "need a game"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, words):
    with pytest.raises(cg.OptionError, match=words):
        PlayTable(**arguments)
