"""Icons for a shop's items."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import box, circle, cross, line, oval, polygon, regular, spots, star, union
from assets.pictures.icons import HEART

BOLT = polygon((12, -44), (-26, 8), (-4, 8), (-12, 44), (26, -10), (4, -10))
FLAME = circle(0, 14, 26) | polygon((-25, 8), (-20, -20), (-9, -8), (4, -44), (14, -14), (21, -22), (26, 12))
SHIELD = polygon((0, -40), (33, -29), (30, 13), (0, 41), (-30, 13), (-33, -29))
DROP = circle(0, 14, 24) | polygon((-21, 2), (0, -38), (21, 2))
SAW = (circle(0, 0, 31) | polygon((26, -14), (45, 6), (26, 10)).around(8)) - circle(0, 0, 7)


def _fire(c: ArtCanvas, size: float, x: float, y: float) -> None:
    c.part(FLAME.scaled(size).moved(x, y), p.ORANGE, 3)
    c.flat(FLAME.scaled(size / 2).moved(x, y + 16 * size), p.CREAM)


def _bolt(c: ArtCanvas, size: float, x: float, y: float) -> None:
    c.part(BOLT.scaled(size).moved(x, y), p.GOLD, 2.5, 3)


def _tripod(c: ArtCanvas) -> None:
    c.part(line(7, (-28, 38), (-6, 4), (16, 38)) | line(7, (-6, 4), (-6, 38)), p.SLATE, 3)


def scope(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 41), p.SLATE, 3)
    c.part(circle(0, 0, 31), "#bdf3fa", 2, 8)
    c.flat(cross(62, 3), p.INK)
    c.flat(circle(0, 0, 7), p.RED, outline=2)


def glass_cannon(c: ArtCanvas) -> None:
    c.part((box(4, 0, 70, 28, 12) | box(36, 0, 10, 36, 3)).turned(-24).moved(-2, -10), "#bdf3fa", 3, 7)
    c.flat(line(2.5, (8, -28), (12, -18), (6, -12), (14, -4)), p.INK)
    c.part(circle(-12, 20, 20), p.WOOD, 3)
    c.part(circle(-12, 20, 6), p.STEEL)


def shrapnel(c: ArtCanvas) -> None:
    c.part(polygon((16, -8), (45, 0), (19, 9)).around(7), p.SILVER, 3)
    c.part(star(6, 14, 7), p.ORANGE)


def matches(c: ArtCanvas) -> None:
    c.part(line(9, (-30, 40), (6, -2)), "#ecc58c", 3)
    _fire(c, 0.68, 13, -15)
    c.part(circle(7, -2, 9), p.RED)


def napalm(c: ArtCanvas) -> None:
    c.part(box(-6, -32, 34, 18, 6).rim(6) | line(12, (22, -24), (31, -36)), p.STEEL, 3)
    c.part(box(0, 9, 64, 68, 9), p.RED, 3, 7)
    _fire(c, 0.55, 0, 10)


def bellows(c: ArtCanvas) -> None:
    _fire(c, 0.45, 31, -2)
    c.part(polygon((12, 6), (-32, -16), (-26, 6), (-32, 28)), p.BONE, 3)
    c.part(line(8, (-42, -24), (12, 2)) | line(8, (-42, 36), (12, 10)), p.WOOD, 3)


def ember_cloak(c: ArtCanvas) -> None:
    hem = ((40, 38), (22, 28), (12, 42), (0, 30), (-12, 42), (-22, 28), (-40, 38))
    c.part(polygon((-18, -18), (18, -18), *hem) | circle(0, -22, 20), p.BLOOD, 3, 7)
    c.flat(oval(0, -20, 10, 11), p.INK)
    _fire(c, 0.36, 0, 12)


def dragon_heart(c: ArtCanvas) -> None:
    _fire(c, 1.05, 0, 2)
    c.part(HEART.scaled(0.52).moved(0, 16), p.BLOOD, 3, 5)


def copper_wire(c: ArtCanvas) -> None:
    c.part(box(-10, 4, 38, 60, 2), "#d9824a", 3)
    c.flat(union(line(2, (-29, y), (9, y + 5)) for y in range(-20, 28, 9)), p.BARK)
    c.part(box(-10, 32, 56, 10, 3).paired().moved(0, 4), p.STEEL, 3)
    _bolt(c, 0.6, 29, 0)


def tesla_coil(c: ArtCanvas) -> None:
    c.flat(
        line(4, (-44, -36), (-32, -22), (-28, -34), (0, -22), (28, -34), (32, -20), (44, -32)),
        p.CYAN,
        outline=2,
    )
    c.part(box(0, 12, 16, 50) | union(box(0, y, 34, 6, 3) for y in (4, 14, 24)), "#d9824a", 3)
    c.part(box(0, 38, 54, 11, 3), p.SLATE, 3)
    c.part(circle(0, -22, 18), p.SILVER, 3, 7)


def ice_pack(c: ArtCanvas) -> None:
    c.part((line(7, (0, 0), (41, 0)) | line(6, (34, -12), (24, 0), (34, 12))).around(6), "#a9e8ff", 3, 3)


def capacitor(c: ArtCanvas) -> None:
    c.part(box(-13, 34, 6, 22) | box(13, 34, 6, 22), p.SILVER, 3)
    c.part(box(0, -7, 56, 70, 12), p.VIOLET, 3, 7)
    _bolt(c, 0.6, 0, -7)


def ball_lightning(c: ArtCanvas) -> None:
    c.glow(circle(0, 0, 26), p.CYAN, 22)
    c.flat(line(4, (24, 0), (33, 7), (36, -4), (45, 2)).around(5), p.CREAM, outline=2)
    c.part(circle(0, 0, 27), p.CYAN, 3, 8)
    c.flat(BOLT.scaled(0.45), p.WHITE)


def thunderhead(c: ArtCanvas) -> None:
    _bolt(c, 0.68, 0, 16)
    c.part(spots((-26, -12, 17), (-4, -23, 21), (24, -14, 19)) | box(0, -6, 56, 22), p.STEEL, 3, 7)


def sentry(c: ArtCanvas) -> None:
    _tripod(c)
    c.part(box(24, -16, 42, 10, 2), p.SILVER, 3)
    c.part(box(-10, -16, 48, 36, 10), p.BLUE, 3, 6)
    c.flat(circle(-2, -18, 6), p.CYAN, outline=2)


def toolbox(c: ArtCanvas) -> None:
    c.part(box(0, -20, 36, 24, 7).rim(7), p.STEEL, 3)
    c.part(box(0, 11, 84, 52, 7), p.RED, 3, 7)
    c.flat(box(0, 4, 84, 3), p.INK)
    c.part(box(0, 6, 16, 16, 3), p.SILVER)


def drone(c: ArtCanvas) -> None:
    c.part(line(7, (0, 0), (25, 25)).around(4), p.SLATE, 3)
    c.part(circle(26, 26, 16).around(4), "#bdf3fa", 3)
    c.flat(line(4, (17, 32), (35, 20)).around(4), p.SLATE)
    c.part(circle(0, 0, 17), p.BLUE, 3, 6)
    c.flat(circle(6, 0, 6), p.CYAN, outline=2)


def mine(c: ArtCanvas) -> None:
    c.part(box(36, 0, 16, 13, 3).around(6), p.STEEL, 3)
    c.part(circle(0, 0, 33), p.BLUE, 3, 7)
    c.part(circle(0, 0, 12), p.CYAN)


def rocket_turret(c: ArtCanvas) -> None:
    _tripod(c)
    for y in (-29, -9):
        c.part(oval(22, y, 21, 8), p.RED, 3)
    c.part(box(-10, -19, 58, 42, 6), "#86a854", 3, 6)


def reactor(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 42), p.GOLD, 3, 7)
    c.flat((polygon((0, 0), (-22, -38), (22, -38)).around(3) & circle(0, 0, 34)) - circle(0, 0, 11), p.INK)
    c.flat(circle(0, 0, 7), p.INK)


def saw_blade(c: ArtCanvas) -> None:
    c.part(SAW, p.SILVER, 3, 5)
    c.flat(circle(0, 0, 16).rim(5), p.BLUE)


def flail(c: ArtCanvas) -> None:
    c.part(star(8, 45, 24), p.SILVER, 3)
    c.part(circle(0, 0, 29), p.SLATE, 3, 8)
    c.part(regular(4, 10), p.CYAN)


def barbed_wire(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 30).rim(6), p.STEEL, 3, 2)
    c.part((line(3.5, (21, -7), (42, 7)) | line(3.5, (21, 7), (42, -7))).around(6), p.SILVER, 2.5, 2)


def spiked_armor(c: ArtCanvas) -> None:
    c.part(star(10, 46, 24), p.SILVER, 3)
    c.part(SHIELD.scaled(0.76), p.BLOOD, 3, 6)
    c.part(regular(4, 11), p.SILVER)


def leech(c: ArtCanvas) -> None:
    c.part(line(22, (-32, 28), (-14, 20), (-16, -8), (0, -24), (20, -22)), "#6d5a8f", 3, 6)
    c.part(circle(24, -21, 13), p.PINK, 3)
    c.flat(circle(25, -21, 6), p.INK)
    c.part(DROP.scaled(0.5).moved(25, 20), p.RED, 3)


def fangs(c: ArtCanvas) -> None:
    for side in (-1, 1):
        c.part(polygon((side * 36, -20), (side * 14, -20), (side * 23, 26)), p.WHITE, 3)
    c.part(box(-7, -12, 13, 20, 3) | box(7, -12, 13, 20, 3), p.WHITE)
    c.part(box(0, -26, 84, 20, 10), p.BLOOD, 3)
    c.part(DROP.scaled(0.26).moved(23, 36), p.RED)


def whirlwind(c: ArtCanvas) -> None:
    c.flat(circle(0, 0, 26).rim(4), p.CYAN)
    c.part(SAW.scaled(0.46).moved(0, -25).around(3), p.SILVER, 2.5, 3)


def gunpowder(c: ArtCanvas) -> None:
    keg = oval(0, 0, 36, 56) & box(0, 0, 90, 80)
    c.part(keg, p.WOOD, 3, 8)
    c.flat(box(0, 27, 90, 7).paired() & keg, p.IRON)
    c.part(star(7, 18, 9), p.RED)


def ripe_corpses(c: ArtCanvas) -> None:
    c.part(star(9, 46, 30), p.ACID, 3)
    c.part(oval(0, -4, 22, 20) | box(0, 15, 25, 18, 4), p.BONE, 3)
    c.flat(spots((-9, -2, 6), (9, -2, 6)), p.INK)


def grenade(c: ArtCanvas) -> None:
    shell = oval(-2, 11, 28, 32)
    c.part(
        circle(-19, -31, 9).rim(4) | line(6, (0, -33), (22, -27), (34, 4)) | box(-2, -26, 18, 18), p.SILVER, 3
    )
    c.part(shell, "#86a854", 3, 7)
    c.flat(
        (box(-2, 1, 60, 3) | box(-2, 21, 60, 3) | box(-12, 11, 3, 70) | box(8, 11, 3, 70)) & shell, p.INK, 0.6
    )


def stomp_boots(c: ArtCanvas) -> None:
    c.part(star(9, 44, 24).moved(0, 34) & box(0, 10, 100, 64), p.GOLD, 3)
    c.part(box(-12, -14, 32, 56, 5) | box(3, 6, 62, 28, 13), p.BARK, 3, 7)
    c.part(box(3, 22, 64, 12, 3), p.STEEL, 3)


def warhead(c: ArtCanvas) -> None:
    body = oval(0, 10, 26, 34)
    c.part(polygon((-26, -42), (26, -42), (8, -14), (-8, -14)), p.SLATE, 3)
    c.part(body, p.GOLD, 3, 8)
    c.flat(box(0, 8, 60, 12) & body, p.RED, outline=1.5)


def war_mask(c: ArtCanvas) -> None:
    c.part(oval(0, 0, 33, 42), p.BONE, 3, 7)
    c.flat(polygon((-26, -18), (-5, -8), (-20, 0)) | polygon((26, -18), (5, -8), (20, 0)), p.INK)
    c.flat(
        regular(3, 10).turned(180).moved(0, -28) | union(line(4, (x, 14), (x, 30)) for x in (-10, 0, 10)),
        p.RED,
    )


def heavy_plate(c: ArtCanvas) -> None:
    c.part(spots((-30, -22, 15), (30, -22, 15)), p.SLATE, 3)
    chest = polygon((-28, -34), (28, -34), (30, 6), (22, 40), (-22, 40), (-30, 6)) - circle(0, -38, 14)
    c.part(chest, p.STEEL, 3, 8)
    c.flat(
        line(2.5, (0, -22), (0, 16)) | line(2.5, (-26, 16), (26, 16)) | line(2.5, (-23, 28), (23, 28)), p.INK
    )


def piggy_bank(c: ArtCanvas) -> None:
    c.part(circle(-4, -30, 13), p.GOLD, 3)
    legs = box(-20, 32, 13, 20, 3) | box(12, 32, 13, 20, 3)
    c.part(oval(-4, 8, 37, 28) | legs | box(35, 8, 17, 19, 5) | regular(3, 11).moved(18, -17), p.PINK, 3, 7)
    c.flat(circle(20, 0, 3.5) | box(-4, -13, 20, 4, 2), p.INK)


def coupon(c: ArtCanvas) -> None:
    c.part(box(0, 0, 86, 56, 5) - spots((-44, 0, 10), (44, 0, 10)), p.GREEN, 3, 6)
    c.flat(line(5, (-12, 16), (12, -16)) | spots((-13, -10, 6.5), (13, 10, 6.5)), p.WHITE, outline=1.5)


def gold_tooth(c: ArtCanvas) -> None:
    roots = line(17, (-17, -4), (-15, 32)) | line(17, (17, -4), (15, 32))
    c.part(spots((-15, -18, 21), (15, -18, 21)) | box(0, -4, 52, 26, 10) | roots, p.GOLD, 3, 7)
    c.flat(star(4, 13, 4).moved(-15, -20), p.WHITE)


def pictures() -> Pictures:
    guns = (scope, glass_cannon, shrapnel, gunpowder, ripe_corpses, grenade, stomp_boots, warhead)
    fire = (matches, napalm, bellows, ember_cloak, dragon_heart)
    storm = (copper_wire, tesla_coil, ice_pack, capacitor, ball_lightning, thunderhead)
    machines = (sentry, toolbox, drone, mine, rocket_turret, reactor)
    blades = (saw_blade, flail, barbed_wire, spiked_armor, leech, fangs, whirlwind)
    others = (war_mask, heavy_plate, piggy_bank, coupon, gold_tooth)
    yield from stills(96, *guns, *fire, *storm, *machines, *blades, *others, prefix="item_")
