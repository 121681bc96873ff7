"""What only the day shows: who will come tonight and from where, and the stacks of salvage."""

import math
from collections import Counter

from components import Position, Shape
from components.arena.roles import Caption
from components.core.appearance import Sprite
from components.core.layer import Layer
from components.core.prefab import Prefabs
from components.siege.play import Spoil, Stores
from game.modes.siege.forecast import tonight
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Point, Rect
from game.ui.modes.siege.hand import draw_tag
from game.ui.theme import BLACK, faded
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.siege.salvaging import is_covered

# The font sizes on a salvage card.
CARD_TITLE, CARD_TEXT = 16, 13


def draw_approaches(canvas: Canvas, world: World, camera: Camera, pulse: float) -> None:
    """An arrow, with a count, wherever enemies will come in."""
    arena, counts = arena_of(world), Counter[Point]()
    whole = Rect(0, 0, arena.width, arena.height)
    for wave, count in tonight(world):
        if wave.area:
            counts[Rect(*wave.area).cx, Rect(*wave.area).cy] += count
        elif Position in wave.recipe.parts:
            at = wave.recipe.build_one(Position, lambda: 0.5)
            counts[at.x, at.y] += count
    room, theme = camera.rect_to_screen(whole).inset(30), canvas.theme
    for place, count in counts.items():
        x, y = camera.to_screen(*place)
        x, y = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
        angle = math.atan2(room.cy - y, room.cx - x)
        for step in range(3):
            along, fading = 26 + 9 * step + 4 * pulse, faded(theme.danger, 1 - 0.3 * step)
            tip_x, tip_y = x + math.cos(angle) * along, y + math.sin(angle) * along
            wings = [
                (tip_x - math.cos(angle + turn) * 12, tip_y - math.sin(angle + turn) * 12)
                for turn in (0.9, -0.9)
            ]
            canvas.lines([wings[0], (tip_x, tip_y), wings[1]], fading, 3.5)
        canvas.circle(x, y, 19, faded(theme.sunken, 0.9))
        canvas.circle(x, y, 19, theme.danger, border=2.5)
        canvas.text(str(count or "∞"), x, y, size=16, align="center", bold=True, width=32)


def draw_salvage(canvas: Canvas, context: Context, world: World, camera: Camera) -> None:
    """Draws the salvage cards. Each shows its name in the strip that the next card leaves uncovered."""
    theme, cards = (
        canvas.theme,
        sorted(world.query(Spoil, Position, Shape, Layer), key=lambda found: found[1][3].z),
    )
    boxes = [
        camera.rect_to_screen(Rect.around(at.x, at.y, shape.width, shape.height))
        for _, (_, at, shape, _) in cards
    ]
    for box, (card, (spoil, *_)) in zip(boxes, cards, strict=True):
        parts = {type(part): part for part in world.constant(Prefabs)[spoil.prefab].build(lambda: 0.5)}
        caption, sprite = parts.get(Caption, Caption(spoil.prefab)), parts.get(Sprite, Sprite())
        free = not is_covered(world, card)
        hovered = free and context.pointer is not None and box.contains(*context.pointer)
        canvas.glow(box.inset(-4).moved(0, -1), faded(BLACK, 0.55), blur=10, radius=10)
        canvas.rect(box, theme.line if hovered else theme.raised if free else theme.surface, radius=9)
        canvas.rect(box, theme.accent if free else theme.line, radius=9, border=2 if free else 1)
        icon = Rect(box.x + 9, box.y + 4, 24, 24)
        canvas.image(context.textures.get(sprite.image or "salvage_scrap", context.folder), icon)
        color = theme.text if free else theme.muted
        canvas.text(
            caption.title,
            icon.right + 8,
            icon.cy,
            size=CARD_TITLE,
            color=color,
            bold=True,
            width=box.width - 50,
        )
        canvas.paragraph(
            caption.text, Rect(box.x + 11, box.y + 32, box.width - 20, 38), size=CARD_TEXT, color=theme.muted
        )
    if boxes:
        words = f"Salvage: take {world.single(Stores).picks} from the top"
        draw_tag(canvas, words, boxes[0].cx, min(box.y for box in boxes) - 22, theme.accent)
