"""A level as the host sends it, and as every player loads it."""

import json
from collections.abc import Mapping
from hashlib import sha256

from msgspec.structs import replace

from game.level import Level, LevelError, load_level, open_pack
from game.level.packs.packing import pack_bytes
from game.net.protocol import Offer
from game.registry import missing_mod, mode_named, mode_names
from game.seating import player_counts, seated


def usual_players(level: Level) -> int:
    """The level's own number; but two where that is one, if it can take two."""
    own = mode_named(level.mode).players(level)
    return 2 if own == 1 and 2 in player_counts(level) else own


def make_offer(level: Level, players: int) -> tuple[Offer, Level]:
    """The offer of a level from a file, and the level as guests will load it. Raises `ValueError`."""
    pack = pack_bytes(level.address)
    played = _loaded(pack, level.choices, players)
    offer = Offer(
        "", level.mode, mode_named(level.mode).revision, pack, level.choices, players, _digest(played)
    )
    offer_id = sha256(pack + offer.digest.encode()).hexdigest()[:24]
    return replace(offer, id=offer_id, built_in=level.id or ""), played


def accept_offer(offer: Offer) -> Level:
    """Raises `ValueError`, which says what this game lacks."""
    if offer.mode not in mode_names():
        raise ValueError(f"The host plays a mode that is not here. {missing_mod(offer.mode)}")
    mode = mode_named(offer.mode)
    if mode.revision != offer.revision:
        raise ValueError(
            f"The host plays revision {offer.revision} of {mode.title}, and this game has revision "
            f"{mode.revision}. Both need the same release."
        )
    try:
        level = _loaded(offer.pack, offer.choices, offer.players)
    except LevelError as error:
        raise ValueError(f"The host's level cannot be played here. {error.faults[0].message}") from None
    if _digest(level) != offer.digest:
        raise ValueError(
            f"The host's built-in levels or prefabs of {mode.title} differ from this game's. "
            "Both need the same release."
        )
    return level


def _loaded(pack: bytes, choices: Mapping[str, str], players: int) -> Level:
    return seated(load_level(open_pack(pack).addresses[0], options=choices), players)


def _digest(level: Level) -> str:
    return sha256(json.dumps(level.resolved(), sort_keys=True).encode()).hexdigest()[:24]
