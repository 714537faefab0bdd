"""Bandits' table, as a picture and as text."""

from __future__ import annotations

from cardgames.bandits.art import BACK
from cardgames.bandits.board import ANSWERING, OVER, Board, Window
from cardgames.bandits.cards import written
from cardgames.bandits.memory import HIDEOUT, PILE
from cardgames.bandits.middle import (
    ALARM,
    BONES_SHOWN,
    FAINT,
    MIDDLE_HEIGHT,
    SHADE,
    buried,
    draw_middle,
    threat,
)
from cardgames.bandits.rack import Space, draw_rack
from cardgames.core.furnishing import faces_of, finish_table, plate_of
from cardgames.core.seats import SEATS
from cardgames.core.sight import Sight
from cardgames.core.words import counted, spaced
from cardgames.drawing.canvas import Canvas
from cardgames.drawing.cards import UNSEEN
from cardgames.drawing.palette import GOLD, PAPER
from cardgames.drawing.svg import Picture, tag, text
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, Mat, draw_mat, felt, seat_mats

_CLOTH = "#7a4a2b"

_BAR_ROW = PLATE_HEIGHT + 2
_HAND_ROW = _BAR_ROW + 12
_HAND_HEIGHT = 106
_HIDEOUT_ROW = _HAND_ROW + _HAND_HEIGHT + 4
_HIDEOUT_HEIGHT = 64
_HIDEOUT_SCALE = 0.66
_MAT_HEIGHT = _HIDEOUT_ROW + _HIDEOUT_HEIGHT + 7
_TABLE_HEIGHT = 2 * (RIM + _MAT_HEIGHT) + MIDDLE_HEIGHT


def draw_table(sight: Sight[Window]) -> Picture:
    board = sight.window.board
    canvas = felt(_TABLE_HEIGHT, _CLOTH)
    planks = "".join(f"M10 {y}H{TABLE_WIDTH - 10}" for y in range(58, _TABLE_HEIGHT - 30, 48))
    canvas.add(tag("path", d=planks, stroke=SHADE, stroke_opacity=0.2, stroke_width=1.5))
    draw_middle(canvas, sight, RIM + _MAT_HEIGHT)
    for mat in seat_mats(board.players, sight.nearest_seat, _MAT_HEIGHT, _TABLE_HEIGHT):
        seat = SEATS[mat.seat]
        draw_mat(canvas, mat, plate_of(sight, seat, f"{board.banked[mat.seat]} banked"))
        _draw_progress(canvas, mat, board, sight.scores[seat])
        _draw_hand(canvas, mat, sight)
        _draw_hideout(canvas, mat, sight)
    return finish_table(sight, canvas, _in_words(sight))


def _draw_progress(canvas: Canvas, mat: Mat, board: Board, score: int) -> None:
    """A bar as long as the target: solid for what is banked, and an outline for what a Hideout would add."""
    bar, room = {"x": mat.x + 10, "y": mat.row(_BAR_ROW, 7), "height": 7, "rx": 3.5}, mat.width - 20
    canvas.add(tag("rect", **bar, width=room, fill=SHADE, fill_opacity=0.7))
    for points, opacity in ((score, 0.25), (board.banked[mat.seat], 1)):
        if points:
            width = room * min(1, points / board.target)
            canvas.add(tag("rect", **bar, width=width, fill=GOLD, fill_opacity=opacity, stroke=GOLD))


def _draw_hand(canvas: Canvas, mat: Mat, sight: Sight[Window]) -> None:
    seat, shootout = SEATS[mat.seat], sight.window.board.shootout
    space = Space(mat.x + 7, mat.row(_HAND_ROW, _HAND_HEIGHT), mat.width - 14, _HAND_HEIGHT)
    if shootout.defender == mat.seat and not shootout.is_raid:
        _mark_as_target(canvas, space)
    cards = sight.private_cards("hands", seat)
    draw_rack(
        canvas, f"hands:{seat}", faces_of(sight, cards, BACK), space, 1, pickable=sight.is_deciding(seat)
    )
    if not sight.sees(seat):
        x, y = space.x + space.width / 2, space.y + space.height - 16
        count = text(counted(len(cards), "card"), x, y + 5, 14, PAPER, text_anchor="middle")
        plate = tag("rect", x=x - 38, y=y - 10, width=76, height=21, rx=10, fill=SHADE)
        canvas.add(plate + count, above=True)


