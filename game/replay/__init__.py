"""Replays: a level, a seed and the commands, with hashes that show whether play takes the same course.

Recorder(game).replay().save(path)      # record any game
verify(read_replay(path))               # None, or the first Divergence
Playback(read_replay(path)).seek(600)   # watch, seek, and take over

`game.replay.library` keeps the games that were played in the window.
"""

from game.replay.file import SUFFIX, Replay, ReplayError, is_replay, read_replay
from game.replay.playback import Divergence, Playback, verify
from game.replay.recorder import Recorder

__all__ = [
    "SUFFIX",
    "Divergence",
    "Playback",
    "Recorder",
    "Replay",
    "ReplayError",
    "is_replay",
    "read_replay",
    "verify",
]
