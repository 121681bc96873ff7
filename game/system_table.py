"""The architecture page's table of modes against systems."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from game.mode import Mode


def system_table(modes: Sequence[Mode[Any]]) -> str:
    """Markdown, with a row for the systems that the same modes run; the most shared come first."""
    users: dict[Any, list[str]] = defaultdict(list)
    for mode in modes:
        for system in dict.fromkeys((*mode.on_command, *mode.systems)):
            users[system].append(mode.name)
    rows: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for system, mode_names in users.items():
        rows[tuple(mode_names)].append(f"`{system.__name__}`")
    lines = [["Systems", *(mode.title for mode in modes)], ["---", *(":-:" for _ in modes)]]
    lines += [
        [", ".join(rows[names]), *("●" if mode.name in names else "" for mode in modes)]
        for names in sorted(rows, key=len, reverse=True)
    ]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
