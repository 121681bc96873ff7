"""How ZomZom looks and sounds."""

from collections.abc import Sequence

from components.arena.party import Downed as Downed
from components.arena.party import MenuCursor as MenuCursor
from components.arena.party import Waiting as Waiting
from components.arena.player import Arsenal, AutoFire, Lives
from components.arena.roles import Enemy
from components.arena.stages import StageClock, Stages
from components.time import TICKS_PER_SECOND
from components.zomzom.upgrades import Inventory, Offer, Upgrades
from game.modes.zomzom.level import ZomZomLevel
from game.ui.arena.objectives import draw_named_bars, draw_pointers, objective, stage_word
from game.ui.arena.party import draw_badge as draw_badge
from game.ui.arena.party import draw_vitals as draw_vitals
from game.ui.arena.party import (
    name_of,
    seat_color,
    seconds_to_wait,
    watched_seats,
)
from game.ui.arena.party import own_seat as own_seat
from game.ui.arena.view import ArenaView
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.modes.zomzom.build import draw_build
from game.ui.modes.zomzom.cards import draw_offer
from game.ui.modes.zomzom.hud import FIELD, draw_hud, has_stages
from game.ui.modes.zomzom.party_cards import draw_party_cards
from game.ui.modes.zomzom.shop import ShopScreen
from game.ui.theme import faded
from game.ui.view import clock_text
from game.ui.widgets import Widgets
from systems.arena.combat.player_respawn import LifeLost
from systems.arena.navigation.placement import arena_of
from systems.arena.player.seats import player_of, players_of, seat_of
from systems.arena.player.walking import WALK_ACTIONS
from systems.arena.waves.stages import StageBegan, StageEnded
from systems.zomzom.menus import WAKES_AFTER_TICKS, CursorMoved
from systems.zomzom.shopping import SHOP_ACTIONS, LockChanged, Rerolled, TooDear
from systems.zomzom.upgrading import Upgraded, offer_to

# An arena that would have to shrink more than this to fit is followed instead.
_LEAST_FITTING_ZOOM = 0.75
_FOLLOWING_ZOOM = 0.95
_BANNER_SECONDS = 2.2


