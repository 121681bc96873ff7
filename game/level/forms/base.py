"""What every form can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from game.level.node import Node
from game.level.reading import Reading
from game.level.wording import shown


class Form(ABC):
    """One way to write a value."""

    @property
    @abstractmethod
    def wanted(self) -> str:
        """What it takes, as the end of "must be ..."."""

    @abstractmethod
    def takes(self, value: Any) -> bool:
        """Whether a JSON value is of the right kind, whatever else may be wrong with it."""

    @abstractmethod
    def convert(self, node: Node, reading: Reading) -> Any:
        """As `read`, for a value that it `takes`."""

    def read(self, node: Node, reading: Reading) -> Any:
        """The Python value, or `BROKEN` once the faults have been reported."""
        return self.convert(node, reading) if self.takes(node.value) else self.refuse(node, reading)

    @property
    def inner_keys(self) -> Mapping[str, object]:
        """The declared keys of the object, or the listed objects, that it takes."""
        return {}

    def refuse(self, node: Node, reading: Reading) -> Any:
        return reading.fault(
            node, f"{node.label} must be {self.wanted}, not {shown(node.value)}.{self._hint(node)}"
        )

    def _hint(self, node: Node) -> str:
        if isinstance(node.value, str):
            is_number = node.value.lstrip("-").replace(".", "", 1).isdecimal()
            if (is_number and self.takes(1)) or (node.value in ("true", "false") and self.takes(True)):
                return " Leave out the quotes."
        if isinstance(node.value, dict) and "between" in node.value and self.takes(1):
            return ' Only the numbers of a component can be "between" two values.'
        if isinstance(node.value, list) and len(node.value) == 2 and self.takes(1) and self.takes({}):
            return ' For a range, write {"between": [low, high]}.'
        return " Give it a value, or leave it out." if node.value is None and node.label[0] == '"' else ""
