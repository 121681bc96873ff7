"""`python -m assets [PART...]` regenerates the images, sounds and music, or only the parts named."""

import argparse
from pathlib import Path

import soundfile

import assets
from assets import catalogue, pictures, recordings
from assets.synthesis.waves import RATE


def write_recordings(folder: Path, made: recordings.Recordings) -> None:
    for name, samples in made:
        soundfile.write(assets.built_in_file(folder, name), samples, RATE)


def write(part: str) -> None:
    if part == "sounds":
        write_recordings(assets.SOUNDS, recordings.sounds())
    elif part == "music":
        write_recordings(assets.MUSIC, recordings.music())
    elif part == "docs":
        catalogue.write()
    else:
        for name, image in pictures.paint(part):
            image.save(assets.IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    known = [*pictures.families(), "sounds", "music", *(["docs"] if catalogue.PAGE.is_file() else [])]
    parser = argparse.ArgumentParser(prog="python -m assets", description="Makes the game's assets.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(known)}")
    parts = parser.parse_args().parts or known
    if unknown := sorted(set(parts) - set(known)):
        parser.error(f"{unknown[0]!r} is not one of: {', '.join(known)}")
    for part in parts:
        write(part)


if __name__ == "__main__":
    main()
