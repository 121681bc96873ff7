"""The daily challenge: one level and one seed for everybody with the same modes, from the date alone."""

from dataclasses import dataclass
from datetime import date

from game.registry import mode_named, mode_names


@dataclass(frozen=True, slots=True)
class Daily:
    day: date

    @property
    def level(self) -> str:
        levels = daily_levels()
        return levels[self.day.toordinal() % len(levels)]

    @property
    def seed(self) -> int:
        return int(f"{self.day:%Y%m%d}")

    @property
    def key(self) -> str:
        """The name under which the day's results are kept. Unlike `level`, it imports no mode."""
        return f"daily/{self.day.isoformat()}"


def daily_levels() -> list[str]:
    """One for each day in turn."""
    return [
        level for _, level in sorted(turn for name in mode_names() for turn in mode_named(name).daily.items())
    ]


def is_daily(key: str) -> bool:
    return key.startswith("daily/")


def daily(day: date) -> Daily:
    return Daily(day)
