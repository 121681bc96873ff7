"""Draws the building ground: its grid, what is enclosed, the walls, and the lines that are nearly full."""

import math
from collections.abc import Collection

import numpy as np

from components import Health, Position, Shape
from components.arena.combat import Solid
from components.core.appearance import Sprite
from components.siege.play import Core, Dealt, LineBlast
from components.siege.rules import Tray
from components.siege.workshop import Workshop
from components.well.well import Settled, Square, Well
from game.modes.siege.planning import completing_plan
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import BLACK, WHITE, Color, Theme, faded, mix, rgba
from systems import World
from systems.core.storage.table import Ints
from systems.siege.castles import castles, well_of
from systems.siege.survey import Survey, WallLine, survey_of

_PIECE_HUES = ("cyan", "orange", "purple", "green", "red", "blue", "yellow", "pink")
_STONE = rgba("#d9d4c9")
_PAVING = rgba("#57534a")
# A wall's picture by how much of its health is left, in thirds.
_WEAR = ("stone_wall_broken", "stone_wall_cracked", "stone_wall")
_NEARLY_FULL = 3


def piece_color(world: World, theme: Theme, letter: str) -> Color:
    letters = list(world.constant(Tray).shapes)
    return theme.color(_PIECE_HUES[letters.index(letter) % len(_PIECE_HUES)]) if letter in letters else _STONE


def area_of(well: Well, first: Square, last: Square | None = None) -> Rect:
    """A cell, or the block from it to `last`."""
    (left, top), (right, bottom), size = first, last or first, well.cell_size
    return Rect(
        well.left + left * size, well.top + top * size, (right - left + 1) * size, (bottom - top + 1) * size
    )


def fill_cells(canvas: Canvas, well: Well, cells: Collection[Square], color: Color, inset: float = 0) -> None:
    if cells:
        x, y = np.array([well.centre_of(*cell) for cell in cells]).T
        side = well.cell_size - 2 * inset
        canvas.rects(x, y, side, side, color, radius=2 * inset)


def outline_cells(canvas: Canvas, well: Well, cells: Collection[Square], color: Color, width: float) -> None:
    """Just inside the edge of the shape that the cells make together."""
    for x, y in cells:
        box = area_of(well, (x, y))
        cuts = (box.cut_top, box.cut_left, box.cut_right, box.cut_bottom)
        for neighbour, cut in zip(((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)), cuts, strict=True):
            if neighbour not in cells:
                canvas.rect(cut(width)[0], color)


def ready_lines(world: World, castle: int = 0) -> list[WallLine]:
    """Those that a piece now in the tray, or one of the workshop's blocks, could fill."""
    return world.index(_ready_lines, Solid, Dealt, Well)[castle]


def _ready_lines(world: World) -> list[list[WallLine]]:
    blocks = int(world.constant(Workshop).block is not None)
    return [
        [
            line
            for line in _nearly_full(survey_of(world, castle))
            if len(line.missing) <= blocks or completing_plan(world, line, castle)
        ]
        for castle in castles(world)
    ]


