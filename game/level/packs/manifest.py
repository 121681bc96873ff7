"""`pack.json`, and `Pack`, which is what opening one gives."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

from components.declare import Field
from game.level.faults import Finding
from game.level.forms import record_form
from game.level.inheritance import check_format
from game.level.limits import MAX_PACK_LEVELS
from game.level.model import Part
from game.level.node import Node
from game.level.packs.contents import MANIFEST
from game.level.packs.location import root_of
from game.level.paths import find_file
from game.level.reading import BROKEN, PackRoot, Reading
from game.level.wording import did_you_mean, shown
from game.registry import mode_named, mode_names


class Manifest(Part):
    """The keys of `pack.json`."""

    title: Annotated[str, Field(max_length=200, description="The heading that players see.")] = ""
    author: Annotated[str, Field(max_length=200, description="Who made it.")] = ""
    description: Annotated[str, Field(max_length=2000, description="A sentence for the menu.")] = ""
    levels: Annotated[
        tuple[str, ...],
        Field(min_length=1, max_length=MAX_PACK_LEVELS, description="Its level files, in the order of play."),
    ]
    unlock: Annotated[
        Literal["in_order", "all"],
        Field(description="Whether winning a level opens the next, or all are open from the start."),
    ] = "in_order"
    carry: Annotated[
        tuple[str, ...], Field(description="What the player takes from each level into the next.")
    ] = ()

    def check_carry(self) -> Iterator[Finding]:
        for index, kind in enumerate(self.carry):
            # Each mode is imported as it is asked, so the search stops at the first that knows the word.
            if kind not in _carried_kinds():
                hint = did_you_mean(kind, dict.fromkeys(_carried_kinds()))
                yield ("carry", index), f"{shown(kind)} is nothing that can be carried. {hint}"


@dataclass(frozen=True, slots=True)
class Pack:
    """A pack whose manifest is sound and whose level files exist. They are checked as they are loaded."""

    root: PackRoot
    title: str
    author: str
    description: str
    # Paths from the pack's folder, such as "gate.json".
    levels: tuple[str, ...]
    unlock: str
    carry: tuple[str, ...]

    @property
    def address(self) -> str:
        """Its id if it is built in, or else its full path."""
        return self.root.address

    @property
    def addresses(self) -> tuple[str, ...]:
        """Its levels, as `load_level` takes them."""
        return tuple(map(self.root.address_of, self.levels))


def open_pack(source: str | os.PathLike[str] | bytes) -> Pack:
    """Opens a built-in id, a folder, a zip, or a zip's bytes. Raises `LevelError`."""
    root = root_of(source)
    reading = Reading(root.folder, pack=root)
    file = reading.open(root.folder / MANIFEST, MANIFEST)
    node = Node(file.data, file)
    if isinstance(node.value, dict):
        check_format(node, reading)
    node = node.without(("$schema", "format"))
    manifest: Manifest = record_form(Manifest).read(node, reading)
    listed = node.members().get("levels") if isinstance(node.value, dict) else None
    has_list = listed and isinstance(listed.value, list) and len(listed.value) <= MAX_PACK_LEVELS
    levels = _level_files(listed, root, reading) if listed and has_list else []
    if manifest is BROKEN or reading.faults:
        raise reading.error()
    title = manifest.title or Path(root.address).stem
    return Pack(
        root, title, manifest.author, manifest.description, tuple(levels), manifest.unlock, manifest.carry
    )


def _level_files(listed: Node, root: PackRoot, reading: Reading) -> list[str]:
    names: list[str] = []
    for item in listed.items():
        if not isinstance(item.value, str) or not (path := find_file(item, reading)):
            continue
        name = normalize("NFC", path.relative_to(root.folder).as_posix())
        if name in names:
            reading.fault(
                item, f'{shown(name)} is listed twice. To play it again, make a level that "extends" it.'
            )
        elif name == MANIFEST or not name.lower().endswith(".json"):
            reading.fault(item, f"{shown(name)} is not a level file.")
        names.append(name)
    return names


def _carried_kinds() -> Iterator[str]:
    for name in mode_names():
        if carrying := mode_named(name).carrying:
            yield from carrying.kinds
