"""The goal as text, health bars for bosses and bases, and arrows to targets that are off screen."""

import math
import re
from collections.abc import Iterator

from components import Health, Position
from components.arena.places import ArenaEvent, Objective
from components.arena.player import Player
from components.arena.roles import Caption, Counts, Enemy, Kind, Target
from components.arena.stages import StageClock, Stages
from components.core.progress import Condition, Progress
from components.time import TICKS_PER_SECOND
from game.arena.level import ArenaLevel
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.theme import faded
from game.wording import clock, counted
from systems import World
from systems.arena.player.seats import (
    party_of,
)
from systems.arena.waves.stages import more_to_come, stage_progress

# A stage that ends on one of these is a place or a score to reach, and no wave.
_ERRANDS = ("score", "reached", "collected", "flag")
_MOST_BARS = 3
_FEW_ENEMIES = 5
_MOST_ARROWS = 12


def stage_word(world: World) -> str:
    """What the player knows this level's stages as: "Wave" if they are all fights, or else "Level"."""
    endings = (stage.until for stage in world.constant(Stages).listed if stage.until)
    return "Level" if any(getattr(until, key, None) for until in endings for key in _ERRANDS) else "Wave"


def objective(game: Game) -> str:
    """What ends the stage, or else what wins the level, and how far that has got."""
    world = game.world
    stage = world.single(StageClock)
    if stage.ended:
        return "Well done"
    if own := own_objective(game):
        return own
    until = world.constant(Stages)[stage.number].until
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
    first, *rest = list(_demands(condition, progress, world)) or [""]
    return " and ".join([first, *map(_uncapitalized, rest)])


def _demands(condition: Condition, progress: Progress, world: World) -> Iterator[str]:
    """A sentence for each key of the condition."""

    def left(key: str, noun: str) -> str:
        wanted, done = getattr(condition, key), int(progress.counts.get(key, 0))
        if done >= wanted:
            return f"{wanted:,} {_plural(noun, wanted)} (done)"
        return f"{wanted - done:,}{' more' * bool(done)} {_plural(noun, wanted - done)}"

    if condition.score:
        yield f"Score {counted(condition.score, 'point')}"
    if condition.seconds:
        seconds = max(math.ceil(condition.seconds - progress.ticks / TICKS_PER_SECOND), 0)
        time = counted(seconds, "second") if seconds < 100 else clock(seconds * TICKS_PER_SECOND)
        yield f"Hold out for {time}"
    if getattr(condition, "kills", None):
        yield f"Kill {left('kills', 'enemy')}"
    if getattr(condition, "collected", None):
        yield f"Collect {left('collected', _name_of_counted(world, 'collected') or 'item')}"
    if getattr(condition, "stages", None):
        yield f"Get through {left('stages', stage_word(world).lower())}"
    if bosses := getattr(condition, "bosses", None):
        name = bosses > 1 and _name_of_counted(world, "bosses")
        yield "Kill the boss" if bosses == 1 else f"Destroy {left('bosses', name or 'boss')}"
    if getattr(condition, "reached", None):
        yield "Reach the exit"
    if getattr(condition, "cleared", None):
        yield _clearing(world)
    if condition.flag:
        yield condition.flag.replace("_", " ").capitalize()
    if condition.not_ and condition == type(condition)(not_=condition.not_):
        yield f"Do not {_uncapitalized(_words(condition.not_, progress, world))}"
    for each in condition.all or ():
        yield from _demands(each, progress, world)
    if condition.any:
        first, *rest = (_words(each, progress, world) for each in condition.any)
        yield " or ".join([first, *map(_uncapitalized, rest)])


def _clearing(world: World) -> str:
    alive = len(world.columns(Enemy))
    if more_to_come(world):
        return "Kill them all. More are coming"
    if alive > 1:
        return f"Kill the last {alive:,} enemies"
    return "Kill the last enemy" if alive else "No enemy is left"


def _name_of_counted(world: World, toward: str) -> str:
    """What the things that count toward a goal are called, if they are all of one prefab."""
    names = {kind.prefab for _, (counts, kind) in world.query(Counts, Kind) if counts.toward == toward}
    return names.pop().replace("_", " ") if len(names) == 1 else ""


def _plural(noun: str, number: int) -> str:
    if number == 1:
        return noun
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _uncapitalized(words: str) -> str:
    return words[:1].lower() + words[1:]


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
    """Arrows at the frame's edge, toward goals, bases, friends and the last few enemies out of sight."""
    theme, edge, enemies = canvas.theme, camera.frame.inset(22), world.columns(Enemy, Position)
    marked = [
        (world.columns(Counts, Position), theme.warning, 30),
        (world.columns(Target, Position, without=(Player,)), theme.color("cyan"), 30),
        *([(enemies, theme.danger, 20)] if len(enemies) <= _FEW_ENEMIES else []),
    ]
    marked += [
        (world.crowd([each]), theme.series(player.seat), 34)
        for each, (player,) in world.query(Player)
        if party_of(world)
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
