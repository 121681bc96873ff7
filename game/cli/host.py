"""`fivefold host`: opens a level to players across a network."""

from typing import Annotated

import typer

from game.cli.arguments import OptionFlags, chosen, for_players
from game.cli.networked import BotFlag, JsonFlag, NameFlag, NoWindowFlag, RecordFlag, play, saved_name, tell
from game.level import load_level
from game.net.host import Host, Terms
from game.net.offers import usual_players
from game.net.room import Room
from game.profile.settings import EVERY_ADDRESS, USUAL_PORT
from game.replay.file import MOST_TICKS


def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a built-in id.")],
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many play. By default two, or the level's own number."),
    ] = None,
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen on this address alone, such as 127.0.0.1.")
    ] = EVERY_ADDRESS,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")
    ] = USUAL_PORT,
    dedicated: Annotated[bool, typer.Option("--dedicated", help="Take no seat, and open no window.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Overrides the level's seed.")] = None,
    ticks: Annotated[
        int,
        typer.Option(
            metavar="N", min=0, max=MOST_TICKS, show_default=False, help="End a match at this tick."
        ),
    ] = MOST_TICKS,
    speed: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Play this many times as fast, for bots.")
    ] = 1,
    option: OptionFlags = None,
    name: NameFlag = "",
    no_window: NoWindowFlag = False,
    bot: BotFlag = False,
    record: RecordFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Host a level across a network. It prints an invite, and starts when all have joined."""
    loaded = load_level(level, options=chosen(option))
    players = usual_players(loaded) if players is None else players
    for_players(loaded, players)
    if record and record.exists() and any(file.exists() and record.samefile(file) for file in loaded.files):
        raise typer.BadParameter("that is the level's own file.", param_hint="--record")
    room = Room.hosted(
        Host(loaded, players, Terms(seed=seed, last_tick=ticks, speed=speed), tell), listen, port
    )
    tell(f"Invite: {room.invite}")
    if not dedicated:
        room.take_a_seat(name or saved_name())
    play(room, window=not (dedicated or no_window), bot=bot, record=record, as_json=as_json)
