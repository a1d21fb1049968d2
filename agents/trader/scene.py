"""The state that a trader's prompt is made from. Unknown keys are kept, and shown to the model."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from parley.errors import SetupError
from parley.settings import read_text

LARGEST_FILE = 1_000_000
RANGES = {"inside": 0, "next_to": 1, "can_see": 8, "none": 100}  # in steps

ErrorType = Literal[
    "conflict",
    "invalid-action-name",
    "invalid-parameter-name",
    "action-not-permitted",
    "parameter-not-permitted",
]


def steps(distance: object) -> int:
    """Converts a distance to steps. It is a number, with or without a unit, or one of RANGES."""
    if found := re.fullmatch(r"(\d{1,9})(\.\d+)? ?[a-z]*", str(distance)):
        return int(found[1])
    if str(distance) not in RANGES:
        raise ValueError("must be a number that is not negative")
    return RANGES[str(distance)]


def _check_distance(distance: object) -> object:
    if distance is not None:
        steps(distance)
    return distance


def _check_amount(amount: object) -> object:
    if not re.fullmatch(r"\d{1,12}(\.\d\d?)?", str(amount)):
        raise ValueError("must be a number from 0 up, with at most 12 digits and two decimals")
    return amount


Distance = Annotated[Any, AfterValidator(_check_distance)]
Amount = Annotated[Any, AfterValidator(_check_amount)]
Name = Annotated[str, Field(pattern=r"\S")]


class Part(BaseModel):
    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}


class Site(Part):
    name: Name
    usage: Any = None
    distance: Distance = None
    range: Literal["none", "can_see", "next_to", "inside"] = "none"


class Surroundings(Part):
    datetime: Any = None
    locations: list[Site] = []


class Object(Part):
    name: Name
    size: Any = None
    amount: Amount = 1
    owner: str = ""
    value: Any = None
    usage: Any = None


class Holding(Part):
    name: Name
    amount: Amount


class Neighbour(Part):
    name: Name
    distance: Distance = 1
    ownership: list[Holding] = []


class Sound(Part):
    to: str | list[str] = ""
    speaker: str = Field("", alias="from")
    content: str


class Vicinity(Part):
    objects: list[Object] = []
    agents: list[Neighbour] = []
    audio: list[Sound] = []


class Character(Part):
    name: Name = "trader"
    location: str = ""
    ownership: list[Holding] = []
    values: dict[str, Amount] = {}


class Contract(Part):
    other: Name
    expires: Any = None
    content: Any = ""


class Notice(Part):
    type: ErrorType
    during: Any = None
    details: Any = None


class Parameter(Part):
    name: Name
    type: str = "string"
    description: str = ""
    options: list[Any] = []
    optional: bool = False


class Action(Part):
    name: Name
    description: str = ""
    duration: Any = None
    available: bool = True
    parameters: list[Parameter] = []


class Scene(Part):
    world: Surroundings = Surroundings()
    vicinity: Vicinity = Vicinity()
    agent: Character = Character()
    contracts: list[Contract] = []
    system: list[Notice] = []
    actions: list[Action] = []

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_unset=True)


def read_scene(path: Path) -> Scene:
    """Reads a scene from a JSON file. Raises SetupError, which names the line or the field."""
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise SetupError(f"{path} is larger than {LARGEST_FILE:,} bytes")
    try:
        given = json.loads(read_text(path))
        # A lone surrogate could not be sent to a model.
        json.dumps(given, ensure_ascii=False).encode()
        scene = Scene.model_validate(given)
        scene.as_json()
    except json.JSONDecodeError as error:
        raise SetupError(f"{path}, line {error.lineno}: this is not JSON: {error.msg}") from None
    except ValidationError as error:
        problems = [f"{path}: {_explain(p['loc'], p['type'], p['msg'])}" for p in error.errors()]
        raise SetupError("\n".join(problems[:20])) from None
    except (ValueError, RecursionError):
        raise SetupError(f"{path} is nested too deeply, or holds a broken value") from None
    return scene


def _explain(location: tuple[int | str, ...], kind: str, message: str) -> str:
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    message = "must be a JSON object" if kind == "model_type" else message
    return f"{field[1:] or 'the state'}: {message.removeprefix('Value error, ')}"
