"""Counts the enemies of the current or next night."""

from components.arena.stages import Area, StageClock, Stages, Wave
from components.siege.rules import Rivalry
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.arena.waves.spawning import wave_size
from systems.siege.day_and_night import night_number


def tonight(world: World, seat: int | None = None) -> list[tuple[Wave, int]]:
    """Each hostile wave of this night, or by day of the next, and how many it brings; 0 if it has no end.

    Between rivals, `seat` leaves out those that make for the other castle.
    """
    number, stages = night_number(world), world.constant(Stages)
    waves = [wave for wave in (*stages[number].opening, *stages[number].timed) if wave.hostile]
    if seat is not None and Rivalry in world.constants:
        middle = arena_of(world).width / 2
        waves = [wave for wave in waves if wave.area and (wave.area[0] + wave.area[2] / 2 > middle) == seat]
    return [(wave, wave_size(stages, wave, number) * wave.times) for wave in waves]


def coming(world: World) -> list[tuple[Area, int]]:
    """Where each wave of this night that has not finished comes in, and its size; soonest first."""
    clock = world.single(StageClock)
    waves = sorted(tonight(world), key=lambda found: found[0].after_ticks)
    return [
        (wave.area, count)
        for wave, count in waves
        if wave.area and (clock.ended or wave.last_tick > clock.ticks)
    ]


def still_to_come(world: World) -> int:
    """Enemies of this night that have not yet spawned, not counting endless waves."""
    now, left = world.single(StageClock).ticks, 0
    for wave, count in tonight(world):
        come = (now - wave.after_ticks) // (wave.every_ticks or 1) + 1 if now >= wave.after_ticks else 0
        left += count and count // wave.times * max(wave.times - come, 0)
    return left
