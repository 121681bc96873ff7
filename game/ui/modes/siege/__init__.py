"""How Siege looks and sounds."""

from game.ui.modes.siege.view import SiegeView

VIEW = SiegeView
