"""How the parts of a place look and sound: doors, keys, switches, plates, teleporters and respawn points."""

import numpy as np

from components import Position, Shape
from components.arena.combat import Solid
from components.arena.places import Door, Plate, Pressed, RespawnPoint, Switch
from components.arena.player import Player
from components.core.appearance import Sprite
from components.core.progress import Progress
from components.time import ticks_in
from game.engine import Game
from game.ui.arena.sprite_table import SpriteRows, SpriteTable
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.layout import Rect
from game.ui.theme import WHITE, Color, faded, mix, rgba
from systems import World
from systems.arena.places.doors import DoorLocked, DoorMoved, keys_held
from systems.arena.places.fittings import KeyFound, Switched
from systems.arena.places.teleporting import RespawnMoved, Teleported
from systems.arena.places.triggering import Vanished
from systems.core.storage.crowd import Crowd
from systems.geometry.vectors import body_radii

_OPENING_TICKS = 14
# A player who leans on a locked door is told why this seldom.
_LOCKED_TICKS = 90
_MOST_EFFECTS = 24
_MOST_KEYS = 8
# The built-in pictures that have a second, named with "_on".
_TWO_STATES = ("switch", "plate", "respawn_point")


class PlaceSprites(SpriteTable):
    """Shows a part that is on by its second picture. A level's own picture is mirrored instead."""

    def __init__(self, world: World, context: Context) -> None:
        super().__init__(world, context)
        self._second: dict[str, int] = {}

    def look_up(self, crowd: Crowd) -> SpriteRows:
        rows = super().look_up(crowd)
        for place in (crowd.has(Switch) | crowd.has(Plate) | crowd.has(RespawnPoint)).nonzero()[0].tolist():
            if not self._is_on(int(crowd.ids[place])):
                continue
            if (image := crowd.text(crowd[Sprite].image[place])) not in _TWO_STATES:
                rows.across[place] *= -1
                continue
            if image not in self._second:
                self._second[image] = int(self._image(f"{image}_on")[0])
            rows.first[place] = self._second[image]
        return rows

    def _is_on(self, entity: int) -> bool:
        world = self._world
        if switch := world.find(entity, Switch):
            return switch.flag in world.single(Progress).flags
        if world.has(entity, Plate):
            return world.has(entity, Pressed)
        # Lives begin a little way off if a wall is close.
        position, reach = world.get(entity, Position), body_radii(world.crowd([entity]))[0]
        homes = (player.home for _, (player,) in world.query(Player))
        return any(max(abs(x - position.x), abs(y - position.y)) <= reach for x, y in homes)


class PlaceView:
    """Call `react` after each tick. Shut doors are drawn with the walls, and open ones here."""

    def __init__(self, game: Game, context: Context, effects: Effects, sprites: SpriteTable) -> None:
        self._game, self._context, self._effects, self._sprites = game, context, effects, sprites
        # The tick at which each door that is still swinging began to open.
        self._opening: dict[int, int] = {}
        self._told_at = -_LOCKED_TICKS

    def react(self) -> None:
        kinds = (DoorMoved, DoorLocked, KeyFound, Switched, Teleported, RespawnMoved, Vanished)
        tick = self._game.tick
        self._opening = {door: at for door, at in self._opening.items() if tick - at < _OPENING_TICKS}
        for event in self._game.events_of(*kinds)[:_MOST_EFFECTS]:
            self._show(event, tick)

    def _show(self, event: object, tick: int) -> None:
        effects, sound, theme = self._effects, self._context.sound, self._context.theme
        match event:
            case DoorMoved(door, x, y, is_open):
                self._opening |= {door: tick} if is_open else {}
                effects.burst("dust", x, y)
                sound("door_open" if is_open else "door_shut")
            case DoorLocked(_, x, y, key) if tick - self._told_at >= _LOCKED_TICKS:
                self._told_at = tick
                words = f"Needs the {key_name(key).lower()}" if key else "Opens from elsewhere"
                effects.text(words, x, y - 34, _key_color(key) if key else theme.text, 19, life=1.4)
                sound("door_locked")
            case KeyFound(color, x, y):
                effects.text(key_name(color), x, y - 30, _key_color(color), 20, life=1.4)
            case Switched(_, x, y, on):
                effects.burst("ring", x, y, theme.good if on else theme.muted, scale=0.7)
                sound("switch", pitch=1.0 if on else 0.8)
            case Teleported(_, from_x, from_y, x, y):
                for place in ((from_x, from_y), (x, y)):
                    effects.burst("ring", *place, theme.color("purple"), scale=1.3)
                    effects.burst("sparkle", *place, theme.color("purple"))
                sound("teleport")
            case RespawnMoved(x, y):
                effects.burst("ring", x, y, theme.good)
                effects.text("Respawn point", x, y - 34, theme.good, 19, life=1.4)
                sound("respawn_point")
            case Vanished():
                effects.burst("dust", event.x, event.y, scale=1.4)

    def draw_on_floor(self, canvas: Canvas, seen: Rect, fraction: float) -> None:
        """Open doorways, doors as they sink into them, and the time that each plate has left."""
        world = self._game.world
        for _, (plate, pressed, position) in world.query(Plate, Pressed, Position):
            if 0 < pressed.left_ticks < (whole := ticks_in(plate.seconds)):
                sweep = 360 * pressed.left_ticks / whole
                canvas.arc(position.x, position.y, 27, 90, 90 - sweep, canvas.theme.color("cyan"), 3)
        doors = world.columns(Door, Position, Shape, without=(Solid,))
        if not len(doors):
            return
        x, y, shape = doors[Position].x, doors[Position].y, doors[Shape]
        width, height = 2 * shape.radius + shape.width, 2 * shape.radius + shape.height
        sprites = self._sprites.look_up(doors)
        near = (np.abs(x - seen.cx) < seen.width / 2 + width) & (
            np.abs(y - seen.cy) < seen.height / 2 + height
        )
        doorway = self._context.textures.get("doorway")
        canvas.images(doorway, x[near], y[near], width[near], height[near], colors=sprites.tint[near])
        for place in (np.isin(doors.ids, list(self._opening)) & (sprites.frames > 0)).nonzero()[0].tolist():
            left = 1 - max(0, world.tick - self._opening[int(doors.ids[place])] + fraction) / _OPENING_TICKS
            red, green, blue = map(int, sprites.tint[place, :3])
            leaf = Rect.around(x[place], y[place], width[place] * left, height[place] * left)
            canvas.image(self._sprites.textures[sprites.first[place]], leaf, color=(red, green, blue, 255))


def key_name(color: str) -> str:
    """Keys are named as well as coloured, for players who cannot tell the colours apart."""
    return "Key" if color.startswith("#") else f"{color.capitalize()} key"


def _key_color(color: str) -> Color:
    return mix(rgba(color), WHITE, 0.38)


def draw_keys(canvas: Canvas, context: Context, world: World, frame: Rect) -> None:
    """The keys that the players hold, down from the frame's top left corner."""
    theme = canvas.theme
    for row, color in enumerate(keys_held(world)[-_MOST_KEYS:]):
        name = key_name(color)
        chip = Rect(
            frame.x + 10, frame.y + 10 + 38 * row, canvas.measure(name, theme.small, bold=True) + 54, 34
        )
        canvas.rect(chip, faded(theme.sunken, 0.85), radius=17)
        canvas.image(
            context.textures.get("key"), Rect.around(chip.x + 21, chip.cy, 30, 30), color=_key_color(color)
        )
        canvas.text(name, chip.x + 40, chip.cy, size=theme.small, bold=True)
