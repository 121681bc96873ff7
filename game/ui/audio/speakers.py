"""Audio output through pyglet."""

from contextlib import suppress
from typing import Protocol

import arcade  # noqa: F401  Sets pyglet's options, which must come before its media.
from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat

from game.ui.audio.clips import Clip


class Playing(Protocol):
    def set_volume(self, volume: float) -> None: ...
    def stop(self) -> None: ...


class Speakers(Protocol):
    def start(self, clip: Clip, volume: float, looped: bool) -> Playing: ...


class SoundCard:
    """Plays through pyglet. Driver errors, as when a headset is unplugged, never stop the game."""

    def start(self, clip: Clip, volume: float, looped: bool) -> Playing:
        playing = _Player()
        try:
            playing.begin(ClipSource(clip, looped), volume)
        except Exception:
            playing.stop()
        return playing


class _Player:
    def __init__(self) -> None:
        self._player: media.Player | None = None

    def begin(self, source: media.Source, volume: float) -> None:
        self._player = media.Player()
        self._player.volume = volume
        self._player.queue(source)
        self._player.play()

    def set_volume(self, volume: float) -> None:
        if self._player is not None:
            with suppress(Exception):
                self._player.volume = volume

    def stop(self) -> None:
        player, self._player = self._player, None
        if player is not None:
            with suppress(Exception):
                player.pause()
            with suppress(Exception):
                player.delete()


class ClipSource(media.Source):
    """Feeds a clip to a player. It loops by itself, since a player that loops leaves a gap at the join."""

    def __init__(self, clip: Clip, looped: bool) -> None:
        self.audio_format = AudioFormat(channels=1, sample_size=16, sample_rate=clip.rate)  # type: ignore[assignment]
        self._samples, self._rate, self._looped, self._place = clip.samples, clip.rate, looped, 0

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._place = int(timestamp * self._rate)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        data = b""
        while len(data) + 2 <= num_bytes:
            if self._looped:
                self._place %= len(self._samples)
            part = self._samples[self._place : self._place + (num_bytes - len(data)) // 2]
            if not len(part):
                break
            self._place += len(part)
            data += part.tobytes()
        return AudioData(data, len(data)) if data else None
