"""Robin Hood's table, as a picture and as text."""

from __future__ import annotations

from cardgames.core.cards import face_of
from cardgames.core.display.sight import Sight
from cardgames.core.display.table import faces_of, finish_table, plate_of
from cardgames.core.seats import NOBODY, SEATS
from cardgames.drawing.canvas import Canvas
from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, INK
from cardgames.drawing.svg import Picture, text
from cardgames.drawing.table import PLATE_HEIGHT, RIM, TABLE_WIDTH, Mat, banner, draw_mat, felt, seat_mats
from cardgames.robin_hood.art import BACK, COIN, MARIAN, MONEY, PADLOCK
from cardgames.robin_hood.rules.bag import COLOURS, colour_of
from cardgames.robin_hood.rules.board import DISPLAY_SIZE, TRIO, Board, Hideout, Window
from cardgames.robin_hood.rules.cards import CARDS, written
from cardgames.support.markup import tag
from cardgames.support.text import counted, spaced

_HAND_SCALE = 0.86
_HIDEOUT_SCALE = 0.78
_MELD_SCALE = 0.62
_HAND_ROW = PLATE_HEIGHT + 4
_HIDEOUT_ROW = _HAND_ROW + HEIGHT * _HAND_SCALE + 11
_MAT_HEIGHT = _HIDEOUT_ROW + HEIGHT * _HIDEOUT_SCALE + 11
_LANE = 58  # between the mats and the middle, for a pending meld
_TABLE_HEIGHT = round(2 * (RIM + _MAT_HEIGHT + _LANE) + HEIGHT + 16)
_MIDDLE = _TABLE_HEIGHT / 2 - HEIGHT / 2 - 8
_INDEX_WIDTH = 24  # how much of a card must show for its value and symbol to be read


def draw_table(sight: Sight[Window]) -> Picture:
    board = sight.window.board
    canvas = felt(_TABLE_HEIGHT, "#26603f")
    _draw_middle(canvas, board)
    for mat in seat_mats(board.players, sight.nearest_seat, _MAT_HEIGHT, _TABLE_HEIGHT):
        seat = SEATS[mat.seat]
        draw_mat(canvas, mat, plate_of(sight, seat, counted(sight.scores[seat], "point")))
        _draw_hand(canvas, mat, sight)
        _draw_coins(canvas, mat, board.coins[mat.seat])
        exposed_at = _draw_hideout(canvas, mat, board.hideouts[mat.seat])
        if mat.seat == board.loot.victim:
            _draw_meld(canvas, mat, board, exposed_at[board.loot.prize])
    if sight.view.is_over:
        banner(canvas, sight.status(), TABLE_WIDTH / 2, _MIDDLE - _LANE / 2, 800, 19)
    return finish_table(sight, canvas, _in_words(sight))


def _draw_middle(canvas: Canvas, board: Board) -> None:
    y, caption = _MIDDLE, _MIDDLE + HEIGHT + 19
    left = 132
    canvas.anchor("display", left + WIDTH + 8, y)
    for index in range(DISPLAY_SIZE):
        canvas.slot(left + index * (WIDTH + 8), y)
    for index, card in enumerate(board.display):
        canvas.card("display", face_of(CARDS[card]), left + index * (WIDTH + 8), y, pickable=True)
    canvas.label("display", left + 1.5 * WIDTH + 8, caption, 15)

    top_discard = face_of(CARDS[board.discards[-1]]) if board.discards else None
    piles = [
        (
            "deck",
            (UNSEEN, BACK),
            board.deck_size,
            f"{'2nd deck' if board.second_deck else 'deck'} · {board.deck_size}",
        ),
        ("money", (UNSEEN, MONEY), board.stock, f"Money · {board.stock}"),
        ("marian", (UNSEEN, MARIAN), int(board.marian == NOBODY), "Maid Marian"),
        ("discards", top_discard, len(board.discards), f"discards · {len(board.discards)}"),
    ]
    shown = [pile for pile in piles if board.with_marian or pile[0] != "marian"]
    for index, (place, top, size, words) in enumerate(shown):
        x = 396 + index * 372 / (len(shown) - 1)
        canvas.pile(place, top, size, x, y)
        canvas.label(words, x + WIDTH / 2, caption, 15)


