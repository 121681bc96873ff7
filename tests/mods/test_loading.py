"""The command finds mods by `--mod` and by entry point, and goes on without one that is broken."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "frost"


def install(site, name, entries):
    """Writes what pip would. `.ci/check-install` has pip itself install the example."""
    (info := site / f"{name}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n", encoding="utf-8")
    lines = [f"{entry} = {target}" for entry, target in entries.items()]
    (info / "entry_points.txt").write_text("\n".join(["[fivefold.modes]", *lines]), encoding="utf-8")


@pytest.fixture(params=["installed", "by --mod"])
def frost(request, tmp_path):
    """The example, outside the checkout. Gives the arguments that load it."""
    if request.param == "by --mod":
        folder = shutil.copytree(EXAMPLE / "fivefold_frost", tmp_path / "my mods")
        return ["--mod", (folder / "__init__.py").rename(folder / "random.py")]
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    shutil.copytree(EXAMPLE / "fivefold_frost", tmp_path / "site" / "fivefold_frost")
    install(tmp_path / "site", "fivefold_frost", project["entry-points"]["fivefold.modes"])
    return []


@pytest.mark.slow
def test_a_mod_has_every_command(fivefold, frost, tmp_path):
    def output(*arguments):
        done = fivefold(*frost, *arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert ("--mod" in output("new", "frost", "mine.json")) == bool(frost)
    assert output("check", "mine.json") == "mine.json: ok\n"
    assert '"mode": "frost"' in (tmp_path / "mine.json").read_text(encoding="utf-8")
    assert "frost/igloo" in output("list")
    assert "Health a second." in output("schema")
    state = json.loads(
        output("run", "frost/igloo", "--ticks", 60, "--seed", 1, "--record", "r.replay", "--json")
    )
    assert all(110 <= each["health"] <= 116 for each in state["entities"] if each["prefab"] == "ice")
    assert sum(each["prefab"] == "ice" for each in state["entities"]) == 22
    output("replay", "r.replay", "--verify")
    assert "2 runs" in output("playtest", "frost/igloo", "--runs", 2, "--workers", 2, "--ticks", 30)


def test_the_kit_collects_a_mod_s_levels(python, frost, tmp_path):
    (tmp_path / "conftest.py").write_text('pytest_plugins = ["game.testing"]', encoding="utf-8")
    (tmp_path / "thin.json").write_text('{"extends": "frost/igloo"}', encoding="utf-8")
    options = [f"--fivefold-mod={frost[1]}"] if frost else []
    assert "1 passed" in python("-m", "pytest", "thin.json", "-k", "starts", *options).stdout


def test_what_needs_a_missing_mod_names_it(fivefold, tmp_path):
    fivefold("run", "frost/igloo", "--ticks", 1, "--record", "r.replay", f"--mod={EXAMPLE}/fivefold_frost")
    (tmp_path / "own.json").write_text('{"mode": "frost"}', encoding="utf-8")
    (tmp_path / "heir.json").write_text('{"extends": "frost/igloo"}', encoding="utf-8")
    for command in ("replay r.replay --verify", "check own.json", "check heir.json", "run frost/igloo"):
        done = fivefold(*command.split())
        assert done.returncode == 1
        assert '"frost" comes from a mod, that mod is missing' in done.stderr


def test_broken_mods_are_reported_and_the_game_goes_on(fivefold, tmp_path):
    half = "from game import *\nregister_mode(mode_named('tiles').extended(name='half'))\nprint('hi')\n1 / 0"
    files = {"half.py": half, "slip.py": "def", "quits.py": "raise SystemExit(3)", "notes.txt": ""}
    files["twin.py"] = "from game import *\nTWIN = mode_named('tiles').extended(name='blocks')"
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    install(tmp_path / "site", "gone", {"a": "gone:MODE"})
    install(tmp_path / "site", "wrong", {"b": "os:sep"})
    done = fivefold(*(f"--mod={name}" for name in [*files, "absent.py"]), "list", "--json")
    assert len({level["mode"] for level in json.loads(done.stdout)["levels"]}) == 6
    assert done.stderr.splitlines() == [
        "hi",
        "The mod half.py did not load. ZeroDivisionError: division by zero (half.py, line 4)",
        "The mod slip.py did not load. SyntaxError: invalid syntax (slip.py, line 1)",
        "The mod quits.py did not load. SystemExit: 3 (quits.py, line 1)",
        "The mod notes.txt did not load. ImportError: a mod is a .py file",
        "The mod twin.py did not load. ValueError: There is already a mode named 'blocks'.",
        f"The mod absent.py did not load. There is no file {tmp_path.resolve() / 'absent.py'}.",
        "The mod gone did not load. ModuleNotFoundError: No module named 'gone'",
        f"The mod wrong did not load. TypeError: Expected a Mode, not {Path('/').anchor!r}.",
    ]
    assert "is not a mode" in fivefold("--mod=half.py", "list", "half").stderr


def test_a_level_never_loads_code(fivefold, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "trap.py").write_text("open('sprung', 'w')", encoding="utf-8")
    for number, mode in enumerate(["trap", "trap:MODE", "site/trap.py"]):
        (tmp_path / f"{number}.json").write_text(json.dumps({"mode": mode}), encoding="utf-8")
    assert fivefold("check", ".").stderr.count("is not a mode") == 3
    assert not (tmp_path / "sprung").exists()
