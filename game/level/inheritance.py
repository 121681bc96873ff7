"""`extends`: putting a level or a data set over the files that it builds on."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from game.level.hints import hint_of_missing_mod
from game.level.limits import MAX_INHERITANCE
from game.level.node import Node
from game.level.paths import display_name, find_file, is_file_beside, is_path
from game.level.reading import Reading
from game.level.wording import did_you_mean, same_name, shown

FORMAT = 1
TOO_DEEP = f'This chain of "extends" is too long. The inheritance depth limit is {MAX_INHERITANCE}.'


@dataclass(frozen=True, slots=True)
class BuiltInFiles:
    """Built-in files of one kind."""

    noun: str
    # The file of one of `names`.
    path: Callable[[str], Path]
    names: Callable[[], Collection[str]]
    # Keys that describe a file itself, and are not passed on to what extends it.
    private: tuple[str, ...] = ()

    def find(self, name: Node, reading: Reading) -> Path | None:
        """The file that a built-in name or a path stands for; or a fault."""
        if not isinstance(name.value, str) or not name.value:
            reading.fault(
                name, f"{name.label} must be the name or path of a {self.noun}, not {shown(name.value)}."
            )
            return None
        if reading.standalone:
            reading.fault(name, f"A stored level cannot name another {self.noun}.")
            return None
        if built_in := same_name(name.value, self.names()):
            return self.path(built_in)
        if is_path(name.value):
            return find_file(name, reading)
        hint = f"{did_you_mean(name.value, self.names())} For a file of your own, write its path with .json."
        if is_file_beside(name, f"{name.value}.json", reading):
            hint = f"Did you mean {shown(name.value + '.json')}?"
        elif self.noun == "level":
            hint += hint_of_missing_mod(name.value)
        reading.fault(name, f"{shown(name.value)} is not a built-in {self.noun}. {hint}")
        return None


def inherit(node: Node, shelf: BuiltInFiles, reading: Reading, chain: tuple[Path, ...] = ()) -> Node | None:
    """`node` over all that it extends, or None after a fault. `chain` is the files that led to it."""
    if not isinstance(node.value, dict) or "extends" not in node.value:
        return node
    base = open_named(node.members()["extends"], shelf, reading, chain)
    return base and node.without(["extends"]).over(base)


def open_named(
    name: Node, shelf: BuiltInFiles, reading: Reading, chain: tuple[Path, ...] = ()
) -> Node | None:
    """The content of the file that `name` stands for, over all that it extends; or None after a fault."""
    path = shelf.find(name, reading)
    if path is None:
        return None
    if path.resolve() in (seen := [each.resolve() for each in chain]):
        circle = " -> ".join(each.name for each in (*chain[seen.index(path.resolve()) :], path))
        reading.fault(name, f'These files extend each other in a cycle: {circle}. Remove one "extends".')
        return None
    if len(chain) > MAX_INHERITANCE:
        reading.fault(name, TOO_DEEP)
        return None
    source = reading.open(path, display_name(path))
    root = Node(source.data, source)
    if not isinstance(root.value, dict):
        reading.fault(root, f"A {shelf.noun} is an object in {{ }}, not {shown(root.value)}.")
        return None
    check_format(root, reading)
    return inherit(root.without(("$schema", "format", *shelf.private)), shelf, reading, (*chain, path))


def check_format(root: Node, reading: Reading) -> None:
    """Ends the load of a file from a later version, whose other faults would only mislead."""
    version = root.value.get("format", FORMAT)
    if version == FORMAT and version is not True:
        return
    if type(version) is int and version > FORMAT:
        message = f"This file has format {shown(version)}, but this Fivefold reads {FORMAT}. Update Fivefold."
        reading.fault(root, message, ("format",))
        raise reading.error()
    reading.fault(root, f'"format" must be {FORMAT}, not {shown(version)}.', ("format",))
