"""Every image, one module per family. Each module here defines `pictures()`, and is found automatically."""

import importlib
import pkgutil

from assets.painting.canvas import Pictures


def families() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def paint(family: str) -> Pictures:
    """The family's images, each with its name."""
    yield from importlib.import_module(f"{__name__}.{family}").pictures()
