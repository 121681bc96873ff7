"""A player's procs make their prefabs."""

from components import Position, Shape, Team, Velocity
from components.arena.combat import Blast, Bullet
from components.arena.effects import Alight, Orbits, Owner, Proc, Procs
from components.arena.party import Downed
from components.arena.player import Dash
from components.arena.roles import Enemy, Kind, Pickup
from components.arena.stages import StageClock
from components.core.body import Point
from components.core.prefab import Prefabs
from components.time import ticks_in
from systems.arena.combat.damage import Wounded
from systems.arena.combat.removal_events import Died
from systems.arena.effects.ownership import make_gadget
from systems.arena.factory import is_full, prepare, random_velocity, spawn_prepared
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.navigation.targeting import nearest_foe
from systems.arena.waves.strength import strength_now, strengthen
from systems.core.storage.layout import text_code
from systems.core.system import System
from systems.geometry.shapes import turned
from systems.geometry.vectors import body_radius, unit
from systems.shooting import fanned

# How far from the player a turret or the like is set down.
_SET_DOWN_PIXELS = 90.0


class ProcFiring(System):
    """While a stage runs, each proc whose moment has come makes its prefab: at the kill, or at the player."""

    def process(self) -> None:
        world = self.world
        for player, (held, position) in world.query(Procs, Position):
            if (clock := world.single(StageClock)).ended:
                return
            if world.has(player, Downed):
                continue
            here = position.x, position.y
            places = {"timer": [here], "kill": self._kills(player)}
            places["hurt"] = [here] * self._is_hurt(player)
            places["dash"] = [here] * bool((dash := world.find(player, Dash)) and dash.left_ticks == 1)
            for proc in held.procs:
                if proc.on == "stage":
                    if proc.stage != clock.number:
                        proc.stage = clock.number
                        self._make(player, proc.prefab, self._lacking(player, held, proc), here)
                elif proc.ready_at_tick <= world.tick:
                    self._try(player, proc, places[proc.on])

    def _try(self, player: int, proc: Proc, places: list[Point]) -> None:
        for place in places:
            if proc.on == "timer" or self.world.random.random() < proc.chance:
                proc.ready_at_tick = self.world.tick + ticks_in(proc.every)
                self._make(player, proc.prefab, proc.count, place)
                return

    def _kills(self, player: int) -> list[Point]:
        world, places = self.world, []
        for death in world.events(Died):
            owner = world.find(death.by, Alight if death.by == death.entity else Owner)
            killer = owner.player if isinstance(owner, Alight | Owner) else death.by
            if killer == player and world.has(death.entity, Enemy):
                places.append((death.x, death.y))
        return places

    def _is_hurt(self, player: int) -> bool:
        ids, amounts = self.world.event_columns(Wounded)[:2]
        return bool(len(ids) and (amounts[ids == player] > 0).any())

    def _lacking(self, player: int, held: Procs, proc: Proc) -> int:
        """Those that are left from a stage before count, so that they do not pile up."""
        wanted = sum(each.count for each in held.procs if (each.on, each.prefab) == ("stage", proc.prefab))
        owned = self.world.columns(Owner, Kind)
        left = (owned[Owner].player == player) & (owned[Kind].prefab == text_code(proc.prefab))
        return wanted - int(left.sum())

    def _make(self, player: int, prefab: str, count: int, place: Point) -> None:
        world = self.world
        kinds = world.constant(Prefabs)[prefab].parts
        # A pickup on the player's team would never meet them.
        side = [] if Pickup in kinds or (Team in kinds and Bullet not in kinds) else [world.get(player, Team)]
        step = Velocity() if Pickup in kinds else random_velocity(world, _SET_DOWN_PIXELS)
        for angle in fanned(count, 360):
            if is_full(world):
                return
            parts = prepare(world, prefab, Position(*place), *(Team(team.name) for team in side))
            if Bullet in parts:
                x, y = turned(*self._toward_enemy(player, place), angle)
                parts[Velocity] = Velocity(x * parts[Bullet].speed, y * parts[Bullet].speed)
            elif Blast not in parts and Orbits not in parts:
                x, y = turned(step.x, step.y, angle)
                radius = body_radius(parts[Shape])
                parts[Position] = Position(*nearest_open_place(world, place[0] + x, place[1] + y, radius))
            if Enemy not in parts:
                make_gadget(world, player, parts)
            strengthen(parts, strength_now(world))
            spawn_prepared(world, parts)

    def _toward_enemy(self, player: int, place: Point) -> Point:
        x, y = nearest_foe(self.world, player) or place
        return unit(x - place[0], y - place[1]) or (1.0, 0.0)
