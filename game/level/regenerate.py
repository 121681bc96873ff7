"""`python -m game.level.regenerate` rewrites the files that follow from the declarations."""

from pathlib import Path

from game.files import write_text
from game.level.paths import BUILT_IN, SCHEMA
from game.level.reference import reference_pages
from game.level.schema import schema_text
from game.modes import mode_named, mode_names


def generated_files() -> dict[Path, str]:
    pages = reference_pages([mode_named(name) for name in mode_names()])
    return {SCHEMA: schema_text()} | {BUILT_IN.parent / "docs" / name: text for name, text in pages.items()}


def main() -> None:
    for path, text in generated_files().items():
        write_text(path, text)
        print(path.relative_to(BUILT_IN.parent).as_posix())


if __name__ == "__main__":
    main()
