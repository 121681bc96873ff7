"""How each of several players is told apart, and which of them this window looks after."""

import math

from components import Health
from components.arena.party import Downed, Waiting
from components.arena.player import Lives
from components.time import TICKS_PER_SECOND
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import Color, Theme
from systems import World
from systems.arena.player.seats import party_of, player_of, players_of

_WARNING_SECONDS = 20


def watched_seats(world: World, context: Context) -> tuple[int, ...]:
    """Those played here; for a spectator or a replay, all."""
    return context.seats or tuple(range(len(players_of(world))))


def own_seat(world: World, context: Context) -> int | None:
    """The seat that has the window to itself, if one has."""
    seats = watched_seats(world, context)
    return seats[0] if len(seats) == 1 else None


def seat_color(world: World, theme: Theme, seat: int) -> Color:
    return theme.series(seat) if party_of(world) else theme.color("cyan")


def name_of(context: Context, seat: int) -> str:
    return context.names[seat] if seat < len(context.names) else f"Player {seat + 1}"


def seconds_to_wait(world: World) -> int:
    """What is left to those who are not ready, once that is little; else 0."""
    left = sum(math.ceil(waiting.left_ticks / TICKS_PER_SECOND) for _, (waiting,) in world.query(Waiting))
    return left if left <= _WARNING_SECONDS else 0


def draw_badge(canvas: Canvas, seat: int, x: float, y: float, radius: float = 10) -> None:
    """The player's number on their colour."""
    theme = canvas.theme
    canvas.circle(x, y, radius + 1.5, theme.ink)
    canvas.circle(x, y, radius, theme.series(seat))
    canvas.text(str(seat + 1), x, y, size=radius * 1.4, color=theme.ink, align="center", bold=True)


def draw_vitals(canvas: Canvas, context: Context, world: World, seat: int, rect: Rect) -> None:
    """A name, and under it health and lives. It needs 36 pixels of height."""
    theme, player = canvas.theme, player_of(world, seat)
    health, color = world.get(player, Health), theme.series(seat)
    draw_badge(canvas, seat, rect.x + 9, rect.y + 9, 9)
    canvas.text(
        name_of(context, seat), rect.x + 24, rect.y + 9, size=theme.small, bold=True, width=rect.width - 24
    )
    lives, gauge = Rect(rect.x, rect.y + 22, rect.width, 12).cut_right(32, gap=5)
    if world.has(player, Downed):
        canvas.label("Down", gauge.x, gauge.cy, color=theme.danger, width=rect.width)
        return
    canvas.bar(gauge, health.current / health.maximum, color)
    canvas.icon("heart", lives.x + 7, lives.cy, 14, theme.color("pink"))
    canvas.text(str(world.get(player, Lives).left), lives.x + 17, lives.cy, size=14, bold=True, width=17)
