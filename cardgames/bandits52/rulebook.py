"""The rules of Bandits 52 in words, each with its origin. The ids are the same for all options."""

from __future__ import annotations

from functools import cache

from cardgames.bandits52.rules.board import MOVE_CAP, SHOWDOWN, SPEED, WAR, Board
from cardgames.bandits52.rules.cards import NOTATION
from cardgames.core.cards import art_of
from cardgames.core.rules import Rule, Rulebook
from cardgames.drawing.cards import HEIGHT, WIDTH
from cardgames.drawing.palette import INK
from cardgames.drawing.svg import Picture, definitions, text

_CAPTIONS = {"7H": "reverse", "8S": "skip", "2D": "draw two", "KC": "draw five"}
_COLUMN = 112


_INTRODUCTION = (
    "The rules of Bandits open with this different game; its name, and treating it apart, are ours. As "
    "printed it cannot be played: the stacks are face down, so nobody chooses a card; whoever cannot play "
    "picks up the pile, yet any card may be played; and all cards are dealt, so there is no deck for "
    "penalties. The rulings repair it."
)

_SETTING_UP = (
    Rule(
        "cards", "The cards", "Two or more play, with a standard deck of 52 cards and no jokers.", "printed"
    ),
    Rule("aces-high", "Aces are high", "The ranks go from 2 up to 10, Jack, Queen, King and Ace.", "ruling"),
    Rule("set-up", "The deal", "Deal all the cards evenly.", "printed"),
    Rule(
        "hands",
        "Hands, not stacks",
        "Hold your cards as a private hand. Any cards left over from the deal start the discard pile.",
        "ruling",
    ),
    Rule(
        "opening",
        "The opening card",
        "The dealer opens with one of their cards, turned up unseen.",
        "printed",
    ),
    Rule("opening-acts", "The opening card acts", "It acts like any card that is played.", "ruling"),
    Rule(
        "seats",
        "Seats",
        "At most eight play. The seats are P1, P2 and so on, clockwise. P1 deals, and only the seat to move "
        "may act.",
        "app",
    ),
    Rule(
        "public",
        "What everyone may know",
        "The size of each hand, the whole pile, and every card that is drawn from it or revealed are public.",
        "ruling",
    ),
)

_EFFECTS = (
    Rule("reverse", "A 7 reverses", "After a 7, play goes round the other way.", "printed"),
    Rule("skip", "An 8 skips", "After an 8, the next player misses their turn.", "printed"),
    Rule(
        "draw",
        "A 2 or a King is a penalty",
        "After a 2 the next player draws two cards, and after a King five.",
        "printed",
    ),
    Rule("always-acts", "Matched or not", "A card acts whether it matched the top card or not.", "ruling"),
    Rule("two-player-seven", "A 7 between two", "With two players a 7 changes nothing.", "ruling"),
    Rule(
        "no-stacking",
        "Penalties do not stack",
        "A penalty cannot be passed on. The victim draws at once, and then plays as usual.",
        "ruling",
    ),
    Rule(
        "penalty-cards",
        "Where penalties come from",
        "Draw the oldest cards of the discard pile, but never its top card, a 2 or a King. If there are too "
        "few, draw what there is.",
        "ruling",
    ),
)


@cache
def draw_layout() -> Picture:
    faces = [art_of(card) for card in NOTATION.read_cards(list(_CAPTIONS))]
    parts = []
    for index, (art, caption) in enumerate(zip(faces, _CAPTIONS.values(), strict=True)):
        middle = (index + 0.5) * _COLUMN
        parts += [
            art.at(middle - WIDTH / 2, 2),
            text(caption, middle, HEIGHT + 20, 14, INK, text_anchor="middle"),
        ]
    words = ", ".join(f"{card}: {caption}" for card, caption in _CAPTIONS.items())
    return Picture(len(faces) * _COLUMN, HEIGHT + 26, "".join(parts), definitions(faces), f"{words}.")


def rulebook(board: Board, seconds: float) -> Rulebook:
    sections = {
        "Setting up": _SETTING_UP,
        "A turn": _turn_rules(board.must_pick_up),
        "Cards that act": _EFFECTS,
        "The end": _end_rules(board.most_wins),
        "Variations, one at a time": (
            *_showdown_rules(board.variation == SHOWDOWN),
            *_speed_rules(board.variation == SPEED, seconds),
            *_war_rules(board.variation == WAR),
        ),
    }
    return Rulebook("Bandits 52", _INTRODUCTION, sections, layout=draw_layout())


