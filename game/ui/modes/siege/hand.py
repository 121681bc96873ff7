"""Draws the pieces in the tray and in hand, and what putting one down would do."""

import numpy as np

from components import Position, Shape
from components.core.body import Point
from components.pointer.handling import Grabbed
from components.siege.play import Cursor, Dealt
from components.siege.workshop import Workshop
from components.well.well import Square
from game.ui.arena.party import (
    draw_badge,
)
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.modes.siege.ground import area_of, fill_cells, outline_cells, piece_color, ready_lines
from game.ui.theme import BLACK, WHITE, Color, faded
from game.wording import counted
from systems import World
from systems.arena.player.seats import (
    hands_of,
    seat_of,
)
from systems.geometry.shapes import part_centres
from systems.siege.blast_reach import blast_reach, enemies_near
from systems.siege.castles import castles, well_of
from systems.siege.garrisoning import robots_earned
from systems.siege.hold_fire import is_building
from systems.siege.survey import survey_of
from systems.siege.wall_building import cells_of_piece


def draw_minos(canvas: Canvas, context: Context, centres: list[Point], size: float, color: Color) -> None:
    x, y = np.array(centres).T
    canvas.images(context.textures.get("mino"), x, y, size, size, colors=color)


def draw_pieces(canvas: Canvas, context: Context, world: World, camera: Camera) -> None:
    """On the screen, over the field and the panel. The one in hand follows the pointer between ticks."""
    pieces = sorted(world.query(Dealt, Position, Shape), key=lambda found: world.has(found[0], Grabbed))
    for piece, (dealt, position, shape) in pieces:
        grabbed, color = world.find(piece, Grabbed), piece_color(world, canvas.theme, dealt.letter)
        from_x, from_y = grabbed.pointer if grabbed else (position.x, position.y)
        lead = context.pointer if grabbed and context.seats == (grabbed.player,) else None
        to_x, to_y = lead or camera.to_screen(from_x, from_y)
        zoom = camera.zoom if grabbed else camera.rect_to_screen(Rect(from_x, from_y, 1, 1)).width
        centres = [
            (to_x + (x - from_x) * zoom, to_y + (y - from_y) * zoom) for x, y in part_centres(position, shape)
        ]
        size = shape.width * zoom
        if grabbed:
            draw_minos(canvas, context, [(x + 3, y + 6) for x, y in centres], size * 0.9, faded(BLACK, 0.3))
            size, color = size * 0.9, faded(color, 0.92)
        draw_minos(canvas, context, centres, size, color)


def draw_drop_preview(canvas: Canvas, world: World, pulse: float) -> None:
    """Where the piece in hand would settle, or what is in its way."""
    theme = canvas.theme
    for piece, (_, grabbed) in world.query(Dealt, Grabbed):
        survey = survey_of(world, grabbed.player)
        well, cells = survey.well, cells_of_piece(world, piece)
        if not well.contains(*well.cell_at(*grabbed.pointer)):
            continue
        if not survey.fits(cells):
            outline_cells(canvas, well, cells, theme.danger, 3)
            for box in (area_of(well, cell) for cell in cells if cell not in survey.free):
                canvas.rect(box, faded(theme.danger, 0.6))
            continue
        draw_wall_preview(canvas, world, cells, pulse, grabbed.player)


def draw_wall_preview(canvas: Canvas, world: World, cells: list[Square], pulse: float, seat: int = 0) -> None:
    """The ground that a wall on these free cells would enclose, and the reach of any blast."""
    survey, theme = survey_of(world, seat), canvas.theme
    well, gained = survey.well, survey.enclosed_after(cells) - survey.enclosed
    fill_cells(canvas, well, gained, faded(theme.color("cyan"), 0.2 + 0.12 * pulse), inset=3)
    reach = blast_reach(world) - well.cell_size / 2
    for line in survey.completed_by(cells):
        strip = area_of(well, line.cells[0], line.cells[-1])
        canvas.rect(strip.inset(-reach), faded(theme.accent, 0.2), radius=reach)
        canvas.rect(strip.inset(-reach), theme.accent, radius=reach, border=3)
        canvas.rect(strip, faded(WHITE, 0.3 + 0.3 * pulse), radius=4)
    fill_cells(canvas, well, cells, faded(WHITE, 0.3))
    outline_cells(canvas, well, cells, WHITE, 3)


