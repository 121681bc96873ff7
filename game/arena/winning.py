"""Warns of an arena's goals that cannot be met, and of things that are placed to no effect."""

import math
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any

from components import Health
from components.arena.combat import Blast
from components.arena.effects import Proc
from components.arena.places import ArenaEvent, Key
from components.arena.player import Ammo, Gun, Perks
from components.arena.roles import Caption, Expires, Pickup, Resets
from components.core.progress import Condition
from game.arena.access import Access, is_removed, removed_tags
from game.arena.level import ArenaLevel
from game.arena.parts import team_of
from game.arena.supply import Source, Worth, sources_of
from game.level import Finding
from game.level.conditions import never_holds
from game.level.trigger_checks import NEVER_FIRES
from game.level.usage import used_prefabs
from game.level.wording import figure, shown
from systems.arena.factory import is_enemy

# For each count: what adds to it, one and many, and how to get more.
_COUNTED = {
    "collected": ("thing to collect", "things to collect", 'Place more of "battery", or ask for fewer.'),
    "bosses": ("boss", "bosses", 'Spawn one, such as "warlord", or give an enemy "counts": "bosses".'),
    "kills": ("enemy", "enemies", "Spawn more, or ask for fewer."),
    "reached": ('"exit" to reach', "exits", "Put one on the map, or spawn one."),
}
# Each stage is measured against all that is placed, so a longer level has only its first ones checked.
_MOST_STAGES = 100
_SHUT_OFF = "walls or locked doors shut the player off from"


def winning_warnings(level: ArenaLevel) -> Iterator[Finding]:
    review = _Review(level)
    yield from review.out_of_reach()
    if level.won_by_trigger:
        return
    yield from review.idle_exit()
    yield from never_holds(("goal",), level.goal, partial(review.obstacle, None))
    for number, plan in enumerate(level.stages[:_MOST_STAGES]):
        path = ("stages", number, "until")
        if found := list(never_holds(path, plan.until, partial(review.obstacle, number))):
            yield from found
        elif plan.until and number:
            yield from (((*path, key), why) for key, why in review.early_losses(number, plan.until))


def caption_warnings(level: ArenaLevel) -> Iterator[Finding]:
    """A gun's or a perk's caption is for its card, so it may lie about with one."""
    seen = set()
    for source in sources_of(level):
        parts = source.recipe.parts
        if Caption not in parts or id(source.recipe) in seen or parts.keys() & {Gun, Ammo, Perks, Proc}:
            continue
        seen.add(id(source.recipe))
        path = source.path if source.path[0] == "map" else (*source.path, "caption")
        if Health not in parts:
            yield path, 'This "caption" never shows: it names a bar of "health". For a story, use "sign".'
        elif parts[Caption].get("text"):
            yield path, 'The "text" of this "caption" never shows: a bar has only a "title".'


