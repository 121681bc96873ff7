"""The story of one tick in an arena, in chapters between which a mode may put systems of its own."""

from game.mode import Binding
from systems import System
from systems.arena.combat.blasting import Blasting
from systems.arena.combat.charging import Burning, Charging
from systems.arena.combat.dying import Dying, Expiring, Retiring, Reviving
from systems.arena.combat.gnawing import Gnawing
from systems.arena.combat.hitting import Hitting
from systems.arena.combat.knockback import Knocking, Reeling
from systems.arena.combat.touching import Touching
from systems.arena.combat.wounding import Regenerating, Wounding
from systems.arena.navigation.blocking import Blocking
from systems.arena.navigation.chasing import Chasing, Roaming
from systems.arena.navigation.edges import Bounding, Escaping
from systems.arena.navigation.pathfinding import Pathfinding
from systems.arena.navigation.spreading import Spreading
from systems.arena.player.equipping import Attracting, Equipping
from systems.arena.player.firing import Firing, Triggering
from systems.arena.player.rewarding import Rewarding
from systems.arena.player.steering import Dashing, Steering
from systems.arena.waves.child_spawns import LootDropping, Summoning, Transforming
from systems.arena.waves.spawning import Spawning
from systems.arena.waves.staging import StageEnding
from systems.collision import Collision
from systems.movement import Movement
from systems.shooting import Shooting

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
