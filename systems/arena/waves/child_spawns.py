"""Things that make other things: by their end, on a timer, or by turning into them."""

from components import Health, Position, Shape, Team, Velocity
from components.arena.behaviour import Becomes, Summons
from components.arena.combat import Blast, Bullet
from components.arena.roles import Drops, Enemy, Kind, Lasting
from components.core.body import Point
from systems.arena.combat.fates import ended
from systems.arena.factory import Parts, prepare, random_velocity, release
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.navigation.targeting import nearest_foe
from systems.core.event import Event
from systems.core.storage.layout import text_code
from systems.core.system import System
from systems.core.timers import tick_timers
from systems.core.world import World
from systems.geometry.vectors import body_radius

_KEPT_BY_A_NEW_FORM = (Position, Health, Lasting)


class Summoned(Event):
    summoner: int
    x: float
    y: float


class Transformed(Event):
    entity: int
    x: float
    y: float


class LootDropping(System):
    """What has died, been taken or been spent leaves its drops there."""

    def process(self) -> None:
        world = self.world
        for entity in ended(world):
            if drops := world.find(entity, Drops):
                position, size = world.get(entity, Position), body_radius(world.get(entity, Shape))
                for drop in drops.items:
                    if drop.chance == 1 or world.random.random() < drop.chance:
                        scatter = size if drop.count > 1 else 0.0
                        for _ in range(drop.count):
                            _bring_forth(world, entity, drop.prefab, (position.x, position.y), scatter)


class Summoning(System):
    """Each time its timer rings, a summoner makes a lot of its prefab, up to its limit."""

    def process(self) -> None:
        world, summoners = self.world, self.world.columns(Summons, Position)
        if not len(summoners):
            return
        for entity in summoners.ids[tick_timers(summoners[Summons])].tolist():
            summons, position = world.get(entity, Summons), world.get(entity, Position)
            place = nearest_foe(world, entity) if summons.at == "target" else (position.x, position.y)
            count = min(summons.count, summons.limit - count_of(world, summons.prefab))
            if place and count > 0:
                for _ in range(count):
                    _bring_forth(world, entity, summons.prefab, place, summons.scatter)
                world.emit(Summoned(entity, *place))


class Transforming(System):
    """One that is weak enough takes the components of its next form, and keeps its place and health."""

    def process(self) -> None:
        world = self.world
        for entity, (becomes, health, position) in world.query(Becomes, Health, Position):
            if 0 < health.current <= health.maximum * becomes.below:
                parts = prepare(world, becomes.prefab, Health())
                # A form that extends the one before it inherits the order to turn into itself.
                if Becomes in parts and parts[Becomes].prefab == becomes.prefab:
                    del parts[Becomes]
                old = [getattr(part, "__live_of__", type(part)) for part in world.components(entity)]
                world.remove(entity, *(kind for kind in old if kind not in _KEPT_BY_A_NEW_FORM))
                world.add(entity, *(part for kind, part in parts.items() if kind not in _KEPT_BY_A_NEW_FORM))
                world.emit(Transformed(entity, position.x, position.y))


def count_of(world: World, prefab: str) -> int:
    return len(world.select(Kind, lambda kind: kind.prefab == text_code(prefab)))


def _bring_forth(world: World, maker: int, prefab: str, place: Point, scatter: float) -> None:
    offset = random_velocity(world, scatter * world.random.random()) if scatter else Velocity()
    x, y = place[0] + offset.x, place[1] + offset.y
    parts = prepare(world, prefab)
    if Blast in parts or Bullet in parts:
        _arm(world, maker, parts)
    else:
        x, y = nearest_open_place(world, x, y, body_radius(parts[Shape]), off_targets=Enemy in parts)
    release(world, parts | {Position: Position(x, y)})


def _arm(world: World, maker: int, parts: Parts) -> None:
    """A blast or a splinter fights for its maker's team, with its maker's power."""
    if team := world.find(maker, Team):
        parts[Team] = Team(team.name)
    if bullet := world.find(maker, Bullet):
        if Blast in parts:
            parts[Blast].damage *= bullet.power
        else:
            parts[Bullet].power = bullet.power
