"""`ArenaCanvas`: the editor's canvas for an arena, with its map, its floor, and its things and areas."""

from __future__ import annotations

from collections.abc import Sequence

from components.arena.roles import Arena
from components.core.appearance import Sprite
from components.core.prefab import Prefabs, Recipe
from game.arena.floor import floor_of
from game.arena.layers import STACKED, FloorLayer, MapLayer, arena_size, cell_size, group_of, spawn_rank
from game.arena.level import ArenaLevel
from game.arena.scene import ArenaScene
from game.arena.things import ArenaArranger
from game.editor.arranging import Thing
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.level import KeyPath
from game.terminal import plain
from game.ui.app import App
from game.ui.arena.entities import EntityRenderer
from game.ui.arena.floor_tiles import FloorTiles
from game.ui.arena.scenery import NOTHING_FLASHING, draw_background, draw_walls, walls_by_order
from game.ui.arena.sprite_table import MIRRORS
from game.ui.canvas import Canvas
from game.ui.editor.arranging_canvas import PLACE, ArrangingCanvas
from game.ui.editor.canvas import ERASER, SELECT, Choice, Tool
from game.ui.editor.grid_canvas import LEAST_DETAIL_PIXELS, Look
from game.ui.layout import Point, Rect
from game.ui.theme import faded, rgba
from systems import World


