"""Instruments, which turn a frequency and a length into a note, and drums."""

from collections.abc import Callable

import numpy as np

from assets.synthesis.waves import SAW, SQUARE, TRIANGLE, Wave, clock, hiss, mix, shaped, sweep, tone

Instrument = Callable[[float, float], Wave]


def _vibrato(frequency: float, seconds: float, depth: float) -> Wave:
    time = clock(seconds)
    return np.asarray(frequency * (1 + depth * np.minimum(time * 3, 1) * np.sin(2 * np.pi * 5.5 * time)))


def _struck(frequency: float, seconds: float, *partials: tuple[float, float, float]) -> Wave:
    """Sines given as ratio, strength and decay. Any too high for the sample rate is left out."""
    audible = (partial for partial in partials if partial[0] * frequency < 10_000)
    return mix(
        *(level * shaped(tone(frequency * ratio, seconds), decay=decay) for ratio, level, decay in audible)
    )


def bell(frequency: float, seconds: float) -> Wave:
    return _struck(frequency, seconds + 0.5, (1, 1, 5), (2, 0.35, 7), (3, 0.15, 10), (4.2, 0.1, 16))


def marimba(frequency: float, seconds: float) -> Wave:
    return _struck(frequency, min(seconds, 0.4) + 0.25, (1, 1, 5), (4, 0.3, 18), (9.2, 0.06, 40))


def keys(frequency: float, seconds: float) -> Wave:
    """An electric piano."""
    time = clock(seconds + 0.2)
    phase = 2 * np.pi * frequency * time
    return shaped(np.sin(phase + 1.5 * np.exp(-3 * time) * np.sin(phase)), 0.004, 2, 0.2)


def pluck(frequency: float, seconds: float) -> Wave:
    return shaped(tone(frequency, seconds + 0.15, SAW, dulling=5), 0.003, 3, 0.08)


def chip(frequency: float, seconds: float) -> Wave:
    return 0.7 * shaped(tone(_vibrato(frequency, seconds, 0.006), seconds, SQUARE, 0.5), 0.004, 0.8, 0.03)


def flute(frequency: float, seconds: float) -> Wave:
    return shaped(tone(_vibrato(frequency, seconds, 0.007), seconds, (1, 0.3, 0.12, 0.04)), 0.04, 0.4, 0.07)


def ghost(frequency: float, seconds: float) -> Wave:
    """A theremin, which slides up to each note."""
    pitch = _vibrato(frequency, seconds, 0.016) * (1 - 0.05 * np.exp(-22 * clock(seconds)))
    return shaped(tone(pitch, seconds, (1, 0.35, 0.2, 0.05)), 0.03, 0.3, 0.08)


def brass(frequency: float, seconds: float) -> Wave:
    pair = tone(frequency, seconds, SAW[:9], 0.5) + 0.5 * tone(frequency * 1.004, seconds, SAW[:6], 0.5)
    return shaped(pair, 0.025, 0.5, 0.05)


def pad(frequency: float, seconds: float) -> Wave:
    choir = mix(*(tone(frequency * detune, seconds + 0.4, SAW[:5]) for detune in (0.996, 1, 1.0047)))
    return 0.5 * shaped(choir, 0.35, 0.3, 0.5)


def bass(frequency: float, seconds: float) -> Wave:
    """Round, with enough harmonics to be heard on a laptop."""
    return shaped(tone(frequency, seconds, (1, 0.55, 0.3, 0.12), 1.5), 0.005, 1.2, 0.03)


def growl(frequency: float, seconds: float) -> Wave:
    return shaped(np.tanh(2.2 * tone(frequency, seconds, SAW, 3)), 0.004, 1.2, 0.02)


def kick() -> Wave:
    return mix(
        shaped(tone(48 + 130 * np.exp(-38 * clock(0.22)), 0.22), decay=4), 0.15 * hiss(900, 4000, 0.015)
    )


def snare() -> Wave:
    return mix(0.8 * hiss(900, 7000, 0.17), 0.45 * sweep(230, 160, 0.09, TRIANGLE))


def hat() -> Wave:
    return 0.3 * hiss(6000, 10_000, 0.05)


def shaker() -> Wave:
    return 0.3 * hiss(4000, 9000, 0.08, 4, attack=0.015)


def rim() -> Wave:
    return mix(0.4 * sweep(900, 820, 0.04, decay=5), 0.2 * hiss(1500, 5000, 0.02))


def tom() -> Wave:
    return mix(0.9 * sweep(135, 72, 0.35, (1, 0.3), 4.5), 0.25 * hiss(150, 1200, 0.08))


def crash() -> Wave:
    return 0.45 * hiss(3000, 9500, 1.3)
