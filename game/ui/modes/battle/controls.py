"""The parts of Battle's view, and the input that steers them."""

from collections.abc import Callable, Sequence
from functools import partial

from components.battle.field import Battlefield
from components.battle.robot import Robot
from game.engine import Game
from game.mode import Binding
from game.modes.battle.form import BattleForm
from game.modes.battle.level import BattleLevel
from game.modes.battle.log import BattleLog
from game.ui.context import Context
from game.ui.layout import STAGE, Point
from game.ui.modes.battle.animation import RoundAnimation
from game.ui.modes.battle.army_colors import ArmyColors
from game.ui.modes.battle.placing import Placing
from game.ui.modes.battle.selection import Selection
from game.ui.modes.battle.shop_panel import ShopPanel
from game.ui.modes.battle.speed_bar import SpeedBar
from game.ui.modes.battle.trace_panel import TracePanel
from game.ui.modes.battle.viewport import Viewport
from game.ui.view import ModeView
from systems.battle.recruiting import recruiter_of

SIDE, _MAIN = STAGE.inset(16).cut_right(400, gap=12)
BAR, FIELD = _MAIN.cut_bottom(44, gap=10)

_PANS = {"pan_left": (-1, 0), "pan_right": (1, 0), "pan_up": (0, -1), "pan_down": (0, 1)}
_PAN_SPEED = 700
_ZOOM_STEP = 1.25
# A press that travels further than this, in pixels, pans and picks nothing.
_CLICK_SLACK = 5


