"""Robots step out of the way of new walls."""

from components import Position
from components.battle.robot import Robot
from systems.core.system import System
from systems.siege.garrisoning import cell_of, squared_distance
from systems.siege.survey import survey_of
from systems.siege.wall_building import WallBuilt


class Sidestepping(System):
    """A robot that a wall is built on steps to the nearest free cell, inside the walls if it can."""

    def process(self) -> None:
        for built in self.world.events(WallBuilt):
            survey = survey_of(self.world, built.castle)
            room = [cell for cell in survey.cells if cell in (survey.enclosed or survey.free)]
            for _, (_, position) in self.world.query(Robot, Position):
                here = [cell_of(survey, position)]
                if room and here[0] in built.cells and here[0] in survey.walls:
                    position.x, position.y = survey.well.centre_of(
                        *min(room, key=lambda to: squared_distance(to, here))
                    )
