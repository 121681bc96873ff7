"""A target and its pieces as bitmasks, for the solvers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from components.builder.hint import Placement
from components.builder.pieces import Cells, Model, PieceKind, PieceSet
from components.builder.table import Silhouette
from systems.builder.polyominoes import cells_of, in_reading_order, normalized, poses, size_of
from systems.core.storage.memo import read_only
from systems.core.world import World


@dataclass(frozen=True, slots=True)
class PieceMask:
    """One outline of one group's pieces: the bits of its cells, counted from the first."""

    group: int
    offsets: tuple[int, ...]
    mask: int


class TilingPuzzle:
    """Bits run across the target's shorter side first, with an empty one between lines to stop wrapping.

    Kinds that can take the same outlines, like S and Z with flips, are one group with one stock.
    """

    def __init__(self, rows: Sequence[str], pieces: PieceSet, stock: Mapping[str, int | None]) -> None:
        width, height = len(rows[0]), len(rows)
        self._by_column = width > height
        self.stride = min(width, height) + 1
        cells = cells_of(rows)
        self.target = self.mask_of(cells)
        # More than the target could hold is as good as unlimited.
        self.stock = {name: len(cells) if count is None else count for name, count in stock.items()}
        groups: dict[tuple[Cells, ...], list[PieceKind]] = {}
        for kind in pieces.kinds:
            outlines = sorted(
                normalized(pose.cells) for pose in poses(kind.cells, pieces.turn_degrees, pieces.flip)
            )
            groups.setdefault(tuple(outlines), []).append(kind)
        self.groups = [[kind.name for kind in kinds] for kinds in groups.values()]
        self.sizes = [len(outlines[0]) for outlines in groups]
        # On a chessboard: the target's dark cells, and how many more of one shade each group's piece covers.
        self.dark = self.mask_of((x, y) for x, y in cells if (x + y) % 2)
        self.imbalances = [abs(sum((-1) ** (x + y) for x, y in outlines[0])) for outlines in groups]
        self.forms = [
            self._form(group, outline)
            for group, outlines in enumerate(groups)
            for outline in outlines
            if size_of(outline)[0] <= width and size_of(outline)[1] <= height
        ]

    def _form(self, group: int, outline: Cells) -> PieceMask:
        bits = sorted(self._bit(*cell) for cell in outline)
        return PieceMask(group, tuple(bit - bits[0] for bit in bits), self.mask_of(outline) >> bits[0])

    def _bit(self, x: int, y: int) -> int:
        return x * self.stride + y if self._by_column else y * self.stride + x

    def mask_of(self, cells: Iterable[tuple[int, int]]) -> int:
        # Adding bit by bit would copy a large target's mask once for each of its cells.
        bits = {self._bit(x, y) for x, y in cells}
        mask = bytearray(max(bits, default=0) // 8 + 1)
        for bit in bits:
            mask[bit >> 3] |= 1 << (bit & 7)
        return int.from_bytes(mask, "little")

    def left_after(self, used: Sequence[str] = ()) -> list[int]:
        """Each group's stock, less these pieces."""
        return [sum(self.stock[name] - used.count(name) for name in names) for names in self.groups]

    def pieces_of(self, placements: Iterable[Placement], used: Sequence[str] = ()) -> list[tuple[str, Cells]]:
        """The name and cells of each placement, drawing on the stock that `used` leaves."""
        left = {name: count - used.count(name) for name, count in self.stock.items()}
        pieces = []
        for index, first in placements:
            form = self.forms[index]
            name = next(name for name in self.groups[form.group] if left[name] > 0)
            left[name] -= 1
            lines = (divmod(first + offset, self.stride) for offset in form.offsets)
            pieces.append((name, in_reading_order((a, b) if self._by_column else (b, a) for a, b in lines)))
        return pieces


def puzzle_of(world: World) -> TilingPuzzle:
    return world.index(_build, Silhouette, Model)


@read_only
def _build(world: World) -> TilingPuzzle:
    stock = {model.name: model.stock for _, (model,) in world.query(Model)}
    return TilingPuzzle(world.single(Silhouette).rows, world.constant(PieceSet), stock)
