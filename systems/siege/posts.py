"""The posts of bought robots."""

from components import Position
from components.siege.play import Daylight
from components.siege.workshop import Post, RobotTier, Workshop
from components.well.well import Square
from systems.core.system import System
from systems.core.world import World
from systems.siege.garrisoning import enlist, squared_distance
from systems.siege.survey import survey_of
from systems.siege.wall_building import WallBuilt


class ManningPosts(System):
    """A post that is built on moves to the nearest vacant cell. By day each post has its robot on it."""

    def process(self) -> None:
        world = self.world
        by_day = bool(world.query(Daylight))
        if not by_day and not world.events(WallBuilt):
            return
        for _, (post,) in world.query(Post):
            here = post_cell(world, post)
            if here not in survey_of(world).free and (room := vacant_cells(world)):
                move_post(world, post, min(room, key=lambda cell: squared_distance(cell, [here])))
            if by_day and post.robot not in world:
                man_post(world, post)
            elif by_day:
                _recall(world, post)


def post_cell(world: World, post: Post) -> Square:
    return survey_of(world).well.cell_at(post.x, post.y)


def post_at(world: World, cell: Square) -> int | None:
    return next((entity for entity, (post,) in world.query(Post) if post_cell(world, post) == cell), None)


def vacant_cells(world: World) -> list[Square]:
    """The enclosed cells that have no post; failing those, the free ones."""
    survey, taken = survey_of(world), {post_cell(world, post) for _, (post,) in world.query(Post)}
    room = survey.enclosed - taken or survey.free - taken
    return [cell for cell in survey.cells if cell in room]


def tiers_of(world: World, post: Post) -> tuple[RobotTier, ...]:
    return world.constant(Workshop).robots[post.recruit].tiers


def man_post(world: World, post: Post) -> None:
    """Puts a new robot of the post's tier on it, in place of any that it had."""
    dismiss(world, post)
    recruit = world.constant(Workshop).robots[post.recruit]
    post.robot = enlist(world, recruit.tiers[post.tier].prefab, recruit.strategy, (post.x, post.y)) or 0


def dismiss(world: World, post: Post) -> None:
    if post.robot in world:
        world.despawn(post.robot)


def move_post(world: World, post: Post, cell: Square) -> None:
    post.x, post.y = survey_of(world).well.centre_of(*cell)
    _recall(world, post)


def _recall(world: World, post: Post) -> None:
    if post.robot in world:
        position = world.get(post.robot, Position)
        position.x, position.y = post.x, post.y
