"""Buttons, choices, fields, sliders and lists, which work alike by mouse, keys and pad."""

from game.ui.widgets.kit import Widgets

__all__ = ["Widgets"]
