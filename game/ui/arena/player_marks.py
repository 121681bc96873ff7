"""What is drawn round each player: a ring, and of several their number, health and revival."""

from components import Health, Shape
from components.arena.party import Downed
from components.arena.player import Dash, Perks, factor
from components.time import ticks_in
from game.ui.arena.party import draw_badge, seat_color
from game.ui.canvas import Canvas
from game.ui.layout import Point, Rect
from game.ui.theme import BLACK, WHITE, faded, mix
from systems import World
from systems.arena.combat.reviving import revival_reach, revival_share
from systems.arena.player.seats import are_friends, party_of, seat_of
from systems.geometry.vectors import body_radius


def draw_ring(canvas: Canvas, world: World, player: int, at: Point, *, filled: bool) -> None:
    """It marks the player in a crowd, and fills as the dash recharges."""
    color, several = seat_color(world, canvas.theme, seat_of(world, player)), party_of(world) is not None
    radius, dash = body_radius(world.get(player, Shape)) + 11, world.find(player, Dash)
    if filled:
        canvas.circle(*at, radius + 2, faded(mix(BLACK, color, 0.6 if several else 0.16), 0.55))
    if dash and dash.wait_ticks:
        whole = max(ticks_in(dash.every / factor(world.get(player, Perks).dash)), dash.wait_ticks)
        canvas.arc(*at, radius - 1, 90, 90 - 360 * (1 - dash.wait_ticks / whole), faded(WHITE, 0.5), 2)
    else:
        canvas.circle(*at, radius, color if several else faded(color, 0.8), border=3 if several else 2)


def draw_status(canvas: Canvas, world: World, player: int, at: Point, zoom: float) -> None:
    """Over one of several. The number keeps its size on screen as the camera draws back."""
    (x, y), theme, seat = at, canvas.theme, seat_of(world, player)
    radius, health = body_radius(world.get(player, Shape)) + 11, world.get(player, Health)
    if world.has(player, Downed):
        reach = revival_reach(world, player) if are_friends(world) else radius + 8
        canvas.circle(x, y, radius + 2, faded(BLACK, 0.5))
        canvas.circle(x, y, reach, faded(theme.series(seat), 0.16))
        canvas.circle(x, y, reach, faded(theme.series(seat), 0.8), border=2)
        if share := revival_share(world, player):
            canvas.arc(x, y, reach - 3, 90, 90 - 360 * share, WHITE, 6)
        canvas.icon("plus", x, y, 26, WHITE)
    elif health.current < health.maximum:
        gauge = Rect.around(x, y + radius + 8, 40, 6)
        canvas.rect(gauge.inset(-1), faded(BLACK, 0.7), radius=3)
        canvas.bar(gauge, health.current / health.maximum, theme.series(seat))
    with canvas.moved(x, y - radius - 6 / zoom, 1 / zoom):
        draw_badge(canvas, seat, 0, 0, 9)
