"""`fivefold join`: plays or watches a game that another has hosted."""

from typing import Annotated

import typer

from game.cli.networked import BotFlag, JsonFlag, NameFlag, NoWindowFlag, RecordFlag, play, saved_name, tell
from game.net.invite import read_invite
from game.net.room import Room
from game.terminal import fail


def command(
    invite: Annotated[
        str, typer.Argument(metavar="INVITE", help="As the host shows it: ws://... or wss://...")
    ],
    spectate: Annotated[bool, typer.Option("--spectate", help="Watch, and take no seat.")] = False,
    name: NameFlag = "",
    no_window: NoWindowFlag = False,
    bot: BotFlag = False,
    record: RecordFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Join a hosted game: take a seat, or the seat that you had, or watch."""
    try:
        address = read_invite(invite)
    except ValueError as error:
        fail(str(error))
    room = Room.joined(address, name or saved_name(), spectates=spectate, tell=tell)
    play(room, window=not no_window, bot=bot, record=record, as_json=as_json)
