"""Every sound and piece of music, as the samples that are stored."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from assets.recordings import combat, interface, items, places, puzzles, songs
from assets.synthesis.waves import Wave, band, loudness, shaped

# The mixer leaves effects this much headroom, so a single effect is never turned down.
EFFECT_PEAK = 0.72

Recordings = Iterator[tuple[str, NDArray[np.int16]]]


def sounds() -> Recordings:
    for family in (interface, puzzles, combat, places, items):
        for name, decibels, wave in family.sounds():
            yield name, _samples(_mastered(wave, decibels))


def music() -> Recordings:
    for song in songs.SONGS:
        yield song.__name__, _samples(song())


def _mastered(wave: Wave, decibels: float) -> Wave:
    """Removes DC offset and end clicks, sets the loudness, and soft-clips the peaks."""
    wave = shaped(band(wave, 45, 9000), attack=0.001, release=0.008)
    for _ in range(2):
        wave = wave * 10 ** ((decibels - loudness(wave, 0.1)) / 20)
        wave = EFFECT_PEAK * np.tanh(wave / EFFECT_PEAK)
    return wave


def _samples(wave: Wave) -> NDArray[np.int16]:
    return np.asarray(np.rint(wave * 32767), np.int16)
