"""Which edition of the rules a game is played by. `docs/level-files.md` lists what each one corrects."""

from dataclasses import dataclass, field

LATEST_EDITION = 2


@dataclass(frozen=True, slots=True)
class Edition:
    """The level's `edition`: a constant of the world."""

    # Not hashed, so that a snapshot from an earlier release still fits its level.
    number: int = field(default=1, compare=False)