def draw_drop_label(canvas: Canvas, world: World, camera: Camera) -> None:
    """A few words above the piece in hand."""
    for piece, (_, grabbed) in world.query(Dealt, Grabbed):
        survey = survey_of(world, grabbed.player)
        over_ground = survey.well.contains(*survey.well.cell_at(*grabbed.pointer))
        if over_ground and (words := wall_label(world, cells_of_piece(world, piece), grabbed.player)):
            top = min(row for _, row in cells_of_piece(world, piece))
            x, y = camera.to_screen(grabbed.pointer[0], area_of(survey.well, (0, top)).y)
            draw_tag(canvas, words, x, y - 30, canvas.theme.text)


def draw_tag(canvas: Canvas, words: str, x: float, y: float, color: Color) -> None:
    theme = canvas.theme
    plate = Rect.around(x, y, canvas.measure(words, theme.small, bold=True) + 22, theme.small * 2)
    canvas.rect(plate, faded(theme.sunken, 0.88), radius=plate.height / 2)
    canvas.text(words, x, y, size=theme.small, color=color, align="center", bold=True)


def wall_label(world: World, cells: list[Square], seat: int = 0) -> str:
    """What building on these cells would do."""
    survey = survey_of(world, seat)
    if not survey.fits(cells):
        return "No room"
    after = len(survey.enclosed_after(cells))
    if (lines := survey.completed_by(cells)) and len(castles(world)) > 1:
        return f"Sends {counted(len(lines) ** 2, 'squad')}"
    if lines:
        caught = {
            enemy for line in lines for enemy in enemies_near(world, line, blast_reach(world)).ids.tolist()
        }
        blast = f"Blasts {len(caught)}" if caught else "Blasts nobody"
        return f"{blast}, and opens the wall" if after < len(survey.enclosed) - len(cells) else blast
    robots = robots_earned(world, after) - robots_earned(world, len(survey.enclosed))
    if robots > 0 and world.constant(Workshop).robots:
        return f"Room for {counted(robots, 'more robot')}"
    if robots and not world.constant(Workshop).robots:
        return f"{robots:+} robot" + "s" * (abs(robots) > 1)
    return f"Encloses {after - len(survey.enclosed)}" if after > len(survey.enclosed) else ""


def draw_blast_counts(canvas: Canvas, world: World, camera: Camera, castle: int) -> None:
    """At the end of each line that could be filled, shows how many enemies its blast would hit now."""
    survey, theme, reach = survey_of(world, castle), canvas.theme, blast_reach(world)
    for line in ready_lines(world, castle):
        if caught := len(enemies_near(world, line, reach, castle)):
            (left, top), (right, bottom) = line.cells[0], line.cells[-1]
            cell = (left, bottom + 1.1) if left == right else (right + 1.5, top)
            x, y = camera.to_screen(*survey.well.centre_of(*cell))
            canvas.rect(Rect.around(x, y, 62, 28), theme.warning, radius=14)
            canvas.icon("target", x - 16, y, 18, theme.ink)
            canvas.text(str(caught), x + 10, y, size=18, color=theme.ink, align="center", bold=True, width=32)


def draw_cursors(canvas: Canvas, world: World, camera: Camera) -> None:
    """Of several players, where each who is building points."""
    for player, _ in world.query(Cursor):
        if is_building(world, player):
            seat, (x, y) = seat_of(world, player), camera.to_screen(*hands_of(world, player).pointer)
            side = well_of(world).cell_size * camera.zoom
            box = Rect.around(x, y, side, side)
            canvas.rect(box.inset(-1.5), canvas.theme.ink, radius=7, border=6)
            canvas.rect(box, canvas.theme.series(seat), radius=6, border=3)
            # Each has a corner of their own, so that all show on one cell.
            draw_badge(canvas, seat, box.right if seat % 2 else box.x, box.bottom if seat > 1 else box.y, 8)
