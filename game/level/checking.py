"""Checking many files at once, where some are not levels but parts of one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from game.level.catalogue import files_and_packs_in, foreign_kind
from game.level.faults import Fault, LevelError
from game.level.forms import record_form
from game.level.forms.containers import DataSetForm
from game.level.forms.records import Record
from game.level.limits import MAX_FAULTS
from game.level.loader import load_level, options_of
from game.level.node import Node
from game.level.options import as_flags, variations
from game.level.outline import inner_forms
from game.level.packs.contents import MANIFEST
from game.level.packs.location import is_pack
from game.level.packs.manifest import Pack, open_pack
from game.level.paths import prefab_file
from game.level.reading import Reading
from game.level.source import FileSource, Source
from game.level.wording import did_you_mean, same_name, shown
from game.registry import mode_named, mode_names


@dataclass(frozen=True, slots=True)
class Outcome:
    """What checking one file came to. `kind` is what the file is, such as "level" or "rule set"."""

    name: str
    kind: str
    faults: tuple[Fault, ...] = ()
    warnings: tuple[Fault, ...] = ()
    files: tuple[Path, ...] = ()
    skipped: bool = False
    has_goal: bool = False


def check_all(names: Iterable[str], choices: Mapping[str, str] | None = None) -> list[Outcome]:
    """Checks each level id, file and pack, and each JSON file and pack in each folder."""
    found: dict[str, bool] = {}
    packs: dict[str, None] = {}
    empty = []
    for name in names:
        if is_pack(name):
            packs[name] = None
        elif _is_folder(name):
            files, inner = files_and_packs_in(Path(name))
            found |= {str(path): False for path in files}
            packs |= dict.fromkeys(map(str, inner))
            if not files and not inner:
                fault = Fault(name, "There is no .json file in this folder.", 1, 1)
                empty.append(Outcome(name, "folder", (fault,)))
        else:
            found[name] = True
    outcomes = [check_level(name, choices) for name in found]
    used = {path.resolve() for outcome in outcomes for path in outcome.files[1:] if path.suffix == ".json"}
    outcomes = [_second_look(outcome, used, found[outcome.name]) for outcome in outcomes]
    return empty + outcomes + [outcome for name in packs for outcome in check_pack(name, choices)]


def check_pack(source: str | bytes, choices: Mapping[str, str] | None = None) -> list[Outcome]:
    """The pack itself, then each of its levels. A level is given those `choices` whose options it has."""
    name = source if isinstance(source, str) else "pack"
    try:
        pack = open_pack(source)
        each = choices_by_level(pack, choices or {})
    except LevelError as error:
        return [Outcome(name, "pack", error.faults, files=error.files)]
    # As the user wrote them, so that faults name them so. Bytes have no such name.
    levels = [str(Path(pack.root.name, level)) for level in pack.levels] if name is source else pack.addresses
    outcomes = [check_level(level, chosen) for level, chosen in zip(levels, each, strict=True)]
    warnings = tuple(_dead_ends(outcomes[:-1])) if pack.unlock == "in_order" else ()
    return [Outcome(name, "pack", warnings=warnings, files=(pack.root.folder / MANIFEST,)), *outcomes]


def choices_by_level(pack: Pack, choices: Mapping[str, str]) -> list[dict[str, str]]:
    """For each level, the choices of options that it has. Raises `LevelError` for one that none has."""
    offered = [[option.name for option in options_of(level)] if choices else [] for level in pack.addresses]
    known = dict.fromkeys(name for names in offered for name in names)
    if unknown := next((name for name in choices if not same_name(name, known)), None):
        message = (
            f"{shown(unknown)} is not an option of any level of this pack. {did_you_mean(unknown, known)}"
        )
        raise LevelError([Fault(pack.root.name, message, 1, 1)])
    return [{name: choice for name, choice in choices.items() if same_name(name, names)} for names in offered]


def _dead_ends(outcomes: list[Outcome]) -> Iterator[Fault]:
    for outcome in outcomes:
        if not outcome.faults and not outcome.has_goal:
            message = 'This level has no goal, so the next may never unlock. Add one, or "unlock": "all".'
            yield Fault(outcome.name, message, 1, 1, warning=True)


def _is_folder(name: str) -> bool:
    try:
        return bool(name) and Path(name).is_dir()
    except OSError:
        return False


def check_level(written: str | dict[str, str], choices: Mapping[str, str] | None = None) -> Outcome:
    """Checks a level with each of its choices, or with just these. A fault says which choice brings it."""
    usual = _with_choices(written, choices or {})
    try:
        others = [] if choices else list(variations(options_of(written)))
    except LevelError:
        return usual
    # Each fault and warning, with the first choices that showed it.
    found: dict[Fault, Mapping[str, str]] = {fault: {} for fault in (*usual.faults, *usual.warnings)}
    files = dict.fromkeys(usual.files)
    for other in others:
        if sum(not fault.warning for fault in found) >= MAX_FAULTS:
            break
        outcome = _with_choices(written, other)
        files |= dict.fromkeys(outcome.files)
        for fault in (*outcome.faults, *outcome.warnings):
            found.setdefault(fault, other)
    told = [
        replace(fault, message=f"{fault.message} (With {as_flags(other)}.)") if other else fault
        for fault, other in found.items()
    ]
    return replace(
        usual,
        faults=tuple(fault for fault in told if not fault.warning),
        warnings=tuple(fault for fault in told if fault.warning),
        files=tuple(files),
    )


def _with_choices(written: str | dict[str, str], choices: Mapping[str, str]) -> Outcome:
    name = str(written)
    try:
        level = load_level(written, options=choices)
    except LevelError as error:
        return Outcome(name, "level", error.faults, files=error.files)
    has_goal = mode_named(level.mode).has_goal(level)
    return Outcome(name, "level", warnings=level.warnings, files=level.files, has_goal=has_goal)


def _second_look(outcome: Outcome, used: set[Path], asked_for: bool) -> Outcome:
    """A file that fails as a level, and names no mode, may be something else."""
    source = _without_mode(outcome) if outcome.faults else None
    if source is None or source.path is None:
        return outcome
    if not asked_for and (kind := foreign_kind(source.data)):
        return Outcome(outcome.name, kind, skipped=True)
    if source.path == prefab_file(source.path.stem):
        return replace(check_level({"mode": source.path.stem}), name=outcome.name, kind="prefabs")
    if form := _likeliest_data_set(source):
        return _as_data_set(outcome.name, source, form)
    is_cycle = any("cycle" in fault.message for fault in outcome.faults)
    if source.path in used and not is_cycle:
        return Outcome(outcome.name, "part of another level", skipped=True)
    return outcome


def _without_mode(outcome: Outcome) -> Source | None:
    try:
        source = FileSource(outcome.files[0], outcome.name) if outcome.files[0].is_file() else None
    except (LevelError, OSError):
        return None
    return source if source and isinstance(source.data, dict) and "mode" not in source.data else None


def _data_sets() -> Iterator[DataSetForm]:
    records = [record_form(mode_named(name).level) for name in mode_names()]
    for record in records:
        for key in record.keys.values():
            for form, _ in inner_forms(key.form, ""):
                if isinstance(form, DataSetForm):
                    yield form
                elif isinstance(form, Record) and form not in records:
                    records.append(form)


def _likeliest_data_set(source: Source) -> DataSetForm | None:
    keys = source.data.keys() - {"$schema", "format", "extends", "title", "description"}
    for form in _data_sets():
        own = form.form.keys.keys() if isinstance(form.form, Record) else set()
        extends_one = str(source.data.get("extends")).lower() in form.shelf.names()
        if source.folder == form.folder or extends_one or len(keys & own) > len(keys) / 2:
            return form
    return None


def _as_data_set(name: str, source: Source, form: DataSetForm) -> Outcome:
    reading = Reading(source.folder, faults=dict.fromkeys(source.faults))
    try:
        form.read(Node(source.data, source).without(("$schema", "format")), reading)
    except LevelError as error:
        return Outcome(name, form.data_set.noun, error.faults)
    return Outcome(name, form.data_set.noun, reading.error().faults, tuple(reading.warnings))
