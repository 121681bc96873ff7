"""Each army's colour and mark."""

from collections.abc import Mapping

import numpy as np
from arcade import Texture
from numpy.typing import NDArray

from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import BLACK, HUES, SERIES, WHITE, Color, mix
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Ints

_MARKS = ("dot", "triangle", "square", "diamond", "plus", "star", "cross", "ring", "bars", "chevron", "moon")


class ArmyColors:
    """Armies are identified by their index in the level's list."""

    def __init__(self, armies: Mapping[str, str], context: Context) -> None:
        """`armies` has each name with its written colour, or ""."""
        self._context = context
        self.names = list(armies)
        chosen = [color or (name.lower() if name.lower() in HUES else "") for name, color in armies.items()]
        # After the eight hues come the same again paler, and then darker.
        spare = ((hue, shade) for shade in range(4) for hue in SERIES if shade or hue not in chosen)
        self._hues = [(hue, 0) if hue else next(spare) for hue in chosen]
        codes = np.array([text_code(name) for name in self.names])
        self._by_code = codes.argsort()
        self._codes = codes[self._by_code]

    def places(self, teams: Floats) -> Ints:
        """The army index for each value in a column of `Team.name`."""
        return self._by_code.take(self._codes.searchsorted(teams), mode="clip")

    def color(self, army: int | str) -> Color:
        theme = self._context.theme
        if isinstance(army, str) and army not in self.names:
            return theme.muted
        hue, shade = self._hues[self.names.index(army) if isinstance(army, str) else army]
        return mix(theme.color(hue), WHITE if shade == 1 else BLACK, (0, 0.55, 0.35, 0.5)[shade])

    def colors(self) -> NDArray[np.float32]:
        return np.array([self.color(place) for place in range(len(self.names))], np.float32)

    def marks(self) -> list[Texture]:
        return [self._mark(place) for place in range(len(self.names))]

    def draw_mark(self, canvas: Canvas, army: int | str, x: float, y: float, size: float = 18) -> None:
        if not isinstance(army, str) or army in self.names:
            place = self.names.index(army) if isinstance(army, str) else army
            canvas.image(self._mark(place), Rect.around(x, y, size, size), color=self.color(place))

    def _mark(self, place: int) -> Texture:
        return self._context.textures.get(f"mark_{_MARKS[place % len(_MARKS)]}")
