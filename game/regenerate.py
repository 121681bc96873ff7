"""`python -m game.regenerate` rewrites the files that follow from the declarations."""

from pathlib import Path

from game.files import write_text
from game.level.paths import BUILT_IN, SCHEMA
from game.level.reference import reference_pages
from game.level.schema import schema_text
from game.modes import BUILT_IN_MODES
from game.registry import mode_named
from game.system_table import system_table

_DOCS = BUILT_IN.parent / "docs"
_TABLE_START, _TABLE_END = "<!-- systems -->\n", "<!-- /systems -->"


def generated_files() -> dict[Path, str]:
    modes = [mode_named(name) for name in BUILT_IN_MODES]
    pages = reference_pages(modes) | {"architecture.md": _architecture_with(system_table(modes))}
    return {SCHEMA: schema_text(modes)} | {_DOCS / name: text for name, text in pages.items()}


def _architecture_with(table: str) -> str:
    before, _, rest = (_DOCS / "architecture.md").read_text(encoding="utf-8").partition(_TABLE_START)
    return before + _TABLE_START + table + rest[rest.index(_TABLE_END) :]


def main() -> None:
    for path, text in generated_files().items():
        write_text(path, text)
        print(path.relative_to(BUILT_IN.parent).as_posix())


if __name__ == "__main__":
    main()
