"""The inspector's view of areas, flags and triggers."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from components.arena.places import Areas
from components.core.progress import Progress
from components.core.triggers import TriggerLog, Triggers
from components.time import TICKS_PER_SECOND
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.layout import Camera, Rect
from game.ui.theme import faded
from game.wording import counted

_MOST_AREAS = 200
_MOST_TRIGGERS = 12
_MOST_FLAGS = 30


def draw_areas(canvas: Canvas, game: Game, camera: Camera) -> None:
    """Each area in sight, with its name."""
    theme, color, frame = canvas.theme, canvas.theme.color("pink"), camera.frame
    named = game.world.constant(Areas, Areas()).named
    boxes = ((name, camera.rect_to_screen(Rect(*area)).within(frame)) for name, area in named.items())
    for name, box in [(name, box) for name, box in boxes if box.width > 0 and box.height > 0][:_MOST_AREAS]:
        canvas.rect(box, faded(color, 0.12))
        canvas.rect(box, color, border=2)
        tab = Rect(box.x, box.y, min(canvas.measure(name, theme.caption, bold=True), 200) + 12, 20)
        canvas.rect(tab, color)
        canvas.text(name, tab.x + 6, tab.cy, size=theme.caption, color=theme.ink, bold=True, width=201)


def trigger_rows(game: Game) -> Iterator[tuple[str, str]]:
    """The flags that are set, and what each trigger has done. Of many, those that began to fire last."""
    world = game.world
    progress, listed = world.single(Progress), world.constant(Triggers, Triggers()).listed
    if listed or progress.flags:
        flags = sorted(progress.flags)
        more = f" and {len(flags) - _MOST_FLAGS:,} more" * (len(flags) > _MOST_FLAGS)
        yield "flags", ", ".join(flags[:_MOST_FLAGS]) + more or "none"
    log = next((log for _, (log,) in world.query(TriggerLog)), TriggerLog())
    due = {index: tick - progress.ticks for tick, index, _ in reversed(log.waiting)}
    latest = list(log.fired)[-_MOST_TRIGGERS:]
    for index in sorted(
        [*dict.fromkeys((*latest, *range(min(len(listed), _MOST_TRIGGERS))))][:_MOST_TRIGGERS]
    ):
        fired = log.fired.get(index, 0)
        state = "not fired" if not fired else "fired" if fired == 1 else f"fired {counted(fired, 'time')}"
        state += f", acts in {due[index] / TICKS_PER_SECOND:.1f} s" if index in due else ""
        yield f"trigger {index + 1}", f"{_words(listed[index].when)}: {state}"
    if len(listed) > _MOST_TRIGGERS:
        yield "triggers", f"{len(log.fired):,} of {len(listed):,} have fired"


def _words(when: object) -> str:
    """A `when` much as it is written."""
    if isinstance(when, tuple):
        return "(" + " / ".join(map(_words, when)) + ")"
    if not is_dataclass(when):
        return (
            f"{when:g}"
            if isinstance(when, float)
            else str(when).lower()
            if isinstance(when, bool)
            else str(when)
        )
    given = ((each.name.removesuffix("_"), getattr(when, each.name)) for each in fields(when))
    return ", ".join(f"{key} {_words(value)}" for key, value in given if value is not None)
