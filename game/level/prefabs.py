"""A level's prefabs: the built-in ones, its own over them, and what each comes to after `extends`."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from components.core.body import Health, Shape
from components.declare import declaration
from game.level.first_release import COMPONENT_KEYS, PREFAB_NAMES
from game.level.hints import belongs_in
from game.level.inheritance import TOO_DEEP
from game.level.limits import MAX_FAULTS, MAX_INHERITANCE
from game.level.node import Node
from game.level.paths import BUILT_IN, display_name, prefab_file
from game.level.reading import Reading
from game.level.wording import did_you_mean, either, folded, nearest, same_name, shown

# Each component's key, with an object that holds its fields. None stands for one that has a fault.
Components = dict[str, Node | None]


class PrefabBook:
    """Looks prefabs up by name, and merges components over them.

    Args:
        lineage: The level's mode, then those that it extends.
        own: The level's own prefabs.
        keys_of: A component's keys, for hints.
    """

    def __init__(
        self,
        lineage: Sequence[str],
        kinds: tuple[type, ...],
        own: Mapping[str, Node],
        reading: Reading,
        keys_of: Callable[[type], Mapping[str, object]],
    ) -> None:
        self.mode = lineage[0]
        self.kinds = {str(declaration(kind).key): kind for kind in kinds}
        # What each component that has been read came to.
        self.fields: dict[Node, Any] = {}
        self._reading = reading
        self._flat: dict[str, tuple[Components | None, int]] = {}
        self._keys_of = keys_of
        self._written: dict[str, Node] = {}
        self._first_names = PREFAB_NAMES.get(lineage[-1], "").split()
        for mode in () if reading.standalone else reversed(lineage):
            self._add_built_in(mode, self._written)
        # A level may give a built-in name a new meaning. Built-in prefabs still extend the old one.
        self._replaced: dict[str, Node] = {}
        self._folded = {folded(name): name for name in self._written}
        for written, node in own.items():
            name = self._folded.setdefault(folded(written), written)
            if name != written and name in own:
                reading.fault(node, f"{shown(written)} and {shown(name)} are the same name.", on_key=True)
            elif node.removes:
                continue
            elif _base_of(node, name) is None and not self._stands_alone(node, name):
                self._written[name] = node.over(self._written.get(name))
            else:
                if name in self._written:
                    self._replaced[f"built-in {name}"] = self._written[name]
                self._written[name] = node

    def is_newer(self, name: str) -> bool:
        """Whether one of the game's prefabs has this name, and none had it in the first release."""
        node = self._written.get(name)
        path = node.layers()[0].source.path if node else None
        return path is not None and path.parent == BUILT_IN / "prefabs" and name not in self._first_names

    def is_over_built_in(self, name: str) -> bool:
        """Whether a prefab is built in, or changes the built-in one of its name instead of replacing it."""
        return name in self._written and _is_built_in(self._written[name].layers()[0])

    def _stands_alone(self, own: Node, name: str) -> bool:
        """Whether a level's prefab may be older than the built-in one of its name, and so must not merge."""
        if not isinstance(own.value, dict) or not self.is_newer(name):
            return False
        keys = own.members().keys()
        if not keys or not keys <= set(COMPONENT_KEYS.split()):
            return False
        if keys.isdisjoint(("shape", "solid", "pickup")):
            advice = f'To change that one instead, add "extends": {shown(name)}.'
            self._reading.warn(own, f"This replaces the built-in prefab {shown(name)}. {advice}")
        return True

    @property
    def names(self) -> list[str]:
        return list(self._written)

    def name(self, node: Node) -> str | None:
        """The prefab that a text names, as it is spelt where it is defined; or a fault."""
        if isinstance(node.value, str) and node.value in self._written:
            return node.value
        name = self._folded.get(folded(node.value)) if isinstance(node.value, str) else None
        if name in self._written:
            return name
        if not isinstance(node.value, str):
            self._reading.fault(node, f"{node.label} must be one prefab's name, not {shown(node.value)}.")
            return None
        hint = did_you_mean(node.value, self._written)
        self._reading.fault(node, f"{shown(node.value)} is not a prefab. {hint}")
        return None

    def spelling(self, name: str) -> str | None:
        """A prefab's name as it is spelt where it is defined, if there is such a prefab."""
        return self._folded.get(folded(name))

    def misnamed(self, used: Collection[str]) -> Iterator[tuple[Node, str]]:
        """Each idle prefab of the level's own that was likely meant to change a built-in one, and which."""
        bases = (_base_of(node, name) for name, node in self._written.items())
        extended = {folded(str(base.value)) for base in bases if base}
        unchanged = [name for name in sorted(used) if _is_built_in(self._written[name])]
        for name, node in islice(self._own(), MAX_FAULTS):
            idle = name not in used and folded(name) not in extended and _base_of(node, name) is None
            if idle and (meant := nearest(name, unchanged)):
                yield node, meant

    def _own(self) -> Iterator[tuple[str, Node]]:
        for name, node in self._written.items():
            if not any(map(_is_built_in, node.layers())):
                yield name, node

    def node(self, name: str) -> Node:
        return self._written[name]

    def components(self, name: str, chain: tuple[str, ...] = ()) -> Components | None:
        """All that a prefab has and inherits, or None after a fault."""
        if name not in self._flat:
            self._flat[name] = self._flatten(name, (*chain, name))
        return self._flat[name][0]

    def merged(self, base: Components, written: Mapping[str, Node], own_keys: tuple[str, ...]) -> Components:
        """`written` over `base`. `own_keys` are the other keys that could have stood there."""
        merged = dict(base)
        for key, node in written.items():
            if key not in self.kinds:
                self._unknown(key, node, own_keys, merged)
                continue
            for layer in node.layers():
                # A resolved level spells each component out in full.
                if layer.value is None or self._reading.standalone:
                    merged.pop(key, None)
                if layer.value is not None:
                    merged[key] = self._merged_fields(self.kinds[key], merged.get(key), layer)
        return merged

    def _flatten(self, name: str, chain: tuple[str, ...]) -> tuple[Components | None, int]:
        """A prefab's components, and how many prefabs lie under it."""
        node, fault = self._written.get(name) or self._replaced[name], self._reading.fault
        if not isinstance(node.value, dict):
            fault(node, f"{node.label} must be an object of components, not {shown(node.value)}.")
            return None, 0
        written = {key: member for key, member in node.members().items() if key != "extends"}
        base: Components | None = {}
        depth = 0
        if (extends := _base_of(node, name)) is not None:
            base, parent = None, self._parent(extends)
            if parent in chain:
                circle = " -> ".join((*chain[chain.index(parent) :], parent))
                fault(extends, f'These prefabs extend each other in a cycle: {circle}. Remove one "extends".')
            elif parent is not None and len(chain) > MAX_INHERITANCE:
                fault(extends, TOO_DEEP)
            elif parent is not None:
                base, depth = self.components(parent, chain), self._flat[parent][1] + 1
                if base is not None and depth > MAX_INHERITANCE:
                    base = None
                    fault(extends, TOO_DEEP)
        merged = self.merged(base or {}, written, ("extends",))
        return (None if base is None else merged), depth

    def _parent(self, extends: Node) -> str | None:
        original = f"built-in {extends.value}"
        is_original = _is_built_in(extends) and original in self._replaced
        return original if is_original else self.name(extends)

    def _merged_fields(self, kind: type, base: Node | None, layer: Node) -> Node | None:
        written = self._fields(kind, layer)
        if written is None:
            return None
        if base is None:
            return layer.holding(dict(written))
        fields = dict(base.members())
        for name in displaced(kind, layer.value):
            fields.pop(name, None)
        for name, node in written.items():
            if node.value is None and name in fields:
                del fields[name]
            else:
                fields[name] = node.over(fields.get(name))
        return layer.holding(fields)

    def _fields(self, kind: type, layer: Node) -> dict[str, Node] | None:
        """A component's fields by name, whether it is written in full or in its short form."""
        short, value = declaration(kind).short, layer.value
        if isinstance(value, dict) and not (len(short) == 1 and "between" in value):
            return layer.members()
        if len(short) == 1:
            return {short[0]: layer}
        if short and isinstance(value, list) and len(value) == len(short):
            return dict(zip(short, layer.items(), strict=True))
        wanted = f"[{', '.join(short)}]" if short else "an object in { }"
        advice = "" if short else f" {self._example(kind, value)}"
        found = f"a list of {len(value)}" if isinstance(value, list) else shown(value)
        self._reading.fault(layer, f"{layer.label} must be {wanted}, not {found}.{advice}")
        return None

    def _example(self, kind: type, value: Any) -> str:
        if value is False:
            return "To take it away, write null."
        first = None if value is True or isinstance(value, list) else next(iter(self._keys_of(kind)), None)
        return f"Did you mean {{{shown(first)}: {shown(value)}}}?" if first else "Write {} for its defaults."

    def _unknown(self, key: str, node: Node, own_keys: tuple[str, ...], present: Components) -> None:
        # A mode that builds on another's prefabs takes only the components that it has a use for.
        if _is_built_in(node) and node.source.path != prefab_file(self.mode):
            return
        what = either(["a key here"] * (own_keys != ("extends",)) + [f"a component in {self.mode} levels"])
        hint = did_you_mean(key, [*own_keys, *self.kinds])
        if key in ("prefab", "extends"):
            hint = f"Did you mean {shown('extends' if key == 'prefab' else 'prefab')}?"
        else:
            owners = {name: self._keys_of(self.kinds[name]) for name in (*present, *self.kinds)}
            hint = belongs_in(key, owners) or hint
        self._reading.fault(node, f"{shown(key)} is not {what}. {hint}", on_key=True)

    def _add_built_in(self, mode: str, prefabs: dict[str, Node]) -> None:
        """Adds a mode's prefab file, after the files of the modes that it says it `extends`."""
        if not os.path.isfile(path := prefab_file(mode)):  # noqa: PTH113 - unlike Path.is_file, it never raises
            return
        source = self._reading.open(path, display_name(path))
        if not isinstance(source.data, dict) or not isinstance(source.data.get("prefabs"), dict):
            self._reading.fault(Node(source.data, source), 'A file of prefabs is {"prefabs": {NAME: ...}}.')
            raise self._reading.error()
        for other in source.data.get("extends", ()):
            # Of two other modes' prefabs that have one name, the later replaces the earlier.
            borrowed: dict[str, Node] = {}
            self._add_built_in(other, borrowed)
            prefabs |= borrowed
        for name, node in Node(source.data["prefabs"], source, ("prefabs",)).members().items():
            prefabs[name] = node if _base_of(node, name) else node.over(prefabs.get(name))


def _is_built_in(node: Node) -> bool:
    """Whether it was written in a mode's prefab file."""
    path = node.source.path
    return path is not None and path.parent.name == "prefabs" and path == prefab_file(path.stem)


def _base_of(node: Node, name: str) -> Node | None:
    """A prefab's `extends`. Naming itself means the built-in prefab that it changes, as it would anyway."""
    extends = node.members().get("extends") if isinstance(node.value, dict) else None
    if extends is None or extends.value is None:
        return None
    changes_itself = isinstance(extends.value, str) and same_name(extends.value, [name])
    return None if changes_itself and (node.under or not _is_built_in(node)) else extends


def displaced(kind: type, written: Any) -> tuple[str, ...]:
    """The inherited fields that would contradict what is `written` over them."""
    keys = written if isinstance(written, dict) else {}
    if kind is Shape:
        return ("width", "height") if "radius" in keys else ("radius",) if keys else ()
    return ("maximum",) if kind is Health and (not keys or "between" in keys) else ()
