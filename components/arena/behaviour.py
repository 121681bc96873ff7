"""How things in an arena move and act by themselves. A new enemy is a new combination of these."""

from typing import Annotated, Literal

from components.core.body import LARGEST
from components.core.limits import MAX_ENTITIES
from components.core.prefab import PrefabName
from components.declare import Field, component

FASTEST = 1_000_000


@component(key="roam", columns=True)
class Roam:
    """Goes straight on in a random direction, bouncing off edges and walls."""

    speed: Annotated[
        float, Field(ge=0, le=FASTEST, description="Pixels a second. A `velocity` takes its place.")
    ] = 60.0


@component(key="chase", columns=True)
class Chase:
    """Heads straight for a target."""

    speed: Annotated[float, Field(ge=0, le=FASTEST, description="Pixels a second.")] = 90.0
    prefers: Annotated[
        Literal["nearest", "player", "base"],
        Field(description="Which target. `base` is the nearest that is not the player, if there is one."),
    ] = "nearest"
    distance: Annotated[float, Field(ge=0, le=LARGEST, description="Stops this many pixels short.")] = 0.0
    sight: Annotated[
        float,
        Field(
            ge=0, le=LARGEST, description="Waits until it is hurt or a target is this near. 0 never waits."
        ),
    ] = 0.0
    # The target that it is heading for; 0 while it waits or has arrived.
    quarry: int = 0


@component(key="pathfind")
class Pathfind:
    """Chases by the shortest way round walls."""


@component(key="climbs")
class Climbs:
    """Walks over walls that are `low`."""


@component(key="gnaw", columns=True)
class Gnaw:
    """Bites walls that have health. With `pathfind`, it goes through them where that is quicker."""

    damage: Annotated[float, Field(gt=0, le=LARGEST, description="Health that one bite takes.")] = 10.0
    every: Annotated[float, Field(gt=0, le=3600, description="Seconds between bites.")] = 0.5
    wait_ticks: int = 0


@component(key="spread", columns=True)
class Spread:
    """Keeps out of the way of others that spread, instead of stacking on them."""

    speed: Annotated[
        float, Field(gt=0, le=1000, description="How fast it moves aside, in pixels a second.")
    ] = 60.0


@component(key="knockback", columns=True)
class Knockback:
    """Is thrown back when hurt."""

    speed: Annotated[float, Field(ge=0, le=10_000, description="Pixels a second, at first.")] = 240.0
    x: float = 0.0
    y: float = 0.0


@component(key="charges", columns=True)
class Charges:
    """Stops, takes aim at a near target, and rushes along that line."""

    range: Annotated[float, Field(gt=0, le=LARGEST, description="How near, in pixels.")] = 300.0
    warning: Annotated[float, Field(ge=0, le=60, description="Seconds that it stands and aims.")] = 0.7
    speed: Annotated[float, Field(gt=0, le=FASTEST, description="Pixels a second in the rush.")] = 520.0
    seconds: Annotated[float, Field(gt=0, le=60, description="How long the rush lasts.")] = 0.7
    rest: Annotated[float, Field(ge=0, le=3600, description="Seconds until it may charge again.")] = 2.0
    # Ticks since it took aim; 0 when it is ready.
    age_ticks: int = 0
    aim_x: float = 0.0
    aim_y: float = 0.0


@component(key="fuse", columns=True)
class Fuse:
    """Stops beside a target and dies a moment later. Give it a blast in `drops`."""

    range: Annotated[float, Field(gt=0, le=LARGEST, description="How near, in pixels.")] = 70.0
    seconds: Annotated[float, Field(gt=0, le=60, description="How long the fuse burns.")] = 0.6
    age_ticks: int = 0


@component(key="summons", columns=True)
class Summons:
    """Spawns a prefab on a timer, such as minions near itself or blasts near its target."""

    prefab: Annotated[PrefabName, Field(description="What it makes.")]
    every: Annotated[float, Field(gt=0, le=3600, description="Seconds between batches.")] = 4.0
    count: Annotated[int, Field(ge=1, le=100, description="How many in a batch.")] = 1
    at: Annotated[Literal["self", "target"], Field(description="Where they appear.")] = "self"
    scatter: Annotated[float, Field(ge=0, le=LARGEST, description="Up to how many pixels from there.")] = 40.0
    limit: Annotated[
        int, Field(ge=1, le=MAX_ENTITIES, description="It makes none while the arena holds this many.")
    ] = 50
    wait_ticks: int = 0


@component(key="becomes")
class Becomes:
    """Turns into another prefab when weakened, keeping its place and health: a boss's next phase."""

    prefab: Annotated[PrefabName, Field(description="What it turns into.")]
    below: Annotated[float, Field(gt=0, lt=1, description="The share of its health at which it does.")] = 0.5