class ZomZomView(ArenaView):
    hue = "green"
    showcase = "zomzom/powder-yard"
    frame = FIELD
    _offered_at = -WAKES_AFTER_TICKS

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
        awake, choosing = self._cards_awake(), bool(world.query(Offer))
        with canvas.opacity(1 if awake else (world.tick - self._offered_at) / WAKES_AFTER_TICKS):
            if choosing and self.game.status == "playing":
                self._draw_cards(canvas, ui, awake=awake)
        if self.seat is not None and world.has(self._player, Inventory) and not self._is_shopping():
            place = self.camera.to_screen(*self._player_place(fraction))
            draw_build(canvas, self.context, world, self._player, FIELD, place)
        if not choosing and self.game.status == "playing":
            self._draw_banner(canvas)
            self.draw_crosshair(canvas)

    @property
    def _player(self) -> int:
        return player_of(self.game.world, self.seat or 0)

    def _draw_cards(self, canvas: Canvas, ui: Widgets, *, awake: bool) -> None:
        world, seat = self.game.world, self.seat
        if seat is None:
            draw_party_cards(canvas, ui, self.game, self.context, FIELD)
        elif self._is_shopping():
            ShopScreen(canvas, ui, self.game, self.context, seat, self._player).draw(FIELD)
        elif holder := offer_to(world, seat):
            draw_offer(
                canvas, ui if awake else None, self.game, self.context, world.get(holder, Offer), FIELD, seat
            )
        else:
            names = ", ".join(name_of(self.context, seat_of(world, each)) for each, _ in world.query(Offer))
            wait = seconds_to_wait(world)
            _draw_plate(canvas, "Ready", f"Waiting for {names}" + f": {wait} s" * bool(wait))
        if not awake and (seat is None or self._is_shopping()):
            ui.block(FIELD)

    def _cards_awake(self) -> bool:
        return not 0 <= self.game.tick - self._offered_at < WAKES_AFTER_TICKS

    def _is_shopping(self) -> bool:
        """Whether the shop of one player fills the screen."""
        world = self.game.world
        is_open = self.game.status == "playing" and world.constant(Upgrades).shop is not None
        return is_open and self.seat is not None and world.has(self._player, Offer)

    def on_action(self, action: str, down: bool) -> bool:
        """In that shop Shift goes with Tab, and must not lock a card as the dash key does in a column."""
        return action == "dash" and self.game.players > 1 and self._is_shopping()

    def navigates(self) -> bool:
        return self._is_shopping() and self._cards_awake()

    def _draw_banner(self, canvas: Canvas) -> None:
        """Names each stage as it begins, between a boss's bar and the player."""
        clock, stages = self.game.world.single(StageClock), self.game.world.constant(Stages)
        left = _BANNER_SECONDS - clock.ticks / TICKS_PER_SECOND
        if left <= 0 or not clock.ticks:
            return
        title = stages[clock.number].title
        if len(stages.listed) > 1 or stages.repeat:
            word = stage_word(self.game.world)
            total = f" of {len(stages.listed)}" * (word == "Wave" and not stages.repeat)
            heading, words = f"{word} {clock.number}{total}", title
        else:
            heading, words = title or self.game.level.title, objective(self.game)
        if heading:
            with canvas.opacity(min(left / 0.5, clock.ticks / 8)):
                _draw_plate(canvas, heading, words)

    def after_tick(self) -> None:
        super().after_tick()
        world = self.game.world
        own = [player_of(world, seat) for seat in watched_seats(world, self.context)]
        for event in self.game.events_of(
            StageBegan, StageEnded, Upgraded, Rerolled, LockChanged, TooDear, LifeLost, CursorMoved
        ):
            match event:
                case StageBegan(number) if not world.constant(Stages)[number].keep:
                    self.effects.marks.clear()
                    self.context.sound("level_up")
                case StageBegan():
                    self.context.sound("wave")
                case StageEnded():
                    self._offered_at = world.tick
                case Upgraded(_, seat) if player_of(world, seat) in own:
                    self.context.sound("buy" if world.constant(Upgrades).shop else "upgrade")
                case CursorMoved() if self.seat is None:
                    self.context.sound("menu_move", 0.5)
                case Rerolled(player) if player in own:
                    self.context.sound("reroll")
                case LockChanged(player) if player in own:
                    self.context.sound("switch")
                case TooDear(player) if player in own:
                    self.context.sound("error")
                case LifeLost(left, seat):
                    self._show_life_lost(left, seat)

    def _show_life_lost(self, left: int, seat: int) -> None:
        world = self.game.world
        x, y = self.entities.interpolation.place_of(player_of(world, seat), 1.0)
        self.effects.shake(12)
        if left:
            self.effects.burst("ring", x, y, seat_color(world, self.context.theme, seat), scale=3)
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
        if self.seat is None:
            return ()
        held = self.game.world.has(self._player, AutoFire)
        return (("Click", "Hold to fire" if held else "Fire"),)

    def shows_action(self, action: str) -> bool:
        world = self.game.world
        if self._is_shopping():
            return action in SHOP_ACTIONS
        if self.seat is None and world.query(Offer):
            return action in WALK_ACTIONS
        if action in SHOP_ACTIONS:
            return bool(world.query(Offer))
        if action == "next_gun":
            return any(
                world.get(player_of(world, seat), Arsenal).spare
                for seat in watched_seats(world, self.context)
            )
        if action == "restart":
            return self.game.status != "playing" and not self.context.networked
        return action != "cheat_health"

    def results(self) -> Sequence[tuple[str, str]]:
        world, progress = self.game.world, self.game.progress
        rows = [
            ("Score", f"{progress.score:,}"),
            ("Kills", f"{progress.counts.get('kills', 0):,.0f}"),
            (stage_word(world), str(world.single(StageClock).number)),
            ("Time", clock_text(progress.ticks)),
        ]
        if progress.status == "won":
            rows[2] = ("Lives left", str(sum(world.get(each, Lives).left for each in players_of(world))))
        elif not has_stages(self.game.level):
            del rows[2]
        return rows


def _draw_plate(canvas: Canvas, heading: str, words: str) -> None:
    theme = canvas.theme
    width = max(canvas.measure(heading, theme.title, bold=True), canvas.measure(words)) + 64
    plate = Rect(FIELD.cx - width / 2, FIELD.y + 70, width, 88 if words else 60)
    canvas.rect(plate, faded(theme.sunken, 0.7), radius=14)
    canvas.text(heading, plate.cx, plate.y + 30, size=theme.title, align="center", bold=True)
    canvas.text(words, plate.cx, plate.y + 66, color=theme.accent, align="center")


def _lives(left: int) -> str:
    return "Last life" if left == 1 else f"{left} lives left"


VIEW = ZomZomView
