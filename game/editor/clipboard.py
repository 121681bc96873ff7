"""What is copied, as text for the system's clipboard, so that it can be pasted in another level."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from game.editor.model import EditorModel
from game.level.limits import MAX_FILE_BYTES
from game.level.paths import SOUND_SUFFIXES, relative

_FORMAT = 1
_ASSETS = (".png", *SOUND_SUFFIXES)
NOTHING_TO_PASTE = "The clipboard holds nothing that can be pasted here."


def clipboard_text(model: EditorModel, copied: dict[str, Any]) -> str:
    """The level's own prefabs go with what names them."""
    own, prefabs = model.get(("prefabs",), {}), {}
    names = list(_texts(copied))
    while names:
        if (name := names.pop()) in own and name not in prefabs:
            prefabs[name] = own[name]
            names += _texts(own[name])
    folder = str(model.document.path.resolve().parent)
    return json.dumps({"fivefold": _FORMAT, "copied": copied, "prefabs": prefabs, "folder": folder})


def paste(model: EditorModel, text: str, place: Callable[[dict[str, Any]], object]) -> None:
    """Adds the prefabs that the level lacks, and calls `place`. Raises `ValueError`, and changes nothing."""
    try:
        clip = json.loads(text) if len(text) <= MAX_FILE_BYTES else {}
        if clip["fivefold"] != _FORMAT:
            raise ValueError(NOTHING_TO_PASTE)
        here = model.document.path.resolve().parent
        clip = _rebased(clip, Path(clip.get("folder", here)), here)
        with model.document.group():
            for name, prefab in clip["prefabs"].items():
                if name not in model.prefabs and model.get(("prefabs", name)) is None:
                    model.set(("prefabs", name), prefab)
            place(clip["copied"])
    # Any program may have written the clipboard.
    except (json.JSONDecodeError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(NOTHING_TO_PASTE) from error


def _rebased(value: Any, old: Path, new: Path) -> Any:
    """With each path of an image or a sound written from the folder `new`."""
    if isinstance(value, dict):
        return {key: _rebased(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_rebased(item, old, new) for item in value]
    if old != new and isinstance(value, str) and value.lower().endswith(_ASSETS):
        return relative(Path(os.path.normpath(old / value)), new)
    return value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
