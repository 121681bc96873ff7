"""What a level starts with in the window: the player's choices, and what they carry through a pack."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress

import msgspec

from game.campaign import Carried, carried_from, load_in_pack
from game.engine import Game
from game.level import Level, LevelError, Pack, load_level, open_pack
from game.level.options import on_offer
from game.level.packs.location import find_in_pack
from game.profile.keys import address_in, won_levels
from game.profile.starts import Starts
from game.ui.app import App
from game.ui.play.run import PlayRequest, unusual_choices


def has_choices(level: Level) -> bool:
    return any(len(option.choices) > 1 for option in level.options)


def last_choices(app: App, level: Level) -> dict[str, str]:
    """A choice for every option. In a pack, the latest made in any of its levels."""
    kept = app.starts.value.choices
    return level.choices | on_offer(
        level.options, kept.get(level.address, {}) | kept.get(level.pack or "", {})
    )


def request_for(
    app: App, level: Level, choices: Mapping[str, str], following: tuple[str, ...]
) -> PlayRequest:
    """A level with these choices, which are remembered. In a pack, the pack says what follows it.

    Raises `LevelError`.
    """
    if dict(choices) != level.choices:
        level = load_level(level.address, options=choices)
    if place := place_in_pack(level.address):
        pack, index = place
        following = pack.addresses[index + 1 :]
        try:
            level = load_in_pack(pack, pack.levels[index], _carried_into(app, level.address), choices)
        except LevelError:
            app.toast("The pack has changed, so this level starts with nothing carried.")
    if level.options and level.address:
        _remember(app, level)
    return PlayRequest.of(level, following=following)


def place_in_pack(address: str) -> tuple[Pack, int] | None:
    """The pack that lists a level, and its index there. None too if the pack cannot be opened."""
    with suppress(LevelError):
        if address and (found := find_in_pack(address)):
            pack = open_pack(found[0].address)
            return (pack, pack.addresses.index(address)) if address in pack.addresses else None
    return None


def is_locked(pack: Pack, index: int, won: Collection[str]) -> bool:
    """A level that has been won stays open, even if the pack gains a new one before it."""
    return (
        pack.unlock == "in_order"
        and index > 0
        and not any(pack.root.address_of(name) in won for name in pack.levels[index - 1 : index + 1])
    )


def finish(app: App, run: PlayRequest, game: Game, *, counts_as_won: bool) -> bool | None:
    """Keeps what a win carries on. Gives whether the pack's next level is open, or None if there is none."""
    address = address_in(run.key)
    place = place_in_pack(address)
    if place is None or place[1] + 1 == len(place[0].levels):
        return None
    pack, index = place
    if counts_as_won and (
        carried := carried_from(game, pack, pack.levels[index], _carried_into(app, address))
    ):
        data = msgspec.to_builtins(carried)
        app.starts.change(lambda starts: starts.carried.update({pack.addresses[index + 1]: data}))
    return not is_locked(pack, index + 1, won_levels(app.records.value))


def completed_pack(app: App, run: PlayRequest) -> Pack | None:
    """The pack that this is the last of several levels of, if all of them have been won."""
    if place := place_in_pack(address_in(run.key)):
        pack, index = place
        if 0 < index == len(pack.levels) - 1 and set(pack.addresses) <= set(won_levels(app.records.value)):
            return pack
    return None


def _carried_into(app: App, address: str) -> Carried | None:
    try:
        return msgspec.convert(app.starts.value.carried.get(address), Carried)
    except msgspec.ValidationError:
        return None


def _remember(app: App, level: Level) -> None:
    unusual = unusual_choices(level.options, level.choices)
    titles = [
        each.title
        for option in level.options
        for each in option.choices
        if unusual.get(option.name) == each.name
    ]

    def change(starts: Starts) -> None:
        starts.choices[level.address], starts.titles[level.address] = unusual, ", ".join(titles)
        if level.pack:
            starts.choices.setdefault(level.pack, {}).update(level.choices)

    app.starts.change(change)
