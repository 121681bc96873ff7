"""`fivefold schema`: prints the JSON Schema of a level."""


def command() -> None:
    """Print the JSON Schema, with which editors complete and explain each key."""
    from game.level.schema import schema_text

    print(schema_text(), end="")
