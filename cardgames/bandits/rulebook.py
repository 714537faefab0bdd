"""The rules of Bandits in words, each with its origin. The ids are the same for all options."""

from __future__ import annotations

from cardgames.bandits.rules.board import LAST_ROUND
from cardgames.bandits.rules.deck_lists import Deck
from cardgames.core.cards import Card, art_of
from cardgames.core.notation import Notation
from cardgames.core.rules import Origin, Rule, Rulebook
from cardgames.drawing.cards import card_row
from cardgames.drawing.svg import Picture
from cardgames.support.text import listing, spaced

_INTRODUCTION = (
    "Two to six Wild West bandits take each other's Loot and stash it in their Hideouts. The first to bank "
    "enough wins."
)


def draw_layout(notation: Notation, copies: list[int]) -> Picture:
    """The highest card of each kind that is in play."""
    highest: dict[str, Card] = {
        card.kind: card for card, count in zip(notation.cards, copies, strict=True) if count
    }
    return card_row([art_of(card) for card in highest.values()], f"The kinds of card: {listing(highest)}.")


def _rules(*rows: tuple[str, str, Origin, str]) -> tuple[Rule, ...]:
    return tuple(Rule(key, title, text, origin) for key, title, origin, text in rows)


_CARDS = _rules(
    (
        "cards",
        "The cards",
        "printed",
        "The box has 100 cards: 47 Loot (Gold Bars and Money Bags), 38 Outlaws and Lawmen, 10 Two-Faced and "
        "5 specials, the Booby Trap among them. The six Hideouts, the Turn card and the reference card are "
        "markers.",
    ),
    (
        "kinds",
        "Values and specials",
        "reported",
        "In the box (Buffalo Games, 2008) Gold Bars have five values and Money Bags four, the top strength "
        "is 6, and the other specials are the Tracker and the Backfire.",
    ),
)

_DEALING = _rules(
    (
        "set-up",
        "The deal",
        "printed",
        "Everyone picks a Hideout and is dealt six cards. The rest is the draw pile. The youngest begins.",
    ),
    ("no-hand-limit", "No hand limit", "ruling", "A hand may grow to any size."),
    (
        "seats",
        "Seats",
        "app",
        "The seats are P1, P2 and so on, clockwise. P1 begins, and only the seat to move may act.",
    ),
    (
        "public",
        "What everyone may know",
        "ruling",
        "The sizes of hands and Hideouts, the banked totals and every card that is played are public.",
    ),
)

_TURN = _rules(
    (
        "turn",
        "One thing a turn",
        "printed",
        "On your turn do exactly one thing: draw, stash or attack. Then pass the Turn card on. (A later "
        "passage reads as if you did several; reports of the game agree on one.)",
    ),
    ("draw", "Draw", "printed", "Take the top card of the pile."),
    (
        "stash",
        "Stash",
        "printed",
        "Put three or more Gold Bars, or three or more Money Bags, into your Hideout. The Booby Trap may "
        "go there too.",
    ),
    (
        "face-down",
        "Face down",
        "reported",
        "Stashed cards lie face down, and the Booby Trap goes in along with a stash.",
    ),
    (
        "trap-counts-nothing",
        "The Trap is no Loot",
        "ruling",
        "The Booby Trap does not count toward the three, and scores nothing.",
    ),
    (
        "attack",
        "Attack",
        "printed",
        "Play Outlaws or Two-Faced against one other player's hand. Their guns add up.",
    ),
    (
        "one-card",
        "At least one card",
        "ruling",
        "An attack or a raid needs at least one Outlaw or Two-Faced.",
    ),
    (
        "two-faced",
        "Two-Faced",
        "ruling",
        "The printed example makes five guns of three guns and two stars. We read it as a 3-gun Outlaw "
        "with a Two-Faced 2, whose value is guns in attack and stars in defence.",
    ),
    (
        "raid",
        "Raid",
        "reported",
        "Spend a Tracker as well, and your guns go against a player's Hideout instead of the hand. Such "
        "a raid is your one thing in the turn, and is answered like an attack.",
    ),
    ("empty-hideout", "Nothing to raid", "ruling", "An empty Hideout cannot be raided."),
)

