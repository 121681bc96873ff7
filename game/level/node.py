"""A JSON value that knows where it was written, and what it was written over."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from game.level.faults import Fault, KeyPath
from game.level.source import Source
from game.level.wording import shown


class Node:
    """Inheritance is `under`: the value that this one merges with or replaces. Nothing is ever copied."""

    __slots__ = ("_children", "meaning", "path", "source", "under", "value")

    def __init__(self, value: Any, source: Source, path: KeyPath = (), under: Node | None = None) -> None:
        self.value = value
        self.source = source
        self.path = path
        self.under = under
        # What it turned out to stand for, such as the rule set that it names. `data` follows this.
        self.meaning: Node | None = None
        self._children: Any = None

    @property
    def label(self) -> str:
        """What a fault calls it."""
        match self.path:
            case (*_, str(key)):
                return shown(key)
            case (*_, str(key), int(index)):
                return f"Item {index + 1} of {shown(key)}"
            case (*_, int(index)):
                return f"Item {index + 1}"
        return "The file"

    @property
    def removes(self) -> bool:
        """Whether it is a `null` that takes away something inherited."""
        return self.value is None and self.under is not None

    def members(self) -> dict[str, Node]:
        """An object's members, merged with those that it inherits."""
        if self._children is None:
            inherits = self.under is not None and isinstance(self.under.value, dict)
            members = dict(self.under.members()) if self.under and inherits else {}
            for key, value in self.value.items():
                members[key] = Node(value, self.source, (*self.path, key), members.get(key))
            self._children = members
        return self._children  # type: ignore[no-any-return]

    def item(self, index: int) -> Node:
        """One of a list's items. They are made as needed, since a long list may be refused early."""
        if self._children is None:
            self._children = {}
        if index not in self._children:
            self._children[index] = Node(self.value[index], self.source, (*self.path, index))
        return self._children[index]  # type: ignore[no-any-return]

    def items(self) -> Iterator[Node]:
        return map(self.item, range(len(self.value)))

    def layers(self) -> list[Node]:
        """Each value written for this place, alone, the most basic first."""
        return [*(self.under.layers() if self.under else ()), Node(self.value, self.source, self.path)]

    def over(self, base: Node | None) -> Node:
        """This value with all that it inherits, written over `base`."""
        return Node(self.value, self.source, self.path, self.under.over(base) if self.under else base)

    def without(self, keys: Collection[str]) -> Node:
        """This value and all that it inherits, less some keys."""
        if not isinstance(self.value, dict):
            return self
        kept = {key: value for key, value in self.value.items() if key not in keys}
        return Node(kept, self.source, self.path, self.under and self.under.without(keys))

    def holding(self, members: dict[str, Node]) -> Node:
        """An object in this place, made of nodes from anywhere."""
        node = Node({}, self.source, self.path)
        node._children = members
        return node

    def means(self, value: Any) -> None:
        self.meaning = Node(value, self.source, self.path)

    def fault(self, message: str, below: KeyPath = (), on_key: bool = False) -> Fault:
        """A fault at the path `below` this value, or as near to it as anything was written."""
        node = self
        for depth, step in enumerate(below):
            node = node.meaning or node
            if isinstance(node.value, dict) and step in node.members():
                node = node.members()[str(step)]
            elif isinstance(node.value, list) and isinstance(step, int) and 0 <= step < len(node.value):
                node = node.item(step)
            else:
                return node.source.fault((*node.path, *below[depth:]), message)
        return node.source.fault(node.path, message, on_key)

    def data(self) -> Any:
        """The JSON data that it stands for, with nothing left to look up."""
        if self.meaning is not None:
            return self.meaning.data()
        if isinstance(self.value, dict):
            return {key: member.data() for key, member in self.members().items()}
        if isinstance(self.value, list) and self._children is not None:
            return [item.data() for item in self.items()]
        return self.value
