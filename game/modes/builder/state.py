"""Builder's `state()` data, text trace and invariant checks."""

from collections.abc import Iterator
from typing import Any

from components import Position, Shape
from components.builder.hint import Hint, HintsTaken
from components.builder.pieces import Copy, Model, PieceSet
from components.builder.table import Bands, Silhouette
from components.core.layer import Layer
from components.core.progress import Progress
from components.pointer.handling import Grabbed, SnapGrid
from game.engine import Game
from systems import World
from systems.builder.binning import Binned, in_bin
from systems.builder.copying import lowest_first, stock_left
from systems.builder.hints import HintGiven, source_of
from systems.builder.keep_on_table import in_sight
from systems.builder.polyominoes import shape_of
from systems.builder.target_coverage import measure_coverage
from systems.geometry.shapes import part_centres
from systems.pointer.dragging import Dropped
from systems.rotation import Turned


def describe(world: World) -> dict[str, Any]:
    bands = world.single(Bands)
    return {
        "mino_size": bands.mino_size,
        "bands": {
            "top": [0, bands.middle_top],
            "middle": [bands.middle_top, bands.bin_top],
            "bottom": [bands.bin_top, bands.height],
        },
        "pieces": [_piece(world, entity) for entity in lowest_first(world, Shape)],
        "stock": stock_left(world),
        "snap": world.single(SnapGrid).active,
        "moves": int(world.single(Progress).counts.get("moves", 0)),
        "target": _target(world),
        "hint": _hint(world),
    }


def _piece(world: World, entity: int) -> dict[str, Any]:
    model, shape = world.find(entity, Model), world.get(entity, Shape)
    minos = part_centres(world.get(entity, Position), shape)
    return {
        "id": entity,
        "name": (model or world.get(entity, Copy)).name,
        "model": model is not None,
        "minos": [[round(x, 6), round(y, 6)] for x, y in minos],
        "angle": shape.angle,
        "flipped": model is None and world.get(entity, Copy).flipped,
        "held": world.has(entity, Grabbed),
    }


def _target(world: World) -> dict[str, Any] | None:
    if not world.query(Silhouette):
        return None
    grid, cover = world.single(SnapGrid), measure_coverage(world)
    return {
        "rows": list(world.single(Silhouette).rows),
        "origin": [grid.x, grid.y],
        "area": cover.area,
        "covered": cover.covered,
        "misfits": cover.misfits,
        "spares": cover.spares,
        "hints_taken": world.single(HintsTaken).count,
    }


def _hint(world: World) -> dict[str, Any] | None:
    hint = next((hint for _, (hint,) in world.query(Hint)), Hint())
    match hint.advice:
        case "none":
            return None
        case "place":
            return {
                "advice": "place",
                "name": hint.name,
                "id": source_of(world, hint.name),
                "cells": [list(cell) for cell in hint.cells],
                "minos": [list(world.single(SnapGrid).centre_of(*cell)) for cell in hint.cells],
            }
        case "remove":
            return {"advice": "remove", "name": world.get(hint.entity, Copy).name, "id": hint.entity}
    return {"advice": hint.advice}


def trace(game: Game) -> Iterator[str]:
    world = game.world
    for event in game.events_of(Dropped, Turned, Binned, HintGiven):
        if isinstance(event, HintGiven):
            yield f"hint: {event.advice}"
        elif isinstance(event, Binned):
            yield f"{event.name} {event.entity} deleted"
        elif event.entity in world and not world.has(event.entity, Grabbed):
            piece = _piece(world, event.entity)
            minos = " ".join(f"({x:g}, {y:g})" for x, y in piece["minos"])
            yield f"{piece['name']} {event.entity} {type(event).__name__.lower()}: {minos}"


def violations(world: World) -> Iterator[str]:
    bands, pieces = world.single(Bands), world.constant(PieceSet)
    for entity, (model, position, shape) in world.query(Model, Position, Shape):
        if (
            shape != shape_of(pieces.named(model.name).cells, bands.mino_size)
            or position.y >= bands.middle_top
        ):
            yield f"The model {entity} has been turned or moved."
    if len(world.query(Model)) != len(pieces.kinds):
        yield "A model is missing."
    for entity, (_, position, shape) in world.query(Copy, Position, Shape):
        lost = in_bin(bands, position, shape) or not in_sight(bands, position, shape)
        if lost and not world.has(entity, Grabbed):
            yield f"The copy {entity} lies in the bottom band or out of sight."
    yield from (f"{name} is over its stock." for name, left in stock_left(world).items() if (left or 0) < 0)
    if len({layer.z for _, (layer, _) in world.query(Layer, Copy)}) < len(world.query(Copy)):
        yield "Two copies share a layer."
    if len(world.query(Grabbed)) > 1:
        yield "Several copies are in hand."
