"""The parts of Tiled's JSON format that the import reads. What Tiled may leave out has a default."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Side = Annotated[int, Meta(ge=1, le=1_000_000)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
Colour = Annotated[str, Meta(pattern="^#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8})?$")]


class Point(Struct):
    x: Number = 0
    y: Number = 0


class Element(Struct, kw_only=True, eq=False, rename={"class_": "class"}):
    name: str = ""
    # Tiled 1.9 wrote an object's or a tile's `type` as `class`.
    type: str = ""
    class_: str = ""
    properties: dict[str, Any] = {}


class Object(Element, kw_only=True):
    id: int = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    visible: bool = True
    gid: Gid = 0
    ellipse: bool = False
    capsule: bool = False
    polygon: tuple[Point, ...] = ()
    polyline: tuple[Point, ...] = ()
    text: Any = None


class Chunk(Struct):
    x: int = 0
    y: int = 0
    width: Count = 0
    height: Count = 0
    data: str | list[Gid] = ""


class Layer(Element, kw_only=True):
    visible: bool = True
    opacity: Number = 1
    tintcolor: Colour = ""
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    # How it blends with the layers below.
    mode: str = "normal"
    # A tile layer.
    width: Count = 0
    height: Count = 0
    data: str | list[Gid] = ""
    chunks: tuple[Chunk, ...] = ()
    encoding: str = "csv"
    compression: str = ""
    # An object layer.
    objects: tuple[Object, ...] = ()
    draworder: str = "topdown"
    # An image layer.
    image: str = ""
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False
    # A group.
    layers: tuple["Layer", ...] = ()


class Tile(Element, kw_only=True):
    id: int = 0
    objectgroup: Layer | None = None
    animation: Any = None
    # In a collection of images: the tile's own, and the part of it that is used.
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(Element, kw_only=True):
    firstgid: Gid = 1
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    image: str = ""
    transparentcolor: Colour = ""
    tileoffset: Point | None = None
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: dict[int, Tile] = {}


class Map(Element, kw_only=True):
    tilewidth: Side
    tileheight: Side
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    backgroundcolor: Colour = ""
    renderorder: str = "right-down"
    layers: tuple[Layer, ...] = ()
    tilesets: tuple[Tileset, ...] = ()
