"""The goal as text, health bars for bosses and bases, and arrows to targets that are off screen."""

import math
from collections.abc import Iterator

from components import Health, Position
from components.arena.places import ArenaEvent, Objective
from components.arena.player import Player
from components.arena.roles import Caption, Counts, Enemy, Target
from components.arena.stages import StageClock, Stages
from components.core.progress import Condition, Progress
from components.time import TICKS_PER_SECOND
from game.arena.level import ArenaLevel
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.theme import faded
from systems import World
from systems.arena.waves.stages import stage_progress

_COUNTED = {"kills": "Kill", "collected": "Collect", "stages": "Stages"}
_MOST_BARS = 3
_FEW_ENEMIES = 5
_MOST_ARROWS = 12


def objective(game: Game) -> str:
    """What ends the stage, or else what wins the level, and how far that has got."""
    world = game.world
    clock = world.single(StageClock)
    if clock.ended:
        return "Done"
    if own := own_objective(game):
        return own
    until = world.constant(Stages)[clock.number].until
    if until is not None:
        return _words(until, stage_progress(world), world)
    if game.level.goal:
        return _words(game.level.goal, game.progress, world)
    return " or ".join(dict.fromkeys(_ways_to_win(game))) or "Stay alive"


def _ways_to_win(game: Game) -> Iterator[str]:
    """What the triggers that end the game in a win are waiting for."""
    for trigger in game.level.triggers:
        if not any(action.end == "won" for action in trigger.do):
            continue
        when: object = trigger.when
        if trigger.if_ and not trigger.if_.holds(game.progress):
            when = trigger.if_
        if isinstance(when, Condition):
            yield _words(when, game.progress, game.world)
        elif isinstance(when, ArenaEvent):
            verb = "Reach" if when.enter else "Take" if when.taken else "Get rid of"
            yield f"{verb} the {when.enter or when.taken or when.gone}".replace("_", " ")


def own_objective(game: Game) -> str:
    """The goal in the designer's words, if there are any: a trigger's, the stage's, or else the level's."""
    world, level = game.world, game.level
    assert isinstance(level, ArenaLevel)
    number = world.single(StageClock).number
    of_stage = world.constant(Stages)[number].objective
    for _, (worded,) in world.query(Objective):
        if worded.text and (worded.stage == number or not of_stage):
            return worded.text
    return of_stage or level.objective


def draw_objective(canvas: Canvas, words: str, rect: Rect) -> None:
    """On one line, or in smaller type on two."""
    theme = canvas.theme
    if canvas.measure(words, theme.heading * 0.85, bold=True) <= rect.width:
        canvas.text(words, rect.x, rect.cy, size=theme.heading, bold=True, width=rect.width)
        return
    first, *rest = canvas.wrap(words, rect.width, theme.small, bold=True)
    for line, y in ((first, rect.cy - 9 * bool(rest)), (" ".join(rest), rect.cy + 10)):
        canvas.text(line, rect.x, y, size=theme.small, bold=True, width=rect.width)


def _words(condition: Condition, progress: Progress, world: World) -> str:
    words = []
    if condition.score:
        words.append(f"Score {condition.score:,}")
    if condition.seconds:
        left = max(math.ceil(condition.seconds - progress.ticks / TICKS_PER_SECOND), 0)
        words.append(f"Hold out {left // 60}:{left % 60:02}")
    for key, verb in _COUNTED.items():
        if wanted := getattr(condition, key, None):
            words.append(f"{verb} {min(progress.counts.get(key, 0), wanted):.0f} / {wanted}")
    if bosses := getattr(condition, "bosses", None):
        words.append(
            "Kill the boss" if bosses == 1 else f"Destroy {progress.counts.get('bosses', 0):.0f} / {bosses}"
        )
    if getattr(condition, "reached", None):
        words.append("Reach the exit")
    if getattr(condition, "cleared", None):
        alive = len(world.columns(Enemy))
        words.append(
            f"Clear: {alive:,} here"
            if alive
            else "Cleared"
            if progress.counts.get("cleared")
            else "More are coming"
        )
    if condition.flag:
        words.append(condition.flag.replace("_", " ").capitalize())
    if condition.not_ and not words:
        words.append(f"Not: {_words(condition.not_, progress, world)}")
    if condition.any:
        words.append(" or ".join(_words(each, progress, world) for each in condition.any))
    return ", ".join(words)


def draw_named_bars(canvas: Canvas, world: World, frame: Rect) -> None:
    """A health bar along the top of the frame for each entity with `Caption` and `Health`."""
    named = world.query(Caption, Health)[:_MOST_BARS]
    theme = canvas.theme
    row = Rect.around(frame.cx, frame.y + 30, min(420 * len(named), frame.width - 80), 40)
    for plate, (entity, (caption, health)) in zip(row.columns(len(named)), named, strict=True):
        canvas.rect(plate, faded(theme.sunken, 0.72), radius=8)
        canvas.label(
            caption.title, plate.cx, plate.y + 12, color=theme.text, align="center", width=plate.width
        )
        color = theme.danger if world.has(entity, Enemy) else theme.color("cyan")
        canvas.bar(
            Rect(plate.x + 12, plate.bottom - 16, plate.width - 24, 9), health.current / health.maximum, color
        )


def draw_pointers(canvas: Canvas, context: Context, world: World, camera: Camera) -> None:
    """Arrows at the frame's edge, toward goals, bases and the last few enemies that are out of sight."""
    theme, edge, enemies = canvas.theme, camera.frame.inset(22), world.columns(Enemy, Position)
    marked = [
        (world.columns(Counts, Position), theme.warning, 30),
        (world.columns(Target, Position, without=(Player,)), theme.color("cyan"), 30),
        *([(enemies, theme.danger, 20)] if len(enemies) <= _FEW_ENEMIES else []),
    ]
    for crowd, color, size in marked:
        for place in list(zip(crowd[Position].x, crowd[Position].y, strict=True))[:_MOST_ARROWS]:
            x, y = camera.to_screen(*place)
            if not camera.frame.contains(x, y):
                dx, dy = x - edge.cx, y - edge.cy
                share = 1 / max(abs(dx) / (edge.width / 2), abs(dy) / (edge.height / 2))
                arrow = Rect.around(edge.cx + dx * share, edge.cy + dy * share, size, size)
                canvas.image(
                    context.textures.get("arrow"), arrow, color=color, angle=math.degrees(math.atan2(-dy, dx))
                )
