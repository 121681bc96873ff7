"""Builds a siege from its level."""

from collections.abc import Sequence
from functools import partial

from components import Position, Shape, Team
from components.arena.combat import FiresByOrder
from components.arena.player import Player
from components.arena.roles import Arena, Lasting, Target
from components.arena.stages import Area, StageClock, Wave
from components.battle.field import Battlefield, RoundClock
from components.battle.robot import Robot
from components.battle.strategy import Playbook
from components.core.body import Point
from components.siege.play import Core, Cursor, Stores
from components.siege.rules import SLOTS_EACH, Day, Days, Muster, Rivalry, Tray
from components.siege.workshop import Recruit, RobotTier, Workshop
from components.time import ticks_in
from components.well.well import Bag, Square, Well
from game.arena.lining_up import set_home
from game.arena.setup import build_arena
from game.arena.skipping import end_stages_before, move_player
from game.modes.siege.ground import ROCK, WALL, cells_marked, core_blocks
from game.modes.siege.level import SiegeLevel
from game.modes.siege.parts import Versus, left_half, middle_of_edge, mirrored
from systems import World
from systems.arena.factory import spawn_prefab
from systems.arena.player.seats import hands_of, players_of
from systems.builder.polyominoes import cells_of, normalized
from systems.siege.castles import well_of
from systems.siege.day_and_night import begin_day
from systems.siege.garrisoning import Garrisoning
from systems.siege.tray import TrayFilling
from systems.siege.wall_building import wall_parts
from systems.siege.widening import snap_grid_of, widen_ground
from systems.well.pile import pile_of

# The arena is fitted into a frame of this size, and the tray's slots lie to its right, in the same units.
FRAME = (958, 684)
_FIRST_SLOT, _SLOT, _SLOT_PITCH = (982, 226), 86, 94
# With several players, each has a row of smaller slots: the rows' top and height in all, and their right end.
SEAT_ROWS = (142, 218)
_ROWS_END, _LARGEST_SHARED_SLOT = 1260, 54


def setup(world: World, level: SiegeLevel) -> None:
    _provide_rules(world, level)
    for rows, corner in level.grounds:
        lay_ground(world, rows, corner, level.core)
    build_arena(world, level)
    # One seed for every bag, so that rivals get the same pieces.
    bag = partial(Bag, tuple(level.bag or level.shapes), seed=world.random.below(2**32))
    # Stage 0 has ended, so that the game opens with the day before stage 1.
    world.spawn(Stores(), bag(list(level.queue)), RoundClock(), StageClock(number=0, ended=True))
    if level.versus:
        world.spawn(Stores(), bag(list(level.queue)))
        _part_rivals(world, level)
    for seat, player in enumerate(players_of(world) if level.players > 1 else ()):
        well = well_of(world, seat)
        hands_of(world, player).pointer = well.centre_of(
            1 + seat % 2 * (well.width - 3), 1 + seat // 2 * (well.height - 3)
        )
        world.add(player, Cursor())
    begin_day(world)
    TrayFilling(world).process()
    Garrisoning(world).process()


def _part_rivals(world: World, level: SiegeLevel) -> None:
    """The first starts where the level says, or else by their core; the second, opposite."""
    first, second = players_of(world)
    well, start = well_of(world), world.get(first, Player).home
    if not level.starts_on_map() and Position not in level.player.recipe.parts:
        start = set_home(world, first, well.centre_of(well.width // 2, well.height - 1))
    set_home(world, second, (level.arena.width - start[0], start[1]))


def _rivalry(level: SiegeLevel, versus: Versus) -> Rivalry:
    left = middle_of_edge(versus.side, left_half(level.arena))
    squad = partial(Wave, versus.send, level.prefabs[versus.send], versus.count, hostile=True)
    return Rivalry((squad(left), squad(mirrored(left, level.arena))), ticks_in(versus.every))


def skip_to(world: World, night: int, place: Point | None) -> None:
    """To the day before that night, with the pieces and ground of every day so far."""
    if place and Rivalry not in world.constants:
        move_player(world, place)
    if night > 1:
        end_stages_before(world, night)
        skipped = world.constant(Days).listed[1:night]
        for _, (stores,) in world.query(Stores):
            stores.pieces += sum(day.pieces for day in skipped)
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
    if level.versus:
        world.provide(_rivalry(level, level.versus))
    world.provide(
        FiresByOrder((Robot,)),
        level.arena,
        level.masonry,
        level.salvage,
        Days(tuple(days)),
        Tray(
            _slots(level.arena, level.players),
            {letter: normalized(cells_of(rows)) for letter, rows in level.shapes.items()},
        ),
        Muster(garrison.cells_each, garrison.most, ranks),
        workshop,
        Playbook(strategies),
        Battlefield(*level.arena_cells, level.cell_size, ticks_per_round=ticks_in(garrison.round_seconds)),
    )


def _slots(arena: Arena, players: int) -> tuple[Area, ...]:
    unit = max(arena.width / FRAME[0], arena.height / FRAME[1])
    (x, y), side, pitch, row = _FIRST_SLOT, float(_SLOT), float(_SLOT_PITCH), 0.0
    if players > 1:
        row = SEAT_ROWS[1] / players
        side = min(row - 10, _LARGEST_SHARED_SLOT)
        pitch = side + 4
        x, y = round(_ROWS_END - SLOTS_EACH * pitch + 4), round(SEAT_ROWS[0] + min((row - 4 - side) / 2, 12))
    left, top = arena.width / 2 + (x - FRAME[0] / 2) * unit, arena.height / 2 + (y - FRAME[1] / 2) * unit
    return tuple(
        (left + slot * pitch * unit, top + seat * row * unit, side * unit, side * unit)
        for seat in range(players)
        for slot in range(SLOTS_EACH)
    )


def lay_ground(world: World, rows: Sequence[str], corner: Square, core: str) -> None:
    arena, width, height = world.constant(Arena), len(rows[0]), len(rows)
    size = arena.cell_size
    left, top = (cells * size for cells in corner)
    well = Well(width, height, left=left, top=top, cell_size=size, collapses=False, clears_columns=True)
    ground = world.spawn(well, snap_grid_of(well))
    castle, rivals = len(world.query(Well)) - 1, Rivalry in world.constants
    for (x0, y0), *_, (x1, y1) in ([*block, block[-1]] for block in core_blocks(rows)):
        place = Position(*well.centre_of((x0 + x1) / 2, (y0 + y1) / 2))
        shape = Shape.box((x1 - x0 + 1) * size, (y1 - y0 + 1) * size)
        spawn_prefab(
            world, core, place, shape, Core(castle), Target(vital=not rivals), Team(arena.side), Lasting()
        )
    for cell in cells_marked(rows, ROCK):
        spawn_prefab(world, "wall", Position(*well.centre_of(*cell)), Lasting())
    pile_of(world, ground).add(cells_marked(rows, WALL), WALL, lambda: wall_parts(world))
