"""What only the day shows: the stacks of salvage, and players who are out of sight."""

from components import Position, Shape
from components.arena.player import Player
from components.arena.roles import Caption
from components.core.appearance import Sprite
from components.core.layer import Layer
from components.core.prefab import Prefabs
from components.siege.play import Spoil
from game.ui.arena.party import (
    own_seat,
    seat_color,
)
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import STAGE, Camera, Rect
from game.ui.modes.siege.hand import draw_tag
from game.ui.theme import BLACK, faded
from systems import World
from systems.siege.salvaging import is_covered, picks_of

# The font sizes on a salvage card.
CARD_TITLE, CARD_TEXT = 16, 13
_MARGIN = 10


def draw_strays(canvas: Canvas, context: Context, world: World, camera: Camera, frame: Rect) -> None:
    """Marks the edge of the frame toward each player who is outside the close-up."""
    room = frame.inset(20)
    for _, (player, at) in world.query(Player, Position):
        x, y = camera.to_screen(at.x, at.y)
        if not frame.contains(x, y):
            x, y = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
            canvas.circle(x, y, 17, faded(canvas.theme.sunken, 0.9))
            canvas.circle(x, y, 17, seat_color(world, canvas.theme, player.seat), border=2)
            canvas.image(context.textures.get("player"), Rect.around(x, y, 28, 28))


def draw_salvage(canvas: Canvas, context: Context, world: World, camera: Camera) -> list[Rect]:
    """Each card shows its name in the strip that the next leaves uncovered. Returns where they are."""
    theme, cards = (
        canvas.theme,
        sorted(world.query(Spoil, Position, Shape, Layer), key=lambda found: found[1][3].z),
    )
    boxes = [
        # A wide ground pushes the stacks against the arena's edge.
        _right_of(
            camera.rect_to_screen(Rect.around(at.x, at.y, shape.width, shape.height)), STAGE.x + _MARGIN
        )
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
        if free:
            below = Rect(box.x + 11, box.y + 32, box.width - 20, 38)
            canvas.paragraph(caption.text, below, size=CARD_TEXT, color=theme.muted)
    if boxes:
        seat = own_seat(world, context)
        words = (
            f"Salvage: take {picks_of(world, seat)} from the top"
            if seat is not None
            else "Salvage: take from the top"
        )
        if seat is not None and not picks_of(world, seat):
            words = "The rest is for your friends"
        draw_tag(canvas, words, boxes[0].cx, min(box.y for box in boxes) - 22, theme.accent)
    return boxes


def _right_of(box: Rect, edge: float) -> Rect:
    return box.cut_left(edge - box.x)[1] if box.x < edge < box.cx else box
