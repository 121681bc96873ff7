"""How levels start for this player: the options last chosen, and what is carried into a pack's levels."""

from typing import Any

from msgspec import Struct


class KnownPlayer(Struct, kw_only=True):
    """Whoever last joined a game of several with a device."""

    name: str = ""
    # Their own values of the modes' options, under the names that the settings use.
    options: dict[str, float] = {}


class Starts(Struct, kw_only=True):
    """The contents of `starts.json`, by the address of a level or a pack."""

    # For a level, those that are not the default. For a pack, the latest of each option.
    choices: dict[str, dict[str, str]] = {}
    # The titles of a level's `choices`, for lists, which load no level.
    titles: dict[str, str] = {}
    # By device, such as "pad 0".
    players: dict[str, KnownPlayer] = {}
    # A `Carried`, as data: the title screen must not wait for the engine's imports.
    carried: dict[str, dict[str, Any]] = {}
    # The same for games of several, and the levels of packs that they have won without setting a record.
    carried_together: dict[str, dict[str, Any]] = {}
    won_together: list[str] = []
