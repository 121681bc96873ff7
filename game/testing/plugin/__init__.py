"""The kit's hooks and fixtures. Only pytest imports these modules."""

pytest_plugins = [
    f"{__name__}.{name}" for name in ("collecting", "display", "fixtures", "mods", "reporting", "windows")
]
