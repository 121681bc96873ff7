"""What the results screen says of a game of Blocks."""

from components.blocks.play import HintCount
from components.core.progress import Status
from game.engine import Game
from game.modes.blocks.level import BlocksLevel
from game.modes.blocks.parts import keys_of
from game.ui.modes.blocks.stats import leading_labels, stat_values
from systems.blocks.playfield import playfields


def player_names(level: BlocksLevel) -> tuple[str, str]:
    return ("Player 1", "Player 2") if level.versus == "player" else ("You", f"Bot: {level.versus}")


def headline(level: BlocksLevel, status: Status) -> str:
    if level.versus == "player" and status != "draw":
        return f"{player_names(level)[status == 'lost']} wins"
    if status != "won":
        return ""
    if "seconds" in keys_of(level.goal) & keys_of(level.lose):
        return "Time is up"
    return "You win" if level.versus else "Solved" if level.is_puzzle else ""


def result_rows(level: BlocksLevel, game: Game) -> list[tuple[str, str]]:
    own, *rivals = (stat_values(field, game.progress.ticks) for field in playfields(game.world))
    if rivals:
        second = "Score" if level.is_race_of_two else "Attack / min"
        compared = ("Attack", second, "Lines", "Pieces / s", "Finesse")
        return [("Time", own["Time"]), *((label, f"{own[label]} : {rivals[0][label]}") for label in compared)]
    if level.is_puzzle:
        hints = str(game.world.single(HintCount).asked)
        return [*((label, own[label]) for label in ("Time", "Pieces", "Lines")), ("Hints", hints)]
    labels = [*leading_labels(level), "Lines", "Pieces", "Pieces / s", "Finesse faults", "Quads"]
    labels += ["T-spins" if level.rules.has_spins else "Finesse", "Best combo"]
    return [(label, own[label]) for label in labels]
