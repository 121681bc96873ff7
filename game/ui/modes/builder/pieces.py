"""The models and the copies on screen."""

from components import Position, Shape
from components.builder.pieces import Copy, Model, PieceSet
from components.builder.table import Silhouette
from components.core.body import Point
from components.core.layer import Layer
from components.core.progress import Progress
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.modes.builder.piece_shapes import (
    HEIGHT,
    PAINT,
    RADIUS,
    WIDTH,
    Boxes,
    boxes_of,
    draw_boxes,
    joined,
)
from game.ui.modes.builder.tween import Tween
from game.ui.theme import BLACK, WHITE, Color, Theme, faded, mix
from systems import World
from systems.builder.copying import lowest_first, stock_left
from systems.builder.target_coverage import Coverage, measure_coverage
from systems.geometry.shapes import bounds, part_centres
from systems.pointer.dragging import grabbed_by, top_layer
from systems.pointer.picking import stack_at

_SHADOW_OFFSET = (4, 8)


class PieceRenderer:
    """Caches the resting pieces' geometry until a move changes it, so a large picture stays cheap."""

    def __init__(self, world: World, context: Context) -> None:
        self.tweens: dict[int, Tween] = {}
        self._world, self._context = world, context
        self._seen: object = None
        self._resting: dict[int, Boxes] = {}
        self._all_resting = joined([])
        self._hovered: tuple[object, int | None] = None, None
        self.cover: Coverage | None = None
        self.stock: dict[str, int | None] = {}

    def refresh(self, theme: Theme) -> None:
        world = self._world
        held = grabbed_by(world, 0)
        now = (world.restores, world.single(Progress).counts.get("moves"), held, top_layer(world), theme)
        if now == self._seen:
            return
        self._seen = now
        self._resting = {
            entity: self._boxes(entity) for entity in lowest_first(world, Copy) if entity != held
        }
        self._all_resting = joined(self._resting.values())
        self.cover = measure_coverage(world) if world.query(Silhouette) else None
        self.stock = stock_left(world)

    def color_named(self, name: str) -> Color:
        return self._context.theme.color(self._world.constant(PieceSet).named(name).color)

    def color_of(self, entity: int) -> Color:
        return self.color_named((self._world.find(entity, Model) or self._world.get(entity, Copy)).name)

    def hovered(self, pointer: Point | None) -> int | None:
        """The piece that a press there would take."""
        if pointer is None or grabbed_by(self._world, 0):
            return None
        if self._hovered[0] != (pointer, self._seen):
            self._hovered = (pointer, self._seen), next(iter(stack_at(self._world, *pointer, Layer)), None)
        return self._hovered[1]

    def draw_models(self, canvas: Canvas, hovered: int | None) -> None:
        theme, models = canvas.theme, self._world.query(Model, Position, Shape)
        draw_boxes(canvas, joined(self._model(entity, lit=entity == hovered) for entity, _ in models))
        for _, (model, position, shape) in models:
            left = self.stock[model.name]
            if model.stock is None and not self.cover:
                continue
            words = "any" if left is None else f"\N{MULTIPLICATION SIGN}{left:,}" if model.stock else ""
            box = bounds(position, shape)
            ink = theme.text if left else theme.faint
            canvas.text(
                words, position.x, box[3] + 16, size=theme.body if model.stock else theme.small, color=ink,
                align="center", bold=bool(left), width=max(box[2] - box[0], 44) + 16,
            )  # fmt: skip

    def _model(self, entity: int, lit: bool) -> Boxes:
        """A model that has run out is a faint shadow, and one that the level does not stock a fainter one."""
        model = self._world.get(entity, Model)
        boxes = self._boxes(entity, lit)
        if self.stock[model.name] == 0:
            surface = self._context.theme.surface
            boxes[:, PAINT] = mix(surface, self.color_of(entity), 0.16 if model.stock else 0.06)
        return boxes

    def draw_resting(self, canvas: Canvas, hovered: int | None) -> None:
        special = self._resting.keys() & {*self.tweens, hovered}
        if not special:
            draw_boxes(canvas, self._all_resting)
            return
        now = {entity: self._moving(entity, lit=entity == hovered) for entity in special}
        draw_boxes(canvas, joined((self._resting | now).values()))

    def draw_held(self, canvas: Canvas, entity: int, doomed: bool) -> None:
        """Draws the dragged piece over its shadow, dimmed if releasing it would delete it."""
        boxes = self._moving(entity, lit=not doomed)
        position, shape = self._world.get(entity, Position), self._world.get(entity, Shape)
        if entity not in self.tweens:
            x, y = zip(*part_centres(position, shape), strict=True)
            with canvas.moved(*_SHADOW_OFFSET):
                canvas.rects(x, y, shape.width, shape.height, faded(BLACK, 0.35), angle=shape.angle, radius=2)
        if doomed:
            boxes[:, PAINT] = (boxes[:, PAINT] + canvas.theme.raised) / 2
        draw_boxes(canvas, boxes)

    def draw_halo(self, canvas: Canvas, entity: int, color: Color, reach: float) -> None:
        """A border round a piece, to be drawn before it."""
        boxes = self._moving(entity, lit=False)
        boxes[:, [WIDTH, HEIGHT, RADIUS]] += 2 * reach, 2 * reach, reach
        draw_boxes(canvas, boxes, color)

    def draw_one(self, canvas: Canvas, entity: int) -> None:
        draw_boxes(canvas, self._moving(entity, lit=False))

    def _boxes(self, entity: int, lit: bool = False) -> Boxes:
        color = self.color_of(entity)
        position, shape = self._world.get(entity, Position), self._world.get(entity, Shape)
        return boxes_of(position, shape, _lit(color) if lit else color)

    def _moving(self, entity: int, lit: bool) -> Boxes:
        boxes = self._boxes(entity, lit)
        if tween := self.tweens.get(entity):
            tween.apply(boxes, self._world.get(entity, Position))
        return boxes


def _lit(color: Color) -> Color:
    return mix(color, WHITE, 0.18)
