"""Limits the number of effects that play at once, and their total volume so that they never clip."""

from dataclasses import dataclass

from game.ui.audio.clips import Clip
from game.ui.audio.speakers import Playing, Speakers

MAX_VOICES = 12
# The share of full scale that effects may fill. Music has the rest.
HEADROOM = 0.74
# A driver may start a sound this many seconds late.
LATENCY = 0.15
# After a loud moment, the gain rises by this much a second.
RECOVERY = 2.5


@dataclass(slots=True)
class Voice:
    clip: Clip
    volume: float
    started: float
    playing: Playing

    def peak_to_come(self, now: float) -> float:
        return self.volume * self.clip.peak_after(now - self.started - LATENCY)


class Voices:
    """All voices share one gain, which drops before a new one starts if their peaks could add up too high."""

    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._voices: list[Voice] = []
        self._gain = 1.0

    def start(self, clip: Clip, volume: float, now: float) -> None:
        if len(self._voices) >= MAX_VOICES:
            faintest = min(self._voices, key=lambda voice: voice.peak_to_come(now))
            self._voices.remove(faintest)
            faintest.playing.stop()
        self._limit(self._gain, now, joining=volume * clip.peak_after(0))
        self._voices.append(Voice(clip, volume, now, self._speakers.start(clip, volume * self._gain, False)))

    def update(self, seconds: float, now: float) -> None:
        for voice in [each for each in self._voices if now > each.started + each.clip.seconds + LATENCY]:
            self._voices.remove(voice)
            voice.playing.stop()
        self._limit(min(1.0, self._gain + RECOVERY * seconds), now)

    def stop(self) -> None:
        while self._voices:
            self._voices.pop().playing.stop()

    def _limit(self, wanted: float, now: float, joining: float = 0) -> None:
        peak = joining + sum(voice.peak_to_come(now) for voice in self._voices)
        gain = min(wanted, HEADROOM / peak) if peak else wanted
        if gain != self._gain:
            self._gain = gain
            for voice in self._voices:
                voice.playing.set_volume(voice.volume * gain)
