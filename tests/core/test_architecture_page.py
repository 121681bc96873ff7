import json
import re
import sys
from pathlib import Path

import game.modes

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_mode_plays(play, tmp_path, monkeypatch, request):
    (tmp_path / "thaw").mkdir()
    (tmp_path / "thaw" / "mode.py").write_text("\n".join(blocks("python")), encoding="utf-8")
    monkeypatch.setattr(game.modes, "__path__", [*game.modes.__path__, str(tmp_path)])
    monkeypatch.setattr(game.modes, "_MENU_ORDER", (*game.modes.mode_names(), "thaw"))
    request.addfinalizer(lambda: sys.modules.pop("game.modes.thaw", None))
    thaw = play(json.loads(blocks("json")[0]))
    thaw.step(600)
    assert (thaw.tick, thaw.status, thaw.progress.cause, thaw.state()["snowmen"]) == (30, "lost", "melted", 1)
