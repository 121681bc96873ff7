"""Watches the bot in an arena, to tell a designer where it died and where it got stuck."""

from components import Position
from components.arena.player import Player
from components.arena.roles import Enemy, Kind
from components.arena.stages import StageClock, Stages
from components.core.progress import Goals
from components.core.triggers import TriggerLog
from components.time import ticks_in
from game.arena.exploring.errands import Site
from game.arena.exploring.explorer import Explorer, can_be_charted
from game.engine import Game
from game.spots import Spot
from systems.arena.combat.removal_events import Died
from systems.arena.navigation.placement import arena_of
from systems.arena.places.doors import keys_held
from systems.arena.player.seats import player_of, standing

# The bot is stuck once it has achieved nothing for this long.
_PATIENCE_TICKS = ticks_in(30)
_TICKS_BETWEEN_LOOKS = 30


class ArenaObserver:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.deaths: list[Spot] = []
        self._achieved: object = None
        self._achieved_at = game.tick

    def after_tick(self) -> None:
        game, world = self._game, self._game.world
        if game.progress.counts.get("deaths", 0) > len(self.deaths):
            for death in game.events_of(Died):
                if world.has(death.entity, Player):
                    self.deaths.append(self._spot(death.x, death.y, self._killer(death)))
        if game.tick % _TICKS_BETWEEN_LOOKS == 0:
            counts = {key: n for key, n in game.progress.counts.items() if key not in ("deaths", "damage")}
            fired = [len(log.fired) for _, (log,) in world.query(TriggerLog)]
            if (achieved := (game.progress.score, counts, fired, keys_held(world))) != self._achieved:
                self._achieved, self._achieved_at = achieved, game.tick

    def stuck(self) -> Spot | None:
        game, world = self._game, self._game.world
        if game.status != "playing" or not game.mode.has_goal(game.level) or self._waits_for_time():
            return None
        player = next(iter(standing(world)), player_of(world))
        position = world.get(player, Position)
        idle = game.tick - self._achieved_at >= _PATIENCE_TICKS
        if not can_be_charted(world):
            return self._spot(position.x, position.y, "in an arena too large for it to map") if idle else None
        explorer = Explorer(world, player)
        goals = [site for group in explorer.goals() for site in group]
        errands = [site for site in goals if not world.has(site.entity, Enemy)] or goals
        if errands and not explorer.planner.leg_to(errands):
            words = "with no way to " + " or ".join(map(self._named, _one_of_each(errands)))
            # A fight may yet open the way, so it gets its time. Kills that never end do not count.
            idle |= game.tick >= _PATIENCE_TICKS or not len(world.columns(Enemy))
        elif leg := explorer.leg(None):
            by_way = f", by way of {self._named(leg.site)}" * (leg.site != leg.goal)
            words = f"going for {self._named(leg.goal)}{by_way}"
        else:
            words = "with nothing left to do"
        return self._spot(position.x, position.y, words) if idle else None

    def _waits_for_time(self) -> bool:
        world = self._game.world
        stage, goal = (
            world.constant(Stages)[world.single(StageClock).number],
            world.constant(Goals, Goals()).win,
        )
        waits = ((goal, self._game.progress.ticks), (stage.until, world.single(StageClock).ticks))
        return any(
            ticks_in(part.seconds or 0) > now for each, now in waits if each for _, part in each.parts()
        )

    def _killer(self, death: Died) -> str:
        kind = self._game.world.find(death.by, Kind)
        name = self._game.progress.cause if self._game.status == "lost" else kind and kind.prefab
        # Bullets and blasts are gone by the end of the tick.
        return f"killed by the {name}" if name else "killed by a shot or a blast"

    def _named(self, site: Site) -> str:
        return f"{site.name} at {self._spot(site.zone.x, site.zone.y, '').place}"

    def _spot(self, x: float, y: float, words: str) -> Spot:
        size = arena_of(self._game.world).cell_size
        return Spot(self._game.tick, round(x, 1), round(y, 1), (int(x // size), int(y // size)), words)


def _one_of_each(sites: list[Site]) -> list[Site]:
    """The first of each name, and no more than fit a line."""
    first: dict[str, Site] = {}
    for site in sites:
        first.setdefault(site.name, site)
    return list(first.values())[:3]
