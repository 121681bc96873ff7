"""`SiegeView`: the arena, with the building ground on it and the panel beside it."""

from collections.abc import Sequence
from dataclasses import replace

from components.arena.player import Arsenal
from components.arena.stages import StageClock, Stages
from components.battle.robot import Robot
from components.pointer.handling import Grabbed
from components.siege.play import Core, Daylight, Dealt, Spoil
from components.time import TICKS_PER_SECOND
from components.well.well import Settled
from game.arena.state import player_of
from game.engine import Game
from game.modes.siege.level import SiegeLevel
from game.ui.arena.objectives import draw_named_bars
from game.ui.arena.view import ArenaView
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.input.keys import Key
from game.ui.input.wheel import WheelSteps
from game.ui.layout import STAGE, Rect
from game.ui.modes.siege import daytime, ground, hand
from game.ui.modes.siege.coach import Coach
from game.ui.modes.siege.feedback import SiegeFeedback
from game.ui.modes.siege.panel import FIELD, draw_panel
from game.ui.modes.siege.robots import RobotRenderer
from game.ui.options import Option
from game.ui.theme import faded, rgba
from game.ui.widgets import Widgets
from systems.arena.navigation.placement import arena_of
from systems.arena.player.firing import AIM_ACTIONS
from systems.siege.day_and_night import day_before, night_number
from systems.siege.survey import survey_of

SLOW_MOTION = Option(
    "slow_motion",
    "Speed with a piece in hand",
    25,
    10,
    100,
    5,
    "%",
    help="How fast the night goes on while you build.",
)
_NIGHT_BLUE = rgba("#0a0c2e")
_TWILIGHT_SECONDS = 0.9
_BANNER_SECONDS = 2.0
_LESSON_TICKS = 6
# Where text goes, clear of the ground and of the arrows at the edges.
_ABOVE, _BELOW = Rect(70, 80, FIELD.width - 140, 76), Rect(70, 552, FIELD.width - 140, 60)
_BESIDE_SALVAGE = Rect(300, 80, FIELD.width - 312, 76)