class ArenaCanvas(ArrangingCanvas):
    """The view's own renderers draw a `Scene` of the document: making a game for each stroke is too slow."""

    arranging_tools = (PLACE, Tool("area", "R", "Drag out a named area."), ERASER, SELECT)
    arranger: ArenaArranger
    stage_word = "Stage"

    def __init__(self, app: App, model: EditorModel) -> None:
        arranger = ArenaArranger(model, lambda: self.cell_at(self.arena_rect()[2:]))
        super().__init__(app, model, self.make_layers(model), arranger)
        # The floor, after what it was made from.
        self._floor: tuple[object, FloorTiles] | None = None
        self._scene = ArenaScene(model)
        self._entities = EntityRenderer(self._scene.world, self.context)

    def make_layers(self, model: EditorModel) -> Sequence[Layer]:
        return [map_layer := MapLayer(model), FloorLayer(map_layer)]

    def close(self) -> None:
        self._scene.world.close()
        super().close()

    def cell_size(self) -> float:
        return cell_size(self.model)

    def arena_rect(self) -> Rect:
        drawn, (width, height) = super().grid_rect(), arena_size(self.model) or (0, 0)
        return Rect(0, 0, max(width, drawn.width), max(height, drawn.height))

    def grid_rect(self) -> Rect:
        return self.arena_rect()

    def show(self, path: KeyPath) -> None:
        match path:
            case ("stages", int(stage), *_):
                self.arranger.choose_stage(stage)

    def stage_shown(self) -> int:
        return max(1, min(self.arranger.stage + 1, len(self.model.get(("stages",), []))))

    def bounds(self) -> Rect:
        whole = self.arena_rect()
        cards = () if self.arranger.title in self.hidden else self.arranger.cards()
        top = min((self.rect_of(card.extent).y for card in cards), default=0)
        return whole._replace(y=top, height=whole.height - top)

    # The palette

    def choices(self) -> Sequence[Choice]:
        count = len(self.model.get(("stages",), []))
        options = {number: f"{self.stage_word} {number + 1} of {count}" for number in range(count)}
        return [Choice("Stage shown", options, self.arranger.stage, self.arranger.choose_stage)] * (count > 1)

    def group_of(self, brush: str) -> str:
        return group_of(self.model, brush)

    def prefab_rank(self, name: str) -> int:
        return spawn_rank(self.model, name)

    def label_of(self, brush: str) -> str:
        return brush.removeprefix("floor_")

    def look(self, layer: Layer, brush: str) -> Look | None:
        if brush == "player":
            brush = self.model.get(("player", "prefab"), brush)
        look = None
        for name in brush.split(STACKED):
            if (recipe := self.model.prefabs.get(name)) is None:
                return None
            look = self._picture(recipe)._replace(under=look)
        return look

    def _picture(self, recipe: Recipe) -> Look:
        sprite = recipe.build_one(Sprite, lambda: 0.5) if Sprite in recipe.parts else Sprite()
        textures, folder, texture = self.app.textures, self.context.folder, None
        if sprite.image and sprite.region:
            texture = textures.regions(sprite.image, folder, sprite.region)[0]
        elif sprite.image:
            texture = textures.get(sprite.image, folder)
        return Look(texture, rgba(sprite.color), *MIRRORS[sprite.flip], angle=sprite.angle)

    # Showing

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        whole, level, background = self.arena_rect(), self.model.level, ""
        for stage in level.stages[: self.arranger.stage + 1] if isinstance(level, ArenaLevel) else ():
            background = stage.background or background
        draw_background(
            canvas, self.context, Arena(whole.width, whole.height), background or "floor_grass", seen
        )

    def draw_layers(self, canvas: Canvas, seen: Rect) -> None:
        if "Floor" not in self.hidden:
            self._draw_floor(canvas, self.painters["Floor"].layer, seen)
        # What lies over the floor is dimmed while that is painted.
        with canvas.opacity(0.55 if self.layer == "Floor" else 1):
            self.draw_on_floor(canvas, seen)
            things = () if self.arranger.title in self.hidden else self.arranger.things()
            if self._scene.follow(
                self.main, things, self.usual_start(), with_map=self.main.title not in self.hidden
            ):
                self._entities = EntityRenderer(self._scene.world, self.context)
            self.draw_standing(canvas, seen, self._scene.world, self._entities)
            for x, y in self._scene.unknown:
                canvas.rects(x, y, self.cell_size(), self.cell_size(), faded(canvas.theme.danger, 0.6))

    def usual_start(self) -> Point:
        return self.arena_rect().cx, self.arena_rect().cy

    def draw_on_floor(self, canvas: Canvas, seen: Rect) -> None:
        """Draws under the walls."""

    def draw_standing(
        self, canvas: Canvas, seen: Rect, world: World, entities: EntityRenderer, apart: tuple[type, ...] = ()
    ) -> None:
        cell = self.cell_size()
        trimmed = cell / canvas.pixel >= LEAST_DETAIL_PIXELS
        for order, walls in walls_by_order(world, apart):
            draw_walls(canvas, walls, entities.sprite_table, cell, seen, NOTHING_FLASHING, 0, trimmed=trimmed)
            entities.draw(canvas, seen, 1, NOTHING_FLASHING, order)

    def _draw_floor(self, canvas: Canvas, layer: Layer, seen: Rect) -> None:
        prefabs = self.model.prefabs
        stacks = {character: tuple(brush.split(STACKED)) for character, brush in layer.legend().items()}
        known = {key: stack for key, stack in stacks.items() if len(key) == 1 and prefabs.keys() >= {*stack}}
        if known and layer.written():
            drawn = layer.rows(), known, self.cell_size()
            if self._floor is None or self._floor[0] != (drawn, prefabs):
                self._floor = (drawn, prefabs), FloorTiles(floor_of(*drawn), Prefabs(prefabs), self.context)
            self._floor[1].draw(canvas, seen, 0)

    def draw_thing(self, canvas: Canvas, thing: Thing) -> None:
        theme, rect = canvas.theme, self.rect_of(thing.extent)
        color = theme.color("cyan" if thing.path[0] in ("areas", "fixtures", "player") else "orange")
        if thing.size:
            self._draw_card(canvas, thing, rect.inset(rect.height * 0.06))
        elif thing.is_area:
            with canvas.opacity(1 if self.arranging else 0.7):
                self.draw_area(canvas, rect, self.name_of(thing), color)
        elif self.arranging:
            canvas.rect(rect, color, radius=4 * canvas.pixel, border=canvas.pixel)

    def _draw_card(self, canvas: Canvas, thing: Thing, card: Rect) -> None:
        """A spawn with no place of its own, and a mark where it comes."""
        theme, size = canvas.theme, card.height * 0.27
        words, area = self.scattering(thing)
        if area:
            canvas.rect(area, faded(theme.color("orange"), 0.55), border=4 * canvas.pixel)
        canvas.rect(card, theme.raised, radius=card.height / 6)
        picture, room = card.inset(card.height * 0.14).cut_left(card.height * 0.72, gap=size / 2)
        if look := self.look(self.main, thing.prefab):
            look.draw(canvas, picture.cx, picture.cy, picture.width)
        name = plain(self.name_of(thing))
        notes = [note for note in (words, self.timing(thing)) if note]
        size *= 0.85 if notes[1:] else 1
        y = room.cy - size * 0.63 * len(notes)
        canvas.text(name, room.x, y, size=size, bold=True, width=room.width)
        for note in notes:
            y += size * 1.26
            canvas.text(plain(note), room.x, y, size=size * 0.9, color=theme.muted, width=room.width)

    def timing(self, thing: Thing) -> str:
        """When a spawn comes, unless that is once and at once."""
        after, every, times = (self.model.get((*thing.path, key), 0.0) for key in ("after", "every", "times"))
        words = [f"after {after} s"] if after else []
        if every and times != 1:
            words += [f"{times} times, {every} s apart" if times else f"every {every} s"]
        return ", ".join(words)

    def scattering(self, thing: Thing) -> tuple[str, Rect | None]:
        """Where a spawn with no place comes: in words, and as an outline."""
        if area := self.model.get((*thing.path, "area"), ""):
            return f"in {area}", None
        return (
            ("at the edges", self.arena_rect())
            if self.model.get((*thing.path, "rim"))
            else ("anywhere", None)
        )

    def name_of(self, thing: Thing) -> str:
        if not thing.prefab:
            return str(thing.path[-1])
        count = self.model.get((*thing.path, "count"), 1)
        name = thing.prefab if count == 1 else f"{thing.prefab} \N{MULTIPLICATION SIGN}{count}"
        return f"{name}, trigger {int(thing.path[1]) + 1}" if thing.path[0] == "triggers" else name
