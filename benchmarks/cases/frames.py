"""Frame times in the real window. A frame is a tick, the drawing, and the wait for the GPU to finish."""

import gc
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.bench import Bench, Unavailable, in_turns, require
from benchmarks.cases import ORDINARY_LEVELS
from benchmarks.measurements import Measurement, compared
from benchmarks.stalls import CAUSES, Stalls
from components import Position
from components.arena.behaviour import Chase
from components.core.commands import Command
from game import Game, load_level
from game.editor.model import EditorModel
from game.files import write_text
from game.level.writing import level_text
from game.modes.zomzom.level import ZomZomLevel
from game.ui.harness import FRAME, Harness
from game.ui.launch import LOADING_SECONDS
from game.ui.layout import STAGE
from game.unattended import attach_bot, play_out
from systems.arena.player.seats import player_of
from systems.zomzom.shopping import give_item

# arcade is imported inside functions here, because `Harness` must open its window before arcade loads.

_ZOMBIES, _RADIUS, _IMAGE = 5000, 11, "seek_zom"
# A character is drawn this many times as wide as its shape.
_IMAGE_SCALE = 1.5
_FRAMES = 600
_ONSLAUGHT = "zomzom/onslaught"
# A level, a key, and the part of the state that the key changes.
_PRESSES = (
    ("blocks/marathon", "LEFT", "piece"),
    ("zomzom/survival", "D", "player"),
    ("tiles/sandbox", "T", "tiles"),
)
_MOST_LAG = 4


def crowd(bench: Bench) -> Iterator[Measurement]:
    zombie = {"prefab": "zombie", "sprite": _IMAGE, "shape": {"radius": _RADIUS}, "chase": {"speed": 60}}
    level = {
        "mode": "zomzom",
        "size": [2560, 1440],
        "camera": "fit",
        "player": {"health": 1_000_000, "touch": None},
        "stages": [{"spawn": [zombie | {"count": _ZOMBIES, "spread": {}}]}],
    }
    with _window() as window:
        game = window.play(bench.level(level))
        _frame(window)
        width = 2 * _RADIUS * _IMAGE_SCALE * window.view.camera.zoom
        bare, started = _SpriteFrame(window, width), game.world.columns(Chase)[Position].x
        sides = (partial(_frame, window), bare.draw)
        ours, theirs = in_turns(11, *(partial(bench.milliseconds, side, 10) for side in sides))
        require((game.world.columns(Chase)[Position].x != started).mean() > 0.99, "the zombies stood still")
        for side in (window.window.on_draw, bare.paint):
            side()
            require(_bright_share() > 0.1, "the zombies are not on screen")
        note = f"drawn by {window.window.ctx.info.RENDERER}"
    yield compared("A frame of 5,000 zombies", ours, "a bare SpriteList", theirs, at_most=1.5, note=note)


class _SpriteFrame:
    """As many moving sprites of the same image and size, and nothing else."""

    def __init__(self, window: Harness, width: float) -> None:
        import arcade

        self._window, self._sprites = window.window, arcade.SpriteList[arcade.Sprite]()
        texture, rng = window.app.textures.get(_IMAGE), random.Random(1)
        for _ in range(_ZOMBIES):
            x, y = rng.uniform(0, self._window.width), rng.uniform(0, self._window.height)
            sprite = arcade.Sprite(texture, width / texture.width, x, y, rng.uniform(0, 360))
            sprite.velocity = rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)
            self._sprites.append(sprite)

    def paint(self) -> None:
        self._window.default_camera.use()
        self._window.clear()
        self._sprites.draw()

    def draw(self) -> None:
        self._sprites.update()
        self.paint()
        _show(self._window)


def hitches(bench: Bench) -> Iterator[Measurement]:
    for name in ORDINARY_LEVELS:
        # In a window of its own, so that no mode finds its glyphs and shaders made by another.
        with _window() as window:
            yield from _ordinary_play(bench, window, name)


def _ordinary_play(bench: Bench, window: Harness, name: str) -> Iterator[Measurement]:
    level = load_level(name)
    with Game(level, seed=1) as game:
        attach_bot(game)
        script = _bot_commands(game)
    game = window.play(level)
    game.attach(partial(_send, script))
    # The first frame is part of opening the level.
    _frame(window)
    times, stalls = [], Stalls(time.thread_time if bench.cpu else time.perf_counter)
    with stalls.watching():
        for frame in range(_FRAMES):
            if frame in (0, round(LOADING_SECONDS / FRAME)):
                gc.freeze()  # As the game does, while it loads.
            stalls.next_frame()
            times.append(bench.milliseconds(partial(_frame, window)))
        stalls.next_frame()
        window.screen.flow.pause()
        _frame(window)
    due = sum(len(commands) for tick, commands in script.items() if tick < game.tick)
    require(game.tick and len(game.journal) >= due, f"{name} was not played")
    title, note = game.mode.title, f"{name}; median {median(times):.1f} ms, worst {max(times):.1f} ms"
    yield Measurement(f"{title}: the 99th-percentile frame", quantiles(times, n=100)[98], "ms", note=note)
    note = "at most: " + ", ".join(f"{cause} {stalls.worst(cause):.1f}" for cause in CAUSES)
    yield Measurement(
        f"{title}: the most that a frame lost to hitches", stalls.worst(*CAUSES), "ms", note=note
    )


