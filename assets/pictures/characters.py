"""The player and the six common zombies."""

from assets.painting import palette as p
from assets.painting.anatomy import SIDES, WalkPose, arm, arms, brain, feet, head, stitches, tatters, walking
from assets.painting.canvas import ArtCanvas, Pictures
from assets.painting.shapes import box, circle, line, oval, polar, polygon, spots, star, union


def player(c: ArtCanvas, pose: WalkPose) -> None:
    feet(c, pose, 21, p.STEEL, x=-15)
    c.part(box(-28, pose.sway, 20, 36, 6), p.ORANGE)
    c.flat(box(-32, pose.sway, 3, 26, 1), p.BARK)
    c.part(spots((22, 6, 6.5), (29, -5, 6.5)), p.SKIN)
    c.part(line(13, (-6, 25), (8, 23), (17, 11)) | line(13, (-6, -25), (12, -22), (23, -11)), p.BLUE)
    c.part(oval(-9, 0, 17, 32).turned(4 * pose.stride), p.BLUE, depth=6)
    c.part(box(30, 0, 34, 7, 1.5) | box(22, 0, 18, 11, 2), p.SILVER, depth=2.5)
    c.part(oval(5, 0, 12, 14), p.CYAN, depth=3)
    helmet = circle(-6, 0, 18)
    c.part(helmet, "#f4f7ff", depth=6)
    c.flat(box(-6, 0, 40, 8) & helmet, p.ORANGE)


def shambler(c: ArtCanvas, pose: WalkPose) -> None:
    feet(c, pose)
    arms(c, pose, 27, p.ROT, "#8a6fb8")
    c.part(oval(-14, 0, 17, 33) | tatters(-29, 22), "#8a6fb8", depth=6)
    head(c, -2, 2 * pose.sway, 21, p.ROT)
    brain(c, -15, 2 * pose.sway - 5, 10)


def one_armed(c: ArtCanvas, pose: WalkPose) -> None:
    """A builder in a hard hat, who has lost an arm."""
    skin = "#6fcfa4"
    feet(c, pose)
    c.part(line(5, (-8, 29), (12, 33)) | spots((14, 30.5, 3.4), (13, 36, 3.4)), p.BONE, depth=2)
    c.part(circle(-4, 29, 7), p.BLOOD)
    arm(c, -27, 40 + pose.sway, skin, 13, p.ORANGE)
    vest = oval(-14, 0, 18, 35) | tatters(-29, 20)
    c.part(vest, p.ORANGE, depth=6)
    c.flat(box(-15, 25, 40, 4).paired() & vest, p.CREAM)
    y = 2 * pose.sway
    head(c, 2, y, 20, skin)
    c.part(oval(-13, y, 13, 20) | box(-4, y, 6, 46, 3), p.GOLD, depth=5)
    c.flat(box(-15, y, 17, 5, 2), p.CREAM, outline=1)


def glutton(c: ArtCanvas, pose: WalkPose) -> None:
    skin = "#b4bd68"
    feet(c, pose, 20, x=-17)
    belly = oval(-5, 0, 40 + pose.sway, 43 - pose.sway)
    c.part(belly, skin, depth=8)
    c.part(belly - circle(20, 0, 38) - star(7, 10, 5).moved(-30, 15), "#d9d2c0", outline=1.8, depth=6)
    c.flat(spots((-27, -20, 5), (-33, -12, 3), (-19, -30, 2.5)), p.BLOOD, 0.8)
    for side in SIDES:
        arm(c, 30 * side, 28 - 2 * pose.stride * side, "#cdd483", 12)
    head(c, 14, pose.sway, 21, "#cdd483")
    c.flat(stitches(19).moved(1, pose.sway), p.INK)


def seeker(c: ArtCanvas, pose: WalkPose) -> None:
    """Hooded, with its arms flung wide."""
    skin = "#a5d6b0"
    feet(c, pose, 12)
    for side in SIDES:
        claws = union(line(4, (0, 0), polar(11, angle)) for angle in (-42, 0, 42)).moved(
            36 + 2 * pose.sway * side, 0
        )
        c.part((line(10, (0, 0), (34, 0)) | claws).turned(40 * side).moved(-4, 12 * side), skin)
    c.part(line(14, (-12, 8), (1, 20)).paired() | tatters(-22, 18), p.RED, depth=6)
    y = 2 * pose.sway
    c.part(polygon((-4, -20), (-46, 4 * pose.stride), (-4, 20)).moved(0, y) | circle(-5, y, 22), "#c9344a")
    head(c, 2, y, 18, skin, p.GOLD)


def runner(c: ArtCanvas, pose: WalkPose) -> None:
    """Lean and low, with its arms swept back like an arrow's barbs."""
    skin = "#dbe86a"
    for side in SIDES:
        step = 8 * pose.stride * side
        c.part(line(8, (-14, 6 * side), (-34 + step, 11 * side)), "#5a69a8")
        hand = (-20 - step, 35 * side)
        claws = union(line(3.5, (0, 0), (-10, spread)) for spread in (-6, 0, 6)).moved(*hand)
        c.part(line(8, (8, 14 * side), (-2 - step / 2, 29 * side), hand) | claws, skin)
    c.part(oval(-4, 0, 22, 17), skin, depth=5)
    c.flat(union(line(2, (x - 3, 11), (x, 4)) for x in (-17, -11, -5)).paired(), p.BLOOD)
    c.part(star(7, 21, 13).turned(-90).moved(14, pose.sway), p.ORANGE, depth=3)
    head(c, 23, pose.sway, 17, skin, p.RED)


def spitter(c: ArtCanvas, pose: WalkPose) -> None:
    skin = "#b18ae0"
    feet(c, pose, 16, x=-10)
    for side in SIDES:
        arm(c, 28 * side, 26 - 3 * pose.stride * side, skin, 9)
    c.part(oval(-9, 0, 16, 32), "#66509c", depth=6)
    for x, y, radius in ((-25, -19, 13), (-25, 19, 13), (-29, 0, 15)):
        c.part(circle(x, y, radius + pose.sway), p.ACID, depth=6)
        c.flat(circle(x - 3, y - 4, 3), p.WHITE, 0.8)
    head(c, 3, 0, 20, skin, p.ACID)
    c.part(polygon((16, -7), (37, -11), (37, 11), (16, 7)), skin)
    c.part(oval(38, 0, 6, 11), p.ACID, depth=2)


def pictures() -> Pictures:
    yield from walking("player", player)
    yield from walking("s_zom", shambler)
    yield from walking("a_zom", one_armed)
    yield from walking("g_zom", glutton)
    yield from walking("seek_zom", seeker)
    yield from walking("fast_seek_zom", runner)
    yield from walking("shoot_zom", spitter)
