"""What-if branches and comments, in code and in files."""

import pickle
import re

import pytest

import cardgames as cg
from cardgames.replays.loading import read_replay
from cardgames.replays.replay import replay_text, tails_of, with_branches

START = cg.RobinHood().position(hands={"P1": "Y2 Y3 R7"}, display="Y4 B1 B2", deck_size=5)
MAIN = cg.play(START.after("take Y4"), seed=1)
TYPED = """format = 1
game = "Robin Hood"
start.hands.P1 = "Y2 Y3"
start.display = "Y4 B1 B2"
moves = ["take Y4", "end"]

[[branches]]
after_step = 1
moves = ["steal Y2 Y3 Y4"]
"""


@pytest.fixture(scope="module")
def branched():
    replay = cg.Replay(START, ["take Y4", *MAIN.moves], names={"P1": "Much"}, comments={0: "The deal"})
    return replay.what_if(0, "take B1").what_if(1, ["end", "take B1"], bots=None)


def test_a_branch_shares_the_start_and_leaves_the_main_line_alone(branched):
    finished, stopped = branched.branches
    assert branched.moves == ("take Y4", *MAIN.moves)
    assert (finished.step, finished.moves[0], finished.replay.states[-1].is_over) == (0, "take B1", True)
    assert stopped.replay == cg.Replay(
        START, ["take Y4", "end", "take B1"], names={"P1": "Much"}, comments={0: "The deal"}
    )


def test_branches_survive_a_comment_a_file_and_a_pickle(branched):
    commented = branched.with_comment(2, "Here").with_comment(0, "")
    assert (commented.comments, len(commented.branches)) == ({2: "Here"}, 2)
    assert (
        read_replay(replay_text(commented), "game.toml") == commented == pickle.loads(pickle.dumps(commented))
    )
    assert commented != cg.Replay(START, commented.moves, names=commented.names, comments=commented.comments)


def test_a_branchs_own_shuffle_wins_over_the_generator(branched):
    other_generator = re.sub(r"chance\.key = \d+", "chance.key = 1", replay_text(branched))
    loaded = read_replay(other_generator, "game.toml").branches[0].replay
    assert loaded.states[-1].snapshot()["second_deck"]
    assert [str(state) for state in loaded.states] == [
        str(state) for state in branched.branches[0].replay.states
    ]


def test_an_illegal_what_if_names_the_step_of_the_whole_game(branched):
    with pytest.raises(cg.IllegalMove, match="step 3, 'take R9'"):
        branched.what_if(1, ["end", "take R9"])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "steal Y2 Y3 Y4",
            "steal Y3 Y4 Y5",
            "In branch 1: step 2, 'steal Y3 Y4 Y5', breaks the rule 'Steal'",
        ),
        ("after_step = 1", "after_step = 3", "after_step must be a whole number from 0 to 2"),
        ("after_step = 1", "afterstep = 1", "Did you mean 'after_step'"),
        ('["steal Y2 Y3 Y4"]', "[]", "A branch needs at least one move"),
        ("[[branches]]", "[branches]", "must begin with the line"),
    ],
)
def test_a_faulty_branch_is_named(old, new, words):
    assert read_replay(TYPED, "game.toml").branches[0].moves == ("steal Y2 Y3 Y4",)
    with pytest.raises(cg.CardGameError, match=words):
        read_replay(TYPED.replace(old, new), "game.toml")


def test_a_saved_game_cannot_have_another_file_read(tmp_path):
    (tmp_path / "diary.txt").write_text("a private line")
    text = f"format = 1\ngame = 'Bandits'\nseed = 1\noptions.deck = '{tmp_path / 'diary.txt'}'"
    with pytest.raises(cg.FileError, match="cannot name another file") as raised:
        read_replay(text, "game.toml")
    assert "private" not in str(raised.value)


def test_a_what_if_that_is_tried_again_makes_no_second_branch():
    replay = cg.play(cg.Bandits52(), seed=1)
    first, second = replay.states[0].legal_moves[:2]
    both = replay.what_if(0, first).what_if(0, second)
    assert both.what_if(0, second) == both
    assert [branch.moves[0] for branch in both.what_if(0, first).branches] == [second, first]


def test_a_file_that_holds_one_branch_twice_opens_whole(tmp_path):
    replay = cg.play(cg.Bandits52(), seed=1)
    move = replay.states[0].legal_moves[0]
    with_branches(replay, tails_of(replay.what_if(0, move)) * 2).save(tmp_path / "twice.toml")
    assert len(cg.load(tmp_path / "twice.toml").what_if(0, move).branches) == 2
