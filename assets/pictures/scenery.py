"""Things that stand in an arena or on a battlefield."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import SdfShape, box, circle, cross, line, polygon, regular, spots, union

WHOLE = box(0, 0, 104, 104)


def wall(c: ArtCanvas) -> None:
    """Brickwork that joins up with its neighbours on every side."""
    c.flat(WHOLE, "#2c3042")
    for row, color in enumerate(("#7d87a1", "#727c96", "#838ca3", "#6d7792")):
        columns = (-25, 25) if row % 2 else (-50, 0, 50)
        c.part(union(box(x, row * 25 - 37.5, 46, 21, 3) for x in columns), color, 0)


def crate(c: ArtCanvas) -> None:
    c.part(box(0, 0, 92, 92, 4), "#a06d3e", 3.5)
    c.flat(union(box(x, 0, 2, 80) for x in (-19, 0, 19)), p.BARK)
    c.part(line(14, (-34, 34), (34, -34)), p.WOOD, 2, 3)
    c.part(box(0, 0, 92, 92, 4) - box(0, 0, 64, 64), "#d9a05e", 2, 3)
    c.flat(circle(39, 39, 2.5).around(4), p.IRON)


def barrel(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 45), p.RED, 3.5, 7)
    c.flat(circle(0, 0, 35), "#c9343f", outline=2)
    c.part(regular(3, 26).grown(2), p.GOLD, 2, 3)
    c.flat(line(5, (0, -12), (0, 0)) | circle(0, 8, 3), p.INK)


def gravestone(c: ArtCanvas) -> None:
    c.part(box(0, 12, 64, 56, 3) | circle(0, -13, 32), p.STEEL, 3.5, 8)
    c.flat(box(0, -2, 8, 44, 1) | box(0, -10, 30, 8, 1), p.IRON)
    c.part(box(0, 37, 84, 16, 4), p.SLATE, 3.5)


def tree(c: ArtCanvas) -> None:
    c.part(circle(0, 28, 18).around(7) | circle(0, 0, 30), "#2f7d54", 3, 7)
    c.part((circle(0, 15, 13).around(5) | circle(0, 0, 14)).moved(-3, -4), "#4aa866", 0, 6)


def cover(c: ArtCanvas) -> None:
    """A heap of sandbags."""
    for x, y in ((-22, 25), (22, 25), (-25, 0), (25, 0), (0, 2), (-21, -24), (21, -24)):
        c.part(box(x, y, 42, 28, 11), "#b8a274", 3, 6)


def exit(c: ArtCanvas) -> None:
    pad = box(0, 0, 80, 80, 14)
    c.glow(pad, p.GREEN, 10)
    c.flat(pad, "#123a2c")
    c.flat(pad.rim(5), p.GREEN)
    c.part(box(-15, 0, 28, 50, 2), p.GREEN, 0)
    arrow = line(9, (-14, 0), (14, 0)) | polygon((11, -16), (31, 0), (11, 16))
    c.flat(arrow, p.WHITE, outline=2.5)


def generator(c: ArtCanvas) -> None:
    """Something worth defending."""
    c.part(box(0, 0, 88, 80, 10), p.GOLD, 3, 6)
    c.flat(union(line(6, (x, 38), (x + 8, 30)) for x in range(-34, 34, 15)).paired(), p.INK)
    c.part(box(0, 0, 92, 50, 6), p.SLATE)
    c.flat(box(36, 9, 11, 4, 1).paired().around(2) | box(36, 0, 11, 4, 1).around(2), p.INK)
    c.part(circle(0, 0, 26), p.SILVER)
    c.part(circle(0, 0, 19), p.BLUE)
    c.flat(polygon((4, -15), (-10, 3), (-1, 3), (-4, 15), (10, -3), (1, -3)), p.WHITE)


def core(c: ArtCanvas) -> None:
    c.part(regular(8, 45).turned(22.5), p.SLATE, 2.5, 6)
    c.part(box(33, 33, 22, 22, 6).around(4), p.STEEL)
    c.flat(circle(33, 33, 4.5).around(4), p.CYAN, outline=1.5)
    c.flat(circle(0, 0, 31), "#12304a", outline=2)
    c.glow(circle(0, 0, 16), p.CYAN, 26)
    c.part(regular(6, 25), p.CYAN, 1.8, 6)
    c.flat(regular(3, 24), p.WHITE, 0.45)
    c.glow(circle(0, 0, 3), p.WHITE, 13)


def portal(c: ArtCanvas) -> None:
    """Where enemies come from."""
    c.glow(circle(0, 0, 34), p.RED, 16, 0.8)
    c.flat(circle(0, 0, 36), "#240d1c")
    c.flat((circle(13, 0, 22) - circle(13, 6, 21)).around(5), p.RED, 0.8)
    c.flat(circle(0, 0, 36).rim(3), p.RED)


def _masonry(c: ArtCanvas, missing: SdfShape | None = None) -> SdfShape:
    block = box(0, 0, 94, 94, 7)
    block = block - missing if missing else block
    c.flat(block, "#5c5c5c", outline=3)
    stones = ((-17, -32, 58), (31, -32, 30), (-31, 0, 30), (17, 0, 58), (-17, 32, 58), (31, 32, 30))
    c.part(union(box(x, y, width - 1, 27, 5) for x, y, width in stones) & block, "#dadada", 0, 5)
    return block


CRACK = line(3.5, (8, -47), (0, -24), (14, -8), (2, 12)) | line(3, (14, -8), (32, -3))


def stone_wall(c: ArtCanvas) -> None:
    _masonry(c)


def stone_wall_cracked(c: ArtCanvas) -> None:
    block = _masonry(c, cross(26, 26).turned(30).moved(46, 46))
    c.flat((CRACK | line(3, (-47, 20), (-28, 26), (-20, 42))) & block, p.INK)


def stone_wall_broken(c: ArtCanvas) -> None:
    bites = regular(5, 27).moved(42, 40) | regular(5, 23).moved(-44, -40) | regular(3, 20).moved(-46, 34)
    block = _masonry(c, bites)
    c.flat(block, p.INK, 0.22)
    c.flat((CRACK.around(3).grown(0.6) | regular(5, 13)) & block, p.INK)
    c.part(spots((38, 38, 6), (-39, -39, 5)), "#b0b0b0")


def pictures() -> Pictures:
    yield from stills(64, wall, crate, barrel, gravestone, cover)
    yield from stills(64, stone_wall, stone_wall_cracked, stone_wall_broken)
    yield from stills(96, tree, exit, generator, portal)
    yield from stills(128, core)
