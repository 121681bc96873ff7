"""The components that every mode shares: where a thing is, how it moves, its outline, health and side."""

from typing import Annotated

from components.declare import Field, Normalize, component

Point = tuple[float, float]

# Far beyond any arena, yet small enough that squares and sums of such numbers stay exact enough.
LARGEST = 1_000_000_000


@component(key="position", short=("x", "y"), columns=True)
class Position:
    """Where the centre is."""

    x: Annotated[float, Field(ge=-LARGEST, le=LARGEST, description="Pixels from the left.")] = 0.0
    y: Annotated[float, Field(ge=-LARGEST, le=LARGEST, description="Pixels from the top.")] = 0.0


@component(key="velocity", short=("x", "y"), columns=True)
class Velocity:
    """How fast it moves."""

    x: Annotated[float, Field(ge=-LARGEST, le=LARGEST, description="Pixels a second to the right.")] = 0.0
    y: Annotated[float, Field(ge=-LARGEST, le=LARGEST, description="Pixels a second downward.")] = 0.0


@component(key="shape", columns=True)
class Shape:
    """The outline that touches and is clicked: a circle (`radius`) or a box (`width` and `height`)."""

    radius: Annotated[float, Field(ge=0, le=LARGEST, description="A circle's radius in pixels.")] = 0.0
    width: Annotated[float, Field(ge=0, le=LARGEST, description="A box's width in pixels.")] = 0.0
    height: Annotated[float, Field(ge=0, le=LARGEST, description="A box's height in pixels.")] = 0.0
    # Degrees counter-clockwise about the position, 0 <= angle < 360.
    angle: float = 0.0
    # A polyomino is one box at each of these offsets from the position, as they lie at angle 0.
    minos: tuple[Point, ...] = ()

    @staticmethod
    def circle(radius: float) -> "Shape":
        return Shape(radius=radius)

    @staticmethod
    def box(width: float, height: float) -> "Shape":
        return Shape(width=width, height=height)

    @staticmethod
    def polyomino(minos: tuple[Point, ...], mino_size: float) -> "Shape":
        return Shape(width=mino_size, height=mino_size, minos=minos)


@component(key="health", short=("current",), columns=True)
class Health:
    """How much damage it can take."""

    current: Annotated[float, Field(gt=0, le=LARGEST, description="Health at the start.")] = 1.0
    maximum: Annotated[
        float, Field(ge=0, le=LARGEST, description="Health when whole. 0 means the same as `current`.")
    ] = 0.0

    def __post_init__(self) -> None:
        self.maximum = self.maximum or self.current


@component(key="team", short=("name",), columns=True)
class Team:
    """Its side. Shapes of one team never collide."""

    name: Annotated[
        str, Field(min_length=1, description="Any name, in any letter case."), Normalize(str.lower)
    ]
