"""A small level model that uses every kind of declaration, so the loader is tested apart from the modes."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

from components.core.appearance import Sprite
from components.core.body import Health, Position, Shape, Team
from components.core.prefab import PrefabName
from components.core.progress import Condition
from components.core.references import ColorName, SoundName
from components.declare import Field, Normalize
from game.cli import main
from game.level import (
    MAX_ENTITIES,
    DataSet,
    Default,
    Entity,
    Level,
    LevelError,
    Mapped,
    load_level,
    too_many_entities,
)


@dataclass(frozen=True, kw_only=True)
class HuntCondition(Condition):
    kills: Annotated[int | None, Field(ge=1)] = None


@dataclass(frozen=True)
class HuntRules:
    pace: Annotated[float, Field(gt=0)] = 1.0
    lives: Annotated[int, Field(ge=1)] = 3
    weather: Literal["clear", "stormy"] = "clear"


class Spawn(Entity):
    prefab: PrefabName
    count: Annotated[int, Field(ge=0, le=MAX_ENTITIES)] = 1


class HuntLevel(Level, Mapped):
    components = (Position, Shape, Health, Team, Sprite)
    implied_prefabs = ()

    goal: HuntCondition | None = None
    rules: Annotated[HuntRules, DataSet("hunts"), Default({})]
    spawn: tuple[Spawn, ...] = ()
    sky: ColorName = "black"
    horn: SoundName = ""
    night: bool = False
    code: Annotated[str, Normalize(str.upper)] = ""

    def check_crowd(self):
        if (count := sum(spawn.count for spawn in self.spawn)) > MAX_ENTITIES:
            yield ("spawn",), too_many_entities(count)

    def warn_of_nobody(self):
        for index, spawn in enumerate(self.spawn):
            if spawn.count == 0:
                yield ("spawn", index, "count"), "Nobody comes."


class Desk:
    """A designer's folder, which is also the working directory."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content, indent=1) if isinstance(content, dict) else content
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def load(self, content, name="level.json"):
        self.write(name, {"mode": "hunt"} | content if isinstance(content, dict) else content)
        return load_level(name, model=HuntLevel)

    def faults(self, content, name="level.json"):
        with pytest.raises(LevelError) as raised:
            self.load(content, name)
        return raised.value.faults

    def fault(self, content, name="level.json"):
        (fault,) = self.faults(content, name)
        return fault


@pytest.fixture(scope="session")
def hunt_model():
    return HuntLevel


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path.resolve())


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its exit status, stdout and stderr."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    return run
