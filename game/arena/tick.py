"""The story of one tick in an arena, in chapters between which a mode may put systems of its own."""

from game.mode import Binding
from systems import System
from systems.begetting import LootDropping, Summoning, Transforming
from systems.blasting import Blasting
from systems.blocking import Blocking
from systems.charging import Burning, Charging
from systems.chasing import Chasing, Roaming
from systems.collision import Collision
from systems.dying import Dying, Expiring, Retiring, Reviving
from systems.edges import Bounding, Escaping
from systems.equipping import Attracting, Equipping
from systems.firing import Firing, Triggering
from systems.gnawing import Gnawing
from systems.hitting import Hitting
from systems.knocking import Knocking, Reeling
from systems.movement import Movement
from systems.pathfinding import Pathfinding
from systems.rewarding import Rewarding
from systems.shooting import Shooting
from systems.spawning import Spawning
from systems.spreading import Spreading
from systems.staging import StageEnding
from systems.steering import Dashing, Steering
from systems.touching import Touching
from systems.wounding import Regenerating, Wounding

Chapter = tuple[type[System], ...]

ON_COMMAND: Chapter = (Triggering, Dashing)

# Each sets a velocity, or changes the one that those before it have set.
DECIDING: Chapter = (
    Steering,
    Roaming,
    Chasing,
    Pathfinding,
    Spreading,
    Attracting,
    Charging,
    Burning,
    Reeling,
)
ACTING: Chapter = (Firing, Shooting, Summoning)
MOVING: Chapter = (Movement, Blocking, Bounding, Collision)
# These emit `Hurt`, which the next chapter lands.
STRIKING: Chapter = (Hitting, Touching, Gnawing, Blasting)
SUFFERING: Chapter = (Wounding, Regenerating, Knocking, Transforming, Dying, Expiring)
# Until `Retiring`, what has died or been taken can still be read.
SETTLING: Chapter = (Rewarding, Equipping, LootDropping, Reviving, Retiring, Escaping)
# `StageStarting` follows, after whatever puts an intermission between stages.
STAGING: Chapter = (Spawning, StageEnding)

WALKING_KEYS = (
    Binding("up", "Move", ("W", "UP"), ("dpup",), movement=True),
    Binding("left", "Move", ("A", "LEFT"), ("dpleft",), movement=True),
    Binding("down", "Move", ("S", "DOWN"), ("dpdown",), movement=True),
    Binding("right", "Move", ("D", "RIGHT"), ("dpright",), movement=True),
)
AIMING_KEYS = (
    Binding("aim_up", "Fire", ("I",), movement=True),
    Binding("aim_left", "Fire", ("J",), movement=True),
    Binding("aim_down", "Fire", ("K",), movement=True),
    Binding("aim_right", "Fire", ("L",), movement=True),
)
