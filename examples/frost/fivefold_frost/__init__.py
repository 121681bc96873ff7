"""Frost: ZomZom behind walls of ice, which melt."""

from pathlib import Path
from typing import Annotated

from components import Health
from components.declare import Field, component
from components.time import TICKS_PER_SECOND
from game import mode_named
from systems import Movement, System


@component(key="melts", short=("rate",))
class Melts:
    """Loses health as time passes."""

    rate: Annotated[float, Field(ge=0, description="Health a second.")] = 6.0


class Melting(System):
    """What melts loses health. ZomZom's own rules remove it when it has none left."""

    def process(self) -> None:
        for _, (melts, health) in self.world.query(Melts, Health):
            health.current -= melts.rate / TICKS_PER_SECOND


FROST = mode_named("zomzom").extended(
    name="frost",
    title="Frost",
    blurb="Hold out behind walls of ice, while they last.",
    components=(Melts,),
    systems=(Melting,),
    after=Movement,
    folder=Path(__file__).with_name("levels"),
)
