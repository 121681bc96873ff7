"""`check`, `new`, `list` and `schema`."""

import json

import pytest
from jsonschema import Draft7Validator

from game import load_level
from game.files import home
from game.level import catalogue, levels_in, load_resolved
from game.level.paths import BUILT_IN, SCHEMA
from game.level.schema import schema_text
from game.level.source import FileSource
from game.level.writing import schema_link
from game.regenerate import generated_files
from game.registry import mode_names


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(schema_text())
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_all_that_is_built_in_passes_check_without_a_warning(cli):
    status, report, errors = cli("check", BUILT_IN)
    assert (status, errors) == (0, "")
    assert report.count(": ok") > len(catalogue())


def test_check_goes_through_a_folder_and_knows_what_is_no_level(cli, desk):
    desk.write("pack/base.json", {"title": "No mode of its own", "width": 0})
    desk.write("pack/a.json", {"mode": "blocks", "extends": "base.json"})
    desk.write("pack/more/b.json", {"mode": "blocks", "extends": "../base.json"})
    desk.write("pack/fast.json", {"extends": "modern", "previews": 2})
    desk.write("pack/map.json", {"tilewidth": 16})
    desk.write("pack/.vscode/settings.json", {})
    status, report, errors = cli("check", "pack")
    assert (status, errors.count('"width" must be at least 1')) == (1, 1)
    assert report.replace("\\", "/").splitlines() == [
        "pack/a.json: 1 fault",
        "pack/base.json: skipped (part of another level)",
        "pack/fast.json: ok (rule set)",
        "pack/map.json: skipped (Tiled file)",
        "pack/more/b.json: 1 fault",
        "3 files checked, 2 with faults.",
    ]


def test_check_finds_the_faults_of_a_rule_set_alone(cli, desk):
    desk.write("fast.json", '{"extends": "modern",\n"previws": 2}')
    status, report, _ = cli("check", "fast.json", "blocks/classic", "--json")
    (fault,) = json.loads(report)["faults"]
    assert (status, fault["file"], fault["line"], fault["column"]) == (1, "fast.json", 2, 1)
    assert 'Did you mean "previews"?' in fault["message"]


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("blocks/clasic", 'Did you mean "blocks/classic"?'),
        ("blocks", 'Did you mean "blocks/classic"?'),
        ("mine", 'Did you mean "mine.json"?'),
        ("nothing", "no .json file in this folder"),
        ("x" * 5000, "no such file"),
        ("", "no such file"),
    ],
    ids=lambda value: value[:20],
)
def test_check_explains_a_name_that_is_no_level(cli, desk, name, says):
    desk.write("mine.json", {"mode": "blocks"})
    (desk.folder / "nothing").mkdir()
    status, _, errors = cli("check", name)
    assert status == 1
    assert says in errors


def test_a_level_cannot_extend_one_of_another_mode(cli, desk):
    desk.write("a.json", {"mode": "battle", "extends": "blocks/classic"})
    assert "A battle level cannot extend" in cli("check", "a.json")[2]


def test_a_built_in_prefabs_name_can_be_changed_or_given_a_new_meaning():
    built_in = load_level({"mode": "zomzom"}).prefabs
    own = {"seek_zom": {"bounty": 1}, "zombie": {"extends": "fast_seek_zom"}}
    prefabs = load_level({"mode": "zomzom", "prefabs": own}).prefabs
    assert prefabs["seek_zom"].parts.keys() == built_in["seek_zom"].parts.keys()
    assert prefabs["seek_zom"] != built_in["seek_zom"]
    assert (prefabs["zombie"], prefabs["s_zom"]) == (prefabs["fast_seek_zom"], built_in["s_zom"])


@pytest.mark.parametrize("mode", mode_names())
def test_new_writes_a_playable_starter_that_points_at_the_schema(cli, desk, play, validator, mode):
    assert cli("new", mode.upper(), "my levels/é.json")[0] == 0
    data = FileSource(desk.folder / "my levels/é.json", "").data
    assert data["$schema"] == "./.fivefold.schema.json"
    assert (desk.folder / "my levels" / data["$schema"]).read_text("utf-8") == SCHEMA.read_text("utf-8")
    validator.validate(data)
    game = play(load_level("my levels/é.json"))
    game.step()
    assert (game.level.mode, game.status, game.level.warnings) == (mode, "playing", ())


