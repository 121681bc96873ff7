"""The panel beside the field: the time of day, health, the tray, the garrison and tonight's enemies."""

import math
from collections import Counter

from components import Health
from components.arena.player import Gun, Lives
from components.arena.roles import Enemy
from components.arena.stages import Stages
from components.core.appearance import Sprite
from components.siege.play import Core, Daylight, Garrisoned, Stores
from components.siege.rules import Muster, Tray
from components.siege.workshop import Post, Workshop
from components.time import TICKS_PER_SECOND
from components.well.well import Bag
from game.engine import Game
from game.modes.siege.forecast import still_to_come, tonight
from game.modes.siege.setup import FRAME
from game.ui.arena.objectives import draw_objective, objective, own_objective
from game.ui.arena.party import (
    own_seat,
    seconds_to_wait,
)
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import STAGE, Camera, Rect
from game.ui.modes.siege import party_panel
from game.ui.modes.siege.ground import piece_color
from game.ui.modes.siege.hand import draw_minos
from game.ui.modes.siege.inspection import Subject
from game.ui.modes.siege.profiles import profile_of
from game.ui.widgets import Widgets
from game.wording import counted
from systems import World
from systems.arena.player.seats import (
    player_of,
)
from systems.builder.polyominoes import shape_of
from systems.siege.castles import castles, stores_of
from systems.siege.day_and_night import night_number
from systems.siege.garrisoning import robots_earned
from systems.siege.quotes import cells_for_next_robot, free_posts
from systems.siege.survey import survey_of
from systems.siege.tray import TAKE_ACTIONS

FIELD, PANEL = STAGE.cut_left(FRAME[0])
_HEADER = Rect(PANEL.x + 24, 11, PANEL.width - 48, 56)
_HEALTH = Rect(PANEL.x + 12, 82, PANEL.width - 24, 96)
_TRAY = Rect(_HEALTH.x, 188, _HEALTH.width, 168)
_GARRISON = Rect(_HEALTH.x, 366, _HEALTH.width, 108)
_TONIGHT = Rect(_HEALTH.x, 484, _HEALTH.width, 126)
_CALL = Rect(_HEALTH.x, 622, _HEALTH.width, 50)
# The card of what is pointed at covers the garrison's, so that it hides nothing on the field.
CARD = _GARRISON
_MOST_KINDS = 6


def draw_panel(canvas: Canvas, ui: Widgets, game: Game, context: Context, camera: Camera) -> Subject | None:
    """Returns the enemy of the forecast that the pointer is on."""
    world, subject = game.world, None
    canvas.rect(PANEL, canvas.theme.background)
    _draw_header(canvas, game)
    if game.players > 1:
        party_panel.draw_castles(canvas, context, world, _HEALTH._replace(y=78, height=56))
        party_panel.draw_seats(canvas, context, world, camera, _TRAY)
    else:
        _draw_health(canvas, context, world)
        _draw_tray(canvas, context, world, camera)
    if len(castles(world)) > 1:
        party_panel.draw_rivalry(canvas, world, _GARRISON)
    else:
        _draw_garrison(canvas, world)
    if days := world.query(Daylight):
        subject = _draw_forecast(canvas, context, world)
        seat = own_seat(world, context)
        ready = survey_of(world, seat or 0).sealed or not stores_of(world, seat or 0).pieces
        ui.button(
            _CALL,
            _call_label(game, days[0][1][0], seat),
            lambda: game.tap("start", context.acting),
            shortcut=context.key_for("start") if seat is not None else "",
            primary=ready,
            key="start",
        )
    else:
        _draw_night(canvas, game, own_seat(world, context) or 0)
    return subject


def _call_label(game: Game, day: Daylight, seat: int | None) -> str:
    left = min(
        filter(None, (math.ceil(day.left_ticks / TICKS_PER_SECOND), seconds_to_wait(game.world))), default=0
    )
    if game.players == 1:
        return f"Night falls in {left}" if left else "Begin the night"
    words = f"{len(day.ready)} of {game.players} ready" if seat is None or seat in day.ready else "Ready"
    return words + f" \N{MIDDLE DOT} {left} s" * bool(left)


