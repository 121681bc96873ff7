"""The panel above the arena: score, health, level, lives, the goal and the gun."""

import math

from components import Health
from components.arena.player import Arsenal, Gun, Lives
from components.arena.stages import StageClock
from components.zomzom.upgrades import Inventory
from game.arena.level import ArenaLevel
from game.engine import Game
from game.level import Level
from game.modes.zomzom.loadout import tier_numeral
from game.ui.arena.objectives import draw_objective, objective, stage_word
from game.ui.arena.party import (
    draw_vitals,
    own_seat,
)
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import MARGIN, STAGE, Rect
from game.ui.modes.zomzom.build import draw_coins
from game.ui.modes.zomzom.segments import display_rect, draw_display
from game.ui.theme import mix
from systems import World
from systems.arena.player.seats import (
    player_of,
)

PANEL, FIELD = STAGE.cut_top(68)
_LABELS, _TOP = 13, 23
SCORE = display_rect(MARGIN, _TOP, 6)
HEALTH = display_rect(SCORE.right + 18, _TOP, 3)
LEVEL = display_rect(HEALTH.right + 146, _TOP, 2)
LIVES = display_rect(LEVEL.right + 18, _TOP, 2)
_GOAL = Rect(LIVES.right + 30, _TOP, 330, LIVES.height)
_GUN = Rect(_GOAL.right + 24, _TOP, PANEL.right - MARGIN - _GOAL.right - 24, LIVES.height)
_MOST_SPARE_GUNS = 3
# The widest that a player's card is, and that they are together.
_CARD, _CARDS = 270, 790


def has_stages(level: Level) -> bool:
    assert isinstance(level, ArenaLevel)
    return len(level.stages) > 1 or level.repeat is not None


def draw_hud(canvas: Canvas, game: Game, context: Context) -> None:
    if game.players > 1:
        _draw_party_hud(canvas, game, context)
        return
    theme, world, player = canvas.theme, game.world, player_of(game.world)
    health = world.get(player, Health)
    share = health.current / health.maximum
    vigour = theme.good if share > 0.6 else theme.warning if share > 0.3 else theme.danger
    canvas.rect(PANEL, theme.surface)
    # A level of one stage has no number to show, and in a pack a constant 1 would mislead.
    staged = has_stages(game.level)
    lives = LIVES if staged else LEVEL
    goal = _GOAL._replace(x=lives.right + 30, width=_GOAL.right - lives.right - 30)
    for label, display, number, color in (
        ("Score", SCORE, game.progress.score, theme.warning),
        ("Health", HEALTH, math.ceil(health.current), vigour),
        *[(stage_word(world), LEVEL, world.single(StageClock).number, theme.color("cyan"))] * staged,
        ("Lives", lives, world.get(player, Lives).left, theme.color("pink")),
    ):
        canvas.label(label, display.x + 2, _LABELS, width=display.width + 12)
        draw_display(canvas, display, number, color)
    canvas.bar(Rect(HEALTH.right + 8, HEALTH.cy - 7, 116, 14), share, vigour)
    canvas.label("Goal" + ", with a cheat" * game.progress.cheated, goal.x, _LABELS)
    draw_objective(canvas, objective(game), goal)
    if gun := world.find(player, Gun):
        _draw_guns(canvas, context, gun, world.get(player, Arsenal).spare)


def _draw_party_hud(canvas: Canvas, game: Game, context: Context) -> None:
    """The score and the goal, which all share, and a card for each player."""
    theme, world = canvas.theme, game.world
    canvas.rect(PANEL, theme.surface)
    canvas.label("Score", SCORE.x + 2, _LABELS)
    draw_display(canvas, SCORE, game.progress.score, theme.warning)
    cards, rest = PANEL.inset(MARGIN / 2, 7).cut_right(min(_CARD * game.players, _CARDS), gap=12)
    goal = _GOAL._replace(x=SCORE.right + 16, width=rest.right - SCORE.right - 16)
    heading = f"{stage_word(world)} {world.single(StageClock).number}" if has_stages(game.level) else "Goal"
    canvas.label(heading + ", with a cheat" * game.progress.cheated, goal.x, _LABELS, width=goal.width)
    draw_objective(canvas, objective(game), goal)
    for seat, card in enumerate(cards.columns(game.players, gap=6)):
        _draw_card(canvas, context, world, seat, card)


def _draw_card(canvas: Canvas, context: Context, world: World, seat: int, card: Rect) -> None:
    theme, player = canvas.theme, player_of(world, seat)
    canvas.rect(card, mix(theme.sunken, theme.series(seat), 0.1), radius=8)
    if seat == own_seat(world, context):
        canvas.rect(card, theme.series(seat), radius=8, border=1.5)
    kit, vitals = card.inset(8, 9).cut_right(58, gap=6)
    draw_vitals(canvas, context, world, seat, vitals)
    if gun := world.find(player, Gun):
        canvas.image(context.textures.get(gun.icon, context.folder), Rect(kit.x - 2, kit.y - 3, 24, 24))
        left = str(gun.ammo - gun.fired) if gun.ammo else "\N{INFINITY}"
        canvas.text(left, kit.x + 25, kit.y + 9, size=14, bold=True, width=kit.width - 23)
    if inventory := world.find(player, Inventory):
        draw_coins(canvas, context, inventory.coins, kit.x + 3, kit.y + 28, 14)


def _draw_guns(canvas: Canvas, context: Context, gun: Gun, spare: list[Gun]) -> None:
    theme = canvas.theme
    icon, rest = _GUN.cut_left(_GUN.height, gap=8)
    gauge, rack = rest.cut_left(110, gap=12)
    canvas.label(f"{gun.title} {tier_numeral(gun) * (gun.tier > 1)}", icon.x, _LABELS, width=_GUN.width)
    canvas.image(context.textures.get(gun.icon, context.folder), icon)
    left = gun.ammo - gun.fired
    canvas.text(
        f"{left} / {gun.ammo}" if gun.ammo else "Unlimited",
        gauge.x,
        gauge.y + 12,
        bold=True,
        width=gauge.width,
    )
    canvas.bar(gauge.cut_bottom(12)[0].inset(0, 2), left / gun.ammo if gun.ammo else 1, theme.warning)
    for place, other in enumerate([each for each in spare if not each.empty][:_MOST_SPARE_GUNS]):
        with canvas.opacity(0.7):
            canvas.image(
                context.textures.get(other.icon, context.folder),
                Rect(rack.x + place * 30, rack.cy - 14, 28, 28),
            )
