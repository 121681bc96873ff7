"""The record that each mode fills in. Shared code reads the record and never compares a mode's name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from pathlib import Path

    from game.engine import Game
    from game.level import Level
    from systems import System, World

L = TypeVar("L", bound="Level")

# Called before each tick to send commands: a bot, a script or a replay. `close()`, if it has one, is
# called when the game closes.
Driver = Callable[["Game"], None]


@dataclass(frozen=True, slots=True)
class Binding:
    """An action's default keys, and its words on screen."""

    action: str
    label: str
    # Names from `arcade.key`, such as "LEFT" or "W".
    keys: tuple[str, ...] = ()
    # pyglet's names for a gamepad's buttons, such as "a" or "dpleft".
    pad: tuple[str, ...] = ()
    player: int = 0
    # Movement keys are places on the keyboard, not letters, and win where a layout makes two keys clash.
    movement: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    """A solver's answer. `solvable` is None when time ran out first, or there is a `doubt`."""

    solvable: bool | None
    count: int | None = None
    # JSON data for `solve --json`, and the same for people to read.
    solution: Any = None
    lines: tuple[str, ...] = ()
    # Why `solvable` or `count` is not known, where more time would not help.
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Scripting:
    """How players' own Python files take part in a mode. Only the command line ever names one."""

    starter: str
    # From `--strategy NAME=FILE`. Raises `ValueError`, in a player's words, for a wrong name or file.
    driver: Callable[[Game, Mapping[str, Path]], Driver]


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[L]):
    """One way to play: its levels, its input, and the systems that are its rules."""

    name: str
    title: str
    blurb: str
    # Raised by a deliberate change of rule, so that an older replay can say why it runs differently.
    revision: int = 1

    level: type[L]
    # Gives a new world the level's constants and first entities.
    setup: Callable[[World, L], None]
    # Run once for each command, then once a tick. `Judging` follows both.
    on_command: tuple[type[System], ...] = ()
    systems: tuple[type[System], ...] = ()

    # The engine itself carries out "undo", "redo" and "restart".
    actions: tuple[str, ...] = ()
    # Whether "restart" also acts before the game is over.
    restarts_in_play: bool = False
    axes: tuple[str, ...] = ()
    # Each message's name, and a check that returns its value tidied or raises `ValueError`.
    messages: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    bindings: Callable[[L], Sequence[Binding]] = lambda level: ()
    players: Callable[[L], int] = lambda level: 1
    # Whether the engine keeps the state after each `MoveMade`, for undo and redo.
    undoable: Callable[[L], bool] = lambda level: False

    # The mode's part of `Game.state()`.
    describe: Callable[[World], dict[str, Any]]
    # The lines that `run --trace` prints at the start and after each tick.
    trace: Callable[[Game], Iterable[str]] | None = None
    # Every way in which the world breaks the mode's rules, in words. Property tests expect none.
    violations: Callable[[World], Iterable[str]] = lambda world: ()

    # Whether a level sets the player something to win, by `goal` or by keys of the mode's own.
    has_goal: Callable[[L], bool] = lambda level: level.goal is not None
    bot: Callable[[Game], Driver] | None = None
    # Takes a fresh game, whether to count every solution, and a time limit in seconds. Raises
    # `ValueError` for a level that is no puzzle.
    solve: Callable[[Game, bool, float], Verdict] | None = None
    scripting: Scripting | None = None
    # Stars out of three for a game that is over. Without it, a win is three.
    stars: Callable[[Game], int] | None = None
