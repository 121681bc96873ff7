"""Small pictures of levels: from the album, or else from a studio, while the menu keeps moving."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.ui.menus.album import Album
from game.ui.menus.studio import Portrait, Studio
from game.ui.textures import texture_of

if TYPE_CHECKING:
    from concurrent.futures import Future

    from arcade import Texture

    from game.level import Fault, Listing
    from game.ui.app import App

KEPT = 48


@dataclass(frozen=True, slots=True)
class Preview:
    """A picture, or the faults that keep the level from having one."""

    texture: Texture | None = None
    faults: tuple[Fault, ...] = ()
    has_goal: bool = False


class Previews:
    """Keeps the most recently wanted, by level id or path."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._made: OrderedDict[str, Preview] = OrderedDict()
        self._album = Album()
        self._not_in_album: set[str] = set()
        self._studio: Studio | None = None
        self._sitting: tuple[str, Future[Portrait]] | None = None
        self._colorblind = app.settings.colorblind

    def get(self, level: str) -> Preview | None:
        if level in self._made:
            self._made.move_to_end(level)
        return self._made.get(level)

    def forget(self, levels: Iterable[str]) -> None:
        if self._sitting:
            self.stop()
        for level in list(levels):
            self._made.pop(level, None)
            self._not_in_album.discard(level)

    def work_on(self, wanted: Iterable[Listing]) -> None:
        """Adds at most one picture, and sets the studio to the first of these that the album lacks."""
        if self._colorblind != self._app.settings.colorblind:
            self._colorblind = self._app.settings.colorblind
            self.forget(self._made)
        if self._sitting and self._sitting[1].done():
            self.wait()
            return
        for listing in wanted:
            if listing.id in self._made:
                continue
            if listing.id not in self._not_in_album:
                if found := self._album.find(listing, colorblind=self._colorblind):
                    self._keep(listing.id, Portrait(found[0], has_goal=found[1]))
                    return
                self._not_in_album.add(listing.id)
            if not self._sitting:
                self._ask_studio(listing.id)

    def wait(self) -> None:
        """Until the picture that the studio is taking has come."""
        if self._sitting:
            (source, taking), self._sitting = self._sitting, None
            portrait = taking.result()
            self._keep(source, portrait)
            if not portrait.image and not portrait.faults:
                self.stop()

    def stop(self) -> None:
        if self._studio:
            self._studio.close()
        self._studio = self._sitting = None

    def _ask_studio(self, source: str) -> None:
        try:
            self._studio = self._studio or Studio()
        except OSError:
            self._keep(source, Portrait())
        else:
            self._sitting = source, self._studio.take(source, self._app.settings)

    def _keep(self, source: str, portrait: Portrait) -> None:
        image, faults, has_goal = portrait
        self._made[source] = Preview(texture_of(image) if image else None, faults, has_goal)
        while len(self._made) > KEPT:
            self._made.popitem(last=False)
