"""Arrows that show where enemies will come in, how many, and when."""

import math
from collections import Counter
from collections.abc import Sequence

from components import Position
from components.arena.stages import StageClock
from components.siege.play import Daylight
from components.time import TICKS_PER_SECOND
from game.modes.siege.forecast import tonight
from game.ui.canvas import Canvas
from game.ui.layout import Camera, Point, Rect
from game.ui.modes.siege.hand import draw_tag
from game.ui.theme import faded
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.siege.castles import castles, well_of

_WARNING_TICKS = 15 * TICKS_PER_SECOND
# In pixels from its centre, with its tag.
_ARROW_REACH = 52


def draw_approaches(
    canvas: Canvas, world: World, camera: Camera, frame: Rect, pulse: float, cards: Sequence[Rect]
) -> None:
    """By day, all of tonight's waves, clear of the `cards`. By night, those that are about to begin."""
    by_day, arena = bool(world.query(Daylight)), arena_of(world)
    now = 0 if by_day else world.single(StageClock).ticks
    counts, waits = Counter[Point](), dict[Point, int]()
    for wave, count in tonight(world):
        wait = wave.after_ticks - now
        if not (by_day or 0 < wait <= _WARNING_TICKS):
            continue
        if wave.area:
            place = Rect(*wave.area).cx, Rect(*wave.area).cy
        elif Position in wave.recipe.parts:
            at = wave.recipe.build_one(Position, lambda: 0.5)
            place = at.x, at.y
        else:
            continue
        counts[place] += count
        waits[place] = min(wait, waits.get(place, wait))
    room = camera.rect_to_screen(Rect(0, 0, arena.width, arena.height)).within(frame).inset(30)
    for place, count in counts.items():
        x, y = camera.to_screen(*place)
        x, y = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
        to_x, to_y = room.cx, room.cy
        if len(castles(world)) > 1:
            well = well_of(world, place[0] > arena.width / 2)
            to_x, to_y = camera.to_screen(*well.centre_of(well.width / 2, well.height / 2))
        angle = math.atan2(to_y - y, to_x - x)
        if any(card.inset(-_ARROW_REACH).contains(x, y) for card in cards):
            y = min(max(card.bottom for card in cards) + 34, room.bottom)
        _draw_arrow(canvas, x, y, angle, count, pulse)
        if not by_day or len(set(waits.values())) > 1:
            beside = (x, y + 38) if x in (room.x, room.right) and y < room.bottom else (x + 52, y)
            draw_tag(canvas, f"{math.ceil(waits[place] / TICKS_PER_SECOND)} s", *beside, canvas.theme.text)


def _draw_arrow(canvas: Canvas, x: float, y: float, angle: float, count: int, pulse: float) -> None:
    theme = canvas.theme
    for step in range(2):
        along = 27 + 10 * step + 4 * pulse
        tip = x + math.cos(angle) * along, y + math.sin(angle) * along
        left, right = (
            (tip[0] - math.cos(angle + turn) * 12, tip[1] - math.sin(angle + turn) * 12)
            for turn in (0.9, -0.9)
        )
        canvas.lines([left, tip, right], faded(theme.ink, 0.7), 6.5)
        canvas.lines([left, tip, right], theme.danger, 3.5)
    canvas.circle(x, y, 19, faded(theme.sunken, 0.9))
    canvas.circle(x, y, 19, theme.danger, border=2.5)
    canvas.text(str(count or "∞"), x, y, size=16, align="center", bold=True, width=32)
