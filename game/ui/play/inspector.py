"""The inspector: every hit shape, and the components of the entity under the pointer."""

from __future__ import annotations

import re
from dataclasses import fields, is_dataclass

from components.core.body import Position, Shape
from components.declare import declaration
from game.ui.canvas import Canvas
from game.ui.layout import MARGIN, STAGE, Point, Rect
from game.ui.play.outlines import draw_outline, draw_outlines
from game.ui.play.presenter import Presenter
from game.ui.play.trigger_inspector import draw_areas, trigger_rows
from game.ui.theme import faded
from systems.pointer.picking import stack_at

WIDTHS = (380, 480, 580)
LONGEST_VALUE = 48
_DECIMALS = re.compile(r"\d+\.\d+(e-\d+)?")


def inspected(presenter: Presenter, pointer: Point | None) -> int | None:
    camera = presenter.view.camera
    if pointer is None or not camera.frame.contains(*pointer):
        return None
    return next(iter(stack_at(presenter.game.world, *camera.to_level(*pointer))), None)


def described(component: object) -> tuple[str, str]:
    """Its name as a level writes it, and its fields."""
    kind = type(component)
    values = (
        [(field.name, getattr(component, field.name)) for field in fields(component)]
        if is_dataclass(component)
        else []
    )
    words = ",  ".join(f"{name}\N{NO-BREAK SPACE}{_short(value)}" for name, value in values)
    return declaration(kind).key or kind.__name__, words


def _rounded(number: str) -> str:
    return f"{float(number):.2f}".rstrip("0").rstrip(".")


def _short(value: object) -> str:
    text = (
        repr(value)
        if isinstance(value, str)
        else _DECIMALS.sub(lambda number: _rounded(number[0]), str(value))
    )
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def draw_inspector(canvas: Canvas, presenter: Presenter, pointer: Point | None) -> None:
    game, camera, theme = presenter.game, presenter.view.camera, canvas.theme
    entity = inspected(presenter, pointer)
    draw_areas(canvas, game, camera)
    with canvas.camera(camera):
        draw_outlines(canvas, game.world, faded(theme.text, 0.75))
        if entity is not None:
            body = game.world.get(entity, Position), game.world.get(entity, Shape)
            draw_outline(canvas, *body, theme.warning, 3 * canvas.pixel)
    rows = [("game", f"tick {game.tick}  seed {game.seed}  entities {len(game.world)}")]
    if pointer is not None:
        rows.append(("pointer", "x {:.1f}  y {:.1f}".format(*camera.to_level(*pointer))))
    if entity is not None:
        rows += [described(component) for component in game.world.components(entity)]
    else:
        rows += trigger_rows(game)
    # On the side away from the pointer, so that it never hides what it describes.
    left = pointer is not None and pointer[0] > STAGE.cx
    title = "Point at an entity" if entity is None else f"Entity {entity}"
    _draw_table(canvas, left, title, rows)


def _draw_table(canvas: Canvas, left: bool, title: str, rows: list[tuple[str, str]]) -> None:
    """An entity with many components gets a wider table, and then smaller type."""
    theme, size, area = canvas.theme, canvas.theme.caption, STAGE.inset(MARGIN)
    name_width, step = size * 8.5, size * 1.4
    for width in WIDTHS:
        heights = [len(canvas.wrap(words, width - 32 - name_width, size)) * step + 4 for _, words in rows]
        height = sum(heights) + step + 32
        if height <= area.height:
            break
    zoom = min(1.0, area.height / height)
    with canvas.moved(area.x if left else area.right - width * zoom, area.y, zoom):
        room = canvas.panel(Rect(0, 0, width, height), title)
        for (name, words), row_height in zip(rows, heights, strict=True):
            row, room = room.cut_top(row_height)
            canvas.text(
                name, row.x, row.y + step / 2, size=size, color=theme.accent, bold=True, width=name_width - 6
            )
            canvas.paragraph(words, row.cut_left(name_width)[1], size=size)
