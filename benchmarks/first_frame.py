"""Runs `game ARGUMENTS`, or with "bare" a bare arcade window, and quits the moment a frame is on screen.

It is run as a script, and imports nothing early, so that both sides start as they would without it.
"""

import os
import runpy
import sys

DRAWN = 42


class _Watch:
    """An import hook that patches arcade's `Window`, once imported, to exit after its first `draw`."""

    def find_spec(self, *_: object) -> None:
        window = getattr(sys.modules.get("arcade.application"), "Window", None)
        if window is None or window.draw.__name__ == "draw_and_quit":
            return
        draw = window.draw

        def draw_and_quit(self: object, seconds: float) -> None:
            draw(self, seconds)
            sys.modules["arcade"].get_window().ctx.finish()
            os._exit(DRAWN)

        window.draw = draw_and_quit


if __name__ == "__main__":
    sys.meta_path.insert(0, _Watch())
    if sys.argv[1:] == ["bare"]:
        import arcade

        bare = arcade.Window(1280, 720, antialiasing=False)
        bare.clear()
        bare.draw(0)
    else:
        runpy.run_module("game", run_name="__main__")