def _status(in_force: bool) -> str:
    return "In force in this game." if in_force else "Not in force in this game."


def _turn_rules(must_pick_up: bool) -> tuple[Rule, ...]:
    return (
        Rule(
            "match",
            "Match the top card",
            "Play one card on the discard pile. If you hold a card of the top card's suit or rank, you must "
            "play such a card.",
            "printed",
        ),
        Rule(
            "no-match",
            "No match: any card",
            f"In the first reading, a player without a match plays any card. {_status(not must_pick_up)}",
            "printed",
        ),
        Rule(
            "pickup",
            "No match: pick up",
            "In the second reading, a player without a match must pick up the pile, and the turn ends. "
            + _status(must_pick_up),
            "printed",
        ),
        Rule("top-stays", "The top card stays", "Whoever picks up the pile leaves its top card.", "ruling"),
        Rule("empty-pile", "An empty pile", "Any card may be played on an empty pile.", "ruling"),
    )


def _end_rules(most_wins: bool) -> tuple[Rule, ...]:
    return (
        Rule("end", "The end", "The game ends as soon as a hand is empty.", "printed"),
        Rule("last-card", "The last card", "The card that empties a hand has no effect.", "ruling"),
        Rule(
            "largest-hand",
            "The largest hand wins",
            f"Whoever holds the most cards wins, and the highest card breaks a tie. {_status(most_wins)}",
            "printed",
        ),
        Rule(
            "first-out",
            "Or the first one out",
            "In the other reading the smallest hand wins, with ties broken the same way. It is the usual one "
            f"in Speed, where stalling would pay. {_status(not most_wins)}",
            "ruling",
        ),
        Rule(
            "tie",
            "Ties",
            "If the highest cards have the same rank, the next highest decide, and so on. A full tie is "
            "shared.",
            "ruling",
        ),
        Rule(
            "cap",
            "The cap",
            f"After {MOVE_CAP} moves the game stops, and is judged as it stands. A skip is not a move.",
            "app",
        ),
    )


def _showdown_rules(in_force: bool) -> tuple[Rule, ...]:
    return (
        Rule(
            "showdown",
            "Showdown",
            f"Equal ranks start a duel, whose loser picks up its cards. {_status(in_force)}",
            "printed",
        ),
        Rule(
            "challenge",
            "Showdown: the challenge",
            "You may play a card of the top card's rank as a challenge, if another player played that top "
            "card and you hold a further card. A challenging card has no effect, and play passes on.",
            "ruling",
        ),
        Rule(
            "duel",
            "Showdown: the duel",
            "Both players reveal a random card from the hand. The lower rank takes both cards and the "
            "matched "
            "pair, and the card now on top belongs to nobody. On a tie the revealed cards go back, and the "
            "pair stays.",
            "ruling",
        ),
    )


def _speed_rules(in_force: bool, seconds: float) -> tuple[Rule, ...]:
    return (
        Rule(
            "speed",
            "Speed",
            f"Each play has a time limit, on pain of drawing a card. {_status(in_force)}",
            "printed",
        ),
        Rule(
            "timeout",
            "Speed: out of time",
            f"You have {seconds:g} second{'' if seconds == 1 else 's'} for each play. If the time runs out, "
            "which you may always let it do, draw one card as for a penalty, and your turn ends.",
            "ruling",
        ),
    )


def _war_rules(in_force: bool) -> tuple[Rule, ...]:
    return (
        Rule(
            "war",
            "War",
            f"Several cards are played at once, to be beaten by as many higher ones. {_status(in_force)}",
            "printed",
        ),
        Rule(
            "war-lead",
            "War: the lead",
            "You may lead two to four cards of one rank, if one of them could be played alone.",
            "ruling",
        ),
        Rule(
            "war-answer",
            "War: the answer",
            "The next player must answer with as many cards, each higher than the highest just played. That "
            "goes on round the table, past the leader too.",
            "ruling",
        ),
        Rule(
            "war-pickup",
            "War: no answer",
            "Whoever cannot answer picks up the last play. The player who made that play then takes an "
            "ordinary turn against the card now on top.",
            "ruling",
        ),
        Rule(
            "war-cards",
            "War: no effects",
            "Cards that are played together have no effects. Lay them lowest rank first, then in the suit "
            "order clubs, diamonds, hearts, spades.",
            "ruling",
        ),
    )
