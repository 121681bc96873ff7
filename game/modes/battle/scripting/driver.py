"""Lets players' Python files lead armies. Their orders enter as commands, so a replay needs no file."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from components import Health
from components.battle.army import Army, Shop, Terms
from components.battle.robot import Robot
from game.engine import Game
from game.level.wording import did_you_mean, same_name, shown
from game.modes.battle.formation import DeploymentPlan, deploy
from game.modes.battle.scripting import limits
from game.modes.battle.scripting.process import StrategyProcess
from game.terminal import plain
from systems import World
from systems.battle.armies import robots_of
from systems.battle.board_state import BoardState
from systems.battle.clock import clock_of, is_due
from systems.battle.recruiting import recruiter_of
from systems.battle.terrain import terrain_of


def _warn(fault: str) -> None:
    print(plain(fault), file=sys.stderr)


class ScriptedArmies:
    """A driver. Raises `ValueError` for an unknown army or a missing file.

    Args:
        complain: Called with each file's first fault, which would otherwise show only in the trace.
    """

    def __init__(
        self, game: Game, files: Mapping[str, Path], complain: Callable[[str], object] = _warn
    ) -> None:
        known = [army.name for _, (army,) in game.world.query(Army)]
        self._armies: dict[str, _ScriptedArmy] = {}
        for written, path in files.items():
            name = same_name(written, known)
            if name is None:
                raise ValueError(
                    f"This level has no army named {shown(written)}. {did_you_mean(written, known)}"
                )
            if name in self._armies:
                raise ValueError(f"{shown(name)} is given two strategy files.")
            if not Path(path).is_file():
                raise ValueError(f"{path}: there is no such file. `new strategy FILE` writes one.")
            self._armies[name] = _ScriptedArmy(name, Path(path).resolve(), complain)
        self._deployed = False

    def __call__(self, game: Game) -> None:
        world = game.world
        if recruiter_of(world):
            for name in world.constant(Terms).bought if not self._deployed else ():
                if name in self._armies:
                    self._armies[name].raise_army(game)
            self._deployed = True
        elif not is_due(clock_of(world)):
            return
        elif armies := [each for each in self._armies.values() if len(robots_of(world, each.army))]:
            message = _round_message(world)
            for army in armies:
                army.command(game, message)

    def close(self) -> None:
        for army in self._armies.values():
            army.close()


class _ScriptedArmy:
    """One army and its strategy file. A process that dies is restarted for the next round."""

    def __init__(self, army: str, path: Path, complain: Callable[[str], object]) -> None:
        self.army = army
        self._path, self._complain = path, complain
        self._process: StrategyProcess | None = None
        self._shopping_list: Any = []
        self._strikes = 0
        self._fault = ""

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _seat(self, game: Game) -> int:
        return int(self.army == game.world.constant(Terms).rival)

    def raise_army(self, game: Game) -> None:
        self._start(game)
        if self._shopping_list is None:
            return
        offered = list(dict(game.world.constant(Shop).prices))
        kinds = tuple(kind for kind in self._shopping_list if kind in offered)
        if missing := [kind for kind in self._shopping_list if kind not in offered]:
            self._complain(
                f"{self._path.name}: this shop has no {missing[0]}. It sells: {', '.join(offered)}."
            )
        deploy(game, DeploymentPlan(kinds or (offered[0],)), self._seat(game))

    def command(self, game: Game, message: dict[str, Any]) -> None:
        if all(robot[1] == self.army for robot in message["robots"]):
            return
        self._start(game)
        if self._process and self._strikes < limits.STRIKES:
            reply = self._process.ask(message)
            try:
                game.send(
                    "orders",
                    {"army": self.army, "orders": reply["orders"], "notes": reply["notes"]},
                    self._seat(game),
                )
            except (KeyError, ValueError):
                self._strikes += 1
                self._note(reply.get("fault", f"{self._path.name}: it gave an order that is none"))
            else:
                self._strikes = 0
                self._note(reply.get("complaint", ""))
                return
        words = " ".join("w" * len(robots_of(game.world, self.army)))
        loss = "loses its turn" if self._strikes < limits.STRIKES else "loses its turn, and all to come"
        note = f"{loss}: {self._fault}"[: limits.LONGEST_NOTE]
        game.send("orders", {"army": self.army, "orders": words, "notes": [[0, note]]})

    def _start(self, game: Game) -> None:
        if self._strikes >= limits.STRIKES or (self._process and self._process.alive):
            return
        self._process = StrategyProcess(self._path)
        hello = {"path": str(self._path), "army": self.army, "seed": f"{game.seed} {self.army}"}
        reply = self._process.ask(hello | _ground(game.world) | {"seconds": limits.LOAD_SECONDS})
        self._shopping_list = reply.get("army", [])
        if "fault" in reply:
            self._strikes = limits.STRIKES
            self._note(reply["fault"])
            self.close()

    def _note(self, fault: object) -> None:
        if fault and not self._fault:
            self._complain(str(fault)[: limits.LONGEST_NOTE])
        self._fault = str(fault) or self._fault


def _ground(world: World) -> dict[str, Any]:
    terrain = terrain_of(world)
    walls, sheltered = np.flatnonzero(~terrain.open), np.flatnonzero(terrain.cover)
    walls = walls[terrain.holds(*terrain.column_row(walls))]
    return {
        "size": [terrain.field.columns, terrain.field.rows],
        "walls": walls.tolist(),
        "low": terrain.clear[walls].tolist(),
        "cover": list(zip(sheltered.tolist(), terrain.cover[sheltered].tolist(), strict=True)),
    }


def _round_message(world: World) -> dict[str, Any]:
    """The round's one message: a row for each robot, with the fields of `game.strategy.Seen`."""
    board = BoardState(world)
    crowd, guns = board.crowd, board.guns
    robot = crowd[Robot]
    army, kind = (
        np.array([crowd.text(code) for code in codes.tolist()], object) for codes in (board.team, robot.kind)
    )
    columns = (
        *(crowd.ids, army, kind, board.column, board.row, board.health, crowd[Health].maximum),
        *(robot.damage, robot.armor, robot.stride.astype(np.int64)),
        *(guns.range * guns.armed, guns.ready, guns.mends),
    )
    return {
        "round": clock_of(world).round + 1,
        "robots": list(zip(*(column[board.queue].tolist() for column in columns), strict=True)),
        "seconds": limits.ROUND_SECONDS + limits.SECONDS_A_ROBOT * len(board),
    }
