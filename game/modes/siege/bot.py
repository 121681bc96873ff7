"""Siege's bot. Each of its skills can be switched off, to show which ones a level needs."""

from components import Position
from components.arena.behaviour import Chase
from components.arena.combat import Shoots
from components.arena.roles import Enemy
from components.core.body import Point
from components.siege.play import Core, Daylight, Dealt, Spoil, Stores
from components.siege.rules import SLOTS_EACH, Tray
from components.siege.workshop import Workshop
from game.arena.bot import ArenaBot
from game.engine import Game
from game.modes.siege.placements import PiecePlan
from game.modes.siege.planning import attack_plan, blast_plan, building_plan
from game.modes.siege.priming import finishing_move, priming_move
from game.modes.siege.spending import Order, demolition, has_room_to_grow, purchase, rescue, walling
from systems import World
from systems.geometry.vectors import lengths, unit
from systems.pointer.dragging import grabbed_by, pointer_of
from systems.siege.castles import castle_of, castles, well_of
from systems.siege.quotes import free_posts
from systems.siege.salvaging import is_covered, picks_of
from systems.siege.survey import survey_of
from systems.siege.tray import TAKE_ACTIONS, dealt_in, dealt_to
from systems.siege.workshop import tool_of

# Ticks from one piece to the next. By night it is no quicker than a person.
_DAY_PACE, _NIGHT_PACE = 12, 48
_AT_THE_CORE = 130.0
# Pieces that it does not spend by day, where there is a workshop.
_KEPT = 8
# The most that it spends on closing a breach in the old place, before it settles for a smaller ring.
_ONE_SIDE = 5


class SiegeBot:
    """Plays through the pointer and the sticks, and keeps no state, so it can take over any game.

    Args:
        builds: Whether it lays pieces.
        shoots: Whether it fires. It dodges either way.
        blasts: Whether it primes and completes lines, if it builds.
        buys: Whether it buys robots, upgrades and goods, if it builds.
    """

    def __init__(
        self,
        game: Game,
        seat: int = 0,
        *,
        builds: bool = True,
        shoots: bool = True,
        blasts: bool = True,
        buys: bool = True,
    ) -> None:
        self._builds, self._shoots, self._blasts, self._buys = builds, shoots, blasts, buys
        self._seat, self._gunner = seat, (_Gunner if shoots else _Dodger)(game, seat)

    def __call__(self, game: Game) -> None:
        world, seat = game.world, self._seat
        by_day = bool(world.query(Daylight))
        if not by_day:
            self._gunner(game)
            if not self._shoots and world.tick % _DAY_PACE == 0:
                game.axis("aim", 0, 0, seat)
        elif world.tick % _DAY_PACE == 0:
            game.axis("move", 0, 0, seat)
            if game.players > 1:
                game.axis("aim", 0, 0, seat)
        # Friends take turns, so that each plans from what the others have built.
        pace = _DAY_PACE if by_day else _NIGHT_PACE
        if world.tick % pace == (seat - castle_of(world, seat)) * pace // game.players:
            self._build(game, by_day=by_day)

    def _build(self, game: Game, *, by_day: bool) -> None:
        world, seat = game.world, self._seat
        cards = [at for card, (_, at) in world.query(Spoil, Position) if not is_covered(world, card)]
        ready = any(seat in day.ready for _, (day,) in world.query(Daylight))
        if (held := grabbed_by(world, seat)) is not None:
            game.tap(TAKE_ACTIONS[world.get(held, Dealt).slot % SLOTS_EACH], seat)
        elif cards and picks_of(world, seat):
            game.click(cards[0].x, cards[0].y, player=seat)
        elif tool_of(world, seat):
            game.click(*pointer_of(world, seat), "right", seat)
        elif self._builds and (plan := self._plan(world)) and self._is_for_it(world, plan):
            carry_out(game, plan, seat)
            if ready:
                game.tap("start", seat)
        elif by_day and not ready:
            game.tap("start", seat)

    def _is_for_it(self, world: World, plan: PiecePlan | Order) -> bool:
        """Friends plan alike, from all their trays. A piece is laid by its owner, or by one who has none."""
        return (
            isinstance(plan, Order)
            or plan.slot // SLOTS_EACH == self._seat
            or not dealt_to(world, self._seat)
        )

    def _plan(self, world: World) -> PiecePlan | Order | None:
        if world.constant(Workshop).is_open:
            return self._plan_with_workshop(world)
        if not dealt_in(world, castle_of(world, seat := self._seat)):
            return None
        blast = blast_plan(world, seat) if self._blasts else None
        if self._blasts and not blast and len(castles(world)) > 1 and survey_of(world, seat).sealed:
            blast = attack_plan(world, seat)
        return blast or building_plan(world, seat, primes=self._blasts)

    def _plan_with_workshop(self, world: World) -> PiecePlan | Order | None:
        """The walls come first, then the next line; what is left over grows the castle and its garrison."""
        by_day, pieces = bool(world.query(Daylight)), world.single(Stores).pieces
        if self._blasts and (blast := finishing_move(world, self._seat)):
            return blast
        if not survey_of(world).sealed:
            spare = pieces - _KEPT if by_day else min(pieces, _ONE_SIDE)
            return walling(world, spare, self._seat) if pieces else None
        if by_day and (order := demolition(world) or rescue(world)):
            return order
        cramped = by_day and not free_posts(world) and has_room_to_grow(world)
        return (
            (walling(world, pieces - _KEPT, self._seat) if cramped else None)
            or (priming_move(world, self._seat) if self._blasts else None)
            or (purchase(world, _KEPT, blasts=self._blasts) if self._buys and by_day else None)
        )


class _Gunner(ArenaBot):
    """Runs to an enemy that is at a core, or else goes after ranged enemies."""

    def destination(self, player: int, *, has_shot: bool) -> Point | None:
        enemies = self._world.columns(Enemy, Position)
        x, y = enemies[Position].x, enemies[Position].y
        castle = castle_of(self._world, self._seat)
        for _, (core, at) in self._world.query(Core, Position):
            if core.castle == castle and len(
                near := (lengths(x - at.x, y - at.y) < _AT_THE_CORE).nonzero()[0]
            ):
                return float(x[near[0]]), float(y[near[0]])
        for _, (_, _, chase, at) in self._world.query(Enemy, Shoots, Chase, Position):
            if not chase.quarry and len(castles(self._world)) == 1:
                return at.x, at.y
        return super().destination(player, has_shot=has_shot)


class _Dodger(ArenaBot):
    """Does not fire: it dodges, and keeps a core between itself and ranged enemies."""

    def destination(self, player: int, *, has_shot: bool) -> Point | None:
        for _, (_, _, at) in self._world.query(Enemy, Shoots, Position):
            for _, (_, core) in self._world.query(Core, Position):
                dx, dy = unit(core.x - at.x, core.y - at.y) or (0.0, 0.0)
                return core.x + dx * _AT_THE_CORE, core.y + dy * _AT_THE_CORE
        return None


def carry_out(game: Game, plan: PiecePlan | Order, seat: int = 0) -> None:
    """Gives the order, or drags the piece from its slot to its place, turning it on the way."""
    well = well_of(game.world, seat)
    if isinstance(plan, Order):
        game.tap(plan.action, seat)
        for cell in plan.cells:
            game.click(*well.centre_of(*cell), player=seat)
        return
    game.move(*game.world.constant(Tray).centre_of(plan.slot), seat)
    game.button_down(player=seat)
    game.move(*well.centre_of(*plan.grip), seat)
    for _ in range(plan.turns):
        game.tap("turn", seat)
    game.button_up(player=seat)
