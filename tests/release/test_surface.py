"""What a released program may use is still there. A pinned file is never edited: the surface only grows."""

import json
from pathlib import Path

import pytest

from tests.release.surface import STABLE_MODULES, surface

HERE = Path(__file__).parent
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.fixture(params=sorted(HERE.glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def accepts_every_call(new, old):
    """Whether whatever could be passed to the old parameters means the same to the new."""
    now = {name: (place, kind, required) for place, (name, kind, required) in enumerate(new)}
    for place, (name, kind, required) in enumerate(old):
        if name not in now or now[name][2] > required:
            return False
        if kind in POSITIONAL and (now[name][0] != place or now[name][1] not in (kind, POSITIONAL[1])):
            return False
    added = [each for each in new if each[0] not in {name for name, _, _ in old}]
    return not any(required and not kind.startswith("VAR_") for _, kind, required in added)


def test_nothing_released_is_gone(today, released):
    gone = [
        f"{section}: {name} {item}"
        for section, entries in released.items()
        if section != "names"
        for name, items in entries.items()
        for item in ([""] if name not in today[section] else set(items) - set(today[section][name]))
    ]
    assert gone + sorted(released["names"].keys() - today["names"].keys()) == []


def test_every_released_call_still_fits(today, released):
    now = today["names"]
    assert [name for name, old in released["names"].items() if not accepts_every_call(now[name], old)] == []


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ([("a", POSITIONAL[1], True), ("b", POSITIONAL[1], False), ("c", "KEYWORD_ONLY", False)], True),
        ([("a", POSITIONAL[1], True), ("b", POSITIONAL[1], False), ("c", "KEYWORD_ONLY", True)], False),
        ([("b", POSITIONAL[1], False), ("a", POSITIONAL[1], False)], False),
        ([("a", POSITIONAL[1], True), ("b", "KEYWORD_ONLY", False)], False),
        ([("a", POSITIONAL[1], True), ("b", POSITIONAL[1], True)], False),
        ([("a", POSITIONAL[1], True)], False),
    ],
)
def test_what_counts_as_a_break(new, fits):
    assert accepts_every_call(new, [("a", POSITIONAL[1], True), ("b", POSITIONAL[1], False)]) == fits


def test_the_docs_list_each_stable_module():
    page = (HERE.parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
    promise = page.partition("## What stays stable")[2]
    assert [module for module in STABLE_MODULES if f"`{module}`" not in promise] == []
