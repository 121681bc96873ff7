"""The daily challenge: one level and one seed for everybody, from the date alone."""

from datetime import date
from typing import NamedTuple

# Levels that a seed makes different, one for each day in turn.
LEVELS = (
    "blocks/ultra",
    "builder/endless-medium",
    "zomzom/survival",
    "tiles/endless-medium",
    "blocks/dig",
    "siege/endless",
)


class Daily(NamedTuple):
    level: str
    seed: int
    # The name under which the day's results are kept.
    key: str


def is_daily(key: str) -> bool:
    return key.startswith("daily/")


def daily(day: date) -> Daily:
    return Daily(LEVELS[day.toordinal() % len(LEVELS)], int(f"{day:%Y%m%d}"), f"daily/{day.isoformat()}")
