"""Oscillators, envelopes and filters. A wave is an array of samples from -1 to 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assets.noise import uniform

RATE = 22_050

Wave = NDArray[np.floating]

# The strength of each harmonic. Waves built from these, unlike true saws and squares, do not alias.
SINE = (1.0,)
SAW = tuple(0.6 / n for n in range(1, 15))
SQUARE = tuple(n % 2 / n for n in range(1, 14))
TRIANGLE = (1, 0, -1 / 9, 0, 1 / 25, 0, -1 / 49)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """The frequency of a MIDI note: 69 is the A above middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def tone(frequency: float | Wave, seconds: float, timbre: Sequence[float] = SINE, dulling: float = 0) -> Wave:
    """A steady or moving pitch. With `dulling`, high harmonics die first, as a plucked string's do."""
    time = clock(seconds)
    phase = 2 * np.pi * np.cumsum(np.broadcast_to(frequency, time.shape)) / RATE
    wave = np.zeros_like(time)
    for n, strength in enumerate(timbre, 1):
        if strength and (n == 1 or n * np.max(frequency) < RATE * 0.46):
            wave += strength * np.sin(n * phase) * np.exp(-dulling * (n - 1) * time)
    return wave


def glide(start: float, end: float, seconds: float) -> Wave:
    return np.asarray(start * (end / start) ** (clock(seconds) / seconds))


def noise(seconds: float, seed: int = 0) -> Wave:
    return uniform(seed, round(seconds * RATE)) * 2 - 1


def shaped(wave: Wave, attack: float = 0.002, decay: float = 0, release: float = 0.01) -> Wave:
    """Applies an envelope: attack, exponential decay to `exp(-decay)` at the end, and release."""
    time = np.arange(len(wave)) / RATE
    ends = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    return np.asarray(wave * ends * np.exp(-decay * time / time[-1]))


def band(wave: Wave, low: float = 0, high: float = RATE, looped: bool = False) -> Wave:
    """Keeps the frequencies between `low` and `high`, with gentle slopes."""
    length = len(wave) if looped else 1 << (len(wave) + RATE // 10).bit_length()
    frequency = np.fft.rfftfreq(length, 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / frequency) ** 4) * (1 + (frequency / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave, length) * gain, length)[: len(wave)]


def mix(*parts: Wave | tuple[float, Wave]) -> Wave:
    """Adds waves together. One given as `(seconds, wave)` starts that late."""
    timed = [(round(part[0] * RATE), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    total = np.zeros(max(start + len(wave) for start, wave in timed))
    for start, wave in timed:
        total[start : start + len(wave)] += wave
    return total


def sweep(start: float, end: float, seconds: float, timbre: Sequence[float] = SINE, decay: float = 3) -> Wave:
    """A note that slides and dies away: a thump when low, a zap when high."""
    return shaped(tone(glide(start, end, seconds), seconds, timbre), decay=decay)


def hiss(low: float, high: float, seconds: float, decay: float = 5, attack: float = 0.001) -> Wave:
    """A burst of noise in a band, with a peak near 1."""
    wave = band(noise(seconds, round(low + high)), low, high)
    return shaped(wave / np.abs(wave).max(), attack, decay)


def loudness(wave: Wave, seconds: float) -> float:
    """The level in dB of the loudest stretch of that length, with the bass discounted as ears do."""
    span = round(seconds * RATE)
    energy = np.cumsum(np.pad(band(wave, 120) ** 2, span))
    return float(10 * np.log10((energy[span:] - energy[:-span]).max() / span))
