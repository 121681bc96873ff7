"""The names under which results are kept: a level's address, and any choices that are not the default."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, urlencode

from game.profile.records import Records


def key_of(address: str, unusual: Mapping[str, str]) -> str:
    """With the default choices it is the address alone, so a level that gains options keeps its results."""
    if not address or not unusual:
        return address
    # With no point in it, the end cannot be taken for that of a file's name.
    return f"{address}?{urlencode(sorted(unusual.items()), quote_via=quote).replace('.', '%2E')}"


def address_in(key: str) -> str:
    address, mark, choices = key.rpartition("?")
    return address if mark and "=" in choices and not set(choices) & set("./\\") else key


def choices_in(key: str) -> dict[str, str]:
    return dict(parse_qsl(key[len(address_in(key)) + 1 :]))


def best_stars(records: Records) -> dict[str, int]:
    """By address, the most stars won with any choices."""
    stars: dict[str, int] = {}
    for key, record in records.levels.items():
        address = address_in(key)
        stars[address] = max(record.stars, stars.get(address, 0))
    return stars


def won_levels(records: Records) -> set[str]:
    """The addresses of the levels that have been won, with any choices."""
    return {address_in(key) for key, record in records.levels.items() if record.won}
