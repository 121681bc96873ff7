"""A ZomZom level."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Annotated, Literal

from components.arena.effects import Proc
from components.arena.party import MOST_PLAYERS
from components.arena.player import Ammo, Gun, Perks
from components.arena.roles import Pickup
from components.core.prefab import PrefabName
from components.declare import Field, Normalize
from components.zomzom.upgrades import Coins, Inventory, Item, Shop
from game.arena.level import ArenaLevel
from game.arena.parts import StagePlan
from game.arena.winning import caption_warnings, winning_warnings
from game.level import Default, Finding, KeyPath
from game.level.usage import used_prefabs
from game.level.wording import did_you_mean, shown
from game.modes.zomzom.carrying import CarriedStart

AT_RANDOM = "random"
_PLAIN_CAST = [{"spawn": [{"prefab": "s_zom", "count": 4}, {"prefab": "weapon"}, {"prefab": "mcon"}]}]
_CAST_WARNING = (
    'With no "stages", four "s_zom", a "weapon" and an "mcon" join this map.'
    ' For only what is drawn, write "stages": [].'
)


class ZomZomLevel(ArenaLevel):
    """A shooter seen from above."""

    components = (*ArenaLevel.components, Item, Coins, Inventory)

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
        Field(
            description="Prefabs with `perks`, `proc`, `gun` or `ammo`. Three are offered after each stage,"
            " unless a `shop` sells them."
        ),
    ] = ()
    shop: Annotated[Shop | None, Field(description="Sells `upgrades` between stages.")] = None
    builds: Annotated[
        Mapping[str, tuple[PrefabName, ...]],
        Field(description="Shopping lists for the bot, by name, each with what it wants most first."),
    ] = field(default_factory=dict)
    build: Annotated[
        str,
        Field(description="Which of `builds` the bot follows, or `random`. Else the first by name."),
    ] = ""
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
    carried_by_friends: Annotated[
        tuple[CarriedStart, ...],
        Field(
            max_length=MOST_PLAYERS - 1,
            description="The same for the second player and on. By default, `carried`.",
        ),
    ] = ()

    @property
    def build_names(self) -> list[str]:
        return [*sorted(self.builds), AT_RANDOM] if self.shop else []

    def check_upgrades(self) -> Iterator[Finding]:
        for path, prefab in self._items():
            if not {Perks, Proc, Gun, Ammo} & self.prefabs[prefab].parts.keys():
                yield path, f'{shown(prefab)} has no "perks", "proc", "gun" or "ammo" to give.'

    def _items(self) -> Iterator[tuple[KeyPath, str]]:
        for index, prefab in enumerate(self.upgrades):
            yield ("upgrades", index), prefab
        for index, prefab in enumerate(self.player.recipe.parts.get(Inventory, {}).get("items", ())):
            yield ("player", "inventory", "items", index), prefab

    def check_shop(self) -> Iterator[Finding]:
        if self.shop and not self.upgrades:
            yield ("shop",), 'The shop has nothing to sell. List some prefabs in "upgrades".'
        for prefab in dict.fromkeys(prefab for _, prefab in self._items()) if self.shop else ():
            rarity = self.prefabs[prefab].parts.get(Item, {}).get("rarity", Item().rarity)
            if self.shop and rarity not in self.shop.rarities:
                hint = did_you_mean(rarity, self.shop.rarities)
                yield ("prefabs", prefab, "item", "rarity"), f"The shop has no rarity {shown(rarity)}. {hint}"

    def check_builds(self) -> Iterator[Finding]:
        if AT_RANDOM in self.builds:
            yield ("builds", AT_RANDOM), '"random" is the name for buying with no list. Choose another.'
        if self.build not in ("", AT_RANDOM, *self.builds):
            hint = did_you_mean(self.build, [*self.builds, AT_RANDOM])
            yield ("build",), f'{shown(self.build)} is not one of "builds". {hint}'

    def warn_shop(self) -> Iterator[Finding]:
        for name, build in self.builds.items():
            for index, prefab in enumerate(build):
                if not self.shop or prefab not in self.upgrades:
                    yield ("builds", name, index), f"No shop sells {shown(prefab)}, so the bot cannot buy it."
        recipes = list(self._recipes())
        has_savings = self.player.recipe.parts.get(Inventory, {}).get("coins")
        if self.shop and not has_savings and not any(Coins in each.parts for each in recipes):
            yield ("shop",), 'Nothing has "coins", so the player can buy nothing. Let enemies drop some.'
        for name in sorted(used_prefabs(self)):
            if Coins in self.prefabs[name].parts and Pickup not in self.prefabs[name].parts:
                yield ("prefabs", name, "coins"), '"coins" does nothing without "pickup". Add "pickup": {}.'

    def warn_cannot_be_won(self) -> Iterator[Finding]:
        # A mod's systems may count toward a goal in ways of their own.
        if type(self) is ZomZomLevel:
            yield from winning_warnings(self)

    def warn_captions(self) -> Iterator[Finding]:
        yield from caption_warnings(self)

    def warn_upgrades(self) -> Iterator[Finding]:
        if self.upgrades and len(self.stages) == 1 and not self.repeat:
            yield ("upgrades",), 'Upgrades are offered between stages, and there is only one. Add "repeat".'
