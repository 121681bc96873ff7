"""`Option`: a setting that a mode adds to the settings screen."""

from dataclasses import dataclass

from game.profile.settings import Settings


@dataclass(frozen=True, slots=True)
class Option:
    """A mode's own setting: a switch if `default` is a bool, else a slider.

    If `name` is one of the mode's messages, the value enters play as `game.send(name, value)`: at the start
    if the player has chosen one, and at each change. Views read it with `context.option(option)`.
    """

    name: str
    label: str
    default: float | bool
    low: float = 0
    high: float = 1
    step: float = 1
    # Follows the number, as in "10 ticks".
    unit: str = ""
    # Words for particular values, such as `((0, "Instant"),)`.
    named: tuple[tuple[float, str], ...] = ()
    help: str = ""

    def words(self, value: float | bool) -> str:
        if isinstance(value, bool):
            return "On" if value else "Off"
        return dict(self.named).get(value) or f"{value:g} {self.unit}".strip()

    def chosen(self, settings: Settings, mode: str) -> float | bool:
        """The player's choice, or the default if there is none or it is out of range."""
        value = settings.options.get(f"{mode}.{self.name}", self.default)
        if isinstance(self.default, bool):
            return bool(value)
        return type(self.step)(value) if self.low <= value <= self.high else self.default
