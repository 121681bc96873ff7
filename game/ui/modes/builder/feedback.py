"""Sounds and visual effects for the game's events."""

from components import Position, Shape
from components.builder.pieces import Copy
from components.builder.table import Bands
from components.core.body import Point
from game.engine import Game
from game.history import Rewound
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.modes.builder.pieces import PieceRenderer
from game.ui.modes.builder.tween import Tween
from game.ui.theme import WHITE, mix
from systems.builder.binning import Binned
from systems.builder.copying import OutOfStock
from systems.builder.flipping import Flipped
from systems.builder.hints import HintGiven
from systems.geometry.shapes import part_at, part_centres
from systems.judging import GameOver
from systems.pointer.dragging import Dropped, PickedUp, grabbed_by, pointer_of
from systems.pointer.snapping import Snapped
from systems.rotation import TurnAsked

_EVENTS = (PickedUp, Dropped, Snapped, TurnAsked, Flipped, Binned, OutOfStock, HintGiven, Rewound, GameOver)
# The size of body that a burst of scale 1 suits.
_BURST_BODY = 40
_MOST_CELEBRATED = 10


class BuilderFeedback:
    def __init__(self, game: Game, context: Context, pieces: PieceRenderer) -> None:
        self.effects = Effects(context)
        self._game, self._world, self._context, self._pieces = game, game.world, context, pieces
        self._held_at: dict[int, Point] = {}

    def before_tick(self) -> None:
        held = grabbed_by(self._world, 0)
        position = self._world.get(held, Position) if held else None
        self._held_at = {held: (position.x, position.y)} if held and position else {}

    def after_tick(self) -> None:
        events = self._game.events_of(*_EVENTS)
        snapped = {event.entity for event in events if isinstance(event, Snapped)}
        for event in events:
            match event:
                case Binned(_, name, minos):
                    self._context.sound("remove")
                    self._bursts("shatter", list(minos), name)
                case HintGiven(advice):
                    self._context.sound("hint" if advice in ("place", "remove") else "error")
                case Rewound(action):
                    self._context.sound("redo" if action == "redo" else "undo")
                case GameOver("won"):
                    self._celebrate()
                case GameOver():
                    pass
                case _ if event.entity in self._world:
                    self._handled(event, event.entity in snapped)

    def _handled(self, event: object, snapped: bool) -> None:
        world, sound = self._world, self._context.sound
        match event:
            case PickedUp():
                sound("pick_up")
            case Dropped(entity):
                sound("snap" if snapped else "put_down")
                if snapped:
                    self._settle(entity)
            case TurnAsked(entity, degrees, pivot) if degrees:
                sound("rotate")
                self._tween(entity, pivot).degrees -= degrees
            case Flipped(entity):
                sound("flip")
                pointer = pointer_of(world, 0)
                mino = part_at(world.get(entity, Position), world.get(entity, Shape), *pointer)
                self._tween(entity, mino or pointer).flip = 1
            case OutOfStock():
                sound("error")
                x, y = pointer_of(world, 0)
                self.effects.text("None left", x, y + 20, self._context.theme.text)

    def _tween(self, entity: int, pivot: Point | None = None) -> Tween:
        tweens = {} if self._context.settings.less_motion else self._pieces.tweens
        tween, position = tweens.setdefault(entity, Tween()), self._world.get(entity, Position)
        if pivot:
            tween.pivot = pivot[0] - position.x, pivot[1] - position.y
        return tween

    def _settle(self, entity: int) -> None:
        position = self._world.get(entity, Position)
        x, y = self._held_at.get(entity, (position.x, position.y))
        if max(abs(x - position.x), abs(y - position.y)) <= self._world.single(Bands).mino_size:
            self._tween(entity).shift = x - position.x, y - position.y
        self._pieces.refresh(self._context.theme)
        cover = self._pieces.cover
        if cover and any(piece.entity == entity for piece in cover.fitted):
            minos = part_centres(position, self._world.get(entity, Shape))
            self._bursts("sparkle", minos, self._world.get(entity, Copy).name, 0.6)

    def _celebrate(self) -> None:
        for _, (copy, position) in self._world.query(Copy, Position)[-_MOST_CELEBRATED:]:
            color = mix(self._pieces.color_named(copy.name), WHITE, 0.4)
            self.effects.burst("confetti", position.x, position.y, color)

    def _bursts(self, kind: str, points: list[Point], name: str, scale: float = 1) -> None:
        scale *= self._world.single(Bands).mino_size / _BURST_BODY
        for x, y in points:
            self.effects.burst(kind, x, y, self._pieces.color_named(name), scale=scale)
