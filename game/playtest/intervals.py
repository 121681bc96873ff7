"""The confidence interval of a win rate."""

import math

_Z_95 = 1.96


def wilson_interval(won: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of the win rate. It stays accurate near 0 and 1, and over few games."""
    z = _Z_95
    centre, reach = won + z * z / 2, z * math.sqrt(won * (games - won) / games + z * z / 4)
    return max(0.0, (centre - reach) / (games + z * z)), min(1.0, (centre + reach) / (games + z * z))
