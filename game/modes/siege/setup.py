"""Builds a siege from its level."""

from collections.abc import Sequence

from components import Position, Shape, Team
from components.arena.combat import FiresByOrder
from components.arena.roles import Arena, Lasting, Target
from components.arena.stages import Area, StageClock
from components.battle.field import Battlefield, RoundClock
from components.battle.robot import Robot
from components.battle.strategy import Playbook
from components.core.body import Point
from components.siege.play import Core, Stores
from components.siege.rules import Day, Days, Muster, Tray
from components.siege.workshop import Recruit, RobotTier, Workshop
from components.time import ticks_in
from components.well.well import Bag, Square, Well
from game.arena.setup import build_arena
from game.arena.skipping import end_stages_before, move_player
from game.modes.siege.ground import ROCK, WALL, cells_marked, core_blocks
from game.modes.siege.level import SiegeLevel
from systems import World
from systems.arena.factory import spawn_prefab
from systems.builder.polyominoes import cells_of, normalized
from systems.siege.day_and_night import begin_day
from systems.siege.garrisoning import Garrisoning
from systems.siege.tray import TAKE_ACTIONS, TrayFilling
from systems.siege.wall_building import wall_parts
from systems.siege.widening import snap_grid_of, widen_ground
from systems.well.pile import pile_of

# The arena is fitted into a frame of this size, and the tray's slots lie to its right, in the same units.
FRAME = (958, 684)
_FIRST_SLOT, _SLOT, _SLOT_PITCH = (982, 226), 86, 94


def setup(world: World, level: SiegeLevel) -> None:
    _provide_rules(world, level)
    lay_ground(world, level.ground, level.ground_corner, level.core)
    build_arena(world, level)
    bag = Bag(tuple(level.bag or level.shapes), list(level.queue), seed=world.random.below(2**32))
    # Stage 0 has ended, so that the game opens with the day before stage 1.
    world.spawn(Stores(), bag, RoundClock(), StageClock(number=0, ended=True))
    begin_day(world)
    TrayFilling(world).process()
    Garrisoning(world).process()


def skip_to(world: World, night: int, place: Point | None) -> None:
    """To the day before that night, with the pieces and ground of every day so far."""
    if place:
        move_player(world, place)
    if night > 1:
        end_stages_before(world, night)
        skipped = world.constant(Days).listed[1:night]
        world.single(Stores).pieces += sum(day.pieces for day in skipped)
        widen_ground(world, sum(day.widen for day in skipped))
        TrayFilling(world).process()


def workshop_of(level: SiegeLevel) -> Workshop:
    plan = level.workshop
    recruits = tuple(
        Recruit((RobotTier(prefab=offer.prefab, cost=offer.cost), *offer.upgrades), f"recruit {place}")
        for place, offer in enumerate(plan.robots)
    )
    return Workshop(recruits, plan.goods, plan.block, plan.demolish, plan.refund)


def _provide_rules(world: World, level: SiegeLevel) -> None:
    garrison = level.garrison
    strategies = {f"rank {place}": rank.strategy for place, rank in enumerate(garrison.robots)}
    ranks = tuple(zip((rank.prefab for rank in garrison.robots), strategies, strict=True))
    workshop = workshop_of(level)
    for recruit, offer in zip(workshop.robots, level.workshop.robots, strict=True):
        strategies[recruit.strategy] = offer.strategy
    days = (
        Day(
            night.pieces,
            max(ticks_in(night.day_seconds), 1) if night.day_seconds else 0,
            night.advice,
            night.widen,
        )
        for night in level.stages
    )
    world.provide(
        FiresByOrder((Robot,)),
        level.arena,
        level.masonry,
        level.salvage,
        Days(tuple(days)),
        Tray(
            _slots(level.arena), {letter: normalized(cells_of(rows)) for letter, rows in level.shapes.items()}
        ),
        Muster(garrison.cells_each, garrison.most, ranks),
        workshop,
        Playbook(strategies),
        Battlefield(*level.arena_cells, level.cell_size, ticks_per_round=ticks_in(garrison.round_seconds)),
    )


def _slots(arena: Arena) -> tuple[Area, ...]:
    unit = max(arena.width / FRAME[0], arena.height / FRAME[1])
    left = arena.width / 2 + (_FIRST_SLOT[0] - FRAME[0] / 2) * unit
    top = arena.height / 2 + (_FIRST_SLOT[1] - FRAME[1] / 2) * unit
    return tuple(
        (left + slot * _SLOT_PITCH * unit, top, _SLOT * unit, _SLOT * unit)
        for slot in range(len(TAKE_ACTIONS))
    )


def lay_ground(world: World, rows: Sequence[str], corner: Square, core: str) -> None:
    arena, width, height = world.constant(Arena), len(rows[0]), len(rows)
    size = arena.cell_size
    left, top = (cells * size for cells in corner)
    well = Well(width, height, left=left, top=top, cell_size=size, collapses=False, clears_columns=True)
    ground = world.spawn(well, snap_grid_of(well))
    for (x0, y0), *_, (x1, y1) in ([*block, block[-1]] for block in core_blocks(rows)):
        place = Position(*well.centre_of((x0 + x1) / 2, (y0 + y1) / 2))
        shape = Shape.box((x1 - x0 + 1) * size, (y1 - y0 + 1) * size)
        spawn_prefab(world, core, place, shape, Core(), Target(vital=True), Team(arena.side), Lasting())
    for cell in cells_marked(rows, ROCK):
        spawn_prefab(world, "wall", Position(*well.centre_of(*cell)), Lasting())
    pile_of(world, ground).add(cells_marked(rows, WALL), WALL, lambda: wall_parts(world))
