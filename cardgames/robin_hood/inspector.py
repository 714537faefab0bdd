"""The takes, melds and loots of one seat, grouped and explained."""

from __future__ import annotations

from itertools import combinations

from cardgames.core.inspection import Finding, Group, Inspection, Spot, Tone, spots
from cardgames.core.seats import SEATS
from cardgames.core.view import View
from cardgames.core.words import listing, sentence
from cardgames.robin_hood import moves
from cardgames.robin_hood.board import ANSWERING, FORFEITING, TAKING, Window
from cardgames.robin_hood.cards import CARDS, NOTATION, cards_in, move_of, written
from cardgames.robin_hood.checks import check, prize_fault
from cardgames.robin_hood.effects import Trial
from cardgames.robin_hood.near_misses import near_misses


def inspect(view: View, window: Window) -> Inspection:
    board, player = window.board, view.seat
    trial = Trial(window, view.game.rulebook)
    if board.phase == ANSWERING:
        threat = (
            f"{SEATS[board.active]} has laid {written(board.loot.meld)} in front of the "
            f"{CARDS[board.loot.prize].name}"
        )
        return Inspection(
            f"{threat}. {player} must answer.", (_group("Answers", trial, moves.COUNTER, moves.ALLOW),)
        )
    if board.phase == FORFEITING:
        headline = f"The loot was countered. {player} must forfeit one card of the meld."
        return Inspection(headline, (_group("Forfeits", trial, moves.FORFEIT),))

    misses = Group("Near misses", near_misses(window), "")
    if board.phase == TAKING:
        takes = Group("Takes", _group("Takes", trial, moves.TAKE).findings + _refused_pairs(window))
        headline = f"{player} must take one or two cards from the display."
        groups = [takes, *_actions(trial.once_taken(), "later"), misses, _out_of_reach(window)]
    else:
        closing = _group("Closing the turn", trial, moves.DISCARD, moves.END)
        headline = _acting_headline(window)
        groups = [*_actions(trial, "legal"), closing, misses, _out_of_reach(window)]
    return Inspection(headline, tuple(group for group in groups if group.findings or group.note))


def _acting_headline(window: Window) -> str:
    verbs = {move_of(code).verb for code in moves.legal_moves(window)}
    player = SEATS[window.seat]
    actions = [verb for verb in ("steal", "loot") if verb in verbs]
    if window.board.action_owed:
        return f"{player} took two cards, and must {listing(actions, 'or')}."
    if "discard" in verbs:
        return f"{player} holds ten cards, and must {listing([*actions, 'discard one'], 'or')}."
    if actions:
        return f"{player} may {listing([*actions, 'end the turn'], 'or')}."
    return f"{player} can neither steal nor loot, and ends the turn."


def finding(trial: Trial, code: int, tone: Tone = "legal") -> Finding:
    """A move that the trial's seat can make, with what it would do."""
    move, board = move_of(code), trial.window.board
    source = {"take": "display", "forfeit": "meld"}.get(move.verb, f"hands:{SEATS[trial.window.seat]}")
    lights: tuple[Spot, ...] = spots(source, move.cards)
    label, cards, rule = move.verb, move.cards, NOTATION.verbs[move.verb].rule
    if move.prize:
        lights += spots(f"hideouts:{move.target}", [move.prize])
        label, cards = f"from {move.target}", (move.prize,)
        rule = "three-symbols" if moves.has_all_symbols(code) else "loot"
    elif board.phase == ANSWERING:
        lights += spots(f"hideouts:{SEATS[board.loot.victim]}", [CARDS[board.loot.prize]])
    return Finding(
        label=label,
        tone=tone,
        facts=trial.facts(code),
        cards=tuple(map(str, cards)),
        lights=lights,
        rule=rule,
        move=str(move),
    )


def _group(title: str, trial: Trial, *verbs: int) -> Group:
    codes = [code for code in moves.legal_moves(trial.window) if moves.verb_of(code) in verbs]
    return Group(title, tuple(finding(trial, code) for code in codes))


def _actions(trial: Trial, tone: Tone) -> list[Group]:
    window = trial.window
    when = "after taking" if tone == "later" else ""
    steals: list[int] = []
    moves.add_steals(steals, window.hand)
    groups = [
        Group(
            "Steals",
            tuple(finding(trial, code, tone) for code in steals),
            when if steals else "no run in hand",
        )
    ]

    loots: list[int] = []
    moves.add_loots(loots, window.board, window.hand)
    melds = moves.looting_melds(window.hand)
    for meld in melds:
        findings = tuple(finding(trial, code, tone) for code in loots if cards_in(code) == cards_in(meld))
        risk = "cannot be countered" if moves.has_all_symbols(meld) else "can be countered"
        note = ", ".join(filter(None, [when, risk])) if findings else "nothing can be looted now"
        groups.append(Group(f"Loots with {written(cards_in(meld))}", findings, note))
    return groups if melds else [*groups, Group("Loots", (), "no three of a value in hand")]


def _refused_pairs(window: Window) -> tuple[Finding, ...]:
    pairs = dict.fromkeys(combinations(sorted(window.board.display), 2))
    takes = [move_of(moves.encode(moves.TAKE, *pair)) for pair in pairs]
    return tuple(
        Finding(
            label="not both",
            tone="refused",
            facts=(sentence(refusal.reason),),
            cards=tuple(map(str, take.cards)),
            lights=spots("display", take.cards),
            rule=refusal.rule,
        )
        for take in takes
        if (refusal := check(window, take))
    )


def _out_of_reach(window: Window) -> Group:
    """The other seats' Treasures that cannot be looted, gathered by owner and reason."""
    board = window.board
    findings = []
    for victim, hideout in enumerate(board.hideouts):
        faults = {
            card: prize_fault(board, victim, card) for card in sorted(hideout.cards) if victim != window.seat
        }
        for rule, label in (("marian", "has Maid Marian"), ("secure", "has secured these")):
            reasons = {card: fault.reason for card, fault in faults.items() if fault and fault.rule == rule}
            cards = NOTATION.write(card for card in sorted(hideout.cards) if card in reasons)
            if cards:
                findings.append(
                    Finding(
                        label=f"{SEATS[victim]} {label}",
                        tone="refused",
                        facts=(sentence(reasons[max(reasons)]),),
                        cards=tuple(cards),
                        lights=spots(f"hideouts:{SEATS[victim]}", cards),
                        rule=rule,
                    )
                )
    return Group("Cannot be looted", tuple(findings))