class _Review:
    """`stage` is the index of the stage whose `until` is asked about, or None for the level's `goal`."""

    def __init__(self, level: ArenaLevel) -> None:
        self._level = level
        self._worth = cache(partial(Worth, level))
        self._givers = cache(self._find_givers)

    @cached_property
    def _sources(self) -> list[Source]:
        return sources_of(self._level)

    @cached_property
    def _access(self) -> Access:
        return Access(self._level, self._sources)

    def obstacle(self, stage: int | None, key: str, wanted: Any) -> str | None:
        if key == "reached" and not self._level.has_exit and self._asks_for_an_exit(stage):
            return None
        if key in _COUNTED and wanted:
            return self._shortage(stage, key, int(wanted))
        if key == "cleared" and wanted:
            return self._survivor(stage)
        if key == "stages" and stage is None:
            plans = self._level.stages
            ending = next((number for number, plan in enumerate(plans) if not plan.until), len(plans))
            if wanted > ending and not (self._level.repeat and ending == len(plans)):
                return f'only {ending} of the stages can end. A stage ends by its "until".'
        return None

    def out_of_reach(self) -> Iterator[Finding]:
        """What opens a door or fires a trigger but cannot be got to, such as a key behind its own door."""
        for each in self._access.openers_out_of_reach():
            what = "This key cannot be taken" if Key in each.recipe.parts else "This cannot be worked"
            advice = "Put it on the player's side of them."
            yield each.path, f"{what}: {_SHUT_OFF} it, so its doors never open. {advice}"
        areas = self._level.named_areas
        for index, trigger in enumerate(self._level.triggers):
            name = trigger.when.enter if isinstance(trigger.when, ArenaEvent) else None
            if name and not self._access.can_enter(areas[name]):
                yield ("triggers", index, "when", "enter"), f"{NEVER_FIRES}: {_SHUT_OFF} {shown(name)}."

    def idle_exit(self) -> Iterator[Finding]:
        """An exit in a level with no way to win, unless a trigger or a stage may have a use for it."""
        level = self._level
        if level.goal or level.triggers or any(plan.until for plan in level.stages) or not level.has_exit:
            return
        for source, _ in self._givers("reached")[:1]:
            yield source.path, 'This exit ends nothing. Give the level "goal": {"reached": true}.'

    def _asks_for_an_exit(self, stage: int | None) -> bool:
        """Outright, which `warn_no_exit` reports, and not as one of several ways."""
        condition = self._level.goal if stage is None else self._level.stages[stage].until
        return bool(condition and condition.reached)

    def early_losses(self, stage: int, until: Condition) -> Iterator[tuple[str, str]]:
        """The keys that need things which can be used up in an earlier stage, where they do not count."""
        for key in ("collected", "reached", "bosses"):
            if not (wanted := getattr(until, key)) or self._worth(key).comes_unplaced(self._sources):
                continue
            givers = self._present(stage, key)
            early = sum(
                worth
                for source, worth in givers
                if source.stage != stage and not source.triggered
                if self._access.can_touch(source, at_first=True)
            )
            if early == math.inf:
                continue
            # A stage that ends on this count alone ends before more can be taken.
            before = [plan.until.given() if plan.until else {} for plan in self._level.stages[:stage]]
            if all(given.keys() == {key} for given in before):
                early = min(early, sum(getattr(plan.until, key) for plan in self._level.stages[:stage]))
            if early and sum(worth for _, worth in givers) - early < wanted:
                cause = f'"{key}" counts from this stage\'s start, so what is taken or killed earlier is lost'
                yield key, f'{cause}, and the stage may never end. Spawn those in this stage, or use "goal".'

    def _find_givers(self, key: str) -> list[tuple[Source, float]]:
        """The sources that add to a count, each with the most that it adds."""
        worth, of_recipe = self._worth(key), {id(each.recipe): each.recipe for each in self._sources}
        each_gives = {identity: worth.of(recipe) for identity, recipe in of_recipe.items()}
        return [(each, one * each.amount) for each in self._sources if (one := each_gives[id(each.recipe)])]

    def _present(self, stage: int | None, key: str) -> list[tuple[Source, float]]:
        plans, repeat = self._level.stages, self._level.repeat
        if stage is None:
            again = len(plans) - (repeat.last if repeat else 0)
            return [
                (source, math.inf if source.stage is not None and source.stage >= again else worth)
                for source, worth in self._givers(key)
            ]
        first = stage
        while first and plans[first].keep:
            first -= 1
        return [
            pair for pair in self._givers(key) if pair[0].stage is None or first <= pair[0].stage <= stage
        ]

    def _shortage(self, stage: int | None, key: str, wanted: int) -> str | None:
        if self._worth(key).comes_unplaced(self._sources):
            return None
        givers, (one, many, advice) = self._present(stage, key), _COUNTED[key]
        where = "the level" if stage is None else "this stage"
        if (most := sum(worth for _, worth in givers)) < wanted:
            amount = f"only {figure(most)}" if most else "no"
            return f"{where} has {amount} {many if most > 1 else one}. {advice}"
        shut_in = [source for source, _ in givers if not self._can_get(source)]
        paths = {source.path for source in shut_in}
        if shut_in and sum(worth for source, worth in givers if source.path not in paths) < wanted:
            return _walled_off(shut_in[0])
        return None

    def _can_get(self, source: Source) -> bool:
        parts = source.recipe.parts
        if Pickup in parts and not parts[Pickup].get("shootable") and Health not in parts:
            return self._access.can_touch(source)
        return Expires in parts or self._hits_through_walls or self._access.can_shoot(source)

    @cached_property
    def _hits_through_walls(self) -> bool:
        recipes = (self._level.prefabs[name] for name in used_prefabs(self._level))
        return any(recipe.parts.get(Blast, {}).get("through_walls") for recipe in recipes)

    def _survivor(self, stage: int | None) -> str | None:
        """Why some enemy is always left. Those that a stage spawns for ever have a warning of their own."""
        level, removed = self._level, removed_tags(self._level)
        is_only_stage = stage is None and len(level.stages) == 1
        for source, _ in self._givers("kills"):
            parts, name = source.recipe.parts, shown(source.prefab or "enemy")
            if source.triggered or is_removed(removed, source):
                continue
            if not is_enemy(parts, team_of(source.recipe), level.arena.side):
                continue
            if source.stage is None or is_only_stage:
                if Resets in parts:
                    return f'{name} comes back when it is killed. Give it "resets": null.'
                if source.amount == math.inf:
                    return f'{name} comes for ever. Give it "times".'
            if (source.stage in (None, stage) or is_only_stage) and not self._can_get(source):
                return _walled_off(source)
        return None


def _walled_off(source: Source) -> str:
    what = f"the {shown(source.prefab)}" if source.prefab else "what is"
    if source.path[0] == "map":
        where = f"column {source.path[2]}, row {source.path[1]}"
    else:
        where = f"({', '.join(map(figure, source.place or ()))})"
    return f"{_SHUT_OFF} {what} at {where}. Open a way that is wide enough."
