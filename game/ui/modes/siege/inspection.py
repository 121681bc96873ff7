"""Pointing at a robot or an enemy shows its range on the field, and a card that says what it does."""

from typing import NamedTuple

from components import Health, Position, Shape
from components.arena.roles import Enemy, Kind
from components.battle.robot import Robot
from components.core.body import Point
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.modes.siege.daytime import CARD_TEXT
from game.ui.modes.siege.profiles import Profile, profile_of
from game.ui.theme import Color, faded, rgba
from systems import World
from systems.geometry.vectors import body_radii, lengths

# Pixels beyond a body that still count as pointing at it.
_SLACK = 8


class Subject(NamedTuple):
    """What the card is about. `after` is what an upgrade would make of it."""

    profile: Profile
    place: Point | None = None
    hostile: bool = False
    after: Profile | None = None


def pointed_at(world: World, x: float, y: float) -> Subject | None:
    """The nearest robot or enemy under this point of the level."""
    bodies = world.columns(Kind, Position, Shape, Health)
    bodies = bodies.where(bodies.has(Enemy) | bodies.has(Robot))
    gaps = lengths(bodies[Position].x - x, bodies[Position].y - y) - body_radii(bodies)
    if not len(gaps) or gaps.min() > _SLACK:
        return None
    entity = int(bodies.ids[gaps.argmin()])
    at, profile = world.get(entity, Position), profile_of(world, world.get(entity, Kind).prefab, entity)
    return Subject(profile, (at.x, at.y), world.has(entity, Enemy))


def draw_range(canvas: Canvas, subject: Subject) -> None:
    """In the level's coordinates."""
    if subject.place is None:
        return
    color, reach = _color(canvas, subject), subject.profile.reach
    canvas.circle(*subject.place, 23, color, border=2.5)
    if reach:
        canvas.circle(*subject.place, reach, faded(color, 0.13))
        canvas.circle(*subject.place, reach + 1.5, faded(canvas.theme.ink, 0.6), border=5.5)
        canvas.circle(*subject.place, reach, color, border=2.5)
    if subject.after and subject.after.reach != reach:
        canvas.circle(*subject.place, subject.after.reach, canvas.theme.good, border=2.5)


def draw_card(canvas: Canvas, context: Context, subject: Subject, card: Rect) -> None:
    theme, profile, inside = canvas.theme, subject.profile, card.inset(12, 6)
    canvas.rect(card, theme.sunken, radius=12)
    canvas.rect(card, _color(canvas, subject), radius=12, border=1.5)
    picture = context.textures.get(profile.sprite.image or "skull", context.folder)
    canvas.image(picture, Rect(inside.x - 2, inside.y + 8, 42, 42), color=rgba(profile.sprite.color))
    words = Rect(inside.x + 48, inside.y + 18, inside.width - 44, 38 if profile.figures else 76)
    canvas.text(profile.name, words.x, inside.y + 9, bold=True, width=words.width)
    canvas.paragraph(profile.words, words, size=CARD_TEXT, color=theme.muted)
    later = dict(subject.after.figures) if subject.after else {}
    for box, (label, value) in zip(inside.columns(3, gap=4), profile.figures, strict=False):
        new = later.get(label, value)
        canvas.label(label, box.x, card.bottom - 32, width=box.width)
        color, shown = (theme.text, value) if new == value else (theme.good, f"{value} to {new}")
        canvas.text(shown, box.x, card.bottom - 14, size=theme.small, color=color, bold=True, width=box.width)


def _color(canvas: Canvas, subject: Subject) -> Color:
    return canvas.theme.danger if subject.hostile else canvas.theme.color("cyan")
