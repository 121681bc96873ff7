"""A round robin between strategies, over maps and seeds."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import permutations
from pathlib import Path
from typing import Any

from game.engine import Game
from game.level import Level, load_level, load_resolved
from game.level.wording import did_you_mean, same_name, shown
from game.modes.battle.level import BattleLevel
from game.modes.battle.parts import BUILT_IN_STRATEGIES
from game.modes.battle.scripting.driver import ScriptedArmies
from game.playtest.intervals import wilson_interval

ARENAS = ("battle/open-field", "battle/ruins", "battle/bridges")


@dataclass(frozen=True, slots=True)
class Entrant:
    """A built-in or JSON strategy as a level would hold it, or else a Python file."""

    name: str
    strategy: Any = "charge"
    file: Path | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """One battle. `sides` are the entrants' numbers, in the order of the level's armies."""

    level: str
    seed: int
    sides: tuple[int, ...]
    files: tuple[Path | None, ...]


@dataclass(frozen=True, slots=True)
class MatchResult:
    """`winner` is an entrant's number, or None for a draw. Each fault has its entrant's number too."""

    sides: tuple[int, ...]
    winner: int | None
    faults: tuple[tuple[int, str], ...]


def entrants_from(names: Sequence[str]) -> list[Entrant]:
    """Raises `ValueError` or `LevelError` for one that cannot be entered."""
    entrants = []
    for number, written in enumerate(names):
        repeats = names[:number].count(written)
        name = f"{written} ({repeats + 1})" if repeats else written
        if written.lower().endswith(".py"):
            if not Path(written).is_file():
                raise ValueError(f"{written}: there is no such file. `new strategy FILE` writes one.")
            entrants.append(Entrant(name, _resolved_strategy("charge"), Path(written).resolve()))
        else:
            entrants.append(Entrant(name, _resolved_strategy(written)))
    return entrants


def _resolved_strategy(written: str) -> Any:
    if "." in written and not Path(written).is_file():
        raise ValueError(f"{written}: there is no such file.")
    if "." not in written and same_name(written, BUILT_IN_STRATEGIES) is None:
        hint = did_you_mean(written, BUILT_IN_STRATEGIES)
        raise ValueError(f"{shown(written)} is not a built-in strategy, nor a .json or .py file. {hint}")
    path = os.path.relpath(written) if "." in written else written
    level = load_level({"mode": "battle", "armies": [{"name": "Red", "strategy": path}]})
    return level.resolved()["armies"][0]["strategy"]


def round_robin(entrants: Sequence[Entrant], maps: Iterable[Level], seeds: Iterable[int]) -> list[Match]:
    """Each pair meets on each map and seed twice, once from each side."""
    pairs, seeds = list(permutations(range(len(entrants)), 2)), list(seeds)
    return [
        Match(level, seed, pair, tuple(entrants[side].file for side in pair))
        for arena in maps
        for pair in pairs
        for level in [_level_for(arena, [entrants[side] for side in pair])]
        for seed in seeds
    ]


def _level_for(arena: Level, entrants: Sequence[Entrant]) -> str:
    if not isinstance(arena, BattleLevel) or len(arena.armies) != 2 or arena.budget:
        name = arena.id or arena.path
        raise ValueError(f'{name}: a tournament map is a battle level with two armies and no "budget".')
    data = {key: value for key, value in arena.resolved().items() if key not in ("goal", "lose")}
    for army, entrant in zip(data["armies"], entrants, strict=True):
        army["strategy"] = entrant.strategy
        for robots in army["robots"] if isinstance(army.get("robots"), list) else ():
            robots.pop("strategy", None)
    return json.dumps(data)


@lru_cache(maxsize=4)
def _level(text: str) -> Level:
    return load_resolved(json.loads(text))


def fight(match: Match) -> MatchResult:
    level = _level(match.level)
    assert isinstance(level, BattleLevel)
    names = [army.name for army in level.armies]
    faults: list[tuple[int, str]] = []
    with Game(level, match.seed, journal=False) as game:
        for name, side, file in zip(names, match.sides, match.files, strict=True):
            if file:
                game.attach(ScriptedArmies(game, {name: file}, partial(_keep, faults, side)))
        while game.status == "playing":
            game.step()
        winner = game.progress.facts.get("winner")
    return MatchResult(match.sides, match.sides[names.index(winner)] if winner else None, tuple(faults))


def _keep(faults: list[tuple[int, str]], side: int, fault: str) -> None:
    faults.append((side, fault))


def ranking(entrants: Sequence[Entrant], outcomes: Sequence[MatchResult]) -> list[dict[str, Any]]:
    """A row of JSON data for each entrant, best first. A win scores 1 and a draw a half."""
    rows: list[dict[str, Any]] = []
    for number, entrant in enumerate(entrants):
        own = [outcome for outcome in outcomes if number in outcome.sides]
        winners = [outcome.winner for outcome in own]
        faults = [fault for outcome in own for side, fault in outcome.faults if side == number]
        score = _score(number, own)
        rows.append({
            "name": entrant.name,
            "games": len(own),
            "won": winners.count(number),
            "drawn": winners.count(None),
            "lost": len(own) - winners.count(number) - winners.count(None),
            "score": round(score, 4),
            "interval": [round(end, 4) for end in wilson_interval(score * len(own), len(own))],
            "against": {
                other.name: round(_score(number, [outcome for outcome in own if rival in outcome.sides]), 4)
                for rival, other in enumerate(entrants)
                if rival != number
            },
            "faults": len(faults),
            "first_fault": faults[0] if faults else None,
        })  # fmt: skip
    scores = [row["score"] for row in rows]
    ranked = [{"rank": 1 + sum(score > row["score"] for score in scores)} | row for row in rows]
    return sorted(ranked, key=lambda row: row["rank"])


def _score(number: int, outcomes: Sequence[MatchResult]) -> float:
    return sum({number: 1.0, None: 0.5}.get(outcome.winner, 0.0) for outcome in outcomes) / len(outcomes)
