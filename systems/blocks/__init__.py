"""The rules of Blocks. `game.modes.blocks` gives their order."""
