"""Upgrades between stages: a free choice, or a shop."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from components.core.body import LARGEST
from components.core.prefab import PrefabName
from components.core.references import ColorName
from components.declare import Field, component

MOST_CARDS = 4


@dataclass(frozen=True, slots=True)
class Rarity:
    """How often the shop offers each item of one rarity."""

    weight: Annotated[float, Field(gt=0, le=1000, description="Its odds against other items.")] = 1.0
    stage: Annotated[int, Field(ge=1, le=1000, description="It is first offered after this stage.")] = 1
    growth: Annotated[float, Field(ge=0, le=1000, description="Added to `weight` at each later stage.")] = 0.0
    color: Annotated[ColorName, Field(description="The colour of its cards.")] = field(
        default="#aba9c4", compare=False
    )


def _usual_rarities() -> dict[str, Rarity]:
    return {
        "common": Rarity(10.0),
        "rare": Rarity(4.0, 3, 0.6, "blue"),
        "epic": Rarity(3.0, 7, 0.6, "purple"),
        "legendary": Rarity(2.0, 12, 0.6, "orange"),
    }


@dataclass(frozen=True, slots=True)
class Shop:
    """Sells the level's `upgrades` between stages, for the coins that the player picks up."""

    cards: Annotated[int, Field(ge=1, le=MOST_CARDS, description="How many are on sale at once.")] = 4
    reroll: Annotated[
        float,
        Field(ge=0, le=LARGEST, description="A visit's first reroll; each next costs this more."),
    ] = 2.0
    inflation: Annotated[
        float, Field(ge=0, le=10, description="Prices rise by this share of the first at each stage.")
    ] = 0.1
    affinity: Annotated[
        float,
        Field(ge=0, le=10, description="Each item held, up to 4, adds this to its family's odds."),
    ] = 0.5
    sweep: Annotated[
        float, Field(ge=0, le=1, description="The share of the coins left lying that the player still gets.")
    ] = 0.5
    heal: Annotated[float, Field(ge=0, le=1, description="The share of full health that a visit gives.")] = (
        1.0
    )
    rarities: Annotated[
        Mapping[str, Rarity],
        Field(min_length=1, description="By name. By default `common`, `rare`, `epic` and `legendary`."),
    ] = field(default_factory=_usual_rarities)


@dataclass(frozen=True, slots=True)
class Upgrades:
    """The prefabs that may be offered, and the shop that sells them, if any: a constant of the world."""

    prefabs: tuple[str, ...] = ()
    shop: Shop | None = None


@component(key="item", short=("price",))
class Item:
    """How a shop sells an upgrade."""

    price: Annotated[int, Field(ge=0, le=LARGEST, description="In coins, after the first stage.")] = 10
    rarity: Annotated[str, Field(max_length=20, description="One of the shop's `rarities`.")] = "common"
    family: Annotated[
        str, Field(max_length=20, description="Holding items of a family brings more of it.")
    ] = ""
    limit: Annotated[
        int, Field(ge=0, le=1000, description="The most that one can hold. 0 is any number.")
    ] = 0


@component(key="coins", short=("amount",), columns=True)
class Coins:
    """On a pickup: money for the shop."""

    amount: Annotated[float, Field(gt=0, le=LARGEST, description="What it is worth.")] = 1.0


@component(key="inventory")
class Inventory:
    """A player's coins and items."""

    coins: Annotated[float, Field(ge=0, le=LARGEST, description="Coins at the start.")] = 0.0
    items: Annotated[
        tuple[PrefabName, ...], Field(max_length=1000, description="Upgrades that they start with.")
    ] = ()
    # The cards that wait for the next visit, with "" where none does.
    locked: tuple[str, ...] = ()


@component()
class Offer:
    """The upgrades on offer. A shop's is on its customer, and has "" for a card that is sold."""

    prefabs: tuple[str, ...] = ()
    rerolls: int = 0
