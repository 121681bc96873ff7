"""The workshop, where pieces are spent on robots, goods and changes to the walls."""

from dataclasses import dataclass
from typing import Annotated, Final

from components.core.prefab import PrefabName
from components.declare import Field, component

# Each tool is named for the action that takes it in hand.
RECRUIT_TOOLS: Final = ("recruit_1", "recruit_2", "recruit_3", "recruit_4")
UPGRADE: Final = "upgrade"
MOVE: Final = "move_robot"
BLOCK: Final = "block"
DEMOLISH: Final = "demolish"
BUY_ACTIONS: Final = ("buy_1", "buy_2", "buy_3", "buy_4")

Cost = Annotated[int, Field(ge=0, le=1000, description="Its price in pieces.")]


@dataclass(frozen=True, kw_only=True)
class RobotTier:
    """What a robot is upgraded to."""

    prefab: Annotated[PrefabName, Field(description="A prefab with `robot` and `health`.")]
    cost: Cost = 3


@dataclass(frozen=True, kw_only=True)
class Good:
    """Something that works as soon as it is bought."""

    prefab: Annotated[PrefabName, Field(description="A prefab with `salvage`, `gun`, `ammo` or `perks`.")]
    cost: Cost = 3
    cost_step: Annotated[int, Field(ge=0, le=1000, description="Added to the price by each purchase.")] = 0
    stock: Annotated[int, Field(ge=0, le=1000, description="How often it can be bought. 0 is no limit.")] = 0


@dataclass(frozen=True, slots=True)
class Recruit:
    """One kind of robot for sale: its tiers, lowest first, and its strategy's name in the `Playbook`."""

    tiers: tuple[RobotTier, ...]
    strategy: str


@dataclass(frozen=True, slots=True)
class Workshop:
    """What is for sale: a constant of the world. A price of None is a tool that the level does not offer."""

    robots: tuple[Recruit, ...] = ()
    goods: tuple[Good, ...] = ()
    block: int | None = None
    demolish: int | None = None
    refund: float = 0.5

    @property
    def tools(self) -> tuple[str, ...]:
        offered = {
            UPGRADE: any(len(recruit.tiers) > 1 for recruit in self.robots),
            MOVE: bool(self.robots),
            BLOCK: self.block is not None,
            DEMOLISH: self.demolish is not None,
        }
        return (*RECRUIT_TOOLS[: len(self.robots)], *(tool for tool in offered if offered[tool]))

    @property
    def is_open(self) -> bool:
        return bool(self.tools or self.goods)


@component()
class Post:
    """Where a bought robot stands. The post outlives it, and is manned again at dawn."""

    # Places in `Workshop.robots`, and in that recruit's `tiers`.
    recruit: int
    tier: int
    x: float
    y: float
    robot: int = 0


@component()
class Wielding:
    """On a player: the workshop's tool in their hand."""

    tool: str
    # The post that is being moved.
    post: int = 0
