"""Tiled's XML formats, rewritten in the shape of its JSON ones."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}


def as_json(element: Element) -> dict[str, Any]:
    """A map, tileset or template. Numbers stay texts, which `schema` converts."""
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        match child.tag:
            case "properties":
                data["properties"] = [_property(each) for each in child]
            case "image":
                data["image"] = child.get("source", "")
                data["transparentcolor"] = child.get("trans", "")
                data |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
            case "data":
                chunks = [each.attrib | {"data": _tile_ids(each)} for each in child.iter("chunk")]
                data |= child.attrib | ({"chunks": chunks} if chunks else {"data": _tile_ids(child)})
            case "polygon" | "polyline":
                points = (point.partition(",") for point in child.get("points", "").split())
                data[child.tag] = [{"x": x, "y": y} for x, _, y in points]
            case "ellipse" | "capsule" | "text" | "animation":
                data[child.tag] = True
            case tag if tag == "tileoffset" or element.tag in ("template", "tile"):
                data[tag] = as_json(child)
            case tag if tag in _LAYERS:
                data.setdefault("layers", []).append(as_json(child) | {"type": _LAYERS[tag]})
            case tag if tag in _LISTS:
                data.setdefault(_LISTS[tag], []).append(as_json(child))
    return data


def _tile_ids(element: Element) -> str:
    return ",".join(tile.get("gid", "0") for tile in element.iter("tile")) or element.text or ""


def _property(element: Element) -> dict[str, Any]:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "class":
        value = [_property(each) for each in element.iterfind("properties/property")]
    elif element.get("type") == "list":
        value = [_property(each) for each in element]
    return element.attrib | {"value": value}
