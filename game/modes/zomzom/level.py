"""A ZomZom level."""

from collections.abc import Iterator
from typing import Annotated, Literal

from components.arena.player import Ammo, Gun, Perks
from components.core.prefab import PrefabName
from components.declare import Field, Normalize
from game.arena.level import ArenaLevel
from game.arena.parts import StagePlan
from game.arena.winning import caption_warnings, winning_warnings
from game.level import Default, Finding
from game.level.wording import shown
from game.modes.zomzom.carrying import CarriedStart

_PLAIN_CAST = [{"spawn": [{"prefab": "s_zom", "count": 4}, {"prefab": "weapon"}, {"prefab": "mcon"}]}]
_CAST_WARNING = (
    'With no "stages", four "s_zom", a "weapon" and an "mcon" join this map.'
    ' For only what is drawn, write "stages": [].'
)


class ZomZomLevel(ArenaLevel):
    """A shooter seen from above."""

    stages: Annotated[
        tuple[StagePlan, ...],
        Default(_PLAIN_CAST, warn_beside=("map", _CAST_WARNING)),
        Normalize(lambda stages: stages or (StagePlan(),)),
        Field(
            description="Played in order. Ending the last one wins. Without this key, four `s_zom`, a"
            " `weapon` and an `mcon` come, even on a map. With `[]`, nothing does."
        ),
    ]
    upgrades: Annotated[
        tuple[PrefabName, ...],
        Field(description="Prefabs with `perks`, `gun` or `ammo`. Three are offered after each stage."),
    ] = ()
    camera: Annotated[
        Literal["auto", "fit", "follow"],
        Field(description="Shows the whole arena, or follows the player. `auto` follows in a large one."),
    ] = "auto"
    cheat: Annotated[
        bool,
        Field(description="Binds Q to a cheat that adds health, for testing. Such a run sets no record."),
    ] = False
    carried: Annotated[
        CarriedStart | None,
        Field(description="Set by a pack's `carry`. Write it yourself to try a level with a later start."),
    ] = None

    def check_upgrades(self) -> Iterator[Finding]:
        for index, prefab in enumerate(self.upgrades):
            if not {Perks, Gun, Ammo} & self.prefabs[prefab].parts.keys():
                yield ("upgrades", index), f'{shown(prefab)} has no "perks", "gun" or "ammo" to give.'

    def warn_cannot_be_won(self) -> Iterator[Finding]:
        # A mod's systems may count toward a goal in ways of their own.
        if type(self) is ZomZomLevel:
            yield from winning_warnings(self)

    def warn_captions(self) -> Iterator[Finding]:
        yield from caption_warnings(self)

    def warn_upgrades(self) -> Iterator[Finding]:
        if self.upgrades and len(self.stages) == 1 and not self.repeat:
            yield ("upgrades",), 'Upgrades are offered between stages, and there is only one. Add "repeat".'