class BattleControls(ModeView):
    """It is in one of three phases: the form, placing robots, or watching."""

    bindings = (
        Binding("hold", "Hold", ("SPACE",), ("back",)),
        Binding("step", "Step", ("PERIOD",), ("x",)),
        Binding("slower", "Speed", ("MINUS", "NUM_SUBTRACT"), ("leftshoulder",)),
        Binding("faster", "Speed", ("EQUAL", "PLUS", "NUM_ADD"), ("rightshoulder",)),
        Binding("strategy", "Strategy", ("T",), ("b",)),
        Binding("hint", "Hint", ("H",)),
        Binding("follow", "Follow next", ("N",)),
        Binding("zoom_in", "Zoom in", ("E", "PAGEUP"), ("rightstick",)),
        Binding("zoom_out", "Zoom out", ("Q", "PAGEDOWN"), ("leftstick",)),
        Binding("fit", "Whole field", ("F", "HOME")),
        Binding("pan_up", "Pan up", ("W", "UP"), ("dpup",), movement=True),
        Binding("pan_left", "Pan left", ("A", "LEFT"), ("dpleft",), movement=True),
        Binding("pan_down", "Pan down", ("S", "DOWN"), ("dpdown",), movement=True),
        Binding("pan_right", "Pan right", ("D", "RIGHT"), ("dpright",), movement=True),
    )

    def __init__(self, game: Game, context: Context) -> None:
        super().__init__(game, context)
        assert isinstance(game.level, BattleLevel)
        self.level, world = game.level, game.world
        self.army_colors = ArmyColors(self.level, context)
        self.log = BattleLog(world)
        self.viewport = Viewport(world.constant(Battlefield), FIELD)
        self.animation = RoundAnimation(world, self.army_colors)
        self.selection = Selection(world, self.army_colors, self.animation)
        self.trace = TracePanel(self.log, self.army_colors, self.follow)
        self.speed_bar = SpeedBar(context, len(world.columns(Robot)))
        self.shop, self.placing = ShopPanel(game, context), Placing(game, context)
        self.form = BattleForm(self.level) if self.level.form is True and not game.tick else None
        self.camera = self.viewport.camera
        # Whether the camera goes with the followed robot. Panning by hand lets go of it.
        self._tracking = False
        self._panning: set[str] = set()
        # Where a drag of the field was last, and how far it has come.
        self._drag: tuple[Point, float] | None = None

    @property
    def shows_form(self) -> bool:
        return self.form is not None and not self.context.read_only

    @property
    def is_placing(self) -> bool:
        return recruiter_of(self.game.world) is not None

    def follow(self, robot: int) -> None:
        self.selection.followed, self._tracking = robot, bool(robot)
        self.trace.show_only(robot)

    def open_form(self) -> None:
        self.form = BattleForm(self.level)

    def close_form(self) -> None:
        self.form = None

    def submit_form(self) -> None:
        if self.form is None or self.form.faults():
            self.context.sound("error")
        elif self.game.tick or self.form.changed:
            self.context.play(self.form.level(), None if self.game.tick else self.game.seed)
        else:
            self.close_form()
            self.context.sound("go")

    def steer_camera(self, seconds: float) -> None:
        for action in self._panning:
            self._pan(*(way * _PAN_SPEED * seconds for way in _PANS[action]))
        if self._tracking and (point := self.selection.place(self.selection.followed)):
            self.viewport.look_at(*point, min(1.0, seconds * 6))
        self.camera = self.viewport.camera

    def _pan(self, dx: float, dy: float) -> None:
        self._tracking = False
        self.viewport.pan(dx, dy)

    # Time

    def pace(self) -> float:
        return 60 if self.is_placing else self.speed_bar.speed

    def holds_clock(self) -> bool:
        return self.shows_form or (self.speed_bar.paused and not self.is_placing)

    # Input

    def navigates(self) -> bool:
        return self.shows_form

    def pad_points(self) -> bool:
        return True

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.shows_form:
            return (("Tab", "Next field"), ("Enter", "Start"))
        if self.is_placing:
            kinds = len(self.level.budget.shop) if self.level.budget else 0
            return [("Click", "Place"), ("Right click", "Remove"), *[(f"1-{kinds}", "Kind")] * (kinds > 1)]
        return (("Click", "Follow"), ("Wheel", "Zoom"), ("Drag", "Pan"))

    def shows_action(self, action: str) -> bool:
        if self.shows_form:
            return False
        if self.is_placing:
            advised = bool(self.level.budget and self.level.budget.advice)
            return action in ("strategy", "start", "clear") or (action == "hint" and advised)
        return action in ("hold", "step", "slower", "faster", "fit")

    def on_action(self, action: str, down: bool) -> bool:
        if action in _PANS:
            (self._panning.add if down else self._panning.discard)(action)
        elif action in ("undo", "redo"):
            self.speed_bar.paused = False
        elif down and (handler := self._handlers().get(action)):
            handler()
        return action not in self.game.mode.actions

    def _handlers(self) -> dict[str, Callable[[], object]]:
        looking: dict[str, Callable[[], object]] = {
            "zoom_in": partial(self.viewport.zoom, _ZOOM_STEP**2),
            "zoom_out": partial(self.viewport.zoom, _ZOOM_STEP**-2),
            "fit": self.viewport.fit,
        }
        if self.shows_form:
            return looking
        if self.is_placing:
            return looking | {
                "strategy": self.shop.next_strategy,
                "hint": self.shop.advise,
                "slower": partial(self.shop.choose_next, -1),
                "faster": partial(self.shop.choose_next, 1),
            }
        return looking | {
            "hold": self.speed_bar.toggle,
            "step": self.speed_bar.step,
            "slower": partial(self.speed_bar.shift, -1),
            "faster": partial(self.speed_bar.shift, 1),
            "follow": lambda: self.follow(self.selection.after_followed()),
        }

    def on_text(self, text: str) -> bool:
        picks = self.is_placing and text in tuple("123456")
        if picks:
            self.shop.choose(int(text) - 1)
        return picks

    def on_wheel(self, x: float, y: float, amount: float) -> bool:
        if FIELD.contains(x, y):
            self.viewport.zoom(_ZOOM_STEP ** max(-8, min(8, amount)), (x, y))
        return True

    def on_pointer_down(self, x: float, y: float, button: str) -> bool:
        point = self.viewport.camera.to_level(x, y)
        if FIELD.contains(x, y):
            if self.is_placing and button != "middle" and self.placing.reaches(point):
                self.placing.press(point, button)
            else:
                self._drag = (x, y), 0.0
        return True

    def on_pointer_move(self, x: float, y: float) -> bool:
        self.placing.drag(self.viewport.camera.to_level(x, y))
        if self._drag:
            (from_x, from_y), travelled = self._drag
            self._drag = (x, y), travelled + abs(x - from_x) + abs(y - from_y)
            if self._drag[1] > _CLICK_SLACK:
                self._pan(from_x - x, from_y - y)
        return True

    def on_pointer_up(self, x: float, y: float, button: str) -> bool:
        self.placing.release()
        clicked, self._drag = self._drag is not None and self._drag[1] <= _CLICK_SLACK, None
        if clicked and button == "left" and not self.shows_form:
            robot = self.selection.pick(self.viewport.camera, (x, y), cycling=True)
            if self.is_placing and not robot:
                # The rules answer this with the reason why nothing can be placed there.
                self.game.click(*self.viewport.camera.to_level(x, y))
            elif robot:
                self.context.sound("highlight")
            self.follow(robot)
        return True
