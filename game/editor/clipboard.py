"""What is copied, as text for the system's clipboard, so that it can be pasted in another level."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from game.editor.model import EditorModel
from game.level.limits import MAX_FILE_BYTES

_FORMAT = 1
NOTHING_TO_PASTE = "The clipboard holds nothing that can be pasted here."


def clipboard_text(model: EditorModel, copied: dict[str, Any]) -> str:
    """The level's own prefabs go with what names them."""
    own, prefabs = model.get(("prefabs",), {}), {}
    names = list(_texts(copied))
    while names:
        if (name := names.pop()) in own and name not in prefabs:
            prefabs[name] = own[name]
            names += _texts(own[name])
    return json.dumps({"fivefold": _FORMAT, "copied": copied, "prefabs": prefabs})


def paste(model: EditorModel, text: str, place: Callable[[dict[str, Any]], object]) -> None:
    """Adds the prefabs that the level lacks, and calls `place`. Raises `ValueError`, and changes nothing."""
    try:
        clip = json.loads(text) if len(text) <= MAX_FILE_BYTES else {}
        if clip["fivefold"] != _FORMAT:
            raise ValueError(NOTHING_TO_PASTE)
        with model.document.group():
            for name, prefab in clip["prefabs"].items():
                if name not in model.prefabs and model.get(("prefabs", name)) is None:
                    model.set(("prefabs", name), prefab)
            place(clip["copied"])
    # Any program may have written the clipboard.
    except (json.JSONDecodeError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(NOTHING_TO_PASTE) from error


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
