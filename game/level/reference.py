"""The reference pages, from the forms that the loader reads with."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from components.arena.places import MAX_AREAS
from components.core.triggers import MAX_ACTIONS, MAX_CONDITION_DEPTH, MAX_TRIGGERS
from components.declare import declaration
from game.level import limits
from game.level.assets import built_in_assets
from game.level.forms import Form, record_form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.entities import EntityRecord
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Drawn, Number
from game.level.model import Level
from game.level.outline import EXTENDS, OPTIONS, built_in_prefabs, default_of, inner_forms, summary
from game.level.wording import either
from game.mode import Mode
from game.sound_files import MAX_SOUND_MEGABYTES, MAX_SOUND_SAMPLES, SOUND_RATES

_NOTICE = "<!-- Generated from the declarations by `python -m game.regenerate`. Do not edit. -->"
_LONGEST_DEFAULT = 60


def reference_pages(modes: Sequence[Mode[Any]]) -> dict[str, str]:
    """Each page's text, by its path under `docs/`."""
    pages = {"reference.md": _index(modes), "reference/components.md": _components(modes)}
    pages |= {f"reference/{mode.name}.md": _mode(mode) for mode in modes}
    return {path: "\n\n".join([_NOTICE, *filter(None, blocks)]) + "\n" for path, blocks in pages.items()}


def _index(modes: Sequence[Mode[Any]]) -> Iterator[str]:
    yield "# Level reference"
    yield (
        "Every key that a level can hold. New to levels? Start with the [tutorial](tutorial.md); "
        "[level files](level-files.md) explains `extends`, prefabs and the tools."
    )
    pages = [(f"[{mode.title}](reference/{mode.name}.md)", mode.blurb) for mode in modes]
    yield _table(
        ("Page", "About"), [*pages, ("[Components](reference/components.md)", "What a prefab can carry.")]
    )
    yield "## Keys of every level"
    extra = [
        ("`extends`", "a text", "", EXTENDS),
        ("`options`", "an object", "", f"{OPTIONS} See [options](level-files.md#options)."),
        ("`$schema`", "a text", "", "Where an editor finds the JSON Schema. The game ignores it."),
    ]
    yield _keys(record_form(Level).keys, {}, extra)
    yield "## Limits"
    yield _table(
        ("Limit", "At most"),
        [
            ("File size", f"{limits.MAX_FILE_MEGABYTES} MB"),
            ("Nesting", f"{limits.MAX_NESTING} lists and objects"),
            ("Inheritance depth", f"{limits.MAX_INHERITANCE} steps of `extends`"),
            ("Entities", f"{limits.MAX_ENTITIES:,}"),
            ("Grid", f"{limits.MAX_GRID:,} by {limits.MAX_GRID:,} cells"),
            ("Options", f"{limits.MAX_OPTIONS}, of {limits.MAX_CHOICES} choices each"),
            ("Triggers", f"{MAX_TRIGGERS:,}, of {MAX_ACTIONS} actions each"),
            ("A trigger's condition", f"{MAX_CONDITION_DEPTH} levels of `any`, `all` and `not`"),
            ("Areas", f"{MAX_AREAS:,}"),
            ("Pack", f"{limits.MAX_PACK_MEGABYTES} MB unpacked, {limits.MAX_PACK_FILES:,} files"),
            ("Share code", f"{limits.MAX_CODE_MEGABYTES} MB, as text and unpacked"),
            ("Levels in a pack", str(limits.MAX_PACK_LEVELS)),
            ("Path in a pack", f"{limits.MAX_PACK_PATH} characters, {limits.MAX_PACK_DEPTH} parts"),
            ("Image", f"{limits.MAX_IMAGE:,} by {limits.MAX_IMAGE:,} pixels"),
            ("Sound", f"{MAX_SOUND_MEGABYTES} MB, and {MAX_SOUND_SAMPLES:,} samples a channel"),
            ("Sample rate", "{:,} to {:,} Hz".format(*SOUND_RATES)),
        ],
    )
    yield "## Built-in images"
    yield ", ".join(f"`{name}`" for name in built_in_assets("image"))
    yield "## Built-in sounds"
    yield ", ".join(f"`{name}`" for name in built_in_assets("sound"))


