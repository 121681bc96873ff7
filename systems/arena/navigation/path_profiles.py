"""Sorts chasers by what their paths depend on, so that those alike share a flow field."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import Health, Team
from components.arena.behaviour import Chase, Climbs, Gnaw
from components.arena.combat import Solid
from systems.arena.navigation.flow_field import node_spacing
from systems.arena.navigation.gaps import WIDEST, Narrows, gaps_between
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import walls_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Mask
from systems.core.world import World
from systems.geometry.vectors import body_radii, greatest, least

# Each costs a flow field. A crowd with more goes by its size in whole nodes, and so avoids tight gaps.
_MOST_FITS = 16


class PathProfile(NamedTuple):
    """What a body's path depends on. Bodies with equal profiles share a flow field."""

    girth: float
    # Pixels that it would walk in the time that it takes to gnaw off one point of health; 0 if it cannot.
    detour: float = 0.0
    # The largest radius that fits the same gaps as the body does; 0 to go by the grid alone.
    fit: float = 0.0
    climbs: bool = False
    # Its team's code, if that team has walls, which it does not bite.
    team: float = 0.0


class Profiles:
    """Valid while the same walls stand. It keeps its last answer, which most ticks ask for again."""

    def __init__(self, world: World) -> None:
        self._world, self._walls = world, walls_of(world)
        self._narrows: dict[float, tuple[Narrows, Floats]] = {}
        self._asked: list[bytes] = []
        self._answer: list[tuple[PathProfile, Mask]] = []

    def of(self, chasers: Crowd) -> list[tuple[PathProfile, Mask]]:
        """Each profile among these, and who has it."""
        nothing = np.zeros(len(chasers))
        traits = (
            body_radii(chasers),
            _detours(chasers) if len(self._world.columns(Solid, Health)) else nothing,
            chasers.has(Climbs) if self._walls.any_low else nothing,
            chasers[Team].name if self._walls.any_team else nothing,
        )
        if (asked := [trait.tobytes() for trait in traits]) != self._asked:
            self._asked, self._answer = asked, list(_distinct(self._columns(*traits)))
        return self._answer

    def gaps_too_narrow_for(self, girth: float) -> Narrows:
        return self._narrower_than(girth)[0]

    def _columns(
        self, radii: Floats, detour: Floats, climbs: NDArray[Any], team: Floats
    ) -> list[NDArray[Any]]:
        """A column for each field of a profile. The first edition knows only the first two."""
        spacing = node_spacing(arena_of(self._world))
        if not since_edition(self._world, 2):
            return [np.ceil(radii / spacing) * spacing, detour]
        radii = np.minimum(radii, WIDEST * spacing)
        girth = np.ceil(radii / spacing) * spacing
        if self._walls.any_team:
            team = team * (np.isin(team, self._walls.team) & (detour > 0))
        return [girth, detour, self._fits(radii, girth), climbs > 0, team]

    def _fits(self, radii: Floats, girth: Floats) -> Floats:
        """Few gaps make few different fits, and so few fields."""

        def of_one_girth(radii: Floats, girth: float) -> Floats:
            limits = self._narrower_than(girth)[1]
            return limits.take(limits.searchsorted(np.ceil(radii)), mode="clip")

        fit = of_one_girth(radii, widest := greatest(girth))
        if least(girth) < widest:
            for each in np.unique(girth[girth < widest]).tolist():
                fit[girth == each] = of_one_girth(radii[girth == each], each)
        too_many = len(fit) > _MOST_FITS < greatest(fit) - least(fit) and len(np.unique(fit)) > _MOST_FITS
        return girth if too_many else fit

    def _narrower_than(self, girth: float) -> tuple[Narrows, Floats]:
        """The gaps that this girth does not fit, and the sorted whole radii that just fit one, or it."""
        if girth not in self._narrows:
            gaps = gaps_between(arena_of(self._world), self._walls, girth)
            self._narrows[girth] = gaps, np.unique(np.append(np.floor(gaps.width / 2 + 1e-6), girth))
        return self._narrows[girth]


def _detours(chasers: Crowd) -> Floats:
    detour, gnaws = np.zeros(len(chasers)), chasers.has(Gnaw).nonzero()[0]
    if len(gnaws):
        gnawers = chasers.where(gnaws)
        exact = gnawers[Chase].speed * gnawers[Gnaw].every / gnawers[Gnaw].damage
        # To a power of two, so that a mixed crowd needs few fields.
        detour[gnaws] = np.ldexp(0.75, np.frexp(exact)[1])
    return detour


def _distinct(columns: list[NDArray[Any]]) -> Iterator[tuple[PathProfile, Mask]]:
    left = np.ones(len(columns[0]), np.bool_)
    while np.count_nonzero(left):
        profile = [column.item(left.argmax()) for column in columns]
        same = np.logical_and.reduce(
            [column == value for column, value in zip(columns, profile, strict=True)]
        )
        yield PathProfile(*profile), same
        left &= ~same
