"""The rarer zombies, and the bosses."""

from assets.painting import palette as p
from assets.painting.anatomy import SIDES, WalkPose, arm, arms, brain, feet, head, stitches, tatters, walking
from assets.painting.canvas import ArtCanvas, Pictures
from assets.painting.shapes import box, circle, line, oval, polar, polygon, spots, star, union

SLIME = "#52d6c4"


def splitter(c: ArtCanvas, pose: WalkPose) -> None:
    """Two heads on a body that is barely sewn together."""
    feet(c, pose)
    for side in SIDES:
        arm(c, 37 * side, 22 - 3 * pose.stride * side, SLIME, 8)
    coat = box(-13, 0, 30, 78, 13) | tatters(-29, 28)
    c.part(coat, "#e9e4d4", depth=6)
    c.part(coat & box(0, 50, 100, 100), "#e0699a", 1.2, 6)
    c.flat(stitches(18).scaled(1.6).turned(90).moved(-20, 0), p.INK)
    for side in SIDES:
        head(c, 13 + 2 * pose.sway * side, 20 * side, 17, SLIME)


def spawnling(c: ArtCanvas, pose: WalkPose) -> None:
    """A head that crawls on its own two hands."""
    c.part(line(9, (-15, 0), (-32, 7 * pose.stride), (-42, -5 * pose.stride)), p.PINK)
    arms(c, pose, 33, SLIME, width=10)
    head(c, -3, 2 * pose.sway, 28, SLIME)


def charger(c: ArtCanvas, pose: WalkPose) -> None:
    skin = "#e08a6a"
    feet(c, pose, 13, x=-18)
    c.part(polygon((-33, -12), (-2, -29), (10, 0), (-2, 29), (-33, 12)).grown(3), skin, depth=7)
    c.part(union(polygon((x, -5), (x - 12, 0), (x, 5)) for x in (-28, -18, -8)), p.BONE, 1.6, 2)
    for side in SIDES:
        c.part(oval(-6 - 3 * pose.stride * side, 29 * side, 17, 13), p.SLATE, depth=5)
    horn = circle(28, 8, 24) - circle(37, 2, 22)
    c.part((horn & box(28, 28, 40, 36)).paired().moved(-4, 0), p.BONE, depth=3)
    head(c, 13, pose.sway, 17, skin, p.GOLD)


def exploder(c: ArtCanvas, pose: WalkPose) -> None:
    swell = 31 + 1.5 * pose.sway
    feet(c, pose, 22)
    c.part(star(11, swell + 8, swell - 3).moved(-7, 0), p.RED)
    belly = circle(-7, 0, swell)
    c.part(belly, p.ORANGE, depth=9)
    c.glow(circle(-10, 0, 7), p.CREAM, 22, 0.85 + 0.15 * pose.sway)
    cracks = line(2.6, (9, 0), (16, 4), (21, -2), (30, 2)).around(6).moved(-9, 0)
    c.flat(cracks & belly, p.BLOOD)
    c.part(line(8, (12, 24), (34, 27)).paired(), p.ROT)
    head(c, 25, pose.stride, 16, p.ROT)


def _fists(c: ArtCanvas, pose: WalkPose, skin: str, cuff: str) -> None:
    for side in SIDES:
        x, y = 27 - 5 * pose.stride * side, 31 * side
        c.part(line(19, (-12, y), (x - 6, y + 2 * side)), skin, 1.8)
        c.part(box(x + 2, y, 21, 24, 8), skin, 1.8)
        c.flat(line(1.5, (x + 6, 4), (x + 12, 4)).paired().moved(0, y), p.INK)
        c.part(box(x - 11, y + side, 7, 24, 2), cuff, 1.6, 2)


