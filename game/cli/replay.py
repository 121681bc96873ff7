"""`fivefold replay`: shows a replay, or checks it without a window."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.replay import Playback, Replay, ReplayError, read_replay
from game.terminal import fail, plain
from game.wording import counted, outcome


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it without a window, and compare every checkpoint.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Verify it, and print the last state as JSON.")
    ] = False,
) -> None:
    """Show a replay. With --verify, exit with 1 if play differs from the recording."""
    try:
        replay = read_replay(file)
    except ReplayError as error:
        fail(str(error))
    try:
        playback = Playback(replay, seekable=not (verify or as_json))
    except ReplayError as error:
        fail(f"{file}: {error}")
    with playback:
        if verify or as_json:
            _verify(playback, file, as_json)
        else:
            from game.ui.start import show_replay

            show_replay(playback)


def _verify(playback: Playback, file: Path, as_json: bool) -> None:
    while not playback.finished and (as_json or playback.divergence is None):
        playback.step()
    if as_json:
        print(json.dumps(playback.game.state()), flush=True)
    if playback.divergence is not None:
        fail(f"{file}: {playback.divergence}")
    if not as_json:
        game = playback.game
        print(plain(f"{file}: {_agreement(playback.replay)} {outcome(game, game.mode.winner_in(game))}"))


def _agreement(replay: Replay) -> str:
    cut = f" The recording was cut short by {replay.crash}, which does not recur." if replay.crash else ""
    return f"Play matches the recording at {counted(len(replay.checkpoints), 'checkpoint')}.{cut}"
