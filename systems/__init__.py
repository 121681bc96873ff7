"""The rules, as esper processors, and the `World` that they run on."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World

if TYPE_CHECKING:
    from systems.battle_resolution import BattleResolution
    from systems.collision import Collided, Collision
    from systems.line_clearing import LineClearing
    from systems.movement import Movement
    from systems.rotation import Rotation
    from systems.shooting import Shooting

__all__ = [
    "BattleResolution",
    "Collided",
    "Collision",
    "Event",
    "LineClearing",
    "Movement",
    "Rotation",
    "Shooting",
    "System",
    "World",
]

# Imported on first use, so that starting one mode does not pay for the others.
_MODULES = {
    "BattleResolution": "battle_resolution",
    "Collided": "collision",
    "Collision": "collision",
    "LineClearing": "line_clearing",
    "Movement": "movement",
    "Rotation": "rotation",
    "Shooting": "shooting",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