def _draw_header(canvas: Canvas, game: Game) -> None:
    theme, world, stages = canvas.theme, game.world, game.world.constant(Stages)
    by_day, number = bool(world.query(Daylight)), night_number(world)
    label = ("Build" if by_day else "Defend") + (
        "" if stages.repeat else f" · {number} of {len(stages.listed)}"
    )
    color = theme.warning if by_day else theme.color("purple")
    canvas.stat(
        label, f"{'Day' if by_day else 'Night'} {number}", _HEADER.x, _HEADER.y, color=color, width=160
    )
    if len(castles(world)) == 1:
        canvas.stat("Score", f"{game.progress.score:,}", _HEADER.right, _HEADER.y, align="right", width=110)


def _draw_health(canvas: Canvas, context: Context, world: World) -> None:
    theme, player = canvas.theme, player_of(world)
    top, bottom = canvas.panel(_HEALTH).rows(2, gap=6)
    cores = [health for _, (_, health) in world.query(Core, Health)] or [Health(0, 1)]
    lives = world.get(player, Lives).left
    for row, image, bars, color in (
        (top, "core", cores, theme.color("cyan")),
        (bottom, "player", [world.get(player, Health)], theme.good),
    ):
        icon, rest = row.cut_left(row.height, gap=10)
        tail, rest = rest.cut_right(54, gap=8)
        canvas.image(context.textures.get(image), icon)
        for bar, health in zip(rest.inset(0, 9).columns(len(bars), gap=3), bars, strict=True):
            share = health.current / health.maximum
            canvas.bar(bar, share, color if share > 0.3 else theme.danger)
        if row is top:
            weakest = min(health.current / health.maximum for health in bars)
            canvas.text(
                f"{math.ceil(weakest * 100)}%",
                tail.right,
                tail.cy,
                align="right",
                bold=True,
                width=tail.width,
            )
        else:
            canvas.icon("heart", tail.x + 20, tail.cy, 18, theme.color("pink"))
            canvas.text(str(lives), tail.right, tail.cy, align="right", bold=True, width=22)


def _draw_tray(canvas: Canvas, context: Context, world: World, camera: Camera) -> None:
    theme, tray, pieces = canvas.theme, world.constant(Tray), world.single(Stores).pieces
    inside = canvas.panel(_TRAY)
    canvas.label(
        f"{counted(pieces, 'piece')} left",
        inside.x,
        inside.y + 6,
        color=theme.warning if world.constant(Workshop).is_open else theme.text,
        width=170,
    )
    if pieces > len(tray.slots) and (upcoming := world.single(Bag).upcoming):
        canvas.label("Next", inside.right - 40, inside.y + 6, align="right")
        minos = shape_of(tray.shapes[upcoming[0]], 7).minos
        centres = [(inside.right - 16 + x, inside.y + 6 + y) for x, y in minos]
        draw_minos(canvas, context, centres, 7, piece_color(world, theme, upcoming[0]))
    for area, action in zip(tray.slots, TAKE_ACTIONS, strict=True):
        slot, key = camera.rect_to_screen(Rect(*area)), context.key_for(action)
        hovered = context.pointer is not None and slot.contains(*context.pointer)
        canvas.rect(slot, theme.raised if hovered else theme.sunken, radius=10)
        if key:
            canvas.keycap(key, slot.cx - canvas.keycap_width(key) / 2, slot.bottom + 21)


