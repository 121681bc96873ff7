"""`fivefold tournament`: ranks battle strategies."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from game.level import load_level
from game.modes.battle.parts import BUILT_IN_STRATEGIES
from game.modes.battle.tournament import ARENAS, entrants_from, fight, ranking, round_robin
from game.terminal import fail, plain
from game.workers import parallel_map

_MOST_BATTLES = 200_000


def command(
    strategies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STRATEGY...",
            help="Built-in names, .json strategies, or .py files, which run with your rights. "
            "With fewer than two, the built-in ones take part.",
        ),
    ] = None,
    maps: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="LEVEL", help="A level with two armies, in place of the usual three."),
    ] = None,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, help="Seeds for each map and pair.")] = 4,
    seed: Annotated[int, typer.Option(metavar="N", help="The first seed.")] = 1,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Processes; one for each core by default.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the ranking as JSON.")] = False,
) -> None:
    """Rank battle strategies by a round robin over maps and seeds, from both sides."""

    names, maps = strategies or [], maps or list(ARENAS)
    if len(names) < 2:
        names += [name for name in BUILT_IN_STRATEGIES if name not in names]
    if (count := len(names) * (len(names) - 1) * len(maps) * seeds) > _MOST_BATTLES:
        fail(
            f"That makes {count:,} battles, and the limit is {_MOST_BATTLES:,}. Use fewer --seeds.", status=2
        )
    try:
        entrants = entrants_from(names)
        schedule = round_robin(entrants, map(load_level, maps), range(seed, seed + seeds))
    except ValueError as error:
        fail(str(error))
    rows = ranking(entrants, list(parallel_map(fight, schedule, label="Battles", workers=workers)))
    if as_json:
        print(json.dumps({"games": count, "maps": maps, "seed": seed, "seeds": seeds, "ranking": rows}))
    else:
        print(f"{count:,} battles. A win scores 1 and a draw a half; on the right, the score against each.\n")
        print(*map(plain, _table(rows)), sep="\n")


def _table(rows: list[dict[str, Any]]) -> Iterator[str]:
    width = max(len("Strategy"), *(len(plain(row["name"])) for row in rows))
    rivals = [(row["name"], max(len(plain(row["name"])), 4) + 2) for row in rows]
    heads = "".join(f"{plain(name):>{room}}" for name, room in rivals)
    yield f" #  {'Strategy':<{width}}  Score  95% interval    Won  Drawn   Lost  |{heads}"
    for row in rows:
        low, high = row["interval"]
        shares = "".join(
            f"{row['against'][name]:>{room}.0%}" if name in row["against"] else f"{'-':>{room}}"
            for name, room in rivals
        )
        score = f"{row['score']:>5.0%}  {low:>4.0%} to {high:>4.0%}"
        tally = f"{row['won']:>5}  {row['drawn']:>5}  {row['lost']:>5}"
        yield f"{row['rank']:>2}  {plain(row['name']):<{width}}  {score}  {tally}  |{shares}"
    for row in rows:
        if row["faults"]:
            yield ""
            yield f"{row['name']} lost turns in {row['faults']} of its battles, first at {row['first_fault']}"