def _draw_hideout(canvas: Canvas, mat: Mat, sight: Sight[Window]) -> None:
    seat, board = SEATS[mat.seat], sight.window.board
    x, y, width, height = space = Space(
        mat.x + 7, mat.row(_HIDEOUT_ROW, _HIDEOUT_HEIGHT), mat.width - 14, _HIDEOUT_HEIGHT
    )
    canvas.add(tag("rect", x=x, y=y, width=width, height=height, rx=8, fill=SHADE, fill_opacity=0.65))
    if board.shootout.defender == mat.seat and board.shootout.is_raid:
        _mark_as_target(canvas, space)
    cards = sight.private_cards("hideouts", seat)
    lines = ["Hideout", counted(len(cards), "card") if cards else "empty"]
    if cards and sight.sees(seat):
        lines.append(f"worth {_at_risk(sight, seat)}")
    for index, words in enumerate(lines):
        baseline = y + height / 2 + 5 + 17 * (index - (len(lines) - 1) / 2)
        canvas.add(
            text(
                words,
                x + 8,
                baseline,
                13,
                (PAPER, FAINT, GOLD)[index],
                font_weight=None if index else "bold",
            )
        )
    draw_rack(
        canvas,
        f"hideouts:{seat}",
        faces_of(sight, cards, BACK),
        Space(x + 78, y + 3, width - 84, height - 6),
        _HIDEOUT_SCALE,
    )


def _mark_as_target(canvas: Canvas, space: Space) -> None:
    box = {"x": space.x - 2, "y": space.y - 1, "width": space.width + 4, "height": space.height + 2}
    canvas.add(tag("rect", **box, rx=8, fill="none", stroke=ALARM, stroke_width=2.5, stroke_dasharray="8 5"))


def _at_risk(sight: Sight[Window], seat: str) -> int:
    return sight.scores[seat] - sight.window.board.banked[SEATS.index(seat)]


def tally(sight: Sight[Window], seat: str) -> list[tuple[str, int]]:
    board, index = sight.window.board, SEATS.index(seat)
    first = board.round + (board.phase == OVER) - len(board.takings)
    rounds = [(f"round {number}", row[index]) for number, row in enumerate(board.takings, first)]
    earlier = board.banked[index] - sum(points for _, points in rounds)
    parts = [("earlier rounds", earlier)] * bool(earlier) + rounds
    return parts if board.phase == OVER and parts else [*parts, ("Hideout", _at_risk(sight, seat))]


def _in_words(sight: Sight[Window]) -> list[str]:
    board, bones = sight.window.board, buried(sight)
    latest = f", ending in {spaced(bones[-BONES_SHOWN:])}" if bones else ""
    lines = [
        f"Round {board.round}, played to {board.target}. Draw pile: {counted(board.sizes[PILE], 'card')}. "
        f"Boneyard: {counted(len(bones), 'card')}{latest}."
    ]
    for index, seat in enumerate(SEATS[: board.players]):
        worth = (
            f", worth {_at_risk(sight, seat)}" if sight.sees(seat) and board.sizes[HIDEOUT + index] else ""
        )
        lines.append(
            f"{sight.title(seat)}: {board.banked[index]} banked. Hand: {_held(sight, 'hands', seat)}. "
            f"Hideout: {_held(sight, 'hideouts', seat)}{worth}."
        )
    if board.phase == ANSWERING:
        cards = written(sight.view.game.notation, board.shootout.cards)
        lines.append(f"{threat(board)} with {counted(board.shootout.guns, 'gun')}: {cards}.")
    return lines


def _held(sight: Sight[Window], key: str, seat: str) -> str:
    cards = sight.snapshot[key][seat]
    if not cards or sight.sees(seat):
        return spaced(cards) or "empty"
    known = [card for card in cards if card != UNSEEN]
    return counted(len(cards), "card") + (f", known to include {spaced(known)}" if known else "")