def _mode(mode: Mode[Any]) -> Iterator[str]:
    keys = {
        name: key
        for name, key in record_form(mode.level).keys.items()
        if name not in record_form(Level).keys or name in ("goal", "lose", "triggers")
    }
    places = _places(keys, "", {})
    yield f"# {mode.title} levels"
    yield mode.blurb
    yield f'With `"mode": "{mode.name}"`, a level has these keys and [the common ones](../reference.md).'
    yield _keys(keys, places)
    yield from _sections(places, "##")
    if mode.level.components:
        yield "## Components"
        names = [declaration(kind).key for kind in mode.level.components]
        yield ", ".join(f"[`{name}`](components.md#{name})" for name in names)
    if prefabs := built_in_prefabs(mode):
        yield "## Built-in prefabs"
        yield _table(("Prefab", "Written as"), [(f"`{name}`", _code(data)) for name, data in prefabs.items()])


def _components(modes: Sequence[Mode[Any]]) -> Iterator[str]:
    yield "# Components"
    yield (
        "A prefab is a named set of these. Any of their own numbers may be "
        '`{"between": [low, high]}`, drawn at each spawn. `null` removes an inherited component.'
    )
    kinds: dict[Any, None] = dict.fromkeys(kind for mode in modes for kind in mode.level.components)
    for kind in sorted(kinds, key=lambda kind: str(declaration(kind).key)):
        name, short, keys = declaration(kind).key, declaration(kind).short, record_form(kind).keys
        users = either([mode.title for mode in modes if kind in mode.level.components], "and")
        written = short[0].upper() if len(short) == 1 else f"[{', '.join(short).upper()}]"
        form = (
            f' Short form: `"{name}": {written}`.' if short else "" if keys else f' Write `"{name}": {{}}`.'
        )
        places = _places(keys, f"{name}.", {})
        yield f"## {name}"
        yield f"{summary(kind)}{form} In {users}."
        yield _keys(keys, places)
        yield from _sections(places, "###")


def _places(keys: Mapping[str, Key], prefix: str, found: dict[Record, str]) -> dict[Record, str]:
    """Each kind of object under these keys, with the first place where it can stand."""
    for name, key in keys.items():
        for form, place in inner_forms(key.form, prefix + name):
            if isinstance(form, Record) and form not in found:
                found[form] = place
                _places(form.keys, f"{place}.", found)
    return found


def _sections(places: Mapping[Record, str], heading: str) -> Iterator[str]:
    for record, place in places.items():
        components = " Any other key is a [component](components.md)." * isinstance(record, EntityRecord)
        yield f"{heading} `{place}`"
        yield (summary(record.kind) + components).strip()
        yield _keys(record.keys, places)


def _keys(keys: Mapping[str, Key], places: Mapping[Record, str], extra: Iterable[Sequence[str]] = ()) -> str:
    rows = [
        (f"`{name}`", _takes(key.form, places), _default(key), key.description) for name, key in keys.items()
    ]
    return _table(("Key", "Takes", "Default", "Meaning"), [*rows, *extra]) if rows else ""


def _takes(form: Form, places: Mapping[Record, str]) -> str:
    match form:
        case Number():
            return f"{form.wanted}, {form.range}".replace(", from", " from").rstrip(", ")
        case Drawn():
            return _takes(form.number, places)
        case Choice():
            return either([_code(choice) for choice in form.choices if choice is not None])
        case ListForm():
            most = f"up to {form.max_length:,} " if form.max_length else ""
            return f"a list of {most}{_plural(_takes(form.item, places))}"
        case TupleForm():
            each = {_takes(item, places) for item in form.items}
            return f"a list of {len(form.items)} {_plural(each.pop())}" if len(each) == 1 else form.wanted
        case MapForm():
            return f"an object of {_plural(_takes(form.item, places))}"
        case UnionForm():
            return "; or ".join(filter(None, (_takes(each, places) for each in form.forms)))
        case NormalizedForm():
            return _takes(form.form, places)
        case DataSetForm():
            written = f"{_takes(form.form, places)}, which may have `extends`"
            written += f" (by default {_code(form.data_set.base)})" if form.data_set.base else ""
            return either([*map(_code, form.shelf.names()), "a file's path", written])
        case Record() if form in places:
            anchor = "".join(letter for letter in places[form].lower() if letter.isalnum() or letter == "_")
            return f"[an object](#{anchor})"
    return form.wanted


def _plural(takes: str) -> str:
    nouns = "whole number|number|text|list|object|colour|image|sound|prefab's name"
    return re.sub(rf"(^\[?|; or \[?)an? ({nouns})", r"\1\2s", takes).replace("prefab's names", "prefab names")


def _default(key: Key) -> str:
    if key.required:
        return "required"
    default = default_of(key)
    if default in (None, "", [], {}):
        return ""
    written = _code(int(default) if isinstance(default, float) and default.is_integer() else default)
    return written if len(written) <= _LONGEST_DEFAULT else "built in"


def _code(value: Any) -> str:
    return f"`{json.dumps(value, ensure_ascii=False)}`"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
