"""The start screen, and packs in the window."""

import json

import pytest

from game.level import load_level, pack_bytes
from game.replay import library, read_replay, verify

OPTIONS = {
    "difficulty": {"normal": {}, "hard": {"player": {"lives": 1}}},
    "hero": {name: {"player": {"health": 10 * n}} for n, name in enumerate("abcdefgh", 1)},
}
YARD = {"mode": "zomzom", "title": "Yard", "stages": [], "goal": {"seconds": 1}, "player": {"lives": 3}}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_text(json.dumps(data), encoding="utf-8")
    return folder


def drop(window, path):
    window.window.on_file_drop(0, 0, [str(path)])
    window.frames()


def showing(window):
    return type(window.screen).__name__


def player(window):
    return window.game.state()["player"]


def finish(window):
    window.wait(2.5)
    assert window.screen.dialog == "results"


@pytest.fixture
def yard(tmp_path):
    return write(tmp_path, {"yard.json": YARD | {"options": OPTIONS}}) / "yard.json"


@pytest.fixture
def crypt(tmp_path):
    difficulty = {"difficulty": {"normal": {}, "hard": {"seed": 13}}}
    files = {
        "pack.json": {"title": "Crypt", "levels": ["gate.json", "tomb.json"], "carry": ["lives"]},
        "gate.json": YARD | {"title": "Gate", "player": {"lives": 7}, "options": difficulty},
        "tomb.json": YARD | {"title": "Tomb", "options": difficulty},
    }
    (tmp_path / "crypt.fivefold").write_bytes(pack_bytes(write(tmp_path / "crypt", files)))
    return tmp_path / "crypt.fivefold"


@pytest.mark.parametrize("by", ["keys", "pad", "pointer"])
def test_options_are_chosen_and_remembered(title, yard, by):
    drop(title, yard)
    if by == "keys":
        title.key("RIGHT", "DOWN", "LEFT", "LEFT", "ENTER")
    elif by == "pad":
        title.pad("dpright", "dpdown", "dpleft", "dpleft", "a")
    else:
        for widget in "difficulty=hard", "hero forward", "Start":
            title.press(widget)
    assert (player(title)["lives"], player(title)["health"]) == (1, 70)
    title.reset()
    title.play(YARD)
    drop(title, yard)
    assert title.screen.choices == {"difficulty": "hard", "hero": "g"}


def test_results_are_kept_for_each_set_of_choices(title, yard):
    drop(title, yard)
    title.key("ENTER")
    finish(title)
    title.press("Options")
    title.key("RIGHT", "ENTER")
    finish(title)
    plays = {key: record.plays for key, record in title.app.records.value.levels.items()}
    assert plays == {str(yard.resolve()): 1, f"{yard.resolve()}?difficulty=hard": 1}


def test_a_faulty_choice_shows_its_fault_and_another_can_be_chosen(title, tmp_path):
    options = {"difficulty": {"normal": {}, "hard": {"sede": 1}}}
    drop(title, write(tmp_path, {"a.json": YARD | {"options": options}}) / "a.json")
    title.key("RIGHT", "ENTER")
    assert showing(title) == "FaultsPage"
    title.key("ESCAPE", "LEFT", "ENTER")
    assert showing(title) == "PlayScreen"


def test_watching_keeps_the_choice_until_it_is_taken_away(window, yard):
    from game.ui.play.run import PlayRequest
    from game.ui.play.screen import PlayScreen

    run = PlayRequest(load_level(yard, options={"difficulty": "hard"}), watched=str(yard))
    window.show(PlayScreen(window.app, run))
    for data, lives in (YARD | {"options": OPTIONS, "title": "New"}, 1), (YARD | {"title": "Bare"}, 3):
        write(yard.parent, {yard.name: data})
        window.wait(0.5)
        assert (window.game.level.title, player(window)["lives"]) == (data["title"], lives)


def test_a_dropped_pack_is_played_in_order_with_its_choices_and_what_is_carried(title, crypt):
    drop(title, crypt)
    gate, tomb = (each.id for each in title.screen.listings)
    title.press(tomb)
    assert showing(title) == "PackLevels"
    title.press(gate)
    title.key("RIGHT", "ENTER")
    finish(title)
    assert title.screen.session.results.headline == "Level complete"
    title.press("Next")
    assert (title.game.level.title, title.game.seed, player(title)["lives"]) == ("Tomb", 13, 7)
    finish(title)
    assert "Next" not in title.widgets()
    results = title.screen.session.results
    assert (results.headline, results.cause) == ("All levels complete", "You have finished Crypt")
    title.screen.session.save_replay()
    replays = [read_replay(entry.path) for entry in library.entries()]
    assert [verify(each) for each in replays if each.level.get("carried")] == [None]


def test_a_pack_s_progress_and_unfinished_game_outlast_the_program_and_the_dropped_file(title, crypt):
    from game.ui.menus.my_levels import MyLevels

    for _ in range(2):
        drop(title, crypt)
    title.key("ENTER", "RIGHT", "ENTER")
    finish(title)
    crypt.unlink()
    for answer in ("Start", "Resume"):
        title.reset()
        title.show(MyLevels(title.app))
        _, tomb = title.screen.listings
        title.press(tomb.id)
        title.press(answer)
        assert (title.game.level.choices, player(title)["lives"]) == ({"difficulty": "hard"}, 7)
        title.game.tap("dash")
        title.frames(5)


def test_a_lost_level_of_a_pack_offers_no_next(title, tmp_path):
    files = {"a.json": YARD | {"lose": {"seconds": 0.1}}, "b.json": YARD}
    drop(title, write(tmp_path / "p", files | {"pack.json": {"levels": [*files]}}))
    title.key("ENTER")
    finish(title)
    assert "Next" not in title.widgets()


def test_a_cut_pack_is_explained_and_not_kept(title, crypt):
    crypt.write_bytes(crypt.read_bytes()[:-30])
    drop(title, crypt)
    assert "cut short" in title.screen.faults[0].message
    assert not list(title.app.home.glob("levels/*"))


@pytest.fixture
def ladder(tmp_path):
    steps = {"one": {}} | {
        name: {"about": {"unlocked_by": {"step": before}}, "player": {"lives": lives}}
        for name, before, lives in (("two", "one", 2), ("three", "Two", 1))
    }
    return write(tmp_path, {"ladder.json": YARD | {"options": {"step": steps}}}) / "ladder.json"


def test_each_win_unlocks_the_choices_that_wait_for_it(title, ladder):
    for lives in (3, 2, 1):
        title.reset()
        drop(title, ladder)
        for choice in ("two", "three"):
            title.press(f"step={choice}")
        title.press("Start")
        assert player(title)["lives"] == lives
        finish(title)


def test_keys_pass_over_locked_choices_until_a_setting_unlocks_all(title, ladder):
    for unlock_all, lives in ((False, 3), (True, 1), (False, 3)):
        title.app.change_settings(unlock_all=unlock_all)
        title.reset()
        drop(title, ladder)
        title.key("UP", "ENTER")
        assert player(title)["lives"] == lives