def _draw_hand(canvas: Canvas, mat: Mat, sight: Sight[Window]) -> None:
    seat = SEATS[mat.seat]
    y = mat.row(_HAND_ROW, HEIGHT * _HAND_SCALE)
    room = mat.width - 20
    marian_x = mat.x + mat.width - 10 - WIDTH * _HAND_SCALE
    canvas.anchor(f"marian:{seat}", marian_x, y, _HAND_SCALE)
    if sight.window.board.marian == mat.seat:
        canvas.card(f"marian:{seat}", (UNSEEN, MARIAN), marian_x, y, _HAND_SCALE)
        room -= WIDTH * _HAND_SCALE + 6
    faces = faces_of(sight, sight.private_cards("hands", seat), BACK)
    canvas.fan(f"hands:{seat}", faces, mat.x + 10, y, room, _HAND_SCALE, pickable=sight.is_deciding(seat))


def _draw_coins(canvas: Canvas, mat: Mat, coins: int) -> None:
    height = HEIGHT * _HIDEOUT_SCALE
    x, y = mat.x + mat.width - 28, mat.row(_HIDEOUT_ROW, height) + height / 2 - 7
    canvas.anchor(f"coins:{SEATS[mat.seat]}", x - WIDTH / 4, y - HEIGHT / 4, 0.5)
    coin = COIN.at(x, y, 1.1) + text(coins, x, y + 5.5, 16, INK, text_anchor="middle", font_weight="bold")
    canvas.add(tag("g", coin, opacity=None if coins else 0.4), COIN)
    canvas.label("coins", x, y + 33, 12)


def sorted_out(hideout: Hideout) -> tuple[list[list[int]], list[int]]:
    """The secured stacks, and the exposed cards by colour."""
    stacks: list[list[int]] = []
    exposed: list[int] = []
    for colour in range(COLOURS):
        cards = [card for card in hideout.cards if colour_of(card) == colour]
        safe = hideout.secured(colour)
        size = safe if hideout.whole_colours else TRIO
        stacks += [cards[start : start + size] for start in range(0, safe, size or 1)]
        exposed += cards[safe:]
    return stacks, exposed


def tally(board: Board, seat: int) -> list[tuple[str, int]]:
    stacks, exposed = sorted_out(board.hideouts[seat])
    piles = [(f"secured {written(stack)}", stack) for stack in stacks] + [
        (f"exposed {written(exposed)}", exposed)
    ]
    treasures = [(label, sum(CARDS[card].value for card in cards)) for label, cards in piles if cards]
    return [*treasures, ("coins", board.coins[seat])]


