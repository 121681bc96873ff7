"""The pictures in the lists of levels. `python -m game.ui.previews` updates the committed ones."""
