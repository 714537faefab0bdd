"""The rules of Robin Hood in words, each with its origin. The ids are the same for all options."""

from __future__ import annotations

from functools import cache

from cardgames.core.cards import art_of
from cardgames.core.rules import Rule, Rulebook
from cardgames.drawing.cards import HEIGHT, WIDTH
from cardgames.drawing.palette import INK
from cardgames.drawing.svg import Art, Picture, definitions, text
from cardgames.robin_hood.art import BACK, MARIAN, MONEY
from cardgames.robin_hood.rules.cards import SUITS, Suit, notation_of
from cardgames.support.markup import tag
from cardgames.support.text import listing

_GAP = 18
_EMPTY = Art(
    "rh-empty", tag("rect", width=WIDTH, height=HEIGHT, rx=5, fill="none", stroke=INK, stroke_dasharray="4 4")
)


_INTRODUCTION = (
    "By Klaus Palesch (Amigo, 1999), after the English rules of Mik Svellov. Three to six outlaws rob the "
    "Sheriff, and each other. The richest hide-out at the end wins."
)

_CARDS = (
    Rule(
        "cards",
        "The cards",
        "There are 108 Treasures: three colours, values 1 to 9, four copies of each. Every Treasure shows "
        "a hat, a stick or a bow. Nine 3-coin cards, two 6-coin cards and Maid Marian complete the box.",
        "printed",
    ),
    Rule(
        "symbols",
        "One symbol to a colour",
        "The colours are red, yellow and blue, the treasures are Gems, Gold chests and Regalia, and all "
        "cards of a colour show the same symbol.",
        "reported",
    ),
)

_SETTING_UP = (
    Rule(
        "set-up",
        "The deal",
        "Deal nine cards to each player. From left to right lay out three face-up Treasures (the display), "
        "the deck, the Money, Maid Marian and a place for the open discards.",
        "printed",
    ),
    Rule("youngest", "Who begins", "The youngest player begins.", "reported"),
    Rule(
        "seats",
        "Seats",
        "The seats are P1, P2 and so on, clockwise. P1 begins, and only the seat to move may act.",
        "app",
    ),
    Rule(
        "public",
        "What everyone may know",
        "The display, the discards, the hide-outs, the coins, the size of each hand and every card that is "
        "taken or shown are public.",
        "ruling",
    ),
)

_TURN = (
    Rule("take", "Take", "Begin your turn by taking one or two cards from the display.", "printed"),
    Rule(
        "owed",
        "Two cards owe an action",
        "If you took two cards, you must steal or loot at least once in this turn.",
        "printed",
    ),
    Rule(
        "pair",
        "No action, no pair",
        "You may take two cards only if a steal or a loot is legal afterwards.",
        "reported",
    ),
    Rule(
        "actions",
        "Act",
        "After taking, steal and loot as often as you can and wish, in any order.",
        "printed",
    ),
    Rule(
        "countered-action",
        "A countered loot counts",
        "A loot that is countered still counts as an action, and your turn goes on.",
        "ruling",
    ),
    Rule(
        "hand-limit",
        "Hand limit",
        "You may keep nine cards. If you hold ten, discard one to end your turn.",
        "printed",
    ),
    Rule(
        "end-turn",
        "Saying end",
        "With nine cards or fewer you close your turn with end. It is always asked for, so that skipping "
        "it never betrays a hand without melds.",
        "app",
    ),
    Rule(
        "refill",
        "Refill the display",
        "After each turn the display is refilled to three cards from the deck. Hands are never refilled.",
        "printed",
    ),
)

_STEALING = (
    Rule(
        "steal",
        "Steal",
        "Play a run: exactly three cards of one colour with consecutive values. The highest goes to your "
        "hide-out, the other two are discarded, and you get 3 coins while the Money lasts.",
        "printed",
    ),
    Rule(
        "no-wrap",
        "9 and 1 do not join",
        "A run cannot go round the corner: 8-9-1 and 9-1-2 are not runs.",
        "ruling",
    ),
)

_LOOTING = (
    Rule(
        "loot",
        "Loot",
        "Play three cards of one value against one unsecured Treasure in another player's hide-out.",
        "printed",
    ),
    Rule(
        "any-prize",
        "Any meld, any prize",
        "The meld need not match its prize in colour, value or symbol: three 1s can loot a 9.",
        "ruling",
    ),
    Rule(
        "equal-prizes",
        "Two equal cards",
        "If a hide-out has the same card both secured and exposed, a loot means the exposed one.",
        "app",
    ),
    Rule(
        "three-symbols",
        "Three symbols",
        "A meld that shows the hat, the stick and the bow cannot be countered.",
        "printed",
    ),
    Rule(
        "counter",
        "Counter",
        "Against a meld with one or two symbols, the victim may counter by showing any card of the meld's "
        "value. The victim keeps that card, and the prize.",
        "printed",
    ),
    Rule(
        "always-asked",
        "The victim is always asked",
        "The victim answers with counter or allow even when holding no such card, so that silence betrays "
        "nothing.",
        "app",
    ),
    Rule(
        "forfeit",
        "Forfeit",
        "After a counter the looter discards one card of the meld, and takes the other two back.",
        "printed",
    ),
    Rule(
        "spoils",
        "A loot that succeeds",
        "The prize moves to the looter's hide-out and the meld is discarded. Looting earns no coins.",
        "printed",
    ),
)

