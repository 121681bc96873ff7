"""Particles and sounds for Siege's own events."""

from collections import Counter

from components.siege.play import LineBlast
from components.siege.workshop import DEMOLISH, MOVE
from game.engine import Game
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.modes.siege.ground import piece_color
from game.ui.modes.siege.profiles import profile_of
from game.wording import counted
from systems.arena.waves.stages import StageBegan
from systems.battle.events import RobotFell
from systems.line_clearing import LinesCleared
from systems.rotation import Turned
from systems.siege.castles import castle_with
from systems.siege.day_and_night import Dawned
from systems.siege.detonating import PiecesPaid
from systems.siege.garrisoning import RobotMustered
from systems.siege.rivalry import SquadsSent
from systems.siege.salvaging import Salvaged, SalvageRefused
from systems.siege.survey import Survey, surveys_of
from systems.siege.tray import PieceLifted, PieceReturned
from systems.siege.wall_building import WallBuilt, WallRefused
from systems.siege.wall_undo import WallTakenBack
from systems.siege.widening import GroundWidened
from systems.siege.workshop import GoodBought, ToolTaken, ToolUsed, WorkRefused

_SOUNDS: tuple[tuple[type, str], ...] = (
    (PieceLifted, "pick_up"),
    (PieceReturned, "put_down"),
    (Turned, "rotate"),
    (WallBuilt, "build"),
    (WallTakenBack, "undo"),
    (WallRefused, "error"),
    (SalvageRefused, "error"),
    (Salvaged, "coin"),
    (ToolTaken, "pick_up"),
    (GoodBought, "coin"),
    (WorkRefused, "error"),
    (RobotMustered, "upgrade"),
    (RobotFell, "robot_die"),
    (StageBegan, "wave"),
    (Dawned, "level_up"),
)
_MOST_SPARKLES = 40
_GREAT_BLAST = 10


class SiegeFeedback:
    """Call `react` after each tick."""

    def __init__(self, game: Game, context: Context, effects: Effects) -> None:
        self._game, self._context, self._effects = game, context, effects
        self._surveys = surveys_of(game.world)
        self._last_blaster = 0
        self._paid = Counter[int]()
        self._blasted = game.progress.counts.get("blasted", 0)

    def react(self) -> None:
        if self._game.events_of(GroundWidened):
            self._surveys = surveys_of(self._game.world)
        for kind, sound in _SOUNDS:
            if self._game.events_of(kind):
                self._context.sound(sound, 0.8)
        for event in self._game.events_of(
            WallBuilt,
            WallTakenBack,
            LinesCleared,
            PiecesPaid,
            RobotMustered,
            Salvaged,
            Dawned,
            ToolUsed,
            GoodBought,
            WorkRefused,
            SquadsSent,
        ):
            self._show(event)
        if self._game.events_of(StageBegan):
            # The night's banner replaces any floating text.
            self._effects.callouts.clear()
        before, self._surveys = self._surveys, surveys_of(self._game.world)
        if before is not self._surveys:
            for was, now in zip(before, self._surveys, strict=True):
                self._compare_ground(was, now)
        self._tally_blast()

    def _show(self, event: object) -> None:
        effects, theme, world = self._effects, self._context.theme, self._game.world
        castle = (
            castle_with(world, event.well) if isinstance(event, LinesCleared) else getattr(event, "castle", 0)
        )
        well = self._surveys[castle].well
        middle = well.centre_of((well.width - 1) / 2, (well.height - 1) / 2)
        match event:
            case WallBuilt(cells=cells) | WallTakenBack(cells):
                effects.shake(3)
                for cell in cells:
                    effects.burst("dust", *well.centre_of(*cell))
            case LinesCleared(_, rows, columns, cells, letters):
                self._last_blaster = castle
                self._context.sound("quad" if len(rows) + len(columns) > 1 else "line_clear")
                effects.shake(14)
                for cell, letter in zip(cells, letters, strict=True):
                    effects.burst(
                        "shatter", *well.centre_of(*cell), piece_color(world, theme, letter), scale=1.4
                    )
            case PiecesPaid(pieces, x, _):
                self._paid[self._castle_nearest(x)] += pieces
            case RobotMustered(x, y):
                effects.burst("ring", x, y, theme.color("cyan"))
            case Salvaged(_, x, y):
                effects.burst("confetti", x, y, theme.warning)
            case ToolUsed(tool, cell) if tool in (DEMOLISH, MOVE):
                self._context.sound("crumble" if tool == DEMOLISH else "put_down")
                effects.burst("dust", *well.centre_of(*cell), scale=1.5)
            case GoodBought(prefab):
                effects.text(profile_of(world, prefab).words, *middle, theme.good, 22, 1.8)
            # A tool's refusal is already on its tag.
            case WorkRefused(reason, good=good) if good:
                effects.text(reason, *middle, theme.danger, 22, 1.2)
            case SquadsSent(_, squads):
                above = well.centre_of((well.width - 1) / 2, -1.5)
                effects.text(f"{counted(squads, 'squad')} incoming!", *above, theme.danger, 34, 2.2)
                self._context.sound("danger")
            case Dawned(points) if points and len(self._surveys) == 1:
                x, y = well.centre_of((well.width - 1) / 2, 2)
                effects.text(f"Ground held +{points}", x, y, theme.color("cyan"), 28, 2.4)

    def _compare_ground(self, before: Survey, now: Survey) -> None:
        theme = self._context.theme
        if gained := sorted(now.enclosed - before.enclosed - before.walls):
            self._context.sound("enclose")
            for cell in gained[:_MOST_SPARKLES]:
                self._effects.burst("sparkle", *now.well.centre_of(*cell), theme.color("cyan"), scale=0.6)
        if (
            before.sealed
            and not now.sealed
            and not self._game.events_of(LinesCleared, WallTakenBack, ToolUsed)
        ):
            self._context.sound("danger")
            for cell in sorted(before.walls - now.walls)[:1]:
                self._effects.burst("ring", *now.well.centre_of(*cell), theme.danger, scale=2.5)
                self._effects.text("Breach!", *now.well.centre_of(*cell), theme.danger, 28, 1.6)

    def _castle_nearest(self, x: float) -> int:
        middles = [each.well.centre_of((each.well.width - 1) / 2, 0)[0] for each in self._surveys]
        return min(range(len(middles)), key=lambda castle: abs(middles[castle] - x))

    def _tally_blast(self) -> None:
        """When a line's blast has finished, shows how many enemies it killed and all that it paid."""
        if self._game.world.query(LineBlast):
            return
        for castle, pieces in self._paid.items():
            well = self._surveys[castle].well
            below = well.centre_of((well.width - 1) / 2, 0.5)
            self._effects.text(f"+{counted(pieces, 'piece')}", *below, self._context.theme.good, 28, 1.8)
        self._paid.clear()
        blasted = self._game.progress.counts.get("blasted", 0)
        if blasted > self._blasted:
            well = self._surveys[self._last_blaster].well
            above = well.centre_of((well.width - 1) / 2, -1)
            caught, self._blasted = round(blasted - self._blasted), blasted
            self._effects.text(f"{caught} blasted!", *above, self._context.theme.warning, 40, 1.8)
            self._context.sound("perfect_clear" if caught >= _GREAT_BLAST else "combo")
