"""The `--build` flag of `playtest` and `run`."""

import typer

from game.level import Level
from game.playtest.builds import with_build


def built(level: Level, build: str | None) -> Level:
    """The level as `--build` asks for it."""
    try:
        return level if build is None else with_build(level, build)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--build") from None