def test_beside_the_game_the_schema_is_found_by_a_relative_path():
    assert schema_link(BUILT_IN / "blocks/mine.json") == "../schema.json"


def test_new_never_overwrites(cli, desk):
    mine = desk.write("mine.json", "my work")
    status, _, errors = cli("new", "blocks", mine)
    assert (status, mine.read_text(encoding="utf-8")) == (1, "my work")
    assert "already exists" in errors


def test_new_with_a_misspelt_mode_is_wrong_usage(cli, desk):
    assert cli("new", "blocs", "a.json") == (2, "", '"blocs" is not a mode. Did you mean "blocks"?\n')
    assert not list(desk.folder.iterdir())


def test_new_writes_a_strategy(cli, desk):
    assert cli("new", "strategy", "mine.py")[0] == 0
    assert "def " in (desk.folder / "mine.py").read_text(encoding="utf-8")


def test_list_shows_every_level_and_the_users_own_as_plain_text(cli, desk):
    desk.write(home() / "levels/mine.json", {"extends": "blocks/classic", "title": "[red]\x1b[2JMine"})
    desk.write(home() / "levels/broken.json", "{")
    status, report, _ = cli("list")
    assert status == 0
    assert all(f"  {listing.id} " in report for listing in catalogue())
    assert "[red]\\x1b[2JMine" in report
    assert "broken" in report
    listed = json.loads(cli("list", "blocks", "--json")[1])["levels"]
    assert [each["id"] for each in listed[:-1]] == [listing.id for listing in catalogue("blocks")]


def test_list_shows_the_users_levels_by_group(cli, desk):
    for name, group in {"a": "Caves", "b": "", "c": "Caves"}.items():
        desk.write(home() / f"levels/{name}.json", {"mode": "blocks", "group": group})
    sections = [section.splitlines() for section in cli("list")[1].split("\n\n")[-2:]]
    found = {heading: [line.split()[-1] for line in lines] for heading, *lines in sections}
    assert found == {"Your levels: Caves": ["a", "c"], "Your levels": ["b"]}


def test_a_users_folder_lists_levels_by_their_inherited_mode_and_not_their_parts(desk):
    desk.write("a.json", {"mode": "Blocks", "rules": {"extends": "rules/fast.json"}, "order": 2})
    desk.write("more/b.json", {"extends": "../a.json", "order": 1})
    desk.write("rules/fast.json", {"extends": "modern"})
    desk.write("map.json", {"tilewidth": 16})
    desk.write("typo.json", {"mode": "bloks"})
    listed = [(listing.title, listing.mode) for listing in levels_in(desk.folder)]
    assert listed == [("b", "blocks"), ("a", "blocks"), ("typo", "")]


@pytest.mark.parametrize("mode", mode_names())
def test_every_shipped_level_fits_the_schema_and_survives_resolving(validator, mode):
    for listing in catalogue(mode):
        validator.validate(FileSource(listing.path, listing.id).data)
        level = load_level(listing.id)
        assert (level.id, level.title) == (listing.id, listing.title)
        assert load_resolved(level.resolved()) == level


@pytest.mark.parametrize(
    "level",
    [
        {},
        {"mode": "blocks", "widht": 6},
        {"extends": "blocks/classic", "width": 0},
        {"mode": "blocks", "rules": {"extends": "modern", "previews": "3"}},
        {"mode": "blocks", "goal": {"any": [{"kills": 1}]}},
        {"mode": "zomzom", "prefabs": {"a": {"chase": {"sped": 1}}}},
        {"mode": "zomzom", "stages": [{"spawn": [{"prefab": "s_zom", "health": {"between": [1]}}]}]},
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(validator, level):
    assert not validator.is_valid(level)


def test_the_schema_gives_editors_descriptions_defaults_and_ranges(cli):
    width = json.loads(cli("schema")[1])["definitions"]["blocks"]["properties"]["width"]
    assert (width["default"], width["maximum"], "Columns" in width["description"]) == (10, 1000, True)


def test_the_schema_file_and_the_reference_are_current():
    files = generated_files()
    stale = [
        path.name for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text
    ]
    assert not stale, "Run: python -m game.regenerate"


def test_every_key_in_the_reference_has_a_meaning():
    pages = [text for path, text in generated_files().items() if "reference" in (path.stem, path.parent.name)]
    rows = [row for text in pages for row in text.splitlines() if row.startswith("| `")]
    assert rows
    assert [row for row in rows if row.endswith("|  |")] == []
