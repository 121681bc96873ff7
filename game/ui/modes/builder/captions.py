"""The caption above the table, which says what to do next."""

from components.builder.hint import Hint
from components.builder.pieces import Copy
from game.engine import Game
from systems.builder.target_coverage import Coverage

_ADVICE = {
    "thinking": "Thinking\N{HORIZONTAL ELLIPSIS}",
    "impossible": "These pieces cannot cover this target.",
    "unknown": "No hint was found in time. Place a piece or two, and ask again.",
}


def caption(game: Game, cover: Coverage | None, hint: Hint) -> tuple[str, str]:
    """An icon's name, or none, and a sentence."""
    world = game.world
    if game.status != "playing":
        return "", ""
    if hint.advice == "place":
        return "hint", f"The {hint.name} piece can go on the marked cells."
    if hint.advice == "remove":
        return "hint", f"The marked {world.get(hint.entity, Copy).name} piece cannot stay where it is."
    if hint.advice != "none":
        return "hint", _ADVICE[hint.advice]
    if cover is not None and (fault := _fault(cover)):
        return "warning", fault
    if game.history.can_undo:
        return "", ""
    return "", game.level.description or (
        "Drag pieces from the shelf to cover the shape."
        if cover
        else "Drag pieces from the shelf to make a picture."
    )


def _fault(cover: Coverage) -> str:
    if cover.overlapping:
        return "Pieces overlap."
    if cover.outside:
        return "A piece sticks out."
    if cover.askew:
        return "A piece is not square on its cells."
    return "Covered! Now put the spare pieces away." if cover.spares and cover.covered == cover.area else ""
