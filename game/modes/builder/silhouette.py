"""Makes a puzzle of a picture: its outline becomes the target, with a stock that is sure to cover it."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from components.builder.pieces import Cells
from game.level import load_level
from game.level.limits import MAX_IMAGE
from game.mode import Imported, Importer, ImportRequest
from game.modes.builder.standard_pieces import STANDARD_PIECES
from game.wording import counted
from systems.builder.polyominoes import cells_of, neighbours, normalized, rows_of
from systems.core.rng import Rng

# A larger picture is scaled to about this many cells. Pixel art within the other two keeps its pixels.
_CELLS, _MOST_CELLS, _LONGEST_SIDE = 100, 240, 32
# How far a channel must be from the background's, out of 255.
_CONTRAST = 48
_FILL_SIDE = 200
_TRIES = 60
_TETROMINOES = STANDARD_PIECES["tetrominoes"]
# For what tetrominoes cannot cover, largest first.
_SMALL = {
    "Bar": (("XXX",), "pink"),
    "Corner": (("X.", "XX"), "#3fae8c"),
    "Pair": (("XX",), "#c9935f"),
    "Dot": (("X",), "#b9c4dd"),
}

Mask = NDArray[np.bool_]
Cell = tuple[int, int]


def _convert(request: ImportRequest) -> Imported:
    picture = Path(request.source)
    rows, columns = np.nonzero(_as_cells(_figure_in(picture)))
    target = rows_of(zip(columns.tolist(), rows.tolist(), strict=True))
    stock = _stock_for(cells_of(target))
    small = [name for name in _SMALL if name in stock]
    pieces = {
        name: {"shape": list(shape), "color": color}
        for name, (shape, color) in {**_TETROMINOES, **_SMALL}.items()
        if name in stock
    }
    data: dict[str, Any] = {
        "mode": "builder",
        "title": picture.stem[:200],
        "pieces": pieces if small else "tetrominoes",
        "stock": dict(sorted(stock.items())),
        "target": list(target),
    }
    load_level(data)
    summary = f"{len(target[0])} by {len(target)} cells, for {counted(stock.total(), 'piece')}"
    return Imported(data, summary, displaces=("generate", "picture", "turn_degrees"))


def _figure_in(picture: Path) -> Mask:
    """What is opaque; or, in a picture with no transparency, what differs from the colour of its border."""
    try:
        with Image.open(picture, formats=["PNG"]) as image:
            if max(image.size) > MAX_IMAGE:
                raise Image.DecompressionBombError
            # Pillow clips 16 bits of grey, where it should scale them.
            shallow = image.point(lambda grey: grey / 257) if image.mode.startswith("I") else image
            pixels = np.asarray(shallow.convert("RGBA"))
    except Image.DecompressionBombError:
        limit = f"The image limit is {MAX_IMAGE:,} by {MAX_IMAGE:,}."
        raise ValueError(f"{picture.name} is too large. {limit}") from None
    except (OSError, SyntaxError, ValueError) as error:
        if getattr(error, "errno", None):
            raise
        raise ValueError(
            f"{picture.name} is not a PNG image, or is damaged. Save it again as a PNG."
        ) from None
    figure: Mask = pixels[..., 3] >= 128
    if figure.all():
        border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        colors, counts = np.unique(border, axis=0, return_counts=True)
        # A small figure may fill its own border, so white counts as the background wherever it touches it.
        background = colors[-1] if colors[-1].min() > 255 - _CONTRAST // 3 else colors[counts.argmax()]
        figure = (np.maximum(pixels, background) - np.minimum(pixels, background)).max(axis=2) > _CONTRAST
    if not figure.any():
        raise ValueError(f"{picture.name} shows no shape. Draw one on a plain or transparent background.")
    return figure


def _as_cells(figure: Mask) -> Mask:
    rows, columns = (np.flatnonzero(figure.any(axis=axis)) for axis in (1, 0))
    figure = figure[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    # Enlarged pixel art changes only at multiples of its pixel's size.
    edges = [np.flatnonzero(np.diff(each, axis=0).any(axis=1)) + 1 for each in (figure, figure.T)]
    pixel = math.gcd(*figure.shape, *np.concatenate(edges).tolist())
    for art in (figure, figure[::pixel, ::pixel]):
        is_a_puzzle = art is figure or art.sum() >= _CELLS / 10
        if is_a_puzzle and max(art.shape) <= _LONGEST_SIDE and art.sum() <= _MOST_CELLS:
            return art
    figure = _filled_if_an_outline(figure)
    scale = min(math.sqrt(_CELLS / figure.sum()), _LONGEST_SIDE / max(figure.shape))
    height, width = (max(1, round(side * scale)) for side in figure.shape)
    cover = np.asarray(Image.fromarray(figure).convert("L").resize((width, height), Image.Resampling.BOX))
    # Thin lines cover little of any cell.
    cells: Mask = cover >= (128 if cover.max() >= 200 else cover.max() / 3)
    return cells


def _filled_if_an_outline(figure: Mask) -> Mask:
    """A line drawing stands for what it encloses. A thick shape keeps its holes."""
    lines = Image.fromarray(figure).convert("L")
    # The flood fill is slow. The margin lets it go all the way round.
    lines = lines.reduce(-(-max(lines.size) // _FILL_SIDE)).point(lambda ink: 255 * (ink > 0))
    lines = ImageOps.expand(lines, 1)
    ImageDraw.floodfill(lines, (0, 0), 1)
    marks = np.asarray(lines)[1:-1, 1:-1]
    filled: Mask = marks != 1
    return filled if filled.sum() > 3 * (marks == 255).sum() else figure


def _stock_for(target: Cells) -> Counter[str]:
    """The pieces of the tiling, of several tried, that needs the fewest small ones."""
    rng = Rng(1)
    stocks = (Counter(_tiling(set(target), rng)) for _ in range(_TRIES))
    return min(stocks, key=lambda stock: (sum(stock[name] for name in _SMALL), stock.total()))


def _tiling(free: set[Cell], rng: Rng) -> Iterator[str]:
    """Covers the most hemmed-in cell next, with a largest piece that leaves the shortest edge."""

    def open_sides(cell: Cell) -> int:
        return sum(each in free for each in neighbours(*cell))

    while free:
        x, y = min(free, key=lambda cell: (open_sides(cell), cell))
        placings = (
            (name, [(x + dx - ax, y + dy - ay) for dx, dy in cells])
            for name, cells in _OUTLINES
            for ax, ay in cells
        )
        name, cells = min(
            (each for each in placings if free.issuperset(each[1])),
            key=lambda each: (-len(each[1]), sum(map(open_sides, each[1])) + 3 * rng.random()),
        )
        free.difference_update(cells)
        yield name


def _turns(cells: Cells) -> Iterator[Cells]:
    for _ in range(4):
        yield (cells := normalized((y, -x) for x, y in cells))


_OUTLINES = [
    (name, cells)
    for name, (rows, _) in {**_TETROMINOES, **_SMALL}.items()
    for cells in dict.fromkeys(_turns(cells_of(rows)))
]

IMPORTER = Importer(
    reads="a PNG picture", recognises=lambda source: source.lower().endswith(".png"), convert=_convert
)
