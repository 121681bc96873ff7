"""A player spends a budget on robots and places them, before the first round."""

from components.battle.army import Recruit, Recruiter, Shop, Terms
from components.battle.compass import Cell
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.commands import ButtonDown, ButtonUp, Controls, Message, Move, Press
from components.core.limits import MAX_ENTITIES
from components.core.prefab import Prefabs
from systems.battle.armies import robots_of, spawn_robot
from systems.battle.clock import clock_of
from systems.battle.terrain import terrain_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade


class Recruited(Event):
    robot: int


class Dismissed(Event):
    robot: int


class RecruitingRefused(Event):
    """`reason` is in a player's words."""

    reason: str


def recruiter_of(world: World) -> Recruiter | None:
    """The player's choices, for as long as they may place robots."""
    found = world.query(Recruiter)
    return found[0][1][0] if found and not clock_of(world).running else None


def points_left(world: World) -> int:
    return world.constant(Shop).points - int(world.columns(Recruit, Robot)[Robot].cost.sum())


def placement_error(world: World, prefab: str, cell: Cell) -> str:
    """Why a robot of this kind cannot be placed there, or "". A recruit already there would be replaced."""
    shop, standing = world.constant(Shop), list(world.grid[cell])
    if not shop.reaches(cell):
        return "Place robots on your own ground."
    if not terrain_of(world).is_open(cell):
        return "A wall is in the way."
    if not all(world.has(entity, Recruit) for entity in standing):
        return "That cell is taken."
    refund = sum(world.get(entity, Robot).cost for entity in standing)
    if dict(shop.prices)[prefab] > points_left(world) + refund:
        return "Not enough points."
    return "The field is full." if len(world) >= MAX_ENTITIES else ""


class Recruiting(System):
    """The left button places the chosen kind, one to a cell, and the right removes it. Both work on drag."""

    def process(self) -> None:
        world, recruiter = self.world, recruiter_of(self.world)
        if recruiter is None or recruiter.starting:
            return
        for message in world.events(Message):
            self._choose(recruiter, message)
        pressed, moved, released = (bool(world.events(kind)) for kind in (ButtonDown, Move, ButtonUp))
        if pressed or moved:
            self._paint(recruiter, speaks=pressed)
        actions = [press.action for press in world.events(Press)]
        if "clear" in actions:
            self._dismiss(recruiter, world.columns(Recruit).ids.tolist())
        if "start" in actions:
            self._start(recruiter)
        if recruiter.changed and (actions or released):
            recruiter.changed = False
            world.emit(MoveMade())

    def _choose(self, recruiter: Recruiter, message: Message) -> None:
        if message.name not in ("recruit", "assign"):
            return
        shop = self.world.constant(Shop)
        prefab, strategy = (message.value, None) if message.name == "recruit" else message.value
        if prefab not in recruiter.strategies:
            self.world.emit(RecruitingRefused(f'The shop has no "{prefab}".'))
        elif strategy is None:
            recruiter.chosen = prefab
        elif strategy in shop.strategies:
            recruiter.strategies[prefab] = strategy
        else:
            self.world.emit(RecruitingRefused(f'"{strategy}" is not a strategy on offer here.'))

    def _paint(self, recruiter: Recruiter, *, speaks: bool) -> None:
        world, hands = self.world, self.world.single(Controls).players[0]
        if not hands.buttons:
            return
        cell, chosen = world.constant(Battlefield).cell_at(*hands.pointer), recruiter.chosen
        here = [entity for entity in world.grid[cell] if world.has(entity, Recruit)]
        if hands.buttons[-1] == "right":
            self._dismiss(recruiter, here)
        elif reason := placement_error(world, chosen, cell):
            if speaks:
                world.emit(RecruitingRefused(reason))
        elif not here or world.get(here[0], Robot).kind != chosen:
            self._dismiss(recruiter, here)
            recipe, army = world.constant(Prefabs)[chosen], world.constant(Terms).player
            world.emit(Recruited(spawn_robot(world, recipe, cell, Recruit(), army=army, kind=chosen)))
            recruiter.changed = True

    def _dismiss(self, recruiter: Recruiter, recruits: list[int]) -> None:
        for recruit in recruits:
            self.world.despawn(recruit)
            self.world.emit(Dismissed(recruit))
            recruiter.changed = True

    def _start(self, recruiter: Recruiter) -> None:
        if len(robots_of(self.world, self.world.constant(Terms).player)):
            # An undo stop with the clock not yet running, so that undo leads from the battle back to here.
            recruiter.starting = recruiter.changed = True
        else:
            self.world.emit(RecruitingRefused("Place a robot first."))
