"""Plays a challenge as a patient player does: it rehearses plans until one wins, then places that one."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components.battle.army import Shop, Terms
from game.engine import Game
from game.mode import Verdict
from game.modes.battle.formation import GROUNDS, Plan, advised_plan, deploy, formation
from systems.battle.armies import standings
from systems.battle.clock import clock_of
from systems.battle.recruiting import recruiter_of
from systems.core.rng import Rng

# The bot settles for its best plan once it has rehearsed this many rounds.
_PATIENCE = 12_000
_FRESH_PLANS = 8
_LONGEST_LIST = 5


class Rehearsal(NamedTuple):
    """`margin` is the player's share of health left, less the enemies'."""

    won: bool
    margin: float
    rounds: int
    plan: Plan


class Bot:
    """In a level without a budget there is nothing to do, and it only watches."""

    def __init__(self) -> None:
        self._calls = 0

    def __call__(self, game: Game) -> None:
        # Its first turn is let pass, for a strategy file to raise the army if there is one.
        self._calls += 1
        if self._calls != 2 or recruiter_of(game.world) is None:
            return
        tried: list[Rehearsal] = []
        for rehearsal in rehearsals(game):
            tried.append(rehearsal)
            if rehearsal.won or sum(each.rounds + 10 for each in tried) > _PATIENCE:
                break
        deploy(game, max(tried, key=lambda each: each[:2]).plan)


def solve(game: Game, count: bool, seconds: float) -> Verdict:
    """Looks for a winning army. The search is not exhaustive, so it never says that there is none."""
    if recruiter_of(game.world) is None:
        raise ValueError('only a battle with a "budget" can be solved.')
    if count:
        raise ValueError("the winning armies of a battle cannot be counted. Leave out --count.")
    deadline = time.monotonic() + seconds
    for rehearsal in rehearsals(game):
        if rehearsal.won:
            strategies = dict(zip(rehearsal.plan.kinds, rehearsal.plan.strategies, strict=True))
            placed = [(kind, cell, strategies[kind]) for kind, cell in formation(game.world, rehearsal.plan)]
            solution = [{"prefab": kind, "cell": list(cell), "strategy": how} for kind, cell, how in placed]
            return Verdict(
                True, None, solution, tuple(f"{kind} at {cell}: {how}" for kind, cell, how in placed)
            )
        if time.monotonic() > deadline:
            break
    return Verdict(None)


def rehearsals(game: Game) -> Iterator[Rehearsal]:
    """Plays plans out on a copy of the game, without end: the advice, new ones, and changes to the best."""
    shop, dice, start = game.world.constant(Shop), Rng(0), game.snapshot()
    advice = advised_plan(game)
    best: Rehearsal | None = None
    with Game(game.level, game.seed, journal=False) as copy:
        for number in itertools.count(0 if advice else 1):
            if advice and not number:
                plan = advice
            elif best is None or number < _FRESH_PLANS or number % 3 == 0:
                plan = random_plan(shop, dice)
            else:
                plan = _changed(best.plan, shop, dice)
            copy.restore(start)
            rehearsal = rehearse(copy, plan)
            best = rehearsal if best is None or rehearsal.margin >= best.margin else best
            yield rehearsal


def rehearse(game: Game, plan: Plan) -> Rehearsal:
    deploy(game, plan)
    game.step()
    clock, player = clock_of(game.world), game.world.constant(Terms).player
    while clock.running and game.status == "playing" and clock.round < _PATIENCE:
        game.step()
    margin = sum(
        (1 if army.name == player else -1) * health / army.strength
        for army, _, health in standings(game.world)
        if army.strength
    )
    return Rehearsal(game.status == "won", margin, clock.round, plan)


def random_plan(shop: Shop, dice: Rng) -> Plan:
    kinds = tuple(dice.choice(shop.prices)[0] for _ in range(1 + dice.below(3)))
    return Plan(kinds, (dice.choice(shop.strategies),) * len(kinds), dice.choice(GROUNDS))


def _changed(plan: Plan, shop: Shop, dice: Rng) -> Plan:
    kind, strategy, place = (
        dice.choice(shop.prices)[0],
        dice.choice(shop.strategies),
        dice.below(len(plan.kinds)),
    )
    ranks = list(zip(plan.kinds, plan.strategies, strict=True))
    match dice.below(5):
        case 0:
            return replace(plan, ground=dice.choice(GROUNDS))
        case 1:
            return replace(plan, strategies=(strategy,) * len(ranks))
        case 2:
            ranks = [(each, strategy if each == plan.kinds[place] else own) for each, own in ranks]
        case 3 if len(ranks) < _LONGEST_LIST:
            ranks.insert(place, (kind, plan.strategies[place]))
        case _:
            ranks[place] = kind, plan.strategies[place]
    kinds, strategies = zip(*ranks, strict=True)
    return Plan(kinds, strategies, plan.ground)
