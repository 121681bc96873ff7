"""Seeded noise that wraps round at the edges."""

import numpy as np

from assets.painting.shapes import Field


def uniform(seed: int, *shape: int) -> Field:
    """Numbers from 0 to 1. Raw bits, unlike NumPy's distributions, stay the same between its versions."""
    bits = np.random.PCG64(seed).random_raw(int(np.prod(shape)))
    return ((bits >> np.uint64(40)) / 2**24).reshape(shape)


def clouds(seed: int, size: int, grain: float) -> Field:
    """A square of blotches about `grain` pixels across, with a mean of 0 and a deviation of 1."""
    frequency = np.fft.fftfreq(size)[:, None] ** 2 + np.fft.rfftfreq(size)[None, :] ** 2
    spectrum = np.fft.rfft2(uniform(seed, size, size) - 0.5) * np.exp(-frequency * grain**2 * 2)
    field = np.fft.irfft2(spectrum)
    return np.asarray((field - field.mean()) / field.std())
