"""The camera: close on the castle by day, and drawn back to show the attack by night."""

import math
from dataclasses import dataclass, field

from components import Position, Shape
from components.siege.play import Daylight, Spoil
from game.ui.layout import STAGE, Camera, Point, Rect
from game.ui.modes.siege.ground import area_of
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.arena.player.seats import (
    player_of,
)
from systems.siege.castles import castles, well_of
from systems.siege.day_and_night import night_number

# The rate, per second, of the camera's exponential approach.
_EASING = 5.0
# Cells that are seen beyond the ground by night, and round a player.
_APPROACH, _ELBOW_ROOM = 7, 3
_LARGEST_CELL = 58


@dataclass(frozen=True, slots=True)
class SplitCamera(Camera):
    """The tray's slots are places in the level, right of the arena. They stay put as the field zooms."""

    tray: Camera = field(default_factory=Camera)
    # Where the field ends: on the screen, and in the level.
    screen_edge: float = math.inf
    level_edge: float = math.inf

    def to_level(self, x: float, y: float) -> Point:
        return self.tray.to_level(x, y) if x > self.screen_edge else Camera.to_level(self, x, y)

    def to_screen(self, x: float, y: float) -> Point:
        return self.tray.to_screen(x, y) if x > self.level_edge else Camera.to_screen(self, x, y)

    def rect_to_screen(self, area: Rect) -> Rect:
        return (
            self.tray.rect_to_screen(area) if area.x > self.level_edge else Camera.rect_to_screen(self, area)
        )


def with_tray(camera: Camera, world: World, tray_frame: Rect) -> SplitCamera:
    """`tray_frame` is the frame that the level's slots were laid out for."""
    whole = _whole(world)
    tray = Camera.fit(whole, tray_frame)
    return SplitCamera(STAGE, camera.zoom, camera.x, camera.y, tray, tray_frame.right, whole.width)


class Framing:
    """`day_room` is the part of `frame` that the day's words and arrows leave for the castle.

    By night it keeps the players of `seats` in sight. Rivals always see both castles.
    """

    def __init__(self, world: World, frame: Rect, day_room: Rect, seats: tuple[int, ...]) -> None:
        self._world, self._frame, self._day_room = world, frame, day_room
        self._seats = seats
        self._day, self._close_up = 0, Camera()
        self.camera = self._wanted()

    def update(self, seconds: float, *, at_once: bool) -> None:
        now, to = self.camera, self._wanted()
        share = 1 - math.exp(-_EASING * seconds)
        if at_once or abs(to.zoom - now.zoom) * 1000 + abs(to.x - now.x) + abs(to.y - now.y) < 0.5:
            share = 1.0
        pairs = ((now.zoom, to.zoom), (now.x, to.x), (now.y, to.y))
        self.camera = Camera(self._frame, *(start + (end - start) * share for start, end in pairs))

    def _wanted(self) -> Camera:
        world, well = self._world, well_of(self._world)
        if len(castles(world)) > 1:
            return Camera.fit(_whole(world), self._frame)
        ground = area_of(well, (0, 0), (well.width - 1, well.height - 1))
        if not world.query(Daylight):
            room = 2 * _ELBOW_ROOM * well.cell_size
            places = (world.get(player_of(world, seat), Position) for seat in self._seats)
            players = [Rect.around(at.x, at.y, room, room) for at in places]
            shown = _bounds([ground.inset(-_APPROACH * well.cell_size), *players]).within(_whole(world))
            return self._fit(shown, self._frame)
        # Chosen once a day, so that the ground does not move under the pointer when the salvage goes.
        if self._day != night_number(world):
            cards = [
                Rect.around(at.x, at.y, shape.width, shape.height)
                for _, (_, at, shape) in world.query(Spoil, Position, Shape)
            ]
            self._day, self._close_up = (
                night_number(world),
                self._fit(_bounds([ground, *cards]), self._day_room),
            )
        return self._close_up

    def _fit(self, area: Rect, room: Rect) -> Camera:
        """Never further off than shows the whole arena, and never past its edges."""
        frame, whole = self._frame, _whole(self._world)
        closest = _LARGEST_CELL / well_of(self._world).cell_size
        zoom = max(min(Camera.fit(area, room).zoom, closest), Camera.fit(whole, frame).zoom)
        camera = Camera.on(area.cx, area.cy, zoom, room)
        x = _inside(camera.x, whole.width * zoom, frame.x, frame.width)
        return Camera(frame, zoom, x, _inside(camera.y, whole.height * zoom, frame.y, frame.height))


def _inside(offset: float, size: float, start: float, seen: float) -> float:
    return start + (seen - size) / 2 if size <= seen else min(max(offset, start + seen - size), start)


def _whole(world: World) -> Rect:
    return Rect(0, 0, arena_of(world).width, arena_of(world).height)


def _bounds(areas: list[Rect]) -> Rect:
    left, top = min(area.x for area in areas), min(area.y for area in areas)
    return Rect(left, top, max(area.right for area in areas) - left, max(area.bottom for area in areas) - top)
