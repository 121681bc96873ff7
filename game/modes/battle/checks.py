"""The faults of a battle level that involve more than one key."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from components import Health
from components.arena.combat import Shoots, Solid, Touch
from components.battle.field import Cover
from components.battle.robot import Robot
from components.core.prefab import Between, Recipe
from game.level import MAX_ENTITIES, Finding, KeyPath, too_many_entities
from game.level.wording import did_you_mean, either, shown

if TYPE_CHECKING:
    from game.modes.battle.level import ArmyPlan, BattleCondition, BattleLevel


def head_count(level: BattleLevel, army: ArmyPlan) -> int:
    return sum(detachment.count for detachment in level.detachments(army))


def price(recipe: Recipe) -> int:
    cost: int = recipe.parts[Robot].get("cost", Robot().cost)
    return cost


def characters(level: BattleLevel) -> Iterator[Finding]:
    known = list(level.terrain_legend)
    for index, army in enumerate(level.armies):
        for character in army.legend:
            if character in known or character in ". ":
                yield (
                    ("armies", index, "legend", character),
                    f"{shown(character)} has another meaning already.",
                )
            known.append(character)
    choices = either([shown(character) for character in (".", *known)])
    for row, text in enumerate(level.map):
        for character in sorted(set(text) - {*known, ".", " "}):
            known.append(character)
            message = f'{shown(character)} is in no "legend". Add it to one, or use {choices}.'
            yield ("map", row, text.index(character)), message


def size(level: BattleLevel) -> Iterator[Finding]:
    (columns, rows), (width, height) = level.grid_size, level.map_size
    if width > columns or height > rows:
        yield ("size",), f'"map" is {width} by {height}, which does not fit in {columns} by {rows}.'


def names(level: BattleLevel) -> Iterator[Finding]:
    known = [army.name for army in level.armies]
    for index, name in enumerate(known):
        if name in known[:index]:
            yield ("armies", index, "name"), f"Two armies are named {shown(name)}. Give each its own name."
    if level.budget and level.goal and level.goal.winner in known[1:]:
        yield ("goal", "winner"), f'"budget" is spent on the first army, {shown(known[0])}. Name that one.'


def conditions(level: BattleLevel) -> Iterator[Finding]:
    """Each must be one that can come to hold."""
    known = [army.name for army in level.armies]
    foes = sum(head_count(level, army) for army in level.armies if army.name != level.player)
    for path, each in (*_parts(("goal",), level.goal), *_parts(("lose",), level.lose)):
        if each.winner is not None and each.winner not in known:
            yield (
                (*path, "winner"),
                f"No army is named {shown(each.winner)}. {did_you_mean(each.winner, known)}",
            )
        if (each.kills or 0) > foes:
            yield (*path, "kills"), f"This can never hold: there are only {foes:,} robots to kill."
        if (each.rounds or 0) > level.max_rounds:
            yield (*path, "rounds"), f'This can never hold: "max_rounds" is {level.max_rounds:,}.'


def _parts(path: KeyPath, condition: BattleCondition | None) -> Iterator[tuple[KeyPath, BattleCondition]]:
    if condition is not None:
        yield path, condition
        for index, alternative in enumerate(condition.any or ()):
            yield from _parts((*path, "any", index), alternative)


def roles(level: BattleLevel) -> Iterator[Finding]:
    """Each prefab must be fit for its use: as terrain, as a robot or as a bullet."""
    drawn = set("".join(level.map))
    for character, name in level.terrain_legend.items():
        if character in drawn and level.prefabs[name].parts.keys() & {Robot, Health, Shoots, Touch}:
            advice = 'can have only "solid", "cover", "shape" and "sprite". Robots go in an army\'s "legend".'
            where = ("legend", character) if character in level.legend else ("prefabs", name)
            yield where, f"{shown(name)} is used as terrain, which {advice}"
    for path, recipe in _robots(level):
        parts = recipe.parts
        if Robot not in parts or Health not in parts:
            yield path, 'A robot needs "robot" and "health". Use a prefab that extends "robot".'
        elif parts.keys() & {Solid, Cover, Touch}:
            yield (
                path,
                'A robot cannot have "solid", "cover" or "touch". Its blow is "robot": {"damage": 10}.',
            )
        elif Shoots in parts and not level.prefabs[parts[Shoots]["prefab"]].parts.get(Touch, {}).get(
            "health"
        ):
            bullet = shown(parts[Shoots]["prefab"])
            yield (
                path,
                f'This robot shoots {bullet}, which does nothing. Give that "touch": {{"health": -10}}.',
            )


def _robots(level: BattleLevel) -> Iterator[tuple[KeyPath, Recipe]]:
    for index, army in enumerate(level.armies):
        path = ("armies", index)
        yield from (((*path, "legend", key), level.prefabs[name]) for key, name in army.legend.items())
        if isinstance(army.robots, tuple):
            yield from (((*path, "robots", place), each.recipe) for place, each in enumerate(army.robots))
        elif any(detachment.cell is None for detachment in level.detachments(army)):
            yield ("prefabs", "robot"), level.prefabs["robot"]
    for index, name in enumerate(level.budget.shop if level.budget else ()):
        yield ("budget", "shop", index), level.prefabs[name]


def places(level: BattleLevel) -> Iterator[Finding]:
    columns, rows = level.grid_size
    solid = {key: name for key, name in level.terrain_legend.items() if Solid in level.prefabs[name].parts}
    walls = {(column, row) for column, row, _ in level.drawn(solid)}
    limits = f"Columns run from 0 to {columns - 1}, and rows from 0 to {rows - 1}."
    areas: list[tuple[KeyPath, tuple[int, int, int, int]]] = [
        (("starts", index), area) for index, area in enumerate(level.starts)
    ]
    for index, army in enumerate(level.armies):
        if area := level.area_of(army):
            areas.append((("armies", index, "area"), area))
        for place, each in enumerate(army.robots if isinstance(army.robots, tuple) else ()):
            if each.cell and (each.cell[0] >= columns or each.cell[1] >= rows):
                yield ("armies", index, "robots", place, "cell"), f"This cell is off the field. {limits}"
            elif each.cell in walls:
                yield ("armies", index, "robots", place, "cell"), "This cell is a wall. Choose an open one."
    for path, (left, top, width, height) in areas:
        if left + width > columns or top + height > rows:
            yield path, f"This area reaches off the field. {limits}"
        elif all((x, y) in walls for x in range(left, left + width) for y in range(top, top + height)):
            yield path, "This area is all wall, so no robot can stand in it."
    if len(walls) >= columns * rows:
        yield ("map",), "This map is all wall, so no robot can stand on it."
    homeless = sum(level.area_of(army) is None for army in level.armies)
    if 0 < len(level.starts) < homeless:
        yield ("starts",), f'{homeless} armies have no "area", so "starts" needs at least {homeless} areas.'


def crowd(level: BattleLevel) -> Iterator[Finding]:
    terrain = sum(1 for _ in level.drawn(level.terrain_legend))
    if (count := terrain + sum(head_count(level, army) for army in level.armies)) > MAX_ENTITIES:
        yield ("armies",), too_many_entities(count)


def budget(level: BattleLevel) -> Iterator[Finding]:
    if level.budget is None:
        return
    shop, points = level.budget.shop, level.budget.points
    for index, name in enumerate(shop):
        cost = level.prefabs[name].parts[Robot].get("cost")
        if name in shop[:index]:
            yield ("budget", "shop", index), f"{shown(name)} is in the shop twice."
        elif isinstance(cost, Between):
            yield ("budget", "shop", index), f'{shown(name)} is for sale, so its "cost" must be one number.'
    if points < (least := min(price(level.prefabs[name]) for name in shop)):
        yield ("budget", "points"), f"This buys nothing: the cheapest robot in the shop costs {least}."


def advice(level: BattleLevel) -> Iterator[Finding]:
    if level.budget is None or level.budget.advice is None:
        return
    path, given, shop = ("budget", "advice"), level.budget.advice, level.budget.shop
    titles = list(dict.fromkeys(strategy.title.lower() for strategy in level.budget.strategies))
    for index, name in enumerate(given.buy):
        if name not in shop:
            yield (*path, "buy", index), f"{shown(name)} is not in the shop. {did_you_mean(name, shop)}"
    for index, title in enumerate(given.strategies):
        if title.lower() not in titles:
            yield (
                (*path, "strategies", index),
                f"{shown(title)} is not on offer. {did_you_mean(title, titles)}",
            )
    if len(given.strategies) not in (0, 1, len(given.buy)):
        yield (*path, "strategies"), f'Give one strategy for all, or {len(given.buy)}: one for each of "buy".'
