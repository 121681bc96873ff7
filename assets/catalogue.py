"""The list of names and the contact sheet in `docs/assets.md`, made from the assets themselves."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import assets
from assets import pictures

PAGE = Path(assets.__file__).parents[1] / "docs" / "assets.md"
SHEET = PAGE.parent / "images" / "assets.png"
START, END = "<!-- names: written by python -m assets -->", "<!-- end of names -->"
COLUMNS, CELL, PICTURE = 12, 120, 80

Families = Mapping[str, list[str]]


def image_families() -> Families:
    return {family: [name for name, _ in pictures.paint(family)] for family in pictures.families()}


def page_with_names(page: str, families: Families) -> str:
    rows = [(f"Images: {family}", _first_frames(names)) for family, names in families.items()]
    rows += [("Sounds", assets.sound_names()), ("Music", assets.music_names())]
    table = "".join(f"| {kind} | {' '.join(f'`{name}`' for name in names)} |\n" for kind, names in rows)
    return f"{page.split(START)[0]}{START}\n\n| Kind | Names |\n|---|---|\n{table}\n{END}{page.split(END)[1]}"


def contact_sheet(families: Families) -> Image.Image:
    names = _first_frames(name for names in families.values() for name in names)
    sheet = Image.new("RGBA", (COLUMNS * CELL, math.ceil(len(names) / COLUMNS) * CELL), "#2d2d47")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(11)
    for index, name in enumerate(names):
        left, top = index % COLUMNS * CELL, index // COLUMNS * CELL
        with Image.open(assets.IMAGES / f"{name}.png") as file:
            picture = file.convert("RGBA").resize((PICTURE, PICTURE), Image.Resampling.LANCZOS)
        sheet.alpha_composite(picture, (left + (CELL - PICTURE) // 2, top + 10))
        draw.text((left + CELL / 2, top + PICTURE + 22), name, "#f6f1e7", font, anchor="mm")
    return sheet.convert("RGB")


def write() -> None:
    families = image_families()
    PAGE.write_text(page_with_names(PAGE.read_text("utf-8"), families), "utf-8", newline="\n")
    contact_sheet(families).save(SHEET, optimize=True)


def _first_frames(names: Iterable[str]) -> list[str]:
    listed = set(assets.image_names())
    return [name for name in names if name in listed]
