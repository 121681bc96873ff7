"""Players take the workshop's tools in hand, use them on the building ground, and buy its goods."""

from components.core.commands import ButtonDown, Press
from components.siege.play import Cursor, Daylight, Stores
from components.siege.workshop import (
    BLOCK,
    BUY_ACTIONS,
    DEMOLISH,
    MOVE,
    RECRUIT_TOOLS,
    UPGRADE,
    Post,
    Wielding,
    Workshop,
)
from components.well.well import Square
from systems.arena.player.seats import player_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.pointer.dragging import grabbed_by, pointer_of
from systems.siege.gifts import give
from systems.siege.posts import dismiss, man_post, move_post, post_at
from systems.siege.quotes import quote_good, quote_tool
from systems.siege.survey import survey_of
from systems.siege.tray import pay, put_back
from systems.siege.wall_building import build_wall
from systems.well.pile import pile_of

_STEPS = {"next_tool": 1, "previous_tool": -1}
WORKSHOP_ACTIONS = (*RECRUIT_TOOLS, UPGRADE, MOVE, BLOCK, DEMOLISH, *_STEPS, *BUY_ACTIONS)


class ToolTaken(Event):
    tool: str
    player: int = 0


class ToolUsed(Event):
    tool: str
    cell: Square
    cost: int
    player: int = 0


class GoodBought(Event):
    prefab: str
    cost: int
    player: int = 0


class WorkRefused(Event):
    """`good` is the prefab that was asked for, or empty for a tool."""

    reason: str
    player: int = 0
    good: str = ""


class ToolTaking(System):
    """A tool's key takes it in hand, in place of any piece. The same key, or a right click, puts it away.

    Several players have no pointer for the goods' buttons, so their ring of tools goes on through the goods.
    """

    wakes_on = (Press, ButtonDown)

    def process(self) -> None:
        world, tools = self.world, self.world.constant(Workshop).tools
        for press in world.events(Press):
            hand = tool_of(world, press.player)
            cursor = world.find(player_of(world, press.player), Cursor)
            held = hand.tool if hand else cursor.good if cursor else ""
            goods = BUY_ACTIONS[: len(world.constant(Workshop).goods)] if cursor else ()
            if press.action in tools:
                self._take(press.player, "" if press.action == held else press.action)
            elif press.action in _STEPS and (tools or goods):
                ring = ("", *tools, *goods)
                self._take(press.player, ring[(ring.index(held) + _STEPS[press.action]) % len(ring)])
            elif held and (press.action == "start" or grabbed_by(world, press.player)):
                self._take(press.player, "")
        for click in world.events(ButtonDown):
            if click.button == "right" and tool_of(world, click.player):
                self._take(click.player, "")

    def _take(self, player: int, tool: str) -> None:
        world = self.world
        world.remove(entity := player_of(world, player), Wielding)
        if cursor := world.find(entity, Cursor):
            cursor.good = tool if tool in BUY_ACTIONS else ""
        if not tool:
            return
        if (piece := grabbed_by(world, player)) is not None:
            put_back(world, piece)
        if tool not in BUY_ACTIONS:
            world.add(entity, Wielding(tool))
        world.emit(ToolTaken(tool, player))


class ToolUse(System):
    """A click uses the tool on a cell. A click off the ground, or a use by night, puts it away."""

    wakes_on = (ButtonDown,)

    def process(self) -> None:
        for click in self.world.events(ButtonDown):
            if click.button == "left" and (hand := tool_of(self.world, click.player)):
                self._click(click.player, hand)

    def _click(self, player: int, hand: Wielding) -> None:
        world, well = self.world, survey_of(self.world).well
        cell = well.cell_at(*pointer_of(world, player))
        if not well.contains(*cell):
            world.remove(player_of(world, player), Wielding)
            return
        quote = quote_tool(world, hand, cell)
        if quote.refusal:
            world.emit(WorkRefused(quote.refusal, player))
        elif hand.tool == MOVE and not hand.post:
            hand.post = post_at(world, cell) or 0
            world.emit(ToolTaken(MOVE, player))
        else:
            pay(world, quote.cost)
            self._work(hand, cell)
            world.emit(ToolUsed(hand.tool, cell, quote.cost, player))
            if not world.query(Daylight):
                world.remove(player_of(world, player), Wielding)

    def _work(self, hand: Wielding, cell: Square) -> None:
        world, survey, entity = self.world, survey_of(self.world), post_at(self.world, cell)
        if hand.tool in RECRUIT_TOOLS:
            post = Post(RECRUIT_TOOLS.index(hand.tool), 0, *survey.well.centre_of(*cell))
            man_post(world, post)
            world.spawn(post)
        elif hand.tool == MOVE:
            move_post(world, world.get(hand.post, Post), cell)
            hand.post = 0
        elif hand.tool == BLOCK:
            build_wall(world, [cell])
        elif entity is None:
            pile_of(world, survey.entity).remove([cell])
        elif hand.tool == UPGRADE:
            post = world.get(entity, Post)
            post.tier += 1
            man_post(world, post)
        else:
            self._sell(entity)

    def _sell(self, entity: int) -> None:
        dismiss(self.world, self.world.get(entity, Post))
        self.world.despawn(entity)
        for _, (hand,) in self.world.query(Wielding):
            if hand.post == entity:
                hand.post = 0


class GoodsBuying(System):
    """A good works at once. Guns and perks go to the player who bought it."""

    wakes_on = (Press,)

    def process(self) -> None:
        world, goods = self.world, self.world.constant(Workshop).goods
        for press in world.events(Press):
            if press.action not in BUY_ACTIONS[: len(goods)]:
                continue
            place = BUY_ACTIONS.index(press.action)
            quote, prefab, bought = quote_good(world, place), goods[place].prefab, world.single(Stores).bought
            if quote.refusal:
                world.emit(WorkRefused(quote.refusal, press.player, prefab))
                continue
            pay(world, quote.cost)
            bought[prefab] = bought.get(prefab, 0) + 1
            give(world, player_of(world, press.player), prefab)
            world.emit(GoodBought(prefab, quote.cost, press.player))


def tool_of(world: World, player: int) -> Wielding | None:
    return world.find(player_of(world, player), Wielding)
