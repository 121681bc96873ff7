"""Small levels for these tests, drawn in one legend."""

from components import Health, Position

LEGEND = {
    "r": "red_key",
    "R": "red_door",
    "b": "blue_key",
    "B": "blue_door",
    "D": "door",
    "E": "exit",
    "s": "switch",
    "S": "switch_door",
    "p": "plate",
    "P": "plate_door",
    "t": "teleporter",
    "n": "sign",
    "c": "respawn_point",
    "*": "battery",
    "w": "walker",
}


def room(*rows, **keys):
    legend = {mark: prefab for mark, prefab in LEGEND.items() if mark in "".join(rows)}
    return {
        "mode": "zomzom",
        "map": list(rows),
        "stages": [],
        **keys,
        "legend": legend | keys.get("legend", {}),
    }


def when(cause, *do, **keys):
    return {"when": cause, "do": list(do)} | {key.removesuffix("_"): value for key, value in keys.items()}


def walk(game, way, cells):
    """The player covers a cell in ten ticks. Returns the events."""
    game.press(way)
    game.step(round(cells * 10))
    game.release(way)
    return game.events


def column(game):
    return int(game.state()["player"]["x"] // 40)


def put(game, column, row=0):
    position = game.world.get(game.state()["player"]["id"], Position)
    position.x, position.y = column * 40 + 20, row * 40 + 20
    game.step()


def every(game, prefab):
    return [each for each in game.state()["entities"] if each["prefab"] == prefab]


def kill(game, *things):
    for thing in things:
        game.world.get(thing["id"], Health).current = 0
    game.step()
