"""How ZomZom looks and sounds."""

from collections.abc import Sequence

from components.arena.player import Arsenal, AutoFire, Lives
from components.arena.roles import Enemy
from components.arena.stages import StageClock, Stages
from components.time import TICKS_PER_SECOND
from components.zomzom.upgrades import Inventory, Offer
from game.modes.zomzom.level import ZomZomLevel
from game.ui.arena.objectives import draw_named_bars, draw_pointers, objective, stage_word
from game.ui.arena.view import ArenaView
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.modes.zomzom.build import draw_build
from game.ui.modes.zomzom.cards import draw_offer
from game.ui.modes.zomzom.hud import FIELD, draw_hud, has_stages
from game.ui.modes.zomzom.shop import ShopScreen
from game.ui.theme import faded
from game.ui.view import clock_text
from game.ui.widgets import Widgets
from systems.arena.combat.player_respawn import LifeLost
from systems.arena.navigation.placement import arena_of
from systems.arena.player.seats import are_friends as are_friends
from systems.arena.player.seats import hands_of as hands_of
from systems.arena.player.seats import is_free_to_act as is_free_to_act
from systems.arena.player.seats import party_of as party_of
from systems.arena.player.seats import (
    player_of,
    seat_of,
)
from systems.arena.player.seats import players_of as players_of
from systems.arena.player.seats import standing as standing
from systems.arena.waves.stages import StageBegan, StageEnded
from systems.zomzom.shopping import SHOP_ACTIONS, LockChanged, Rerolled, TooDear
from systems.zomzom.upgrading import Upgraded

# An arena that would have to shrink more than this to fit is followed instead.
_LEAST_FITTING_ZOOM = 0.75
_FOLLOWING_ZOOM = 0.95
_BANNER_SECONDS = 2.2
# The cards ignore clicks at first, so that a player who is still firing does not pick one by accident.
_CARDS_WAKE_AFTER_TICKS = 30


