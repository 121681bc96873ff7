"""Building blocks shared by the sound effects, and the effects' loudness levels."""

from collections.abc import Iterator

import numpy as np

from assets.synthesis.instruments import Instrument
from assets.synthesis.sequencer import midi
from assets.synthesis.waves import SAW, Wave, band, clock, glide, hertz, hiss, mix, noise, shaped, sweep, tone

# In dB. The more often a sound is heard, the quieter it is.
FAINT, SOFT, PLAIN, LOUD = -26, -21, -16, -13

Sounds = Iterator[tuple[str, float, Wave]]


def run(instrument: Instrument, notes: str, step: float, last: float | None = None) -> Wave:
    """Notes `step` seconds apart. The last is held for `last` seconds."""
    pitches = [hertz(midi(note)) for note in notes.split()]
    lengths = [step] * (len(pitches) - 1) + [last or step]
    return mix(*((i * step, instrument(pitch, lengths[i])) for i, pitch in enumerate(pitches)))


def chord(instrument: Instrument, notes: str, seconds: float) -> Wave:
    return mix(*(instrument(hertz(midi(note)), seconds) for note in notes.split())) / 2


def knock(frequency: float, seconds: float = 0.07) -> Wave:
    """Wood on wood."""
    body = sweep(frequency * 1.25, frequency, seconds, (1, 0.25, 0.1), 5)
    return mix(body, 0.35 * hiss(frequency * 2, frequency * 8, 0.015))


def clang(frequency: float, seconds: float) -> Wave:
    """Metal, whose overtones are not harmonic."""
    partials = (shaped(tone(frequency * r, seconds), decay=4 + r) / r for r in (1, 1.59, 2.32, 3.17, 4.4))
    return mix(*partials, 0.6 * hiss(2000, 8000, 0.02))


def whoosh(low: float, high: float, seconds: float) -> Wave:
    return hiss(low, high, seconds, decay=3, attack=seconds / 2)


def boom(seconds: float) -> Wave:
    layers = (
        hiss(40, 450, seconds),
        0.5 * hiss(300, 3500, seconds / 2, 6),
        0.7 * sweep(130, 35, seconds * 0.6),
    )
    return np.tanh(2 * mix(*layers))


def rubble(pieces: int, seconds: float) -> Wave:
    """Stones that fall one after another, ever smaller."""
    falls = enumerate(noise(1, pieces)[:pieces].tolist())
    return mix(
        *(
            ((i + 0.4 * abs(r)) * seconds / pieces, hiss(300, 1800 + 900 * r, 0.08) * 0.85**i)
            for i, r in falls
        )
    )


def throat(start: float, end: float, seconds: float, vowel: float = 600) -> Wave:
    """A rough voice, with its resonance near `vowel` hertz."""
    time = clock(seconds)
    voice = tone(glide(start, end, seconds) * (1 + 0.05 * np.sin(2 * np.pi * 9 * time)), seconds, SAW)
    rasp = np.tanh(3 * voice + 0.5 * noise(seconds)) * (1 + 0.5 * np.sin(2 * np.pi * 31 * time))
    return shaped(band(rasp, vowel * 0.6, vowel * 1.6), seconds / 8, 1.5, seconds / 3)
