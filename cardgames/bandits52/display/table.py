"""The table of Bandits 52, as a picture and as text."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from cardgames.bandits52.art import BACK, HINTS, INDEX_HEIGHT, INDEX_WIDTH
from cardgames.bandits52.rules.board import CLOCKWISE, SHOWDOWN, SPEED, WAR, Board, Window
from cardgames.bandits52.rules.cards import CARDS, NOTATION, written
from cardgames.bandits52.rules.checks import demand, last_play
from cardgames.bandits52.rules.events import direction_of
from cardgames.core.cards import art_of, face_of
from cardgames.core.display.sight import Sight
from cardgames.core.display.table import faces_of, finish_table, plate_of
from cardgames.core.events import Event
from cardgames.core.seats import SEATS, seat_name
from cardgames.drawing.canvas import Canvas, Face
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, PAPER
from cardgames.drawing.svg import SERIF, Picture, text
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, Mat, banner, draw_mat, felt, seat_mats
from cardgames.support.markup import tag
from cardgames.support.text import counted, listing, sentence, spaced

_MOST_ROWS = 5
_WIDEST_STEP = 0.6 * WIDTH
_EASY_STEP = 25  # wide enough to click without aiming


_HAND_SCALE = 1.08
_TOP_SCALE = 1.25
_PILE_SCALE = 0.85
_MIDDLE_HEIGHT = 216
_CENTRE = TABLE_WIDTH / 2


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def draw_rows(
    canvas: Canvas, place: str, faces: Sequence[Face], box: Area, largest: float, *, pickable: bool = False
) -> None:
    """Centre the cards in the box, as large as they fit up to the scale `largest`, and then uncrowded."""

    def fit(rows: int) -> tuple[float, float]:
        """The scale, and the step from one card to the next."""
        steps = ceil(len(faces) / rows) - 1
        width, height = WIDTH + steps * INDEX_WIDTH, HEIGHT + (rows - 1) * INDEX_HEIGHT
        scale = min(largest, box.width / width, box.height / height)
        return scale, min(_WIDEST_STEP * scale, (box.width - WIDTH * scale) / max(1, steps))

    if not faces:
        return
    easy_step = 0 if faces[0][0] == UNSEEN else _EASY_STEP
    rows = max(range(1, _MOST_ROWS + 1), key=lambda rows: (fit(rows)[0], min(fit(rows)[1], easy_step)))
    (scale, step), columns = fit(rows), ceil(len(faces) / rows)
    left = box.x + (box.width - WIDTH * scale - step * (columns - 1)) / 2
    top = box.y + (box.height - (HEIGHT + (rows - 1) * INDEX_HEIGHT) * scale) / 2
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        canvas.card(
            place, face, left + column * step, top + row * INDEX_HEIGHT * scale, scale, pickable=pickable
        )


_SIDE = Area(RIM + 10, -60, 346, 112)  # for the older discards; its y counts from the top card
_NOTICE_X = TABLE_WIDTH - _SIDE.x - _SIDE.width / 2
_VARIATIONS = {SHOWDOWN: "Showdown", SPEED: "Speed", WAR: "War"}
_LEGEND = {"7": "reverse", "8": "skip", "2": "draw two", "K": "draw five"}


def draw_table(sight: Sight[Window]) -> Picture:
    board = sight.window.board
    # Narrow mats need more rows. The height never changes during a game, so the page does not jump.
    mat_height = PLATE_HEIGHT + (154 if board.players <= 4 else 184)
    height = 2 * (RIM + mat_height) + _MIDDLE_HEIGHT
    middle = height / 2
    canvas = felt(height, "#1f4f63")
    for mat in seat_mats(board.players, sight.nearest_seat, mat_height, height):
        _draw_seat(canvas, mat, sight)
    _draw_direction(canvas, board, middle - 10)
    _draw_pile(canvas, board, middle - 10)
    canvas.anchor("showdown", _NOTICE_X - WIDTH / 2, middle - 66)
    if reveals := [event for event in sight.events if event.kind == "reveal"]:
        _draw_showdown(canvas, reveals, middle - 8)
        canvas.label("" if sight.view.is_over else f"now play {demand(board)}", _NOTICE_X, middle + 65, 15)
    else:
        _draw_notice(canvas, sight, middle)
    if sight.view.is_over:
        banner(canvas, sentence(sight.status())[:-1], _CENTRE, middle + 86, 900, 18)
    else:
        canvas.label(_top_caption(board), _CENTRE, middle + 97, 15)
    return finish_table(sight, canvas, _in_words(sight, reveals))


def _draw_seat(canvas: Canvas, mat: Mat, sight: Sight[Window]) -> None:
    seat = SEATS[mat.seat]
    draw_mat(canvas, mat, plate_of(sight, seat, counted(sight.scores[seat], "card")))
    height = mat.height - PLATE_HEIGHT - 13
    box = Area(mat.x + 8, mat.row(PLATE_HEIGHT + 4, height), mat.width - 16, height)
    canvas.anchor(f"hands:{seat}", box.x + (box.width - WIDTH) / 2, box.y + (height - HEIGHT) / 2)
    faces = faces_of(sight, sight.private_cards("hands", seat), BACK)
    draw_rows(canvas, f"hands:{seat}", faces, box, _HAND_SCALE, pickable=sight.is_deciding(seat))
    if not faces:
        _heading(canvas, "out of cards", mat.x + mat.width / 2, box.y + height / 2 + 6, PAPER)


def _draw_direction(canvas: Canvas, board: Board, y: float) -> None:
    """Two arrows that chase each other round the top card."""
    arc = tag(
        "path",
        d="M-77-28A82 82 0 0 1 58-58",
        fill="none",
        stroke=GOLD,
        stroke_width=4,
        stroke_linecap="round",
    )
    arrow = arc + tag("path", d="M71-42 48-51 65-66z", fill=GOLD)
    mirror = "" if board.direction == CLOCKWISE else "scale(-1 1)"
    disc = tag("circle", r=82, fill="#000", fill_opacity=0.16)
    arrows = disc + arrow + tag("g", arrow, transform="rotate(180)")
    canvas.add(tag("g", arrows, transform=f"translate({_CENTRE:g} {y:g}){mirror}"))


def _draw_pile(canvas: Canvas, board: Board, y: float) -> None:
    """The whole pile is public: the last play lies in the middle, and the rest is spread out beside it."""
    on_top = max(1, board.war)
    faces = [face_of(CARDS[card]) for card in board.discards]
    older, scale = faces[:-on_top], 1 if board.war else _TOP_SCALE
    draw_rows(canvas, "discards", older, _SIDE._replace(y=y + _SIDE.y), _PILE_SCALE)
    side = _SIDE.x + _SIDE.width / 2
    canvas.label(f"the rest of the pile{', oldest first' if older else ''} · {len(older)}", side, y + 72, 14)
    if not older:
        canvas.slot(side - WIDTH * _PILE_SCALE / 2, y - 4 - HEIGHT * _PILE_SCALE / 2, _PILE_SCALE)
    if not faces:
        canvas.slot(_CENTRE - WIDTH * scale / 2, y - HEIGHT * scale / 2, scale)
    canvas.fan("discards", faces[-on_top:], _CENTRE - 64, y - HEIGHT * scale / 2, 128, scale)


def _top_caption(board: Board, between: str = " · ") -> str:
    if board.variation != SHOWDOWN or not board.discards:
        return direction_of(board)
    return f"{direction_of(board)}{between}the top card is {seat_name(board.played_by) or 'nobody'}'s"


def _draw_notice(canvas: Canvas, sight: Sight[Window], y: float) -> None:
    """What the pile asks for, the readings in force, and a key to the hints on the cards."""
    board = sight.window.board
    if sight.view.is_over:
        heading, words = "Game over", f"after {counted(board.moves, 'move')}"
    elif board.war:
        heading, words = "War!", f"answer with {demand(board)}"
    else:
        heading = f"Play {demand(board)}"
        without = f"no match: {'pick up the pile' if board.must_pick_up else 'play any card'}"
        words = without if board.discards else "the pile is empty"
    _heading(canvas, heading, _NOTICE_X, y - 58)
    canvas.label(words, _NOTICE_X, y - 35, 15)
    for index, (rank, effect) in enumerate(_LEGEND.items()):
        x, line = _NOTICE_X - 132 + 136 * (index // 2), y - 4 + 25 * (index % 2)
        canvas.add(HINTS[rank].at(x + 10, line, 1.35), HINTS[rank])
        canvas.label(f"{rank}: {effect}", x + 28, line + 5, 14, "start")
    canvas.label(_readings(sight), _NOTICE_X, y + 60, 14)


def _readings(sight: Sight[Window], between: str = " · ") -> str:
    board, clock = sight.window.board, sight.view.game.referee.clock
    goal = f"the {'largest' if board.most_wins else 'smallest'} hand wins"
    if board.variation not in _VARIATIONS:
        return goal
    return f"{_VARIATIONS[board.variation]}{f', {clock[0]:g} s' if clock else ''}{between}{goal}"


def _draw_showdown(canvas: Canvas, reveals: list[Event], y: float) -> None:
    """Pictures of the two revealed cards, which are back in a hand by now."""
    _heading(canvas, "Showdown", _NOTICE_X, y - 72)
    canvas.label("against", _NOTICE_X, y - 11, 14)
    for event, x in zip(reveals, (_NOTICE_X - 70, _NOTICE_X + 70), strict=True):
        art = art_of(event.cards[0])
        canvas.add(art.at(x - WIDTH / 2, y - 58), art)
        canvas.label(event.seat, x + (54 if x > _NOTICE_X else -54), y - 10, 17)
    canvas.label(_showdown_result(reveals), _NOTICE_X, y + 52, 15)


def _showdown_result(reveals: list[Event]) -> str:
    lower, higher = sorted(reveals, key=lambda event: event.cards[0].value)
    if lower.cards[0].value == higher.cards[0].value:
        return "a tie: both cards go back"
    return f"{lower.seat} takes both, and the pair"


def _heading(canvas: Canvas, words: str, x: float, y: float, colour: str = GOLD) -> None:
    canvas.add(text(words, x, y, 20, colour, text_anchor="middle", font_family=SERIF, font_weight="bold"))


def _in_words(sight: Sight[Window], reveals: list[Event]) -> list[str]:
    board = sight.window.board
    pile = spaced(NOTATION.write(board.discards))
    lines = [
        f"Pile, oldest first: {pile}. Top card: {CARDS[board.top()]}." if pile else "The pile is empty.",
        sentence(f"play goes {_top_caption(board, '; ')}; {_readings(sight, '; ')}"),
    ]
    if board.war:
        lines.append(f"War: {written(last_play(board))} must be answered with {demand(board)}.")
    if reveals:
        shown = listing(f"{event.seat} reveals {event.cards[0]}" for event in reveals)
        lines.append(f"Showdown: {shown}; {_showdown_result(reveals)}.")
    for seat in sight.view.game.seats:
        hand = sight.private_cards("hands", seat)
        cards = f": {spaced(hand)}" if hand and sight.sees(seat) else ""
        lines.append(f"{sight.title(seat)} holds {counted(len(hand), 'card')}{cards}.")
    return lines
