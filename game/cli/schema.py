"""`fivefold schema`: prints the JSON Schema of a level."""

from game.level.schema import schema_text


def command() -> None:
    """Print the JSON Schema, with which editors complete and explain each key."""

    print(schema_text(), end="")
