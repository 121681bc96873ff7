"""A playtest as a picture: how the runs ended, and histograms of their scores and lengths."""

import io
import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from components.core.progress import Status
from game.files import write_bytes
from game.playtest.runs import RunResult
from game.playtest.summary import OUTCOMES, Summary
from game.terminal import plain
from game.wording import FEW_TICKS

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".pdf": "PDF"}

_WIDTH, _MARGIN = 1000, 36
# Pixels to each unit of the layout.
_SCALE = 2
_MOST_ENDINGS, _ROW = 8, 28
_MOST_BINS, _PLOT_HEIGHT = 16, 200
_PAPER, _INK, _MUTED, _GRID = "#ffffff", "#1c1c2b", "#63637a", "#e4e4ec"
# They differ in lightness too, for colour-blind readers and for print.
_COLORS: dict[Status, str] = {"won": "#1f5fa8", "lost": "#ee8a3c", "draw": "#55555f", "playing": "#c3c6d2"}


class _Sheet:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH * _SCALE, height * _SCALE), _PAPER)
        self._pen = ImageDraw.Draw(self.image)

    def box(self, left: float, top: float, right: float, bottom: float, color: str) -> None:
        self._pen.rectangle([round(edge * _SCALE) for edge in (left, top, right, bottom)], color)

    def text(
        self, text: str, x: float, y: float, size: int = 13, color: str = _MUTED, anchor: str = "lm",
        room: float = _WIDTH - 2 * _MARGIN,
    ) -> float:  # fmt: skip
        """Draws one line, cut short to fit `room`, and returns its width."""
        font, text = ImageFont.load_default(size * _SCALE), plain(text)
        while font.getlength(text) > room * _SCALE:
            text = f"{text[:-4]}..."
        self._pen.text((x * _SCALE, y * _SCALE), text, color, font, anchor)
        return font.getlength(text) / _SCALE


def save_chart(summary: Summary, path: Path) -> None:
    """The suffix must be one of `FORMATS`."""
    endings = _endings(summary)
    below = 160 + _ROW * len(endings)
    sheet = _Sheet(below + _PLOT_HEIGHT + 110)
    sheet.text(summary.title, _MARGIN, 42, 26, _INK)
    sheet.text(summary.headline(), _MARGIN, 76, 15)
    _draw_legend(sheet, summary, 76)
    _draw_endings(sheet, endings, 120)
    _draw_histogram(sheet, summary, "Score", lambda run: run.score, _MARGIN, below + 16)
    unit, ticks = ("seconds", 60) if max(run.ticks for run in summary.runs) >= FEW_TICKS else ("ticks", 1)
    _draw_histogram(sheet, summary, f"Length in {unit}", lambda run: run.ticks / ticks, 524, below + 16)
    data = io.BytesIO()
    sheet.image.save(data, FORMATS[path.suffix.lower()])
    write_bytes(path, data.getvalue())


def _endings(summary: Summary) -> list[tuple[str, Status, int]]:
    causes = list(summary.causes().items())
    if len(causes) > _MOST_ENDINGS:
        causes[_MOST_ENDINGS - 1 :] = [("other causes", sum(n for _, n in causes[_MOST_ENDINGS - 1 :]))]
    rows: list[tuple[str, Status, int]] = []
    for status, word in OUTCOMES.items():
        if status == "lost":
            rows += [(f"lost: {cause}", status, count) for cause, count in causes]
        elif summary.count(status):
            rows.append((word, status, summary.count(status)))
    return rows


def _draw_legend(sheet: _Sheet, summary: Summary, y: float) -> None:
    x: float = _WIDTH - _MARGIN
    for status, word in reversed(OUTCOMES.items()):
        if summary.count(status):
            x -= sheet.text(word, x, y, anchor="rm") + 18
            sheet.box(x, y - 6, x + 12, y + 6, _COLORS[status])
            x -= 18


def _draw_endings(sheet: _Sheet, endings: list[tuple[str, Status, int]], top: float) -> None:
    sheet.text("How the runs ended", _MARGIN, top, 17, _INK)
    left, most = _MARGIN + 190, max(count for _, _, count in endings)
    for row, (label, status, count) in enumerate(endings):
        y, length = top + 32 + row * _ROW, (_WIDTH - _MARGIN - 56 - left) * count / most
        sheet.text(label, _MARGIN, y, 14, _INK, room=180)
        sheet.box(left, y - 9, left + length, y + 9, _COLORS[status])
        sheet.text(f"{count:,}", left + length + 8, y, 14)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is at least this."""
    power: int = 10 ** max(0, math.floor(math.log10(max(least, 1))))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _draw_histogram(
    sheet: _Sheet, summary: Summary, title: str, measure: Callable[[RunResult], float], x: float, y: float
) -> None:
    values = [measure(run) for run in summary.runs]
    step = _round_step((max(values) - min(values)) / (_MOST_BINS - 1))
    stacks = Counter(
        (int(value // step), run.status) for value, run in zip(values, summary.runs, strict=True)
    )
    totals = Counter(int(value // step) for value in values)
    bins = range(min(totals), max(max(totals) + 1, min(totals) + 5))
    left, right, floor = x + 40, x + 430, y + 40 + _PLOT_HEIGHT

    sheet.text(title, x, y, 17, _INK)
    sheet.text("runs", left - 8, y + 24, 11, anchor="rm")
    rise = _round_step(max(totals.values()) / 4)
    top = math.ceil(max(totals.values()) / rise) * rise
    for count in range(0, top + 1, rise):
        level = floor - _PLOT_HEIGHT * count / top
        sheet.box(left, level, right, level, _GRID if count else _MUTED)
        sheet.text(f"{count:,}", left - 8, level, 12, anchor="rm")

    width = (right - left) / len(bins)
    for place, number in enumerate(bins):
        edge, level = left + place * width, floor
        for status, color in _COLORS.items():
            if height := _PLOT_HEIGHT * stacks[number, status] / top:
                sheet.box(edge + 1, level - height, edge + width - 1, level, color)
                level -= height
    every = math.ceil((len(f"{bins.stop * step:,}") * 7 + 18) / width)
    for place in range(0, len(bins) + 1, every):
        sheet.box(left + place * width, floor, left + place * width, floor + 4, _MUTED)
        sheet.text(f"{(bins.start + place) * step:,}", left + place * width, floor + 16, 12, anchor="mm")
