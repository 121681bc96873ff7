"""Turns written music into a loop. Notes that ring past the end wrap to the start, so it is seamless.

A line of music is one word to a step: a note (`C#5`, `Bb3`), `-` to hold it, or `.` to rest. Bars end in `|`.
"""

from collections.abc import Callable, Iterator

import numpy as np

from assets.synthesis.instruments import Instrument
from assets.synthesis.waves import RATE, Wave, band, hertz, hiss

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
CHORDS = {
    "": (0, 4, 7, 12),
    "m": (0, 3, 7, 12),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "M7": (0, 4, 7, 11),
    "sus": (0, 5, 7, 12),
}
LOUDNESS_DB = -17


def _semitone(word: str) -> tuple[int, str]:
    """The pitch class that a word starts with, and the rest of the word."""
    accidental = {"#": 1, "b": -1}.get(word[1:2], 0)
    return SEMITONES[word[0]] + accidental, word[1 + abs(accidental) :]


def midi(note: str) -> int:
    semitone, octave = _semitone(note)
    return semitone + 12 * (int(octave) + 1)


class Song:
    """One bar to each chord. `swing` is the share of an eighth note by which off-beats come late."""

    def __init__(self, tempo: float, chords: str, beats: int = 4, swing: float = 0) -> None:
        self._chords = [_semitone(chord) for chord in chords.split()]
        self._beat, self._beats, self._swing = 60 / tempo, beats, swing
        # A round length keeps the Fourier transforms of the whole loop quick.
        length = round(len(self._chords) * beats * self._beat * RATE / 256) * 256
        self._dry, self._wet = np.zeros(length), np.zeros(length)
        self._notes: dict[tuple[Instrument, int, float], Wave] = {}

    def melody(self, instrument: Instrument, level: float, line: str, start: int = 0, up: int = 0) -> None:
        """Plays a line from bar `start`, `up` semitones higher than written."""
        for bar, words in enumerate(line.strip(" \n|").split("|"), start):
            for beat, beats, word in self._steps(words.split()):
                self._add(bar, beat, level * self._note(instrument, midi(word) + up, beats), wet=1)

    def figure(
        self, instrument: Instrument, level: float, lowest: str, steps: str, bars: range | None = None
    ) -> None:
        """Plays each bar's chord in a pattern. A digit picks one of its notes, from the root; `x` is all."""
        floor = midi(lowest)
        for bar in bars or range(len(self._chords)):
            root, kind = self._chords[bar]
            chord = [floor + (root - floor) % 12 + interval for interval in CHORDS[kind]]
            # Whole chords are folded into one octave, so that each voice moves little.
            folded = sorted({floor + (note - floor) % 12 for note in chord})
            for beat, beats, step in self._steps(list(steps)):
                for note in folded if step == "x" else [chord[int(step)]]:
                    self._add(bar, beat, level * self._note(instrument, note, beats), wet=float(floor > 45))

    def drum(self, drum: Callable[[], Wave], level: float, steps: str, bars: range | None = None) -> None:
        """`x` is a stroke and `o` a soft one."""
        stroke = drum() * level
        for bar in bars or range(len(self._chords)):
            for beat, _, step in self._steps(list(steps)):
                self._add(bar, beat, stroke * (1 if step == "x" else 0.5), wet=0.2)

    def loop(self, room: float) -> Wave:
        """The finished loop, with a share `room` of reverberation."""
        length = len(self._dry)
        tail = np.pad(hiss(250, 3500, 1.8, decay=6, attack=0.02), (RATE // 50, 0))
        echo = np.fft.irfft(np.fft.rfft(self._wet) * np.fft.rfft(tail / np.linalg.norm(tail), length), length)
        wave = band(self._dry + room * 0.6 * echo, 35, 8000, looped=True)
        wave *= 10 ** (LOUDNESS_DB / 20) / band(wave, 120, looped=True).std()
        wave = 0.95 * np.tanh(wave / 0.95)
        return np.asarray(wave - wave.mean())

    def _steps(self, words: list[str]) -> Iterator[tuple[float, float, str]]:
        """Each sounded word of a bar, with its start and length in beats."""
        if len(words) % self._beats and self._beats % len(words):
            raise ValueError(f"{' '.join(words)!r} does not fit a bar of {self._beats} beats")
        step = self._beats / len(words)
        for start, word in enumerate(words):
            if word not in "-.":
                end = next((i for i in range(start + 1, len(words)) if words[i] != "-"), len(words))
                yield start * step, (end - start) * step, word

    def _note(self, instrument: Instrument, note: int, beats: float) -> Wave:
        key = instrument, note, beats
        if key not in self._notes:
            self._notes[key] = instrument(hertz(note), beats * self._beat)
        return self._notes[key]

    def _add(self, bar: int, beat: float, wave: Wave, wet: float) -> None:
        late = self._swing / 2 if beat % 1 == 0.5 else 0
        start = round((bar * self._beats + beat + late) * self._beat * RATE)
        fits = min(len(wave), len(self._dry) - start)
        for track, share in ((self._dry, 1.0), (self._wet, wet)):
            track[start : start + fits] += wave[:fits] * share
            track[: len(wave) - fits] += wave[fits:] * share
