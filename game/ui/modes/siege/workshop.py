"""The workshop's buttons, and what the tool in hand would do where it points."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from components.core.appearance import Sprite
from components.core.body import Point
from components.siege.play import Stores
from components.siege.workshop import (
    BLOCK,
    BUY_ACTIONS,
    DEMOLISH,
    MOVE,
    RECRUIT_TOOLS,
    UPGRADE,
    Post,
    Wielding,
    Workshop,
)
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.modes.siege import hand
from game.ui.modes.siege.ground import area_of, fill_cells, outline_cells
from game.ui.modes.siege.inspection import Subject
from game.ui.modes.siege.profiles import Profile, profile_of
from game.ui.theme import WHITE, faded, rgba
from game.ui.widgets import Widgets
from game.wording import counted
from systems import World
from systems.siege.posts import post_at, post_cell, tiers_of, vacant_cells
from systems.siege.quotes import free_posts, quote_good, quote_tool
from systems.siege.survey import survey_of

WIDTH = 156
NAME_SIZE = 12
_BUTTON_HEIGHT, _GAP = 86, 6
# Each tool's name, icon, picture and use.
_TOOLS = {
    UPGRADE: ("Upgrade", "star", "star", "Raises a robot to its next tier, and mends it."),
    MOVE: ("Move", "move", "arrow", "Click a robot, and then its new place. It is free."),
    BLOCK: ("Block", "", "stone_wall", "One mino, to finish a line or plug a breach."),
    DEMOLISH: ("Demolish", "trash", "stone_wall_broken", "Removes a mino, or sells a robot."),
}


class _Button(NamedTuple):
    action: str
    profile: Profile
    # None where the price depends on what it is used on.
    cost: int | None
    refusal: str = ""
    icon: str = ""


def draw_workshop(
    canvas: Canvas, ui: Widgets, game: Game, context: Context, strip: Rect, held: Collection[str]
) -> Subject | None:
    """`held` are the tools and goods in hand. Returns what the button under the pointer stands for."""
    canvas.rect(strip, canvas.theme.background)
    ui.block(strip)
    inside, subject = Rect(strip.x + 10, strip.y + 12, strip.width - 10, 0), None
    y, width = inside.y, (inside.width - _GAP) / 2
    for title, buttons in _groups(game.world).items():
        if buttons:
            canvas.label(title, inside.x + 2, y + 10, width=inside.width)
            for place, button in enumerate(buttons):
                x, top = inside.x + place % 2 * (width + _GAP), y + 26 + place // 2 * (_BUTTON_HEIGHT + _GAP)
                box = Rect(x, top, width, _BUTTON_HEIGHT)
                touch = ui.area(box, button.action, partial(_tap, game, context, button.action))
                ui.face(box, touch, selected=button.action in held)
                _draw_button(canvas, context, box, button)
                if touch.hovered or touch.focused:
                    subject = Subject(button.profile)
            y += 44 + (len(buttons) + 1) // 2 * (_BUTTON_HEIGHT + _GAP) - _GAP
    return subject


def _tap(game: Game, context: Context, action: str) -> None:
    game.tap(action, context.acting)


def _groups(world: World) -> dict[str, list[_Button]]:
    workshop, pieces = world.constant(Workshop), world.single(Stores).pieces
    robots, tools, goods = [], [], []
    for action, (first, *_) in zip(RECRUIT_TOOLS, (each.tiers for each in workshop.robots), strict=False):
        refusal = "Not enough pieces" if first.cost > pieces else "" if free_posts(world) else "No room"
        robots.append(_Button(action, profile_of(world, first.prefab), first.cost, refusal))
    for action in workshop.tools[len(robots) :]:
        name, icon, picture, words = _TOOLS[action]
        cost = {BLOCK: workshop.block, DEMOLISH: workshop.demolish}.get(action) or None
        refusal = "Not enough pieces" if (cost or 0) > pieces else ""
        tools.append(_Button(action, Profile(name, Sprite(image=picture), words), cost, refusal, icon))
    for place, good in enumerate(workshop.goods):
        goods.append(_Button(BUY_ACTIONS[place], profile_of(world, good.prefab), *quote_good(world, place)))
    return {"Robots": robots, "Tools": tools, "Goods": goods}


def _draw_button(canvas: Canvas, context: Context, box: Rect, button: _Button) -> None:
    theme, sprite = canvas.theme, button.profile.sprite
    with canvas.opacity(0.4 if button.refusal else 1):
        if button.icon:
            canvas.icon(button.icon, box.cx, box.y + 25, 26)
        else:
            picture = context.textures.get(sprite.image or "salvage_scrap", context.folder)
            side = 40 if button.action in RECRUIT_TOOLS else 30
            canvas.image(picture, Rect.around(box.cx, box.y + 25, side, side), color=rgba(sprite.color))
        canvas.text(
            button.profile.name, box.cx, box.y + 52, size=NAME_SIZE, align="center", width=box.width - 6
        )
    if key := context.key_for(button.action):
        canvas.keycap(key, box.x + 5, box.bottom - 14, 10)
    if button.refusal == "Sold out":
        canvas.icon("check", box.right - 14, box.bottom - 14, 14, theme.good)
    elif button.cost is not None:
        color = theme.danger if button.refusal == "Not enough pieces" else theme.warning
        hand.draw_minos(canvas, context, [(box.right - 12, box.bottom - 14)], 11, color)
        canvas.text(
            str(button.cost),
            box.right - 21,
            box.bottom - 14,
            size=theme.small,
            color=color,
            align="right",
            bold=True,
        )


def tool_subject(world: World, held: Wielding, point: Point) -> Subject | None:
    """The robot that the tool would place or upgrade here."""
    well = survey_of(world).well
    cell = well.cell_at(*point)
    place = well.centre_of(*cell) if well.contains(*cell) else None
    if held.tool in RECRUIT_TOOLS:
        recruit = world.constant(Workshop).robots[RECRUIT_TOOLS.index(held.tool)]
        return Subject(profile_of(world, recruit.tiers[0].prefab), place)
    if held.tool not in (UPGRADE, MOVE) or not (entity := held.post or post_at(world, cell)):
        return None
    post = world.get(entity, Post)
    now, *later = (profile_of(world, tier.prefab) for tier in tiers_of(world, post)[post.tier :])
    return Subject(now, place, after=later[0] if later and held.tool == UPGRADE else None)


def draw_tool_preview(
    canvas: Canvas, context: Context, world: World, held: Wielding, point: Point, pulse: float
) -> None:
    """In the level's coordinates: the cells that the tool could work on, and the one that it points at."""
    survey, theme = survey_of(world), canvas.theme
    well, cell = survey.well, survey.well.cell_at(*point)
    placing = held.tool in RECRUIT_TOOLS or bool(held.post)
    targets = vacant_cells(world) if placing else [post_cell(world, post) for _, (post,) in world.query(Post)]
    for target in targets if placing or held.tool in (UPGRADE, MOVE) else ():
        if not quote_tool(world, held, target).refusal:
            canvas.rect(
                area_of(well, target).inset(2), faded(theme.good, 0.6 + 0.4 * pulse), radius=6, border=2
            )
    if not well.contains(*cell):
        return
    if quote_tool(world, held, cell).refusal:
        outline_cells(canvas, well, [cell], theme.danger, 3)
    elif held.tool == BLOCK:
        hand.draw_wall_preview(canvas, world, [cell], pulse)
    else:
        fill_cells(canvas, well, [cell], faded(theme.danger if held.tool == DEMOLISH else WHITE, 0.3))
        outline_cells(canvas, well, [cell], WHITE, 3)
        if placing and (subject := tool_subject(world, held, point)):
            sprite = subject.profile.sprite
            picture = context.textures.get(sprite.image or "robot", context.folder)
            canvas.image(picture, area_of(well, cell), color=faded(rgba(sprite.color), 0.85))


