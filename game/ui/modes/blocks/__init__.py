"""How Blocks looks and sounds."""

from game.ui.modes.blocks.view import BlocksView

VIEW = BlocksView
