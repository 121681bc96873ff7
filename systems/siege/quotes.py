"""What the workshop's tools and goods cost just now, or why they cannot be used."""

import math
from typing import NamedTuple

from components.siege.play import Stores
from components.siege.rules import Muster
from components.siege.workshop import BLOCK, DEMOLISH, MOVE, RECRUIT_TOOLS, UPGRADE, Post, Wielding, Workshop
from components.well.well import Square
from systems.core.world import World
from systems.siege.garrisoning import robots_earned
from systems.siege.gifts import is_wasted
from systems.siege.posts import post_at, tiers_of
from systems.siege.survey import survey_of


class Quote(NamedTuple):
    """A price in pieces, below 0 for a refund. `refusal` is empty if the work can be done."""

    cost: int = 0
    refusal: str = ""


def quote_tool(world: World, hand: Wielding, cell: Square) -> Quote:
    return _afforded(world, _quote(world, hand, cell))


def quote_good(world: World, place: int) -> Quote:
    good = world.constant(Workshop).goods[place]
    bought = world.single(Stores).bought.get(good.prefab, 0)
    refusal = "Sold out" if 0 < good.stock <= bought else "Nothing to mend" * is_wasted(world, good.prefab)
    return _afforded(world, Quote(good.cost + good.cost_step * bought, refusal))


def free_posts(world: World) -> int:
    """How many more robots the enclosed ground has room for."""
    return max(robots_earned(world, len(survey_of(world).enclosed)) - len(world.query(Post)), 0)


def cells_for_next_robot(world: World) -> int:
    """How many more cells to enclose, counting posts that have lost their ground. 0 if no number will do."""
    muster, cells = world.constant(Muster), len(survey_of(world).enclosed)
    had = max(cells // muster.cells_each, len(world.query(Post)) - world.single(Stores).extra_robots)
    return (had + 1) * muster.cells_each - cells if had < muster.most else 0


def _afforded(world: World, quote: Quote) -> Quote:
    if quote.refusal or quote.cost <= world.single(Stores).pieces:
        return quote
    return Quote(quote.cost, "Not enough pieces")


def _quote(world: World, hand: Wielding, cell: Square) -> Quote:
    workshop, survey, entity = world.constant(Workshop), survey_of(world), post_at(world, cell)
    if hand.tool == BLOCK:
        return Quote(workshop.block or 0, "" if cell in survey.free else "No room")
    if hand.tool == DEMOLISH and entity is None:
        return Quote(workshop.demolish or 0, "" if cell in survey.walls else "Point at a wall or a robot")
    if hand.tool in RECRUIT_TOOLS or hand.post:
        cost = 0 if hand.post else workshop.robots[RECRUIT_TOOLS.index(hand.tool)].tiers[0].cost
        if entity not in (None, hand.post) or cell not in survey.free:
            return Quote(cost, "No room")
        if cell not in survey.enclosed:
            return Quote(cost, "Only on enclosed ground")
        return Quote(cost, "" if hand.post or free_posts(world) else "Enclose more ground first")
    if entity is None:
        return Quote(0, "Point at a robot")
    post = world.get(entity, Post)
    had, to_come = tiers_of(world, post)[: post.tier + 1], tiers_of(world, post)[post.tier + 1 :]
    if hand.tool == UPGRADE:
        return Quote(to_come[0].cost) if to_come else Quote(0, "Fully upgraded")
    return Quote(0 if hand.tool == MOVE else -math.floor(sum(tier.cost for tier in had) * workshop.refund))