def draw_tool_label(canvas: Canvas, world: World, held: Wielding, point: Point, camera: Camera) -> None:
    well = survey_of(world).well
    if not well.contains(*(cell := well.cell_at(*point))):
        return
    cost, refusal = quote_tool(world, held, cell)
    verb = _TOOLS[held.tool][0] if held.tool in _TOOLS else "Recruit"
    words = (held.tool == BLOCK and hand.wall_label(world, [cell])) or verb
    if held.tool == DEMOLISH and post_at(world, cell):
        words = f"Sell for {counted(-cost, 'piece')}"
    elif cost:
        words += f": {counted(cost, 'piece')}"
    if refusal == "Not enough pieces":
        refusal = f"Needs {counted(cost, 'piece')}"
    x, y = camera.to_screen(area_of(well, cell).cx, area_of(well, cell).y)
    hand.draw_tag(canvas, refusal or words, x, y - 22, canvas.theme.danger if refusal else canvas.theme.text)


def draw_posts(canvas: Canvas, world: World) -> None:
    """A plinth under each bought robot, which stays when the robot is destroyed."""
    theme, size = canvas.theme, survey_of(world).well.cell_size
    for _, (post,) in world.query(Post):
        canvas.rect(Rect.around(post.x, post.y, size - 4, size - 4), faded(theme.sunken, 0.7), radius=7)
        if post.robot not in world:
            canvas.icon("cross", post.x, post.y, size / 2, theme.danger)


def draw_tiers(canvas: Canvas, world: World) -> None:
    """A star for each upgrade."""
    size = survey_of(world).well.cell_size
    for _, (post,) in world.query(Post):
        for star in range(post.tier):
            x, y = post.x + (star - (post.tier - 1) / 2) * size * 0.3, post.y + size * 0.34
            canvas.icon("star", x, y, size * 0.46, canvas.theme.ink)
            canvas.icon("star", x, y, size * 0.32, canvas.theme.warning)
