"""What the objects of a map's object layers become."""

from components import Shape
from components.arena.combat import Solid
from game.level.wording import shown
from game.modes.zomzom.tiled.geometry import Box, outline_of, shapes_of_object, upright_boxes
from game.modes.zomzom.tiled.layers import PlacedLayer, UsedTile
from game.modes.zomzom.tiled.names import PLAYER, WALL, naming
from game.modes.zomzom.tiled.reading import Data
from game.modes.zomzom.tiled.scene import Scene
from game.modes.zomzom.tiled.schema import Object
from game.modes.zomzom.tiled.walls import is_guess, layer_is_solid, says_solid

_AREA_NAMES = {"area", "areas"}


def add_objects(scene: Scene, layer: PlacedLayer) -> None:
    scenery = [thing for thing in layer.layer.objects if _add_object(scene, thing, layer)]
    for thing in scenery if layer.layer.draworder == "index" else sorted(scenery, key=lambda each: each.y):
        scene.painter.draw_object(thing, scene.tile(thing.gid), layer)


def _add_object(scene: Scene, thing: Object, layer: PlacedLayer) -> bool:
    """Gives whether it has a tile to paint. A spawn has the picture of its prefab."""
    tile = scene.tile(thing.gid) if thing.gid else None
    properties = (tile.tile.properties if tile else {}) | thing.properties
    names = [name for name in (*naming(properties), thing.type, tile and tile.kind, thing.name) if name]
    prefab = scene.names.first([*names, *naming(layer.properties), *layer.names])
    own = says_solid(names, properties)
    solid = layer_is_solid(layer, scene.chosen) if own is None else own
    box, hidden = scene.bounds(thing, layer), not (thing.visible and layer.visible)
    label = f"{shown(names[0]) if names else 'an object'} in {layer}"
    is_region = not (tile or thing.text or thing.polyline) and min(box.size) > 0
    called_area = _AREA_NAMES & {name.lower() for name in (thing.type, *layer.names)}
    if is_region and thing.name and (called_area or not (prefab or solid)):
        _add_area(scene, thing, layer, label, unsure=not called_area)
        scene.note_unused(properties, label)
    elif prefab and scene.is_ground(prefab):
        for cell in scene.grid.covered(box):
            scene.draft.add_ground(cell, prefab)
        scene.note(f"Took {label} as floor, in the cells that its box covers.")
        scene.note_unused(properties, label)
    elif prefab and prefab != WALL:
        if hidden and prefab != PLAYER:
            scene.note(f"Left out a hidden {shown(prefab)} in {layer}.")
            return False
        if says_solid((), properties) not in (
            None,
            prefab != PLAYER and Solid in scene.draft.prefabs[prefab].parts,
        ):
            scene.note(f"Left out whether {label} is solid: its prefab decides.")
        if thing.rotation % 360:
            scene.note(f"Left out the rotation of {label}.")
        is_large = box.size[0] > scene.map.tilewidth or box.size[1] > scene.map.tileheight
        if is_region and is_large and "count" not in map(str.lower, properties):
            properties = _size_of_spawn(scene, thing, layer, prefab, label) | properties
        scene.add_thing(prefab, box, properties, names, layer, hidden)
        return False
    elif solid or (solid is None and tile and tile.shapes):
        if not solid:
            scene.note(f"Took the collision shapes of {label} as walls.")
        elif names and is_guess(names, properties):
            scene.note(f"Took {label} as a wall: it is not a prefab.{scene.hint(names[0])}")
        # A collision box lies over art. One that calls itself a wall is the game's own.
        painted = bool(tile) or scene.names.first(names) != WALL
        for part in _solid_boxes(scene, thing, tile, layer):
            _add_wall(scene, part.moved(layer.x, layer.y), layer, properties, painted)
    elif hidden or not (tile or names):
        scene.note(f"Left out {label}: {'it is hidden' if hidden else 'it has no class or name'}.")
    elif not tile:
        scene.note(f"Left out {label}: it is not a prefab.{scene.hint(names[0])}")
    else:
        scene.note_unused(properties, label)
        if names:
            scene.note(f"Took {label} as art only: it is not a prefab.{scene.hint(names[0])}")
    return bool(tile) and not hidden


def _size_of_spawn(scene: Scene, thing: Object, layer: PlacedLayer, prefab: str, label: str) -> Data:
    """A wide door is as wide as it is drawn. Anything else keeps its size, and a name makes an area too."""
    parts = scene.draft.prefabs[prefab].parts
    if Solid in parts and Shape not in parts:
        width, height = scene.grid.in_level(scene.bounds(thing, layer)).size
        return {"shape": {"width": round(width, 2), "height": round(height, 2)}}
    if thing.name and prefab != PLAYER:
        _add_area(scene, thing, layer, label, unsure=False)
        scene.note(f"Took {label} as an area, and put one {shown(prefab)} at its centre.")
    else:
        scene.note(f"Left out the size of {label}.")
    return {}


def _add_area(scene: Scene, thing: Object, layer: PlacedLayer, label: str, unsure: bool) -> None:
    box = scene.grid.in_level(scene.bounds(thing, layer)).within(scene.grid.arena)
    if box is None:
        scene.note(f"Left out {label}: it is outside the map.")
        return
    if thing.ellipse or thing.capsule or len(upright_boxes(outline_of(thing))) != 1:
        scene.note(f"The area {shown(thing.name)} became the upright box around it.")
    if unsure and ((hint := scene.hint(thing.type or thing.name)) or thing.type):
        scene.note(f"Took {label} as an area: it is not a prefab.{hint}")
    scene.draft.add_area(thing.name, box)


def _solid_boxes(scene: Scene, thing: Object, tile: UsedTile | None, layer: PlacedLayer) -> list[Box]:
    if tile and tile.shapes:
        outlines = shapes_of_object(thing, tile)
        if any(shape.ellipse for shape in tile.shapes) or not all(map(upright_boxes, outlines)):
            scene.note(f"Made a box of a collision shape in {layer} that is not one.")
        return [box for outline in outlines for box in upright_boxes(outline) or [Box.around(outline)]]
    outline = outline_of(thing, tile)
    around = Box.around(outline)
    if not (thing.polygon or thing.polyline or all(around.size)):
        scene.note(f"A wall in {layer} has no thickness, so it was made one cell thick.")
        x, y = around.centre
        width, height = around.size[0] or scene.map.tilewidth, around.size[1] or scene.map.tileheight
        return [Box(0, 0, width, height).moved(x - width / 2, y - height / 2)]
    is_open = thing.polyline and thing.polyline[0] != thing.polyline[-1]
    boxes = [] if thing.text or is_open else upright_boxes(outline)
    if not boxes:
        scene.note(f"Left out a wall in {layer} that is not an upright box.")
    elif thing.ellipse or thing.capsule:
        scene.note(f"Made a box of a round wall in {layer}.")
    return boxes


def _add_wall(scene: Scene, whole: Box, layer: PlacedLayer, properties: Data, painted: bool) -> None:
    if box := scene.grid.in_level(whole).within(scene.grid.arena):
        shape = {"width": box.size[0], "height": box.size[1]}
        scene.draft.add(
            WALL, {"position": list(box.centre), "shape": shape}, scene.written(properties), painted
        )
    else:
        scene.note(f"Left out a wall in {layer} that is outside the map.")
