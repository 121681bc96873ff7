"""The order of an arena's systems, in groups. A mode can insert its own between them."""

from game.mode import Binding
from systems import System
from systems.arena.combat.blasting import Blasting
from systems.arena.combat.bullet_hits import BulletHits
from systems.arena.combat.charging import Charging
from systems.arena.combat.contact_damage import ContactDamage
from systems.arena.combat.damage import ApplyDamage
from systems.arena.combat.despawning import Despawning
from systems.arena.combat.dying import Dying
from systems.arena.combat.expiring import Expiring
from systems.arena.combat.fuse_countdown import FuseCountdown
from systems.arena.combat.gnawing import Gnawing
from systems.arena.combat.knockback import ApplyKnockback, StartKnockback
from systems.arena.combat.player_respawn import PlayerRespawn
from systems.arena.combat.regenerating import Regenerating
from systems.arena.combat.reviving import Reviving
from systems.arena.effects.hit_effects import HitEffects
from systems.arena.effects.orbiting import Orbiting
from systems.arena.effects.proc_firing import ProcFiring
from systems.arena.effects.statuses import FireDamage, FireSpreading, Slowing
from systems.arena.floor.floor_damage import FloorDamage
from systems.arena.floor.floor_drag import FloorDrag
from systems.arena.navigation.chasing import Chasing
from systems.arena.navigation.edges import BulletCulling, EdgeBounce
from systems.arena.navigation.pathfinding import Pathfinding
from systems.arena.navigation.roaming import Roaming
from systems.arena.navigation.spreading import Spreading
from systems.arena.navigation.wall_sliding import WallSliding
from systems.arena.places.doors import DoorOpening
from systems.arena.places.fittings import FittingUse, KeyTaking
from systems.arena.places.regrouping import Regrouping
from systems.arena.places.triggering import ArenaTriggering
from systems.arena.player.dashing import Dashing
from systems.arena.player.equipping import Equipping
from systems.arena.player.firing import FireOnPress, FireWhileHeld
from systems.arena.player.pickup_magnet import PickupMagnet
from systems.arena.player.scoring import ArenaScoring
from systems.arena.player.walking import Walking
from systems.arena.waves.loot_dropping import LootDropping
from systems.arena.waves.spawning import Spawning
from systems.arena.waves.stages import StageEnding
from systems.arena.waves.summoning import Summoning
from systems.arena.waves.transforming import Transforming
from systems.collision import Collision
from systems.movement import Movement
from systems.shooting import Shooting

SystemGroup = tuple[type[System], ...]

ON_COMMAND: SystemGroup = (FireOnPress, Dashing)

# Each sets a velocity, or adjusts the one that an earlier system set.
AI: SystemGroup = (
    Walking,
    Roaming,
    Chasing,
    Pathfinding,
    Spreading,
    PickupMagnet,
    Charging,
    FuseCountdown,
    FloorDrag,
    Slowing,
    ApplyKnockback,
)
ATTACKS: SystemGroup = (FireWhileHeld, Shooting, Summoning, Orbiting)
PHYSICS: SystemGroup = (Movement, WallSliding, EdgeBounce, Collision)
# These emit `Hurt`, which the next group applies.
HITS: SystemGroup = (BulletHits, ContactDamage, FloorDamage, Gnawing, Blasting, HitEffects, FireDamage)
DAMAGE: SystemGroup = (ApplyDamage, Regenerating, StartKnockback, Transforming, Dying, Expiring)
PLACES: SystemGroup = (KeyTaking, FittingUse, DoorOpening)
# Until `Despawning` runs, dead and collected entities can still be read.
CLEANUP: SystemGroup = (
    ArenaScoring,
    Equipping,
    LootDropping,
    FireSpreading,
    ProcFiring,
    PlayerRespawn,
    Despawning,
    BulletCulling,
)
# The mode adds `StageStarting` next, after any system that pauses between stages.
STAGES: SystemGroup = (Spawning, ArenaTriggering, Regrouping, StageEnding, Reviving)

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