def brute(c: ArtCanvas, pose: WalkPose) -> None:
    skin = "#86c47e"
    feet(c, pose, 17, x=-17)
    _fists(c, pose, skin, p.STEEL)
    torso = oval(-14, 0, 24, 36) | circle(-12, 28, 16).paired()
    c.part(torso, skin, depth=8)
    c.part((box(-15, 19, 60, 8).paired() | box(-34, 0, 12, 40)) & torso, "#5f7fdb", 1.5, 2)
    c.flat(stitches(16).turned(35).moved(-13, 33) | stitches(15).moved(-19, 0), p.INK)
    head(c, 7, pose.sway, 18, "#b5dc95", p.GOLD)


def boss_warlord(c: ArtCanvas, pose: WalkPose) -> None:
    """A crowned giant with an axe, for a boss that charges and smashes."""
    skin = "#93ad8c"
    c.part(tatters(-34 + pose.sway, 19) | oval(-22, 0, 13, 24), p.BLOOD, 1.8, 6)
    swing = 2 * pose.stride
    c.part(line(4.5, (2, 30), (45 + swing, 24)), p.BARK, 1.6, 2)
    blade = (circle(0, 0, 15) - spots((-17, 0, 13), (17, 0, 13))) | circle(0, 0, 5)
    c.part(blade.scaled(1.25).turned(-8).moved(33 + swing, 27), p.SILVER, 1.6, 4)
    c.part(line(12, (-8, 27), (9, 29)) | circle(12 + swing, 29, 7.5), skin, 1.8)
    c.part(line(12, (-8, -27), (6, -26)) | circle(12 - swing, -25, 8), skin, 1.8)
    c.part(oval(-10, 0, 21, 30), p.SLATE, 1.8, 7)
    c.part(star(8, 20, 11).moved(-11, 27).paired(), p.BONE, 1.5, 2)
    c.part(circle(-11, 27, 13).paired(), p.RED, 1.8, 5)
    c.part(circle(-11, 27, 4).paired(), p.GOLD, 1.2, 2)
    y = pose.sway
    head(c, 9, y, 18, skin, p.RED)
    c.part(polygon((26, 7), (38, 13), (24, 12)).paired().moved(0, y), p.BONE, 1.3, 1.5)
    crown = polygon((3, -15), (-17, -19), (-9, -8), (-23, 0), (-9, 8), (-17, 19), (3, 15))
    c.part(crown.moved(0, y), p.GOLD, 1.6, 3)
    c.part(circle(-5, y, 3.2), p.RED, 1, 1.5)


def boss_queen(c: ArtCanvas, pose: WalkPose) -> None:
    """A many-legged brood mother, for a boss that spits and summons."""
    skin = "#b18ae0"
    for side in SIDES:
        for leg, angle in enumerate((38, 68, 100, 132)):
            swing = angle + 6 * pose.stride * side * (-1) ** leg
            knee, toe = polar(36, (swing + 7) * side), polar(46, (swing - 7) * side)
            c.part(line(6.5, (0, 0), knee) | line(3.6, knee, toe), "#8566c4", 1.6, 2.5)
    c.part(oval(-18, 0, 28 + pose.sway, 26), "#74489e", 1.8, 8)
    for x, y, radius in ((-33, -8, 6.5), (-31, 10, 7.5), (-19, -15, 7), (-16, 16, 6), (-19, 1, 6)):
        c.part(circle(x, y, radius + 0.5 * pose.sway), p.ACID, 1.3, 3)
        c.flat(oval(x, y, 2.6, 1.6), "#46701f")
    c.part(star(9, 25, 16).turned(-90).moved(12, 0), p.PINK, 1.6, 3)
    c.part((circle(35, 3, 11) - circle(39, 0, 9.5)).paired(), p.BONE, 1.4, 2)
    head(c, 17, 0, 17, skin, p.ACID)
    brain(c, 4, 0, 10)
    c.flat(spots((41, 0, 2.2), (46, pose.stride, 1.4)), p.ACID)


def pictures() -> Pictures:
    yield from walking("splitter", splitter)
    yield from walking("spawnling", spawnling, 56)
    yield from walking("charger", charger)
    yield from walking("exploder", exploder)
    yield from walking("brute", brute, 112)
    yield from walking("boss_warlord", boss_warlord, 176)
    yield from walking("boss_queen", boss_queen, 176)