def _draw_garrison(canvas: Canvas, world: World) -> None:
    theme, survey, muster = canvas.theme, survey_of(world), world.constant(Muster)
    inside, cells = canvas.panel(_GARRISON), len(survey.enclosed)
    words, icon, color = (
        ("Walled in", "shield", theme.color("cyan")) if survey.sealed else ("Open", "warning", theme.warning)
    )
    canvas.label("Garrison", inside.x, inside.y + 6)
    taken = canvas.label(words, inside.right, inside.y + 6, color=color, align="right")
    canvas.icon(icon, inside.right - taken - 13, inside.y + 6, 16, color)
    sold = bool(world.constant(Workshop).robots)
    room = max(robots_earned(world, cells), len(world.query(Post)))
    robots = (
        f"{len(world.query(Garrisoned))} of {room}"
        if sold
        else counted(len(world.query(Garrisoned)), "robot")
    )
    canvas.text(robots, inside.x, inside.y + 34, size=theme.heading, bold=True, width=120)
    canvas.text(f"{cells} enclosed", inside.right, inside.y + 35, color=theme.muted, align="right", width=130)
    wanted = cells_for_next_robot(world)
    canvas.bar(
        Rect(inside.x, inside.y + 54, inside.width, 6),
        not wanted or cells % muster.cells_each / muster.cells_each,
        theme.color("cyan"),
    )
    more = f"Enclose {counted(wanted, 'more cell')} for a robot"
    words = more if wanted else "More ground earns no more robots"
    if sold and (vacant := free_posts(world)):
        words = f"Room to recruit {counted(vacant, 'robot')}"
    canvas.text(words, inside.x, inside.y + 75, size=theme.small, color=theme.muted, width=inside.width)


def _draw_forecast(canvas: Canvas, context: Context, world: World) -> Subject | None:
    inside, counts, looks = canvas.panel(_TONIGHT, "Tonight"), Counter[str](), {}
    for wave, count in tonight(world, own_seat(world, context) or 0):
        counts[wave.prefab] += count
        looks[wave.prefab] = wave.recipe.parts.get(Sprite, {}).get("image") or "skull"
    kinds, subject = list(counts.items())[:_MOST_KINDS], None
    for box, (prefab, count) in zip(inside.columns(max(len(kinds), 3), gap=2), kinds, strict=False):
        if context.pointer and box.contains(*context.pointer):
            subject = Subject(profile_of(world, prefab), hostile=True)
            canvas.rect(box.inset(0, -4), canvas.theme.raised, radius=8)
        canvas.image(
            context.textures.get(looks[prefab], context.folder), Rect.around(box.cx, box.y + 18, 42, 42)
        )
        canvas.text(str(count or "∞"), box.cx, box.y + 50, align="center", bold=True, width=box.width)
        name = prefab.replace("_", " ").capitalize()
        canvas.text(
            name, box.cx, box.y + 69, size=12, color=canvas.theme.muted, align="center", width=box.width
        )
    return subject


def _draw_night(canvas: Canvas, game: Game, seat: int) -> None:
    theme, world = canvas.theme, game.world
    inside = canvas.panel(_TONIGHT._replace(height=_CALL.bottom - _TONIGHT.y), "Until dawn")
    until = world.constant(Stages)[night_number(world)].until
    total, left = sum(count for _, count in tonight(world)), len(world.columns(Enemy)) + still_to_come(world)
    counting = getattr(until, "cleared", False) and total
    words = own_objective(game) or (f"Kill {left:,} more" if counting else objective(game))
    draw_objective(canvas, words, inside.cut_top(28)[0])
    if counting:
        canvas.bar(Rect(inside.x, inside.y + 36, inside.width, 8), 1 - left / total, theme.color("purple"))
    gun, counts = world.find(player_of(world, seat), Gun), game.progress.counts
    figures = [("Lines", f"{counts.get('lines', 0):.0f}"), ("Blasted", f"{counts.get('blasted', 0):.0f}")]
    figures.append(
        (gun.title, str(gun.ammo - gun.fired))
        if gun and gun.ammo
        else ("Kills", f"{counts.get('kills', 0):.0f}")
    )
    for box, (label, value) in zip(inside.columns(3), figures, strict=True):
        canvas.stat(label, value, box.x, box.y + 72, size=theme.heading, width=box.width)
