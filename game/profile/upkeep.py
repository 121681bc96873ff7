"""Repairs at start-up. The engine is imported only if one is needed, because the first frame waits."""

from collections.abc import Callable
from functools import partial

from game.files import files_in, sweep_drafts
from game.profile.records import Records
from game.profile.store import Store


def repair(records: Store[Records], notify: Callable[[str], object]) -> None:
    sweep_drafts(records.path.parent)
    _recover_games(records, notify)
    for key, record in list(records.value.levels.items()):
        if not record.stars and (values := [each.value for each in record.results if each.won]):
            _award_stars(records, key, max(values))


def _recover_games(records: Store[Records], notify: Callable[[str], object]) -> None:
    listed = {each.file for each in records.value.unfinished.values()}
    for path in files_in(records.path.with_name("unfinished"), "*.replay"):
        if path.name not in listed:
            from game.profile.unfinished import recover

            if entry := recover(records, path):
                notify(f"Your unfinished game of {entry.title} has been recovered.")


def _award_stars(records: Store[Records], key: str, value: float) -> None:
    """Release 1.0 stored some wins without their stars."""
    from game.level import LevelError, load_level
    from game.registry import mode_named

    try:
        level = load_level(key)
    except LevelError:
        return
    if stars := mode_named(level.mode).stars_of_result(level, value):
        records.change(partial(_raise_stars, key, stars))


def _raise_stars(key: str, stars: int, records: Records) -> None:
    record = records.of(key)
    record.stars = max(record.stars, stars)
