"""The panel's parts for several players: a row with a tray for each, and how two rivals stand."""

import math

from components import Health
from components.siege.play import Core, Daylight
from components.siege.rules import SLOTS_EACH, Tray
from game.modes.siege.setup import SEAT_ROWS
from game.ui.arena.party import draw_badge, draw_vitals, own_seat
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.theme import mix
from game.wording import counted
from systems import World
from systems.arena.player.seats import players_of
from systems.siege.castles import castles, stores_of
from systems.siege.garrisoning import garrison_of
from systems.siege.salvaging import picks_of

# A pad's buttons for the three slots.
_PAD_CAPS = ("X", "Y", "B")
_ROOMY = 90


def draw_castles(canvas: Canvas, context: Context, world: World, rect: Rect) -> None:
    """Each castle's weakest core, and its pieces."""
    theme, rivals = canvas.theme, len(castles(world)) > 1
    for castle, box in enumerate(rect.columns(len(castles(world)), gap=6)):
        canvas.panel(box)
        cores = (health for _, (core, health) in world.query(Core, Health) if core.castle == castle)
        share = min((health.current / health.maximum for health in cores), default=0.0)
        icon, rest = box.inset(10).cut_left(24 if rivals else 36, gap=8)
        if rivals:
            draw_badge(canvas, castle, icon.cx, icon.cy, 11)
        else:
            canvas.image(context.textures.get("core"), icon)
            canvas.text(f"{math.ceil(share * 100)}%", rest.right, rest.bottom - 7, align="right", bold=True)
        color = theme.series(castle) if rivals else theme.color("cyan") if share > 0.3 else theme.danger
        canvas.bar(rest.cut_top(12)[0], share, color)
        pieces = counted(stores_of(world, castle).pieces, "piece") + " left" * (not rivals)
        canvas.label(pieces, rest.x, rest.bottom - 7, color=theme.text, width=rest.width)


def draw_seats(canvas: Canvas, context: Context, world: World, camera: Camera, column: Rect) -> None:
    theme, count, slots = canvas.theme, len(players_of(world)), world.constant(Tray).slots
    for seat in range(count):
        row = column._replace(y=SEAT_ROWS[0] + seat * SEAT_ROWS[1] / count, height=SEAT_ROWS[1] / count - 4)
        boxes = [camera.rect_to_screen(Rect(*area)) for area in slots[seat * SLOTS_EACH :][:SLOTS_EACH]]
        canvas.rect(row, mix(theme.surface, theme.series(seat), 0.12), radius=10)
        if seat == own_seat(world, context):
            canvas.rect(row, theme.series(seat), radius=10, border=1.5)
        vitals = Rect(row.x + 8, boxes[0].cy - 18, boxes[0].x - row.x - 16, 36)
        draw_vitals(
            canvas, context, world, seat, vitals._replace(width=vitals.width - 16 * (row.height < _ROOMY))
        )
        _draw_state(canvas, world, seat, vitals, roomy=row.height >= _ROOMY)
        for box in boxes:
            canvas.rect(box, theme.sunken, radius=7)
        keys = context.keys_of(seat).get("Take a piece", _PAD_CAPS) if seat in context.seats else ()
        for box, key in zip(boxes, keys, strict=False):
            if row.height >= _ROOMY:
                canvas.keycap(key, box.cx - canvas.keycap_width(key) / 2, box.bottom + 20)
            else:
                canvas.text(key, box.x + 4, box.y + 8, size=11, color=theme.muted, bold=True, width=box.width)


def _draw_state(canvas: Canvas, world: World, seat: int, vitals: Rect, *, roomy: bool) -> None:
    """That they are ready, or else the salvage that they may still take."""
    theme, days = canvas.theme, world.query(Daylight)
    ready, picks = any(seat in day.ready for _, (day,) in days), picks_of(world, seat) * bool(days)
    if roomy and (ready or picks):
        words = "Ready" if ready else counted(picks, "pick")
        canvas.label(words, vitals.x, vitals.bottom + 28, color=theme.good if ready else theme.accent)
    elif ready:
        canvas.icon("check", vitals.right - 4, vitals.cy, 16, theme.good)
    elif picks:
        canvas.text(
            f"+{picks}", vitals.right - 4, vitals.cy, size=13, color=theme.accent, align="center", bold=True
        )


def draw_rivalry(canvas: Canvas, world: World, rect: Rect) -> None:
    theme, inside = canvas.theme, canvas.panel(rect)
    for castle in castles(world):
        stores, x = stores_of(world, castle), inside.right - 90 + 70 * castle
        figures = {
            "Robots": len(garrison_of(world, castle)),
            "Squads sent": stores.sent,
            "Squads incoming": stores.incoming,
        }
        for row, (label, figure) in enumerate(figures.items()):
            y = inside.y + 8 + row * 26
            if not castle:
                canvas.label(label, inside.x, y, width=150)
            canvas.text(str(figure), x, y, color=theme.series(castle), align="center", bold=True)
