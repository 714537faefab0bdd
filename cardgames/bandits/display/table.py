"""Bandits' table, as a picture and as text."""

from __future__ import annotations

from cardgames.bandits.art import BACK, REVOLVER
from cardgames.bandits.display.rack import Space, draw_rack
from cardgames.bandits.rules.board import ANSWERING, OVER, Board, Window
from cardgames.bandits.rules.cards import written
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.core.display.sight import Sight, result_of
from cardgames.core.display.table import faces_of, finish_table, plate_of
from cardgames.core.seats import SEATS, Deed, with_names
from cardgames.drawing.canvas import Canvas
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, INK, PAPER
from cardgames.drawing.svg import SERIF, Picture, shorten, text
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, Mat, banner, draw_mat, felt, seat_mats
from cardgames.support.markup import tag
from cardgames.support.text import counted, sentence, spaced

MIDDLE_HEIGHT = 150
BONES_SHOWN = 5

SHADE = "#24140a"
FAINT = "#e2cba6"
ALARM = "#ff8a6b"

_OUTCOMES = {
    "hold": "holds",
    "capture": "captures the hand",
    "plunder": "wins the raid",
    "trap": "springs the Booby Trap!",
}
_SKYLINE = "M0 122V96l26-4 10-30h44l8 26 40 10h70l14-16h30l12 18 60 2 14-40h58l12 34 48 8v18z"
_CACTUS = "M0 0v-20h-6q-5 0-5-5v-12h5v11h6v-22q3.5-5 7 0v16h5v-11h5v12q0 5-5 5H7V0z"


_CLOTH = "#7a4a2b"

_BAR_ROW = PLATE_HEIGHT + 2
_HAND_ROW = _BAR_ROW + 12
_HAND_HEIGHT = 106
_HIDEOUT_ROW = _HAND_ROW + _HAND_HEIGHT + 4
_HIDEOUT_HEIGHT = 64
_HIDEOUT_SCALE = 0.66
_MAT_HEIGHT = _HIDEOUT_ROW + _HIDEOUT_HEIGHT + 7
_TABLE_HEIGHT = 2 * (RIM + _MAT_HEIGHT) + MIDDLE_HEIGHT


def draw_middle(canvas: Canvas, sight: Sight[Window], top: float) -> None:
    _draw_poster(canvas, sight.window.board, top + 16)
    _draw_piles(canvas, sight, top + 22)
    _draw_street(canvas, sight, Space(496, top + 14, 446, MIDDLE_HEIGHT - 28))


def _draw_poster(canvas: Canvas, board: Board, y: float) -> None:
    x = RIM + 62
    lettering = {"text_anchor": "middle", "font_family": SERIF, "font_weight": "bold"}
    sheet = f"M{x - 54} {y}h108v50l-4 5 4 4v59h-70l-5-4-4 4h-29v-30l4-5-4-3z"
    canvas.add(
        tag("path", d=sheet, fill="#f0dcae", stroke=SHADE)
        + tag("circle", cx=x, cy=y + 6, r=2.2, fill=INK)
        + text("WANTED", x, y + 29, 18, "#7d2a1e", **lettering)
        + text(board.target, x, y + 65, min(36, 130 / len(str(board.target))), INK, **lettering)
        + text("banked, to win", x, y + 82, 12, INK, text_anchor="middle")
        + tag("path", d=f"M{x - 42} {y + 90}h84", stroke=INK)
        + text(f"Round {board.round}", x, y + 109, 16, INK, **lettering)
    )


def _draw_piles(canvas: Canvas, sight: Sight[Window], y: float) -> None:
    board, caption = sight.window.board, y + HEIGHT + 22
    canvas.pile("deck", (UNSEEN, BACK), board.sizes[PILE], 184, y)
    canvas.label(f"draw pile · {board.sizes[PILE]}", 184 + WIDTH / 2, caption, 15)

    bones = buried(sight)
    if not bones:
        canvas.slot(346, y)
    canvas.fan("boneyard", faces_of(sight, bones[-BONES_SHOWN:], BACK), 292, y, 168)
    canvas.label(f"Boneyard · {len(bones)}", 376, caption, 15)


def buried(sight: Sight[Window]) -> list[str]:
    """The Boneyard, without the cards of a shootout that is still going on."""
    bones: list[str] = sight.snapshot["boneyard"]
    return bones[: len(bones) - len(sight.window.board.shootout.cards)]


def _draw_street(canvas: Canvas, sight: Sight[Window], space: Space) -> None:
    """The place of the shootout: a desert, with the cards that wait for an answer."""
    board, (x, y, width, height) = sight.window.board, space
    is_live = board.phase == ANSWERING
    scenery = tag("circle", cx=282, cy=84, r=26, fill="#f0a24a") + tag("path", d=_SKYLINE, fill="#8f4a28")
    scenery += tag("path", d=_CACTUS, fill="#3f6b3a", transform="translate(160 116)")
    frame = {"width": width, "height": height, "rx": 4}
    ground = tag("rect", **frame, fill=SHADE, fill_opacity=0.6) + tag(
        "g", scenery, opacity=0.16 if is_live else 0.6
    )
    ground += tag("rect", **frame, fill="none", stroke=ALARM if is_live else SHADE, stroke_width=2.5)
    canvas.add(tag("g", ground, transform=f"translate({x} {y})"))

    cards = faces_of(sight, sight.view.game.notation.write(board.shootout.cards), BACK)
    draw_rack(canvas, "shootout", cards, Space(x + 10, y + 32, width - 150, height - 38), 0.95)
    if is_live:
        canvas.add(
            text(threat(board), x + width / 2, y + 23, 16, PAPER, text_anchor="middle", font_weight="bold")
        )
        middle, guns = x + width - 68, board.shootout.guns
        canvas.add(REVOLVER.at(middle, y + 60, 1.5), REVOLVER)
        lettering = {"text_anchor": "middle", "font_family": SERIF, "font_weight": "bold"}
        canvas.add(text(counted(guns, "gun"), middle, y + 105, 23, GOLD, **lettering))
    elif board.phase == OVER:
        if reason := sight.view.stop_reason:
            canvas.label(sentence(reason), x + width / 2, y + 28, 15)
        banner(
            canvas, with_names(result_of(sight.view), sight.names), x + width / 2, y + height / 2, width, 19
        )
    elif outcome := next((event for event in sight.events if event.kind in _OUTCOMES), None):
        words = shorten(
            with_names(Deed(str(outcome.seat), _OUTCOMES[outcome.kind]), sight.names), 17, width - 20
        )
        canvas.add(text(words, x + width / 2, y + 32, 17, GOLD, text_anchor="middle", font_weight="bold"))
    else:
        canvas.add(text("no shootout", x + width / 2, y + 30, 14, FAINT, text_anchor="middle"))


def threat(board: Board) -> str:
    shootout = board.shootout
    attacker, defender = SEATS[shootout.attacker], SEATS[shootout.defender]
    deed = f"raids {defender}'s Hideout" if shootout.is_raid else f"attacks {defender}'s hand"
    return f"{'Backfire! Now ' if shootout.backfired else ''}{attacker} {deed}"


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
