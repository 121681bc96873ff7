"""`App`: the stack of screens, and what they share."""

from __future__ import annotations

from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

import assets
from game.files import home
from game.profile.records import Records
from game.profile.settings import Settings
from game.profile.store import Store
from game.ui import collecting
from game.ui.input.feed import Feed
from game.ui.layout import SCREEN
from game.ui.preparing import Preparation
from game.ui.textures import Textures
from game.ui.theme import Theme, faded
from game.ui.toasts import Toasts
from game.ui.window_icon import WindowIcon

if TYPE_CHECKING:
    from game.ui.audio import Audio
    from game.ui.menus.previews import Previews
    from game.ui.screen import Screen
    from game.ui.window import Window

TRANSITION_SECONDS = 0.18
# A longer gap between frames is a stall, and the game does not make up for it.
LONGEST_FRAME = 0.25

_theme = lru_cache(maxsize=64)(Theme)


class App:
    """Only the top screen is drawn and gets input. The program ends when the last one closes."""

    def __init__(self, window: Window, settings: Settings | None = None) -> None:
        """Given `settings`, it leaves the player's own alone."""
        self.window = window
        self.canvas = window.drawing
        self.home = home()
        self.screens: list[Screen] = []
        self.toasts = Toasts()
        self.textures = Textures()
        self.input = Feed(self)
        self.preparation = Preparation(self)
        self.settings = settings or self.settings_store.value
        self._fade = 0.0
        self._frames = 0
        self._told_faults: set[str] = set()
        self._music: str | None = None
        window.app = self
        window.fill_screen(self.settings.fullscreen)

    @cached_property
    def settings_store(self) -> Store[Settings]:
        return Store(self.home / "settings.json", Settings, self.toast)

    @cached_property
    def records(self) -> Store[Records]:
        return Store(self.home / "progress.json", Records, self.toast)

    @cached_property
    def audio(self) -> Audio:
        from game.ui.audio import Audio

        return Audio()

    @cached_property
    def previews(self) -> Previews:
        from game.ui.menus.previews import Previews

        return Previews(self)

    def theme(self, hue: str) -> Theme:
        return _theme(hue, self.settings.colorblind, self.settings.text_scale)

    def sound(self, name: str) -> None:
        self.audio.play(name)

    def toast(self, text: str) -> None:
        self.toasts.add(text)

    def change_settings(self, **values: object) -> None:
        """Takes effect at once, and is saved as soon as no slider is being dragged."""
        for name, value in values.items():
            self.settings_store.change(partial(_assign, name, value), save=False)

    def toggle_full_screen(self) -> None:
        self.change_settings(fullscreen=not self.settings.fullscreen)

    def change_entry(self, table: str, name: str, value: object) -> None:
        """Sets one of the modes' options, keys or pad buttons; None brings back its default."""

        def change(settings: Settings) -> None:
            entries = getattr(settings, table)
            entries.pop(name, None)
            if value is not None:
                entries[name] = value

        self.settings_store.change(change, save=False)

    def open(self, path: Path) -> None:
        """Opens a level or a replay above whatever is showing."""
        from game.ui.opening import open_file

        open_file(self, path)

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.input.interrupt()
        self._fade = 1.0 if self.screens else 0.0
        self.screens.append(screen)
        collecting.put_off()

    def pop(self) -> None:
        self.input.interrupt()
        self.screens.pop().close()
        self._fade = 1.0
        if self.screens:
            self.screen.on_return()
        else:
            arcade.exit()

    def replace(self, screen: Screen) -> None:
        self.push(screen)
        self.screens.pop(-2).close()

    def skip_transition(self) -> None:
        self._fade = 0.0

    def close(self) -> None:
        while self.screens:
            self.screens.pop().close()
        for store in vars(self).values():
            if isinstance(store, Store):
                store.flush()
        if "audio" in vars(self):
            self.audio.close()
        self.input.pads.close()
        self.window.app = None
        collecting.resume()

    # Each frame

    def update(self, seconds: float) -> None:
        if not self.screens:
            return
        if not self._frames:
            self._finish_starting()
        self._frames += 1
        seconds = min(seconds, LONGEST_FRAME)
        self._fade = max(0.0, self._fade - seconds / TRANSITION_SECONDS)
        if self.toasts.update(seconds):
            self.sound("toast")
        self.screen.update(seconds)
        if self.screens:
            self.input.update(seconds)
            self._follow_screen(seconds)

    def draw(self) -> None:
        if not self.screens:
            return
        screen, canvas = self.screen, self.canvas
        with canvas.themed(self.theme(screen.hue)):
            screen.ui.begin()
            screen.draw(canvas)
            screen.ui.end()
            if self._fade and not self.settings.less_motion:
                canvas.rect(SCREEN, faded(canvas.theme.background, self._fade**2))
            self.toasts.draw(canvas)

    def prepare(self) -> None:
        """Does this frame's share of getting things ready. The first frame has none."""
        if self._frames > 1:
            self.preparation.step()

    def _finish_starting(self) -> None:
        """What can wait until the first frame is on screen."""
        self.input.pads.start()
        self.window.set_icon(WindowIcon(self.textures.get("icon").image))

    def _follow_screen(self, seconds: float) -> None:
        caption = " - ".join(filter(None, ("Fivefold", self.screen.title())))
        if caption != self.window.caption:
            self.window.set_caption(caption)
        self.window.fill_screen(self.settings.fullscreen)
        if not self.screen.ui.dragging:
            self.settings_store.flush(retry=False)
        self.audio.set_volumes(self.settings.effects_volume, self.settings.music_volume)
        if (music := self.screen.music()) != self._music:
            self._music = music
            self.audio.music(music if music in assets.music_names() else None)
        self.audio.update(seconds)
        faults = {*self.textures.faults.values(), *self.audio.faults.values()}
        for fault in sorted(faults - self._told_faults):
            self.toast(fault)
        self._told_faults = faults


def _assign(name: str, value: object, settings: Settings) -> None:
    setattr(settings, name, value)
