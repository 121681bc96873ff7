"""What the tiles of a map's tile layers become."""

from collections import Counter

from game.level.wording import counted, shown
from game.modes.zomzom.tiled.geometry import Box
from game.modes.zomzom.tiled.layers import PlacedLayer, UsedTile
from game.modes.zomzom.tiled.names import PLAYER, WALL, naming
from game.modes.zomzom.tiled.scene import Scene
from game.modes.zomzom.tiled.walls import blocked_by, is_guess, layer_is_solid, says_solid


def solid_ids(scene: Scene) -> list[set[int]]:
    """For each layer, the tiles that are walls in it."""
    said = [{gid: _says_solid(scene, layer, gid) for gid in _gids(layer)} for layer in scene.layers]
    marked = [{gid for gid, solid in each.items() if solid} for each in said]
    unsaid = [
        {gid for gid, solid in each.items() if solid is None and not _prefab_of_tile(scene, gid, layer)}
        for layer, each in zip(scene.layers, said, strict=True)
    ]
    shaped = [{gid for gid in ids if scene.tile(gid).shapes} for ids in unsaid]
    if any(marked):
        for layer in (layer for layer, ids in zip(scene.layers, shaped, strict=True) if ids):
            scene.note(f"Left out the collision shapes in {layer}, since other tiles are marked as solid.")
        return marked
    if any(shaped):
        scene.note("The tiles that have collision shapes were taken as walls.")
        return shaped
    drawn = [layer for layer in scene.layers if layer.tiles]
    if len(drawn) == 1 and len(drawn[0].tiles) < scene.grid.columns * scene.grid.rows and any(unsaid):
        scene.note(f"The only tile layer, {shown(drawn[0].layer.name)}, was taken as walls.")
        return unsaid
    return marked


def add_tiles(scene: Scene, layer: PlacedLayer, solid: set[int]) -> None:
    """Each tile is a spawn, or is painted and may be a wall or a floor prefab too."""
    width, height = scene.map.tilewidth, scene.map.tileheight
    prefabs = {gid: _prefab_of_tile(scene, gid, layer) for gid in _gids(layer)}
    things = {gid for gid, each in prefabs.items() if each not in (None, WALL) and not scene.is_ground(each)}
    blocked = {gid: blocked_by(scene.tile(gid), scene.map) for gid in solid}
    for gid in sorted(prefabs.keys() - things):
        _note_scenery(scene, scene.tile(gid), layer, prefabs[gid], gid in solid)
    for name in sorted({str(each) for each in prefabs.values() if scene.is_ground(each)}):
        scene.note(f"Took tiles of {layer} as {shown(name)}.")
    if solid and (layer.x % width or layer.y % height):
        scene.note(f"The walls of {layer} were moved to the nearest cells.")
    across, down = (-1 if way in scene.map.renderorder else 1 for way in ("left", "up"))
    left_out: Counter[str] = Counter()
    for column, row, gid in sorted(layer.tiles, key=lambda at: (down * at[1], across * at[0])):
        tile, prefab = scene.tile(gid), prefabs[gid]
        x, y = column * width + layer.x, row * height + layer.y
        box = Box(x, y, x + width, y + height)
        if not (cells := scene.grid.covered(box)):
            left_out["outside the map"] += 1
        elif gid in things and (layer.visible or prefab == PLAYER):
            names = [*naming(tile.tile.properties), tile.kind]
            scene.add_thing(str(prefab), box, tile.tile.properties, names, layer, hidden=not layer.visible)
        else:
            painted = not layer.visible or scene.painter.draw_tile(tile, x, y, layer)
            if prefab and scene.is_ground(prefab) and gid not in solid:
                scene.draft.add_ground(cells[0], prefab)
            elif gid in solid:
                for cell in (cell for part in blocked[gid] for cell in scene.grid.covered(part.moved(x, y))):
                    scene.draft.add_wall(cell, painted)
            elif not (layer.visible and painted):
                left_out["not solid" if layer.visible else "hidden"] += 1
    for why, count in left_out.items():
        scene.note(f"Left out {counted(count, 'tile')} of {layer}: {why}.")


def _note_scenery(scene: Scene, tile: UsedTile, layer: PlacedLayer, prefab: str | None, solid: bool) -> None:
    properties = tile.tile.properties
    scene.note_unused(properties, f"a tile in {layer}")
    names = [name for name in (*naming(properties), tile.kind) if name]
    if names and not prefab and (is_guess(names, properties) if solid else layer.visible):
        role = "a wall" if solid else "art only"
        scene.note(
            f"Took the tile {shown(names[0])} in {layer} as {role}: it is not a prefab.{scene.hint(names[0])}"
        )


def _says_solid(scene: Scene, layer: PlacedLayer, gid: int) -> bool | None:
    tile = scene.tile(gid)
    own = (
        None if scene.chosen else says_solid([*naming(tile.tile.properties), tile.kind], tile.tile.properties)
    )
    return layer_is_solid(layer, scene.chosen) if own is None else own


def _prefab_of_tile(scene: Scene, gid: int, layer: PlacedLayer) -> str | None:
    """A layer's name counts only for the floor: a layer called "Exit" may be all of a gateway."""
    tile = scene.tile(gid)
    prefab = scene.names.first([*naming(tile.tile.properties), tile.kind])
    of_layer = scene.names.first([*naming(layer.properties), *layer.names])
    return prefab or (of_layer if scene.is_ground(of_layer) else None)


def _gids(layer: PlacedLayer) -> set[int]:
    return {gid for _, _, gid in layer.tiles}
