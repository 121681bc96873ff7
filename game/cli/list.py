"""`fivefold list`: the built-in levels, and the user's own."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

import typer

from game.files import home
from game.level import Listing, catalogue, levels_in
from game.level.catalogue import packs_of
from game.level.wording import did_you_mean, same_name, shown
from game.registry import mode_named, mode_names
from game.terminal import fail, plain


def command(
    mode: Annotated[
        str | None, typer.Argument(metavar="[MODE]", help="List only this mode's levels.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as one JSON object.")] = False,
) -> None:
    """List the built-in levels, and your own."""

    chosen = mode and same_name(mode, mode_names())
    if mode and not chosen:
        fail(f"{shown(mode)} is not a mode. {did_you_mean(mode, mode_names())}", status=2)
    modes = [chosen] if chosen else mode_names()
    built_in = [listing for name in modes for listing in (*catalogue(name), *packs_of(name))]
    own = [listing for listing in levels_in(home() / "levels") if not chosen or listing.mode == chosen]
    if as_json:
        fields = ("id", "mode", "title", "description", "group")
        print(
            json.dumps(
                {"levels": [{name: getattr(each, name) for name in fields} for each in built_in + own]}
            )
        )
        return
    sections = [
        _section(": ".join(filter(None, (mode_named(name).title, group))), [*listings], built_in)
        for (name, group), listings in groupby(built_in, key=lambda listing: (listing.mode, listing.group))
    ]
    for heading in dict.fromkeys(map(_own_heading, own)):
        sections.append(_section(heading, [each for each in own if _own_heading(each) == heading], own))
    print("\n\n".join("\n".join(map(plain, section)) for section in sections))


def _own_heading(listing: Listing) -> str:
    return ": ".join(filter(None, ("Your packs" if listing.pack else "Your levels", listing.group)))


def _section(heading: str, listings: Sequence[Listing], aligned_with: Sequence[Listing]) -> Iterator[str]:
    width = max(len(listing.id) for listing in aligned_with)
    yield heading
    for listing in listings:
        yield f"  {listing.id:<{width}}  {listing.title}"
