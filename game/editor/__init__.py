"""The level editor, without its window. `game/ui/editor/` shows it; docs/editor.md has the design."""
