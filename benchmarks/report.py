"""Formats measurements for the terminal, and as the table in docs/performance.md."""

from collections.abc import Iterable, Mapping
from typing import Any

from benchmarks.measurements import Measurement

BEGIN, END = "<!-- figures: written by `python run.py bench --write` -->", "<!-- end of figures -->"


def as_lines(figure: Measurement) -> str:
    title, ours, theirs, ratio, target, verdict, note = _cells(figure)
    sides = " against ".join(filter(None, (ours, theirs)))
    result = "; ".join(filter(None, (sides, ratio, target and f"target {target}")))
    return "\n".join([f"{verdict:<12}{title}", *(f"{'':<14}{line}" for line in (result, note) if line)])


def as_table(figures: Iterable[Measurement], machine: Mapping[str, Any]) -> str:
    heading = ("Case", "Fivefold", "Against", "Ratio", "Target", "Verdict", "Notes")
    rows = [heading, ("---",) * len(heading), *map(_cells, figures)]
    table = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)
    return "\n".join([*table, "", machine_in_words(machine)])


def machine_in_words(machine: Mapping[str, Any]) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in machine["versions"].items())
    place = "{processor}, {cores} cores, {system}, with windows on {display}".format_map(machine)
    return f"Measured by {machine['clock']} on {place}.\n{versions}."


def with_table(page: str, table: str) -> str:
    """The page, with this table in place of its old one."""
    before, begin, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not (begin and end):
        raise ValueError(f"The page has lost one of its two marks, {BEGIN} and {END}")
    return f"{before}{BEGIN}\n\n{table}\n\n{END}{after}"


def _cells(figure: Measurement) -> tuple[str, ...]:
    ours = theirs = ratio = target = ""
    if figure.ours is not None:
        ours = f"{_number(figure.ours)} {figure.unit}"
    if figure.theirs is not None:
        theirs = f"{_number(figure.theirs)} {figure.unit} ({figure.against})"
    if figure.ratio is not None:
        ratio = f"{_number(figure.ratio)} times {'as fast' if figure.faster else 'as much'}"
    if figure.target is not None:
        target = f"{'at least' if figure.faster else 'at most'} {figure.target:g}"
    return figure.title, ours, theirs, ratio, target, figure.verdict, " ".join(figure.note.split())


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
