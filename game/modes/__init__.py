"""The game's own modes, one package each. They are registered as a mod's are, but imported only when used."""

from game.registry import register_lazily

BUILT_IN_MODES = ("blocks", "builder", "tiles", "zomzom", "battle", "siege")


def register_built_in_modes() -> None:
    for name in BUILT_IN_MODES:
        register_lazily(name, f"game.modes.{name}.mode:MODE")