def _bot_commands(game: Game) -> dict[int, list[Command]]:
    """Its bot's commands by tick, computed beforehand so that its thinking is not counted in a frame."""
    script: dict[int, list[Command]] = defaultdict(list)
    play_out(game, _FRAMES)
    for tick, command in game.journal:
        script[tick].append(command)
    return script


def _send(script: dict[int, list[Command]], game: Game) -> None:
    for command in script.get(game.tick, ()):
        game.submit(command)


def last_waves(bench: Bench) -> Iterator[Measurement]:
    level = bench.level({"extends": _ONSLAUGHT, "mode": "zomzom", "player": {"health": 1_000_000}})
    for wave in (19, 20):
        with Game(level, seed=1) as game:
            _reach_wave(game, wave)
            start = game.snapshot()
            script = _bot_commands(game)
        with _window() as window:
            game = window.play(level)
            game.restore(start)
            game.attach(partial(_send, script))
            _frame(window)
            gc.freeze()
            times, enemies = [], 0
            for _ in range(_FRAMES):
                times.append(bench.milliseconds(partial(_frame, window)))
                enemies = max(enemies, len(game.world.columns(Chase)))
            require(game.tick >= start["world"]["tick"] + _FRAMES, f"wave {wave} was not played")
            require(game.state()["stage"] == wave and enemies > 100, f"this is not wave {wave}")
        note = f"up to {enemies:,} zombies; median {median(times):.1f} ms, worst {max(times):.1f} ms"
        title = f"Onslaught, wave {wave}: the 99th-percentile frame"
        yield Measurement(title, quantiles(times, n=100)[98], "ms", note=note)


def _reach_wave(game: Game, wave: int) -> None:
    """Skips to it with every item of the level's own build, and lets the bot play until the horde is near."""
    level = game.level
    assert isinstance(level, ZomZomLevel) and game.mode.skip_to
    for item in reversed(level.builds[level.build]):
        give_item(game.world, player_of(game.world), item)
    game.mode.skip_to(game.world, wave, None)
    attach_bot(game)
    play_out(game, _FRAMES)


def stroke(bench: Bench) -> Iterator[Measurement]:
    """Paints across a map that is a quarter walls and all in sight, and reads each frame back."""
    rng, side = random.Random(1), 200
    rows = ["".join(rng.choices("#...", k=side)) if row != side // 2 else "." * side for row in range(side)]
    with _window() as window, TemporaryDirectory() as folder:
        from game.ui.editor.screen import EditorScreen

        file = Path(folder, "large.json")
        write_text(file, level_text({"mode": "zomzom", "map": rows, "stages": []}, file))
        window.show(screen := EditorScreen(window.app, EditorModel.open(file)))
        camera, times, late = screen.session.viewport.camera, [], 0
        points = [
            camera.to_screen((column + 0.5) * 40, (side // 2 + 0.5) * 40) for column in range(0, side, 4)
        ]
        _frame(window)
        screen.input.on_pointer_down(*points[0], "left")
        for x, y in points[1:]:
            # Behind the pointer, clear of the cursor.
            painted = x - 2 * 40 * camera.zoom, y
            before = window.pixel(*painted)
            screen.input.on_pointer_move(x, y)
            times.append(bench.milliseconds(partial(_frame, window)))
            late += window.pixel(*painted) == before
        require(screen.session.document.get(("map", side // 2)).count("#") > 190, "nothing was painted")
        screen.session.discard_and_leave()
    yield Measurement("Editor: frames of a stroke that did not show it", late, "frames", target=0)
    yield Measurement(
        "Editor: a frame of that stroke", median(times), "ms", note=f"worst {max(times):.1f} ms"
    )


def key_presses(bench: Bench) -> Iterator[Measurement]:
    """Plays a level twice, with and without the key, and finds the first frame in which the two differ."""
    with _window() as window:
        lags = {}
        for level, key, part in _PRESSES:
            idle, again, pressed = (_film(window, level, each, part) for each in ("", "", key))
            require(idle == again, f"{level} differs from itself without a key")
            shown = [a[0] != b[0] and a[1] != b[1] for a, b in zip(idle, pressed, strict=True)]
            require(any(shown), f"{key} does nothing in {level}")
            lags[level] = shown.index(True) + 1
    note = ", ".join(f"{level} {lag}" for level, lag in lags.items())
    yield Measurement("From a key press to its picture", max(lags.values()), "frame", target=1, note=note)


def _film(window: Harness, level: str, key: str, part: str) -> list[tuple[Any, bytes]]:
    """The state and the pixels of the play field, in each frame from the one that takes the key."""
    window.reset()
    game = window.play(level)
    # Past any countdown and briefing.
    window.wait(15 if level.startswith("tiles") else 4)
    window.draw()
    window.robot.keys(down=[key] if key else [])
    film = []
    for _ in range(_MOST_LAG):
        window.frames()
        field = window.screenshot().crop((0, 0, int(STAGE.width), int(STAGE.height)))
        film.append((game.state()[part], field.tobytes()))
    return film


def _window() -> Harness:
    try:
        return Harness(real_input=False)
    except SystemExit:
        raise Unavailable("no window can be opened here") from None


def _frame(window: Harness) -> None:
    window.frames()
    window.draw()
    _show(window.window)


def _show(window: Any) -> None:
    window.flip()
    window.ctx.finish()
    window.dispatch_events()


def _bright_share() -> float:
    import arcade

    pixels = np.asarray(arcade.get_image().convert("RGB"))
    return float((pixels.max(axis=2) > 110).mean())
