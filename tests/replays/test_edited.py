"""An edited replay or snapshot is refused in words, or plays. It never gives a traceback."""

import json
import os
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from components.core.appearance import Sprite
from game import Game, load_level
from game.replay import Playback, Recorder, ReplayError, library, read_replay
from game.testing import Monkey
from game.ui.replay.listing import ReplayList
from systems.core.storage.layout import slots_of

LEVELS = ["blocks/practice", "builder/sandbox", "tiles/sandbox", "zomzom/classic", "battle/first-blood"]
LEVELS += ["siege/first-night"]
GONE = object()
ODD = [GONE, None, True, -1, 0, 7, 2**40, 10**30, 10**400, 0.5, 1e308, float("nan"), float("inf")]
ODD += ["", "x", "\ud800", "\x1b]0;x\x07\0", [], [[]], [None, None], {}, {"x": 1}]
TRIALS = int(os.environ.get("FIVEFOLD_FUZZ_TRIALS", "30"))


def document(level, path):
    """A replay that starts from a snapshot, as JSON text."""
    with Game(load_level(level), 1) as game:
        game.attach(Monkey(1, rate=0.3))
        game.step(40)
        game.restore(game.snapshot())
        recorder = Recorder(game)
        game.step(10)
        recorder.replay().save(path)
    return path.read_text(encoding="utf-8")


def edit(data, rng):
    """Changes one value, at any depth, and says which."""
    trail = []
    while True:
        trail.append(key := rng.choice(list(data) if isinstance(data, dict) else range(len(data))))
        if not (isinstance(data[key], dict | list) and data[key]) or rng.random() < 0.12:
            put(data, key, value := rng.choice(ODD))
            return ascii((trail, value))[:200]
        data = data[key]


def put(data, key, value):
    if value is GONE:
        del data[key]
    else:
        data[key] = value


def play_through(path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    with suppress(ReplayError), Playback(read_replay(path)) as playback:
        playback.seek(playback.last_tick, most_steps=20)
        playback.game.state()
        playback.seek(0)
        assert playback.game.tick == playback.first_tick


def test_any_field_may_hold_anything(tmp_path):
    text = document("blocks/practice", path := tmp_path / "a.json")
    for key in json.loads(text):
        for value in ODD:
            put(data := json.loads(text), key, value)
            play_through(path, data)


@pytest.mark.parametrize("part", ["origin", "commands", "level"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_value_deep_in_the_file_may_be_anything(tmp_path, level, part):
    text, rng = document(level, path := tmp_path / "a.json"), random.Random(1)
    for trial in range(TRIALS if part == "origin" else TRIALS // 4):
        data = json.loads(text)
        if trial % 2:
            data["revision"] = 0
        if data[part]:
            print(edit(data[part], rng))
            play_through(path, data)


@pytest.mark.parametrize("level", LEVELS)
def test_a_snapshot_that_is_refused_changes_nothing(tmp_path, play, level):
    text, rng, game = document(level, tmp_path / "a.json"), random.Random(2), play(level, seed=1)
    sound, before, refused = game.snapshot(), game.hash, 0
    for _ in range(TRIALS):
        print(edit(snapshot := json.loads(text)["origin"], rng))
        try:
            game.restore(snapshot)
        except ValueError:
            refused += 1
        else:
            game.restore(sound)
        assert game.hash == before
    assert refused


@pytest.mark.parametrize(
    ("trail", "value"),
    [
        (("history", "states", 0, 1), 5),
        (("history", "states", 0, 0, "pages"), {}),
        (("history", "place"), 99),
        (("world", "next_id"), 10**30),
        (("world", "pages", "0", "Progress", "$ids", 0), 10**30),
        (("world", "pages", "0", "Progress", "cause"), ["\ud800"]),
    ],
)
def test_an_edited_origin_is_called_damaged(tmp_path, fivefold, trail, value):
    place = data = json.loads(document("blocks/practice", path := tmp_path / "a.json"))
    for key in ("origin", *trail[:-1]):
        place = place[key]
    place[trail[-1]] = value
    path.write_text(json.dumps(data), encoding="utf-8")
    for flags in ([], ["--verify"]):
        status, _, words = fivefold("replay", path, *flags)
        assert status == 1 and "This replay is damaged" in words


@pytest.mark.parametrize("title", ["\ud800", "\x1b]0;x\x07\0\n"])
def test_a_title_stays_text_in_the_window(window, recorded, title):

    library.keep(replace(recorded(ticks=2)[0], title=title))
    window.show(ReplayList(window.app))
    window.press("Watch 0")
    window.frames(2)
    window.draw()
    assert window.title.isprintable() and "Replay of" in window.title


@pytest.mark.parametrize("level", LEVELS)
def test_what_is_not_refused_can_be_watched(window, tmp_path, level):
    text, rng = document(level, path := tmp_path / "a.json"), random.Random(3)
    window.show(ReplayList(window.app))
    for trial in range(TRIALS // 3):
        data = json.loads(text)
        data["revision"] -= trial % 2
        print(edit(data["origin"]["world"]["pages"], rng), trial % 2)
        watch_briefly(window, path, data)


def watch_briefly(window, path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    window.app.open(path)
    if len(window.app.screens) > 1:
        window.widgets()
        window.frames(12)
        window.widgets()
        window.app.pop()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("level", ["zomzom/classic", "siege/first-night", "battle/first-blood"])
def test_looks_which_no_hash_covers_may_be_anything(window, tmp_path, level):
    text = document(level, path := tmp_path / "a.json")
    window.show(ReplayList(window.app))
    for slot in slots_of(Sprite):
        for value in [*ODD[1:], [1, 2, 3, 4], [-1, 10**30, 0], [0, 0], [1e308, -5]]:
            data = json.loads(text)
            for page in data["origin"]["world"]["pages"].values():
                if sprites := page.get("Sprite"):
                    sprites[slot.name] = [value] * len(sprites["$ids"])
            print(ascii((slot.name, value))[:80])
            watch_briefly(window, path, data)
