"""Sound effects and music. With no sound card, or a bad file, there is silence and no error."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import assets
from game.sound_files import SoundError
from game.ui.audio.clips import Clip, read_clip
from game.ui.audio.music import Music
from game.ui.audio.speakers import SoundCard, Speakers
from game.ui.audio.voices import MAX_VOICES, Voices

# Repeats of a sound within this time are dropped: they would only make it louder.
REPEAT_SECONDS = 0.045
# Starting a player can take milliseconds, so any more wait for the next frame.
STARTS_PER_FRAME = 3
# A sound that has waited this long is dropped, as it no longer matches the screen.
STALE_SECONDS = 0.2

Folder = Path | None


@dataclass(frozen=True, slots=True)
class _Request:
    folder: Folder
    volume: float
    pitch: float
    made: float


class Audio:
    """Keep one for the life of the window, and call `update` every frame, during a pause too.

    A `name` is a built-in sound's, or the path of a sound file from `folder`, the one that holds the level.
    The reason why a file cannot be played is kept in `faults`.
    """

    def __init__(self, speakers: Speakers | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        speakers = speakers or SoundCard()
        self.faults: dict[str, str] = {}
        self._clock = clock
        self._voices, self._music = Voices(speakers), Music(speakers)
        self._effects_volume = 1.0
        self._clips: dict[Path, Clip | None] = {}
        self._unread = assets.sound_names()
        self._asked: dict[str, float] = {}
        self._waiting: dict[str, _Request] = {}
        self._starts_left = STARTS_PER_FRAME
        self._song: tuple[str, Folder] | None = None
        self._song_changed = False

    def set_volumes(self, effects: float, music: float) -> None:
        """Each from 0 to 1."""
        self._effects_volume, self._music.volume = _share(effects), _share(music)

    def play(self, name: str, folder: Folder = None, volume: float = 1.0, pitch: float = 1.0) -> None:
        """A `pitch` of 2 is an octave up. Asking for one sound many times in a tick costs next to nothing."""
        now = self._clock()
        if name in self._asked and now - self._asked[name] < REPEAT_SECONDS:
            return
        volume = _share(volume) * self._effects_volume
        if name and volume and len(self._waiting) < MAX_VOICES:
            self._asked[name] = now
            self._waiting[name] = _Request(folder, volume, min(4.0, max(0.25, pitch)), now)
            self._start_waiting(now)

    def music(self, name: str | None, folder: Folder = None) -> None:
        """Fades to a loop (`title`, a mode's name or a file), or to silence. The same loop plays on."""
        song = (name, None if assets.is_built_in(name) else folder) if name else None
        if song != self._song:
            self._song, self._song_changed = song, True

    def update(self, seconds: float) -> None:
        now = self._clock()
        self._voices.update(seconds, now)
        self._starts_left = STARTS_PER_FRAME
        self._start_waiting(now)
        # At most one file is read ahead in a frame, and none before the first.
        if self._song_changed:
            self._song_changed = False
            self._music.wanted = self._song and self._read(self._song[0], _path(assets.MUSIC, *self._song))
        elif self._unread:
            self._clip(self._unread.pop(), None)
        self._music.update(seconds)

    def read_ahead(self, name: str, folder: Folder = None) -> None:
        """Preloads a level's own sound, so that its first `play` does not wait for the file."""
        self._clip(name, folder)

    def forget_files(self) -> None:
        """Drops the users' sounds, so that they are read again when a level reloads."""
        self.faults.clear()
        self._clips = {path: clip for path, clip in self._clips.items() if path.parent == assets.SOUNDS}
        self._song_changed |= self._song is not None and not assets.is_built_in(self._song[0])

    def close(self) -> None:
        self._waiting.clear()
        self._voices.stop()
        self._song = self._music.wanted = None
        self._music.stop()

    def _start_waiting(self, now: float) -> None:
        while self._waiting and self._starts_left:
            name = next(iter(self._waiting))
            request = self._waiting.pop(name)
            if now - request.made < STALE_SECONDS and (clip := self._clip(name, request.folder)):
                self._starts_left -= 1
                self._voices.start(
                    clip if request.pitch == 1 else clip.pitched(request.pitch), request.volume, now
                )

    def _clip(self, name: str, folder: Folder) -> Clip | None:
        path = _path(assets.SOUNDS, name, folder)
        if path not in self._clips:
            self._clips[path] = self._read(name, path)
        return self._clips[path]

    def _read(self, name: str, path: Path) -> Clip | None:
        try:
            return read_clip(path)
        except SoundError as error:
            self.faults[name] = f"The sound {name!r} cannot be played: {error}."
            return None


def _path(built_ins: Path, name: str, folder: Folder) -> Path:
    return assets.built_in_file(built_ins, name) if assets.is_built_in(name) else (folder or Path()) / name


def _share(volume: float) -> float:
    return min(1.0, max(0.0, volume))
