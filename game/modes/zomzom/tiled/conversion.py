"""From a Tiled map to the data of a ZomZom level."""

from game.level.wording import did_you_mean, same_name, shown
from game.mode import Imported, ImportRequest
from game.modes.zomzom.tiled.layers import PlacedLayer
from game.modes.zomzom.tiled.objects import add_objects
from game.modes.zomzom.tiled.reading import refusal
from game.modes.zomzom.tiled.scene import Scene
from game.modes.zomzom.tiled.tiles import add_tiles, solid_ids
from game.modes.zomzom.tiled.walls import HOW_TO_MARK, is_guess, says_solid


def convert(request: ImportRequest) -> Imported:
    """Raises `LevelError` for a map that cannot become a level."""
    scene = Scene(request)
    names = [name for layer in scene.layers for name in layer.names if name]
    for name in scene.chosen:
        if same_name(name, names) is None:
            raise refusal(scene.path, f"This map has no layer {shown(name)}. {did_you_mean(name, names)}")
    if scene.map.tilewidth != scene.map.tileheight:
        scene.note("The tiles are not square, so the map was stretched to make them so.")
    for layer, solid in zip(scene.layers, solid_ids(scene), strict=True):
        _add_layer(scene, layer, solid)
    scene.place_player()
    if not scene.draft.wall_count:
        scene.note(f"Nothing in this map is marked as solid, so it has no walls. {HOW_TO_MARK}")
    background = scene.map.backgroundcolor and f"#{scene.map.backgroundcolor[-6:]}"
    scene.draft.set_art(scene.painter.sheet(), f"{request.name}.art.png", background)
    return scene.draft.finished()


def _add_layer(scene: Scene, layer: PlacedLayer, solid: set[int]) -> None:
    scene.note_unused(layer.properties, str(layer))
    by_name = not scene.chosen and says_solid(layer.names, layer.properties)
    if by_name and is_guess(layer.names, layer.properties):
        scene.note(f'Took {layer} as walls. If it is not, set its property "solid" to false.')
    if layer.has_parallax:
        scene.note(f"Left out the parallax of {layer}.")
    if layer.has_blend_mode:
        scene.note(f"Left out the blend mode of {layer}.")
    if layer.layer.type == "imagelayer":
        if layer.visible and layer.layer.image:
            scene.painter.draw_image_layer(layer)
        else:
            scene.note(f"Left out {layer}: {'it has no image' if layer.visible else 'it is hidden'}.")
    add_tiles(scene, layer, solid)
    add_objects(scene, layer)