def _draw_hideout(canvas: Canvas, mat: Mat, hideout: Hideout) -> dict[int, float]:
    """Draw the stacks and then the exposed cards, and say where the middle of each exposed card is."""
    seat = SEATS[mat.seat]
    place = f"hideouts:{seat}"
    height = HEIGHT * _HIDEOUT_SCALE
    left, y, room = mat.x + 13, mat.row(_HIDEOUT_ROW, height), mat.width - 68
    canvas.add(
        tag(
            "rect",
            x=left - 6,
            y=y - 5,
            width=room + 12,
            height=height + 10,
            rx=8,
            fill="#33200f",
            opacity=0.55,
        )
    )
    canvas.anchor(place, left, y, _HIDEOUT_SCALE)
    if not hideout.cards:
        canvas.add(text("hide-out", left + room / 2, y + height / 2 + 5, 14, "#c9bb9d", text_anchor="middle"))

    stacks, exposed = sorted_out(hideout)
    stack_widths = [WIDTH + (len(stack) - 1) * _INDEX_WIDTH * 0.85 + 10 for stack in stacks]
    # Exposed cards overlap before anything shrinks.
    spare = room / _HIDEOUT_SCALE - sum(stack_widths) - WIDTH
    step = max(_INDEX_WIDTH + 4, min(WIDTH + 5, spare / max(1, len(exposed) - 1)))
    needed = sum(stack_widths) + (WIDTH + step * (len(exposed) - 1) if exposed else 0)
    scale = min(_HIDEOUT_SCALE, room / max(1, needed))
    y += (height - HEIGHT * scale) / 2

    x = left
    for stack, width in zip(stacks, stack_widths, strict=True):
        for index, card in enumerate(stack):
            canvas.card(
                place, face_of(CARDS[card]), x + index * _INDEX_WIDTH * 0.85 * scale, y, scale, pickable=True
            )
        strap = {"x": x - 1, "y": y + 62 * scale, "width": (width - 10) * scale + 2, "height": 11 * scale}
        lock = PADLOCK.at(x + (width - 10) * scale / 2, y + 67.5 * scale, scale * 1.25)
        canvas.add(tag("rect", **strap, rx=2, fill=INK, stroke=GOLD) + lock, PADLOCK, above=True)
        x += width * scale
    middles = {}
    for index, card in enumerate(exposed):
        canvas.card(place, face_of(CARDS[card]), x + index * step * scale, y, scale, pickable=True)
        showing = WIDTH if index == len(exposed) - 1 else min(WIDTH, step)
        middles[card] = x + (index * step + showing / 2) * scale
    return middles


def _draw_meld(canvas: Canvas, mat: Mat, board: Board, prize_x: float) -> None:
    height, room = HEIGHT * _MELD_SCALE, 104
    y = mat.row(_MAT_HEIGHT + 6, height)
    left = max(RIM, prize_x - room / 2)
    canvas.fan(
        "meld", [face_of(CARDS[card]) for card in board.loot.meld], left, y, room, _MELD_SCALE, pickable=True
    )
    tip = mat.row(_MAT_HEIGHT - 17, 0)
    arrow = f"M{prize_x:.1f} {tip:.1f}l-11 {20 if mat.far else -20}h22z"
    canvas.add(tag("path", d=arrow, fill=GOLD, stroke=INK, stroke_linejoin="round"), above=True)
    words = f"{SEATS[board.active]} wants the {CARDS[board.loot.prize].name}"
    on_the_right = left + room + 210 < TABLE_WIDTH
    x, anchor = (left + room + 2, "start") if on_the_right else (left - 2, "end")
    canvas.add(
        text(
            words,
            x,
            y + height / 2 + (-2 if mat.far else 14),
            15,
            GOLD,
            text_anchor=anchor,
            font_weight="bold",
        )
    )


def _in_words(sight: Sight[Window]) -> list[str]:
    board = sight.window.board
    deck = f"{'Second deck' if board.second_deck else 'Deck'}: {counted(board.deck_size, 'card')}."
    top = f", {CARDS[board.discards[-1]]} on top" if board.discards else ""
    lines = [
        f"Display: {written(board.display) or 'empty'}. {deck} Discards: "
        f"{counted(len(board.discards), 'card')}{top}. "
        f"Money: {board.stock} coins."
    ]
    for index, hideout in enumerate(board.hideouts):
        seat = SEATS[index]
        hand = sight.private_cards("hands", seat)
        stacks, exposed = sorted_out(hideout)
        treasures = [f"[{written(stack)}] secured" for stack in stacks] + [
            f"{written(exposed)} exposed"
        ] * bool(exposed)
        lines.append(
            f"{sight.title(seat)}: {counted(sight.scores[seat], 'point')}. "
            f"Hand: {spaced(hand) if hand and sight.sees(seat) else counted(len(hand), 'card')}. "
            f"Hide-out: {', '.join(treasures) or 'empty'}. Coins: {board.coins[index]}."
            + (" Has Maid Marian." if board.marian == index else "")
        )
    if board.loot.meld:
        prize = f"{SEATS[board.loot.victim]}'s {CARDS[board.loot.prize]}"
        lines.append(f"{SEATS[board.active]} has laid {written(board.loot.meld)} in front of {prize}.")
    return lines
