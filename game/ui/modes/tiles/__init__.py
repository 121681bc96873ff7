"""How Tiles looks and sounds."""

from game.ui.modes.tiles.view import TilesView

VIEW = TilesView