def _nearly_full(survey: Survey) -> list[WallLine]:
    return [line for line in survey.lines if len(line.missing) <= min(_NEARLY_FULL, len(line.cells) // 3)]


def draw_ground(canvas: Canvas, survey: Survey, pulse: float, darkness: float = 0.0) -> None:
    well, cyan = survey.well, canvas.theme.color("cyan")
    whole = area_of(well, (0, 0), (well.width - 1, well.height - 1))
    canvas.rect(
        whole.inset(-5), faded(mix(_PAVING, canvas.theme.sunken, darkness), 0.85 - 0.15 * darkness), radius=8
    )
    fill_cells(canvas, well, survey.cells, faded(WHITE, 0.085), inset=well.cell_size / 26)
    canvas.rect(whole.inset(-5), faded(WHITE, 0.3), radius=8, border=2)
    held = survey.enclosed | survey.cores if survey.sealed else survey.enclosed
    fill_cells(canvas, well, held, faded(cyan, 0.34 + 0.07 * pulse))
    fill_cells(canvas, well, survey.enclosed, faded(WHITE, 0.55), inset=well.cell_size * 0.44)
    outline_cells(canvas, well, held, mix(cyan, WHITE, 0.3), 3)


def draw_walls(canvas: Canvas, context: Context, world: World, flashing: Ints) -> None:
    """Stone in the colour of its piece, which cracks and darkens as it is gnawed."""
    minos = world.columns(Settled, Position)
    if not len(minos):
        return
    x, y, size = minos[Position].x, minos[Position].y, well_of(world).cell_size
    share = np.where(minos.has(Health), minos[Health].current / np.maximum(minos[Health].maximum, 1e-9), 1.0)
    letters = [settled.letter for _, (settled, _) in world.query(Settled, Position)]
    look = world.find(int(minos.ids[0]), Sprite) or Sprite()
    stone = _STONE if look.color == "white" else rgba(look.color)
    tints = {letter: mix(stone, piece_color(world, canvas.theme, letter), 0.55) for letter in set(letters)}
    colors = np.array([tints[letter] for letter in letters], np.float64)
    colors[:, :3] *= 0.65 + 0.35 * np.minimum(share, 1)[:, None]
    names = _WEAR if look.image in ("", _WEAR[-1]) else (look.image,) * len(_WEAR)
    textures = [context.textures.get(name, context.folder) for name in names]
    canvas.rects(x + 3, y + 5, size, size, faded(BLACK, 0.35))
    wear = np.clip(np.ceil(share * 3 - 0.4) - 1, 0, 2).astype(np.int64)
    canvas.images(textures, x, y, size * look.scale, size * look.scale, colors=colors, which=wear)
    lit = np.isin(minos.ids, flashing)
    canvas.rects(x[lit], y[lit], size, size, faded(WHITE, 0.45))


def draw_primed(canvas: Canvas, world: World, pulse: float, castle: int = 0) -> None:
    """A nearly full line is framed. If a piece in the tray would fill it, it has a fuse and targets too."""
    survey, color = survey_of(world, castle), canvas.theme.warning
    for line in _nearly_full(survey):
        strip = area_of(survey.well, line.cells[0], line.cells[-1])
        if line not in ready_lines(world, castle):
            canvas.rect(strip, faded(color, 0.45), radius=5, border=1.5)
            continue
        canvas.rect(strip, faded(color, 0.6 + 0.4 * pulse), radius=5, border=3)
        fuse = [cell for cell in line.cells if cell in survey.walls]
        fill_cells(canvas, survey.well, fuse, canvas.theme.ink, survey.well.cell_size * 0.35)
        fill_cells(canvas, survey.well, fuse, color, survey.well.cell_size * 0.4)
        for cell in line.missing:
            box = area_of(survey.well, cell).inset(4)
            canvas.rect(box, faded(color, 0.16 + 0.2 * pulse), radius=6)
            canvas.icon("target", box.cx, box.cy, box.width * 0.72, color)


def draw_charges(canvas: Canvas, world: World) -> None:
    """A full line's minos glow until their turn to burst. Red rings would say that they hurt the player."""
    well = well_of(world)
    if cells := [well.cell_at(at.x, at.y) for _, (_, at) in world.query(LineBlast, Position)]:
        fill_cells(canvas, well, cells, canvas.theme.warning, well.cell_size * 0.04)
        fill_cells(canvas, well, cells, WHITE, well.cell_size * 0.25)


def draw_core_glow(canvas: Canvas, context: Context, world: World, strength: float) -> None:
    for _, (_, position, shape) in world.query(Core, Position, Shape):
        halo = Rect.around(position.x, position.y, shape.width * 4, shape.height * 4)
        canvas.image(context.textures.get("glow"), halo, color=faded(canvas.theme.color("cyan"), strength))


def draw_cores(canvas: Canvas, context: Context, world: World, flashing: Ints) -> None:
    for core, (own, position, shape, health) in world.query(Core, Position, Shape, Health):
        box = Rect.around(position.x, position.y, shape.width, shape.height)
        look = world.find(core, Sprite) or Sprite()
        color = canvas.theme.danger if core in flashing else rgba(look.color)
        # The built-in picture is square, so a long core is a row of them.
        for part in _squares(box) if look.image in (None, "", "core") else [box]:
            picture = Rect.around(part.cx, part.cy, part.width * look.scale, part.height * look.scale)
            canvas.image(context.textures.get(look.image or "core", context.folder), picture, color=color)
        if len(castles(world)) > 1:
            canvas.rect(box, canvas.theme.series(own.castle), radius=10, border=4)
        if health.current < health.maximum:
            gauge = box.inset(8, 4).cut_bottom(8)[0]
            canvas.bar(gauge, health.current / health.maximum, canvas.theme.color("cyan"))


def _squares(box: Rect) -> list[Rect]:
    if box.width >= box.height:
        return box.columns(round(box.width / box.height), gap=0)
    return box.rows(round(box.height / box.width), gap=0)


def pulse_at(seconds: float, *, calm: bool) -> float:
    """From 0 to 1 and back, about once a second."""
    return 0.5 if calm else 0.5 + 0.5 * math.sin(seconds * 5.5)