_SHOOTOUT = _rules(
    (
        "shootout",
        "The answer",
        "printed",
        "The target of an attack answers at once, and is asked even with nothing to play.",
    ),
    (
        "defend",
        "Defend",
        "printed",
        "Play one or more Lawmen or Two-Faced, whether they are enough or not. Their stars add up.",
    ),
    (
        "hold",
        "A tie holds",
        "printed",
        "The defence holds if the stars equal the guns or pass them. Then no hand or Hideout changes owner.",
    ),
    ("yield", "Yield", "printed", "You may play no cards. Then the defence fails."),
    (
        "backfire",
        "Backfire",
        "reported",
        "Spend a Backfire instead, and the attacker must defend against those same guns, from the hand "
        "that is left.",
    ),
    (
        "backfire-swap",
        "The roles swap",
        "ruling",
        "After a Backfire the roles simply swap, in a raid too. It cannot be backfired again.",
    ),
    (
        "capture",
        "Losing an attack",
        "printed",
        "If the defence fails against an attack, the defender hands over all the cards still in hand. So "
        "spend your Lawmen even in a lost fight.",
    ),
    (
        "plunder",
        "Losing a raid",
        "reported",
        "If the defence fails against a raid, the defender keeps the hand, and six random Hideout cards "
        "(all, if there are no more) go into the raider's Hideout.",
    ),
    (
        "trap",
        "The Booby Trap",
        "ruling",
        "If the Booby Trap is among the raided cards, the raider has seen the Loot but must put it back, "
        "and the Trap goes to the Boneyard.",
    ),
    (
        "boneyard",
        "The Boneyard",
        "printed",
        "Every card that is played goes to the Boneyard, and stays there for the round.",
    ),
    (
        "refill",
        "Refill",
        "printed",
        "After a stash or a shootout, anyone with fewer than six cards draws up to six.",
    ),
    ("refill-order", "Who draws first", "reported", "The player whose turn it is refills first."),
)

_ROUNDS = _rules(
    ("round", "The end of a round", "printed", "A round ends when the last card of the pile is drawn."),
    (
        "last-turn",
        "The last turn",
        "ruling",
        "The turn is finished first, and a refill takes what there is. The player whose turn it is has "
        "closed the round, whoever drew the last card.",
    ),
    (
        "bank",
        "Bank",
        "printed",
        "Each player banks the value of the Loot in their Hideout. Loot in hand counts nothing.",
    ),
    ("carry-over", "Totals carry over", "ruling", "What is banked adds up from round to round."),
    (
        "next-round",
        "The next round",
        "printed",
        "Players keep their hands. The Boneyard and the Hideouts are shuffled into a new pile, everyone "
        "refills, and whoever closed the round opens the next.",
    ),
    (
        "round-refill",
        "Refilling for a new round",
        "ruling",
        "The refill goes clockwise from the player who opens the round.",
    ),
    (
        "re-deal",
        "A pile too small",
        "ruling",
        "If the new pile could not refill everyone and leave a card, all hands are shuffled in too, and "
        "six cards are dealt to each.",
    ),
)

_END, _TIE, _CAP = _rules(
    (
        "end",
        "Winning",
        "printed",
        "The end is checked only when a round ends: the highest total wins if it reaches the target. Games "
        "usually last one to four rounds.",
    ),
    ("tie", "A tied lead", "printed", "If that lead is tied, everyone plays another round."),
    (
        "round-cap",
        "The last round",
        "app",
        f"After {LAST_ROUND} rounds the game stops, and the highest totals share the win.",
    ),
)


def rulebook(deck: Deck, is_custom: bool, specials: bool, target: int, layout: Picture) -> Rulebook:
    """`deck` holds the cards in play."""
    source = (
        "This game uses a custom deck, in place of our reconstruction"
        if is_custom
        else "No card list was found, so these values and copies are a reconstruction"
    )
    listed = spaced(f"{card}×{copies}" for card, copies in deck.items())
    key = "G is a Gold Bar, M a Money Bag, O an Outlaw, L a Lawman and T a Two-Faced."
    left_out = "" if specials else " The specials are left out, so there are no raids and no Backfires."
    targets = (
        "An unlabelled table is read as the targets: 150 with two players, 90 with three or four, 75 with "
        f"five or six. This game is played to {target}."
    )
    sections = {
        "Setting up": (
            *_CARDS,
            Rule("deck", "The deck", f"{source}: {listed}. {key}{left_out}", "ruling"),
            *_DEALING,
        ),
        "A turn": _TURN,
        "The shootout": _SHOOTOUT,
        "Rounds": _ROUNDS,
        "The end": (_END, Rule("target", "The target", targets, "ruling"), _TIE, _CAP),
    }
    return Rulebook("Bandits", _INTRODUCTION, sections, layout=layout)
