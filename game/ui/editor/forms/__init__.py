"""Draws the forms of `game.editor.forms` in the side panel."""
