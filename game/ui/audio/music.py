"""The one loop of music that plays, and the fade from one to the next."""

from game.ui.audio.clips import Clip
from game.ui.audio.speakers import Playing, Speakers

# The share of full scale that music fills at most.
MUSIC_LEVEL = 0.25
FADE_SECONDS = 0.35


class Music:
    """Set `wanted` and `volume`. The old loop fades out before the new one fades in."""

    def __init__(self, speakers: Speakers) -> None:
        self.wanted: Clip | None = None
        self.volume = 1.0
        self._speakers = speakers
        self._clip: Clip | None = None
        self._playing: Playing | None = None
        self._fade = 0.0
        self._gain = 0.0

    def update(self, seconds: float) -> None:
        wanted = self.wanted if self.volume else None
        if self._playing is None:
            if wanted is not None:
                self._clip, self._playing = wanted, self._speakers.start(wanted, 0.0, True)
            return
        step = seconds / FADE_SECONDS
        self._fade = min(1.0, self._fade + step) if wanted is self._clip else self._fade - step
        gain = MUSIC_LEVEL * self.volume * self._fade
        if self._fade < 0:
            self.stop()
        elif gain != self._gain:
            self._gain = gain
            self._playing.set_volume(gain)

    def stop(self) -> None:
        if self._playing is not None:
            self._playing.stop()
        self._clip, self._playing, self._fade, self._gain = None, None, 0.0, 0.0
