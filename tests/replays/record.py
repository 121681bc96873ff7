"""Records each mode's stored replays and snapshot: `python -m tests.replays.record [MODE...]`.

Those of earlier revisions stay, to show that they still open.
"""

import gzip
import json
import sys
from pathlib import Path

from game import Game, load_level
from game.level import catalogue
from game.registry import mode_named, mode_names
from game.replay import SUFFIX, Playback, Recorder, read_replay
from game.testing import Monkey
from game.unattended import attach_bot, play_out

STORED = Path(__file__).parent / "stored"
TICKS = 480


def record(level, attach, path):
    with Game(level, 1 if level.seed is None else level.seed) as game:
        recorder = Recorder(game)
        attach(game)
        play_out(game, TICKS)
        recorder.replay().save(path)
        print(f"{path.name}: {game.status} at tick {game.tick}, {len(game.journal)} commands")


def record_snapshot(path):
    """Half way through a stored replay."""
    with Playback(replay := read_replay(path)) as playback:
        playback.seek(replay.ticks // 2)
        data = json.dumps(playback.game.snapshot(), separators=(",", ":")).encode("ascii")
    path.with_suffix(".snapshot").write_bytes(gzip.compress(data, mtime=0))


def record_mode(name):
    """Random play on the default level, and the bot on the first and the middle level with a goal."""
    mode = mode_named(name)
    levels = list(filter(mode.has_goal, (load_level(listing.id) for listing in catalogue(name))))
    games = {"random": (load_level({"mode": name}), lambda game: game.attach(Monkey(1, rate=0.2)))}
    if levels:
        games |= {"first": (levels[0], attach_bot), "middle": (levels[len(levels) // 2], attach_bot)}
    for label, (level, attach) in games.items():
        record(level, attach, STORED / f"{name}-revision-{mode.revision}-{label}{SUFFIX}")
    record_snapshot(STORED / f"{name}-revision-{mode.revision}-random{SUFFIX}")


if __name__ == "__main__":
    for name in sys.argv[1:] or mode_names():
        record_mode(name)