class ZomZomView(ArenaView):
    hue = "green"
    showcase = "zomzom/powder-yard"
    frame = FIELD
    _offered_at = -_CARDS_WAKE_AFTER_TICKS

    def zoom(self) -> float | None:
        level, arena = self.game.level, arena_of(self.game.world)
        assert isinstance(level, ZomZomLevel)
        fits = min(FIELD.width / arena.width, FIELD.height / arena.height) >= _LEAST_FITTING_ZOOM
        return None if level.camera == "fit" or (level.camera == "auto" and fits) else _FOLLOWING_ZOOM

    def draw(self, canvas: Canvas, ui: Widgets, fraction: float) -> None:
        world = self.game.world
        self.draw_arena(canvas, fraction)
        draw_pointers(canvas, self.context, world, self.camera)
        draw_named_bars(canvas, world, FIELD)
        draw_hud(canvas, self.game, self.context)
        player, awake = player_of(world), self._cards_awake()
        with canvas.opacity(1 if awake else (world.tick - self._offered_at) / _CARDS_WAKE_AFTER_TICKS):
            if self._is_shopping():
                ShopScreen(canvas, ui, self.game, self.context, seat_of(world, player), player).draw(FIELD)
                if not awake:
                    ui.block(FIELD)
            elif not world.has(player, Offer):
                for _, (offer,) in world.query(Offer):
                    draw_offer(canvas, ui if awake else None, self.game, self.context, offer, FIELD)
        if world.has(player, Inventory) and not self._is_shopping():
            place = self.camera.to_screen(*self._player_place(fraction))
            draw_build(canvas, self.context, world, player, FIELD, place)
        if not world.query(Offer) and self.game.status == "playing":
            self._draw_banner(canvas)
            self.draw_crosshair(canvas)

    def _cards_awake(self) -> bool:
        return not 0 <= self.game.tick - self._offered_at < _CARDS_WAKE_AFTER_TICKS

    def _is_shopping(self) -> bool:
        return self.game.status == "playing" and self.game.world.has(player_of(self.game.world), Offer)

    def navigates(self) -> bool:
        return self._is_shopping() and self._cards_awake()

    def _draw_banner(self, canvas: Canvas) -> None:
        """Names each stage as it begins, between a boss's bar and the player."""
        clock, stages = self.game.world.single(StageClock), self.game.world.constant(Stages)
        left = _BANNER_SECONDS - clock.ticks / TICKS_PER_SECOND
        if left <= 0 or not clock.ticks:
            return
        theme, title = canvas.theme, stages[clock.number].title
        if len(stages.listed) > 1 or stages.repeat:
            word = stage_word(self.game.world)
            total = f" of {len(stages.listed)}" * (word == "Wave" and not stages.repeat)
            heading, words = f"{word} {clock.number}{total}", title
        else:
            heading, words = title or self.game.level.title, objective(self.game)
        if heading:
            width = max(canvas.measure(heading, theme.title, bold=True), canvas.measure(words)) + 64
            plate = Rect(FIELD.cx - width / 2, FIELD.y + 70, width, 88 if words else 60)
            with canvas.opacity(min(left / 0.5, clock.ticks / 8)):
                canvas.rect(plate, faded(theme.sunken, 0.7), radius=14)
                canvas.text(heading, plate.cx, plate.y + 30, size=theme.title, align="center", bold=True)
                canvas.text(words, plate.cx, plate.y + 66, color=theme.accent, align="center")

    def after_tick(self) -> None:
        super().after_tick()
        world = self.game.world
        for event in self.game.events_of(
            StageBegan, StageEnded, Upgraded, Rerolled, LockChanged, TooDear, LifeLost
        ):
            match event:
                case StageBegan(number) if not world.constant(Stages)[number].keep:
                    self.effects.marks.clear()
                    self.context.sound("level_up")
                case StageBegan():
                    self.context.sound("wave")
                case StageEnded():
                    self._offered_at = world.tick
                case Upgraded():
                    self.context.sound("buy" if self._is_shopping() else "upgrade")
                case Rerolled():
                    self.context.sound("reroll")
                case LockChanged():
                    self.context.sound("switch")
                case TooDear():
                    self.context.sound("error")
                case LifeLost(left):
                    self.effects.shake(12)
                    if left:
                        x, y = self.entities.interpolation.place_of(player_of(world), 1.0)
                        self.effects.burst("ring", x, y, self.context.theme.color("cyan"), scale=3)
                        self.effects.text(_lives(left), x, y - 44, size=22, life=1.6)

    def preview_ticks(self) -> int:
        """An endless level that starts full of enemies is shown unplayed: the bot would thin it out."""
        standing = len(self.game.world.columns(Enemy)) >= 5 and not self.game.mode.has_goal(self.game.level)
        return 0 if standing else super().preview_ticks()

    def preview_area(self) -> Rect:
        unplayed = not self.game.tick and not self.preview_ticks()
        return FIELD.inset(100, 20) if unplayed else super().preview_area()

    def story_area(self) -> Rect:
        """Under the banner while that is up."""
        area, ticks = super().story_area(), self.game.world.single(StageClock).ticks
        hidden = area.cy < FIELD.cy and ticks < _BANNER_SECONDS * TICKS_PER_SECOND
        return area._replace(y=FIELD.y + 166) if hidden else area

    def title(self) -> str:
        return f"Score {self.game.progress.score:,}"

    def hints(self) -> Sequence[tuple[str, str]]:
        if self._is_shopping():
            return (("Tab", "Move"), ("Enter", "Press"))
        held = self.game.world.has(player_of(self.game.world), AutoFire)
        return (("Click", "Hold to fire" if held else "Fire"),)

    def shows_action(self, action: str) -> bool:
        world = self.game.world
        if self._is_shopping():
            return action in SHOP_ACTIONS
        if action in SHOP_ACTIONS:
            return bool(world.query(Offer))
        if action == "next_gun":
            return bool(world.get(player_of(world), Arsenal).spare)
        return self.game.status != "playing" if action == "restart" else action != "cheat_health"

    def results(self) -> Sequence[tuple[str, str]]:
        world, progress = self.game.world, self.game.progress
        rows = [
            ("Score", f"{progress.score:,}"),
            ("Kills", f"{progress.counts.get('kills', 0):,.0f}"),
            (stage_word(world), str(world.single(StageClock).number)),
            ("Time", clock_text(progress.ticks)),
        ]
        if progress.status == "won":
            rows[2] = ("Lives left", str(world.get(player_of(world), Lives).left))
        elif not has_stages(self.game.level):
            del rows[2]
        return rows


def _lives(left: int) -> str:
    return "Last life" if left == 1 else f"{left} lives left"


VIEW = ZomZomView