_END = (
    Rule(
        "second-deck",
        "The second deck",
        "When the deck runs out, the discards are shuffled into a second deck.",
        "printed",
    ),
    Rule(
        "reshuffle-at-once",
        "Shuffle at once",
        "The second deck is made the moment the first one's last card is drawn, and the refill goes on "
        "from it.",
        "ruling",
    ),
    Rule(
        "end",
        "The end",
        "When the second deck is used up there are no more refills. The game ends with the turn in which "
        "the last card of the display is taken.",
        "printed",
    ),
    Rule(
        "scoring",
        "Scoring",
        "Add the values in your hide-out, secured or not, and your coins. Cards in hand count nothing. The "
        "highest total wins. The printed example adds 7+7+7+9 and 3 coins up to 19: the sum is 33.",
        "printed",
    ),
    Rule("tie", "Ties", "Players who tie for the highest total share the win.", "ruling"),
)


@cache
def draw_layout(with_marian: bool, suits: tuple[Suit, ...]) -> Picture:
    display = [art_of(card) for card in notation_of(suits).read_cards("R7 Y4 B9")]
    piles = {"display": display, "deck": [BACK], "Money": [MONEY], "Marian": [MARIAN], "discards": [_EMPTY]}
    if not with_marian:
        del piles["Marian"]
    parts = []
    x = 2.0
    for label, arts in piles.items():
        width = len(arts) * (WIDTH + 4) - 4
        parts += [art.at(x + index * (WIDTH + 4), 2) for index, art in enumerate(arts)]
        parts.append(text(label, x + width / 2, HEIGHT + 20, 14, INK, text_anchor="middle"))
        x += width + _GAP
    art = definitions(art for arts in piles.values() for art in arts)
    return Picture(x - _GAP + 6, HEIGHT + 26, "".join(parts), art, f"From left to right: {', '.join(piles)}.")


def rulebook(
    players: int, marian: bool, make_change: bool, whole_colours: bool, suits: tuple[Suit, ...]
) -> Rulebook:
    sections = {
        "Setting up": (*_CARDS, _pairings(suits), *_SETTING_UP),
        "A turn": _TURN,
        "Stealing from the Sheriff": _STEALING,
        "Looting": _LOOTING,
        "Maid Marian": _marian_rules(marian),
        "Securing": _securing_rules(whole_colours),
        "Money": _money_rules(players, make_change),
        "The end": _END,
    }
    return Rulebook("Robin Hood", _INTRODUCTION, sections, layout=draw_layout(marian, suits))


def _pairings(suits: tuple[Suit, ...]) -> Rule:
    pairs = listing(
        f"{suit.colour} ({suit.letter}) has {suit.treasure} and the {suit.symbol}" for suit in suits
    )
    source = (
        "A real box may pair them differently, so go by the symbols when you loot."
        if suits == SUITS
        else "The symbols are those of your own box."
    )
    return Rule("pairings", "Which symbol is which", f"Here {pairs}. {source}", "ruling")


def _marian_rules(marian: bool) -> tuple[Rule, ...]:
    if marian:
        where = (
            "Maid Marian goes to whoever was looted last, and that player cannot be looted. For a harder "
            "game, leave her out."
        )
        when = "She moves as soon as a loot succeeds, not at the end of the turn."
    else:
        where = "This is the harder game, without Maid Marian: a player can be looted again and again."
        when = "Where she plays, she moves as soon as a loot succeeds. In this game she stays in the box."
    return Rule("marian", "Maid Marian", where, "printed"), Rule(
        "marian-at-once", "She moves at once", when, "ruling"
    )


def _securing_rules(whole_colours: bool) -> tuple[Rule, ...]:
    if whole_colours:
        later = Rule(
            "fourth-card",
            "A fourth and fifth card",
            "In this game a trio makes its whole colour safe, later cards too.",
            "ruling",
        )
        sixth = (
            "In this game only the third card of a colour completes a trio: a steal that brings the sixth "
            "is paid."
        )
    else:
        later = Rule(
            "fourth-card",
            "A fourth and fifth card",
            "A fourth and a fifth card of a colour lie exposed beside the trio.",
            "reported",
        )
        sixth = "A sixth card of a colour makes a second trio."
    return (
        Rule(
            "secure",
            "Securing",
            "Three Treasures of one colour in a hide-out are a secured trio. Stack them to show it: they "
            "can never be looted.",
            "printed",
        ),
        Rule(
            "secure-at-once",
            "Securing is automatic",
            "The text says both that a trio is secured at once and that a player may secure it at any "
            "time. Here it happens at once.",
            "ruling",
        ),
        later,
        Rule("sixth-card", "A sixth card", sixth, "ruling"),
        Rule(
            "trio-unpaid",
            "A trio instead of coins",
            "A steal that completes a trio means no coins in that turn.",
            "printed",
        ),
        Rule(
            "unpaid-from-then",
            "Earlier coins stay",
            "The steal that completes a trio goes unpaid, and so do later ones in that turn. Coins from "
            "earlier in the turn stay.",
            "ruling",
        ),
    )


def _money_rules(players: int, make_change: bool) -> tuple[Rule, ...]:
    if not make_change:
        stock = "In this game no change is made, so the Money pays 9 rewards at any table."
    elif players == 3:
        stock = (
            "With three players the 6s stay in the box, so the Money pays 9 rewards. With more players it "
            "pays 13."
        )
    else:
        stock = (
            "With four or more players change is made, so the Money pays 13 rewards. With three the 6s "
            "stay in the box, and it pays 9."
        )
    return (
        Rule(
            "money",
            "Coins",
            "Coins cannot be looted. The 6s are change, two 3s for a 6, which the translator suggests "
            "making whenever it is needed. With three players the 6s are not needed.",
            "printed",
        ),
        Rule("stock", "How long the Money lasts", stock, "ruling"),
    )
