"""Flashes, smoke and marks on the floor. All but the scorch and the muzzle flash are white, for tinting."""

from assets.noise import uniform
from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, ramp, stills
from assets.painting.shapes import SdfShape, circle, line, oval, polar, polygon, spots, star, union


def _splat(seed: int) -> SdfShape:
    parts = [circle(0, 0, 17)]
    for spoke, (swerve, reach, size) in enumerate(uniform(seed, 9, 3).tolist()):
        angle = (spoke + swerve) * 40
        parts.append(circle(*polar(10 + 8 * size, angle), 6 + 5 * swerve))
        parts.append(circle(*polar(27 + 16 * reach, angle), 2 + 3.5 * size))
        if reach < 0.45:
            parts.append(line(3 + 2 * size, (0, 0), polar(27 + 16 * reach, angle)))
    return union(parts)


def scorch(c: ArtCanvas) -> None:
    c.glow(star(13, 38, 17), "#0a080c", 12, 0.6)
    c.glow(circle(0, 0, 14), "#0a080c", 30, 0.9)


def muzzle_flash(c: ArtCanvas) -> None:
    flash = polygon((-40, 0), (-14, -27), (-13, -11), (14, -19), (7, -7), (44, 0))
    flash |= polygon((-40, 0), (-14, 27), (-13, 11), (14, 19), (7, 7), (44, 0))
    c.glow(oval(-6, 0, 22, 12), p.ORANGE, 22, 0.8)
    c.flat(flash, p.GOLD)
    c.flat(oval(-10, 0, 26, 7), p.WHITE)


def spark(c: ArtCanvas) -> None:
    c.glow(oval(0, 0, 34, 5), p.WHITE, 14, 0.6)
    c.flat(polygon((-46, 0), (20, -9), (44, 0), (20, 9)), p.WHITE)


def sparkle(c: ArtCanvas) -> None:
    c.glow(circle(0, 0, 6), p.WHITE, 34, 0.7)
    c.flat(star(4, 47, 11), p.WHITE)


def shard(c: ArtCanvas) -> None:
    c.part(polygon((-36, -26), (30, -38), (40, 22), (-18, 38)), p.WHITE, 0, 14)


def drop(c: ArtCanvas) -> None:
    c.flat(circle(0, 0, 44), p.WHITE)


def smoke(c: ArtCanvas) -> None:
    puff = spots((0, 0, 33), (-15, -8, 23), (11, -12, 24), (16, 10, 22), (-8, 15, 23))
    c.wash(ramp(puff.distance(c.x, c.y), 8, -14) * 0.9, p.WHITE)


def glow(c: ArtCanvas) -> None:
    c.wash(ramp(circle(0, 0, 0).distance(c.x, c.y), 49, 0) ** 1.5, p.WHITE)


def ring(c: ArtCanvas) -> None:
    reach = circle(0, 0, 0).distance(c.x, c.y)
    c.wash(ramp(reach, 26, 47) * ramp(reach, 48, 46) * 0.35, p.WHITE)
    c.flat(circle(0, 0, 47).rim(3), p.WHITE)


def shadow(c: ArtCanvas) -> None:
    c.wash(ramp(circle(0, 0, 0).distance(c.x, c.y), 49, 26) * 0.45, "#000000")


def pictures() -> Pictures:
    for seed, name in enumerate(("splat", "splat_b", "splat_c")):
        canvas = ArtCanvas(80)
        canvas.part(_splat(seed), p.WHITE, 0, 2)
        yield name, canvas.image(p.WHITE)
    yield from stills(96, scorch, shadow)
    yield from stills(64, muzzle_flash, smoke, glow, clear=p.WHITE)
    yield from stills(32, spark, sparkle, shard, drop, clear=p.WHITE)
    yield from stills(192, ring, clear=p.WHITE)
