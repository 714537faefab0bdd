"""The middle of Bandits' table: the target, the two piles and the shootout."""

from __future__ import annotations

from cardgames.bandits.art import BACK, REVOLVER
from cardgames.bandits.board import ANSWERING, OVER, Board, Window
from cardgames.bandits.memory import PILE
from cardgames.bandits.rack import Space, draw_rack
from cardgames.core.furnishing import faces_of
from cardgames.core.seats import SEATS, with_names
from cardgames.core.sight import Sight
from cardgames.core.words import counted, sentence
from cardgames.drawing.canvas import Canvas
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, INK, PAPER
from cardgames.drawing.svg import SERIF, shorten, tag, text
from cardgames.drawing.table import RIM, banner

MIDDLE_HEIGHT = 150
BONES_SHOWN = 5

SHADE = "#24140a"
FAINT = "#e2cba6"
ALARM = "#ff8a6b"

_OUTCOMES = {
    "hold": "{} holds",
    "capture": "{} captures the hand",
    "plunder": "{} wins the raid",
    "trap": "{} springs the Booby Trap!",
}
_SKYLINE = "M0 122V96l26-4 10-30h44l8 26 40 10h70l14-16h30l12 18 60 2 14-40h58l12 34 48 8v18z"
_CACTUS = "M0 0v-20h-6q-5 0-5-5v-12h5v11h6v-22q3.5-5 7 0v16h5v-11h5v12q0 5-5 5H7V0z"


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
        banner(canvas, sight.status().removeprefix(f"{reason}; "), x + width / 2, y + height / 2, width, 19)
    elif outcome := next((event for event in sight.events if event.kind in _OUTCOMES), None):
        words = shorten(with_names(_OUTCOMES[outcome.kind].format(outcome.seat), sight.names), 17, width - 20)
        canvas.add(text(words, x + width / 2, y + 32, 17, GOLD, text_anchor="middle", font_weight="bold"))
    else:
        canvas.add(text("no shootout", x + width / 2, y + 30, 14, FAINT, text_anchor="middle"))


def threat(board: Board) -> str:
    shootout = board.shootout
    attacker, defender = SEATS[shootout.attacker], SEATS[shootout.defender]
    deed = f"raids {defender}'s Hideout" if shootout.is_raid else f"attacks {defender}'s hand"
    return f"{'Backfire! Now ' if shootout.backfired else ''}{attacker} {deed}"