class SiegeView(ArenaView):
    hue = "orange"
    frame = FIELD
    options = (SLOW_MOTION,)
    drawn_apart = (Settled, Core, Robot, Dealt, Spoil)
    # The description is shown on the first day instead.
    briefs = False
    showcase = "siege/crossfire"

    def __init__(self, game: Game, context: Context) -> None:
        super().__init__(game, context)
        self._seconds = 0.0
        self._wheel = WheelSteps()
        self.on_restore()

    def on_restore(self) -> None:
        super().on_restore()
        self._robots = RobotRenderer(self.game, self.context, self.effects)
        self._siege_feedback = SiegeFeedback(self.game, self.context, self.effects)
        self._darkness = float(not self._by_day)
        coached = isinstance(self.game.level, SiegeLevel) and self.game.level.coach
        self._coach = Coach(self.game.world, self.context) if coached else None
        self._reach_the_tray()

    @property
    def _by_day(self) -> bool:
        return bool(self.game.world.query(Daylight))

    @property
    def _carrying(self) -> bool:
        return bool(self.game.world.query(Grabbed))

    @property
    def _pulse(self) -> float:
        return ground.pulse_at(self._seconds, calm=self.context.settings.less_motion)

    def _reach_the_tray(self) -> None:
        """The tray is part of the level, so clicks count beyond the field."""
        self.camera = replace(self.camera, frame=STAGE)

    def after_tick(self) -> None:
        super().after_tick()
        self._robots.after_tick()
        self._siege_feedback.react()
        if self._coach and self.game.tick % _LESSON_TICKS == 0:
            self._coach.think()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._robots.update(seconds)
        self._seconds += seconds
        step = seconds / _TWILIGHT_SECONDS
        self._darkness = min(max(self._darkness + (-step if self._by_day else step), 0.0), 1.0)

    def pace(self) -> float:
        slowed = self._carrying and not self._by_day and not self.context.read_only
        return TICKS_PER_SECOND * (self.context.option(SLOW_MOTION) / 100 if slowed else 1)

    def draw(self, canvas: Canvas, ui: Widgets, fraction: float) -> None:
        world, playing = self.game.world, self.game.status == "playing"
        self.draw_arena(canvas, fraction)
        self._reach_the_tray()
        if self._by_day:
            daytime.draw_approaches(canvas, world, self.camera, self._pulse)
            daytime.draw_salvage(canvas, self.context, world, self.camera)
        else:
            hand.draw_blast_counts(canvas, world, self.camera)
        draw_named_bars(canvas, world, FIELD)
        if playing:
            self._draw_words(canvas)
        draw_panel(canvas, ui, self.game, self.context, self.camera)
        hand.draw_pieces(canvas, self.context, world, self.camera)
        if playing and self._coach:
            self._coach.draw(canvas, self.camera, self._seconds, self._pulse)
        hand.draw_drop_label(canvas, world, self.camera)
        if not self._by_day and not self._carrying:
            self.draw_crosshair(canvas)

    def draw_on_floor(self, canvas: Canvas) -> None:
        world, arena, survey = self.game.world, arena_of(self.game.world), survey_of(self.game.world)
        if self._darkness:
            canvas.rect(Rect(0, 0, arena.width, arena.height), faded(_NIGHT_BLUE, 0.55 * self._darkness))
        ground.draw_ground(canvas, survey, self._pulse)
        ground.draw_core_glow(canvas, self.context, world, 0.25 + 0.35 * self._darkness)
        ground.draw_walls(canvas, self.context, world, self.feedback.flashing)
        ground.draw_cores(canvas, self.context, world, self.feedback.flashing)
        ground.draw_primed(canvas, world, self._pulse)

    def draw_in_air(self, canvas: Canvas) -> None:
        self._robots.draw(canvas)
        hand.draw_drop_preview(canvas, self.game.world, self._pulse)

    def _draw_words(self, canvas: Canvas) -> None:
        """The night's name as it falls; by day the level's advice, and at any time the coach's."""
        world, theme, number = self.game.world, canvas.theme, night_number(self.game.world)
        seconds = world.single(StageClock).ticks / TICKS_PER_SECOND
        if self._by_day:
            advice = day_before(world, number).advice or (self.game.level.description if number == 1 else "")
            _draw_note(canvas, advice, _BESIDE_SALVAGE if world.query(Spoil) else _ABOVE, theme.body)
        elif seconds < _BANNER_SECONDS:
            with canvas.opacity(min((_BANNER_SECONDS - seconds) / 0.5, seconds / 0.15, 1)):
                title = world.constant(Stages)[number].title
                _draw_note(canvas, f"Night {number}" + f": {title}" * bool(title), _ABOVE, theme.title)
        if self._coach:
            _draw_note(canvas, self._coach.lesson.words, _BELOW, theme.heading * 0.9, urgent=True)

    def on_key(self, key: Key) -> bool:
        undoing = key.name == "Z" and key.ctrl and not key.shift
        if undoing:
            self.game.tap("take_back")
        return undoing

    def on_wheel(self, x: float, y: float, amount: float) -> bool:
        if self._carrying and (step := self._wheel.step(amount)):
            for _ in range(1 if step > 0 else 3):
                self.game.tap("turn")
        return self._carrying

    def pad_points(self) -> bool:
        return self._by_day or self._carrying

    def extra_font_sizes(self) -> Sequence[tuple[float, bool]]:
        return (daytime.CARD_TITLE, True), (daytime.CARD_TEXT, False)

    def story_area(self) -> Rect:
        """Clear of the day's advice, which is above, and of the coach's words, which are below."""
        area = super().story_area()
        if area.cy < FIELD.cy:
            return area._replace(y=_ABOVE.bottom + 6) if self._by_day else area
        return area._replace(y=_BELOW.y - 6 - area.height) if self._coach else area

    def title(self) -> str:
        return f"{'Day' if self._by_day else 'Night'} {night_number(self.game.world)}"

    def hints(self) -> Sequence[tuple[str, str]]:
        if self._carrying:
            return ("Click", "Put down"), ("Right click", f"Turn (or {self.context.key_for('turn') or 'R'})")
        return (("Click", "Drag a piece" if self._by_day else "Hold to fire"),)

    def shows_action(self, action: str) -> bool:
        world = self.game.world
        if action == "next_gun":
            return bool(world.get(player_of(world), Arsenal).spare) and not self._by_day
        if action in AIM_ACTIONS:
            return not self._by_day and not self._carrying
        laid = any(day.laid for _, (day,) in world.query(Daylight))
        return {"start": self._by_day, "turn": False, "take_back": laid and not self._carrying}.get(
            action, True
        )

    def preview_area(self) -> Rect:
        return Rect.around(
            FIELD.cx, FIELD.cy, FIELD.width * 0.9, FIELD.width * 0.9 * STAGE.height / STAGE.width
        )

    def headline(self) -> str:
        if self.game.status == "won":
            return "The core stands"
        return "The core has fallen" if self.game.progress.cause.endswith("destroyed") else ""

    def results(self) -> Sequence[tuple[str, str]]:
        progress = self.game.progress
        counted = (("Nights held", "stages"), ("Kills", "kills"), ("Killed by lines", "blasted"))
        return [
            ("Score", f"{progress.score:,}"),
            *((label, f"{progress.counts.get(key, 0):,.0f}") for label, key in counted),
        ]


def _draw_note(canvas: Canvas, words: str, room: Rect, size: float, *, urgent: bool = False) -> None:
    if not words:
        return
    theme, lines = canvas.theme, canvas.wrap(words, room.width - 44, size, bold=urgent)[:3]
    width = max((canvas.measure(line, size, bold=urgent) for line in lines), default=0) + 44
    plate = Rect.around(room.cx, room.cy, width, len(lines) * size * 1.4 + 18)
    canvas.rect(plate, faded(theme.sunken, 0.85), radius=12)
    if urgent:
        canvas.rect(plate, theme.accent, radius=12, border=2)
    canvas.paragraph(words, plate.inset(20, 9), size=size, align="center", bold=urgent)
