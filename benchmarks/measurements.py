"""The result of a benchmark case."""

from dataclasses import asdict, dataclass
from statistics import median
from typing import Any, Literal

Verdict = Literal["met", "missed", "reported", "unavailable", "failed"]


@dataclass(frozen=True, slots=True)
class Measurement:
    """One row of the table. Its ratio is ours over theirs, unless `faster` turns that round.

    Args:
        target: The most that the ratio may be; with `faster`, the least. With no peer, the most for `ours`.
        faster: Whether the ratio says how many times faster Fivefold is.
        trouble: Why there is no figure. `note` has the details.
    """

    title: str
    ours: float | None = None
    unit: str = ""
    against: str = ""
    theirs: float | None = None
    ratio: float | None = None
    target: float | None = None
    faster: bool = False
    note: str = ""
    trouble: Literal["unavailable", "failed"] | None = None

    @property
    def verdict(self) -> Verdict:
        judged = self.ours if self.ratio is None else self.ratio
        if self.trouble or self.target is None or judged is None:
            return self.trouble or "reported"
        return "met" if (judged >= self.target if self.faster else judged <= self.target) else "missed"

    def to_data(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "trouble"} | {
            "verdict": self.verdict
        }


def compared(
    title: str,
    ours: list[float],
    against: str,
    theirs: list[float],
    *,
    unit: str = "ms",
    at_most: float | None = None,
    times_faster: float | None = None,
    note: str = "",
) -> Measurement:
    """Medians of samples taken in turns. The ratio is the median of each turn's, which cancels drift.

    Samples in a unit that ends in "/s" are rates, of which more is better; all others are costs.
    """
    rates = unit.endswith("/s")
    faster = rates or times_faster is not None
    ratio = median(b / a if faster and not rates else a / b for a, b in zip(ours, theirs, strict=True))
    target = times_faster if faster else at_most
    return Measurement(title, median(ours), unit, against, median(theirs), ratio, target, faster, note)
