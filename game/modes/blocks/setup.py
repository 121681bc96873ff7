"""A Blocks level's first entities."""

from types import MappingProxyType

from components.blocks.play import (
    GarbageSupply,
    Handling,
    HintCount,
    HoldSlot,
    Incoming,
    Race,
    Rival,
    Seat,
    Skill,
    Tally,
)
from components.core.progress import Goals
from components.time import ticks_in
from components.well.well import Bag
from game.modes.blocks.level import BlocksLevel
from systems import World
from systems.blocks.dealing import deal_next
from systems.blocks.garbage import supply_garbage
from systems.blocks.playfield import Playfield, playfields
from systems.well.bags import top_up

# Empty columns between two wells.
_GAP = 13
RIVALS = MappingProxyType({
    "easy": Skill(think_ticks=45, move_ticks=12, drop_ticks=15, holds=False, looks_ahead=False),
    "medium": Skill(think_ticks=24, move_ticks=6, drop_ticks=8, looks_ahead=False, builds_fours=True),
    "hard": Skill(think_ticks=10, move_ticks=3, drop_ticks=3, builds_fours=True),
})  # fmt: skip


def setup(world: World, level: BlocksLevel) -> None:
    world.provide(level.rules)
    if level.is_race_of_two:
        # In place of the usual goals, which know only the first player.
        world.provide(Race(level.goal, level.lose), Goals())
    # One seed for both bags, so that two players get the same pieces.
    bag_seed = world.random.below(2**32)
    for player in range(2 if level.versus else 1):
        world.spawn(Seat(player), Handling(), Tally(), Incoming(), *_parts(level, player, bag_seed))
    if level.is_puzzle:
        world.spawn(HintCount())
    for field in playfields(world):
        _fill(field, level)


def _parts(level: BlocksLevel, player: int, bag_seed: int) -> list[object]:
    kinds = tuple(sorted(level.rules.pieces)) if level.refill else ()
    bag = Bag(kinds, level.queued(), level.rules.randomizer == "bag", bag_seed)
    parts: list[object] = [level.well(left=player * (level.width + _GAP)), bag]
    if level.has_hold:
        held = level.named(level.hold) or "" if isinstance(level.hold, str) else ""
        parts.append(HoldSlot(held, spare=bool(held)))
    if garbage := level.garbage:
        every = ticks_in(garbage.every or 0)
        parts.append(GarbageSupply(garbage.rows, garbage.total or 0, every_ticks=every, wait_ticks=every))
    if player and level.versus and level.versus in RIVALS:
        parts.append(Rival(RIVALS[level.versus]))
    return parts


def _fill(field: Playfield, level: BlocksLevel) -> None:
    for column, row, letter in level.filled():
        field.pile.add([(column, row)], letter)
    if supply := field.world.find(field.entity, GarbageSupply):
        supply.last_gap = field.world.random.below(level.width)
        supply_garbage(field, supply, supply.rows)
    if start := level.starting_piece():
        field.put_in_play(start[0].name, start[1], judged=False)
        top_up(field.bag, level.rules.previews)
    else:
        deal_next(field)
