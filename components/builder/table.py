"""The table's layout and target. These are components, not constants, because a target may be generated."""

from components.declare import component


@component()
class Bands:
    """The shelf of models runs from 0 to `middle_top`, and the bin from `bin_top` to `height`."""

    width: int
    height: int
    middle_top: int
    bin_top: int
    mino_size: float


@component()
class Silhouette:
    """The target. Its rows of "X" and "." start at cell (0, 0) of the `SnapGrid`."""

    rows: tuple[str, ...]
