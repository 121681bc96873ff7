"""How Builder looks and sounds."""

from game.ui.modes.builder.view import BuilderView

VIEW = BuilderView
