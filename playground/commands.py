"""Slash commands: validates a bot's declarations, and the arguments that a person gives."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    Discriminator,
    Field,
    Tag,
    TypeAdapter,
    model_validator,
)

from playground.errors import ApiError, invalid
from playground.guild import Guild
from playground.records import Attachment, Channel, Json, User, fixed_id

IN_SERVERS, IN_DMS = 0, 1
LONGEST_TEXT = 6000
TYPED, ON_A_MESSAGE = 1, 3


class OptionType(IntEnum):
    SUBCOMMAND = 1
    TEXT = 3
    INTEGER = 4
    BOOLEAN = 5
    CHANNEL = 7
    ROLE = 8
    FILE = 11


class Choice(BaseModel):
    name: str = Field(min_length=1, max_length=100)
    value: int | Annotated[str, Field(min_length=1, max_length=100)]


class Named(BaseModel):
    name: str = Field(pattern=r"^[-_\w]{1,32}$")
    description: str = Field(min_length=1, max_length=100)
    options: list["Option"] = Field(default=[], max_length=25)

    @model_validator(mode="after")
    def well_formed(self) -> Self:
        if self.name != self.name.lower():
            raise ValueError("a name must be in lower case")
        _distinct(self.options)
        required = [option.required for option in self.options]
        if required != sorted(required, reverse=True):
            raise ValueError("required options must be placed before the others")
        if len({option.type == OptionType.SUBCOMMAND for option in self.options}) > 1:
            raise ValueError("subcommands and other options cannot be mixed")
        return self


class Option(Named):
    type: OptionType
    required: bool = False
    choices: list[Choice] = Field(default=[], max_length=25)
    autocomplete: bool = False


class Suggestions(BaseModel):
    choices: list[Choice] = Field(max_length=25)


class Declaration(Named):
    type: Literal[1] = 1
    default_member_permissions: int | None = None
    contexts: list[Literal[0, 1, 2]] | None = None


class MessageCommand(BaseModel):
    """An entry in the Apps menu of a message."""

    type: Literal[3]
    name: str = Field(min_length=1, max_length=32)
    description: Literal[""] = ""
    default_member_permissions: int | None = None
    contexts: list[Literal[0, 1, 2]] | None = None


def _distinct(named: Sequence[Named | MessageCommand]) -> Sequence[Named | MessageCommand]:
    if len({each.name for each in named}) < len(named):
        raise ValueError("names must be unique")
    return named


def _kind(command: Any) -> str:
    return "menu" if isinstance(command, dict) and command.get("type") == ON_A_MESSAGE else "typed"


AnyCommand = Annotated[
    Annotated[Declaration, Tag("typed")] | Annotated[MessageCommand, Tag("menu")],
    Discriminator(_kind),
]
DECLARATIONS = TypeAdapter[list[AnyCommand]](
    Annotated[list[AnyCommand], Field(max_length=100), AfterValidator(_distinct)]
)


def declare(bot: User, body: object) -> list[Json]:
    """Validates a bot's commands, and returns them as Discord would store them."""
    kept = []
    for command in DECLARATIONS.validate_python(body):
        id, needed = str(fixed_id(f"/{command.name} {bot.id}")), command.default_member_permissions
        kept.append(
            {"description": ""}
            | command.model_dump(mode="json", exclude_defaults=True)
            | {"id": id, "version": id, "application_id": str(bot.id), "type": command.type}
            | {"default_member_permissions": None if needed is None else str(needed)}
        )
    return kept


def offered(guild: Guild, person: User, channel: Channel, type: int = TYPED) -> list[Json]:
    """Lists the commands that "/", or a message's menu, shows to this person in this channel.

    Each subcommand is listed separately, under its full name.
    """
    granted, listed = guild.permissions(person, channel), []
    for bot in guild.members():
        if not bot.commands or (channel.is_dm and bot.id not in channel.members):
            continue
        for command in [each for each in bot.commands if each["type"] == type]:
            context = IN_DMS if channel.is_dm else IN_SERVERS
            lacking = int(command["default_member_permissions"] or 0) & ~int(granted)
            is_open = not lacking or channel.is_dm or command["name"] in guild.opened_commands
            if not is_open or context not in command.get("contexts", [context]):
                continue
            parts = [o for o in command.get("options", []) if o["type"] == OptionType.SUBCOMMAND]
            listed += [
                command | {"options": []} | part | {"name": f"{command['name']} {part['name']}"}
                for part in parts
            ] or [{"options": []} | command]
    return listed


def invocation(guild: Guild, command: Json, arguments: Mapping[str, Any]) -> Json:
    """An interaction's `data`, for a command that `offered` listed."""
    declared = {option["name"]: option for option in command["options"]}
    for name in arguments.keys() - declared.keys():
        raise invalid(f"/{command['name']} has no option {name}")
    for name, option in declared.items():
        if option.get("required") and name not in arguments:
            raise invalid(f"{name} is required")
    options = [
        {
            "name": name,
            "type": declared[name]["type"],
            "value": _value(guild, declared[name], given),
        }
        for name, given in arguments.items()
    ]
    return _data(command, options)


def completion(command: Json, option: str, typed: str) -> Json:
    """An interaction's `data`, for a person who is typing in that option."""
    if not any(each["name"] == option and each.get("autocomplete") for each in command["options"]):
        raise invalid(f"/{command['name']} does not complete {option}")
    focused = {"name": option, "type": OptionType.TEXT, "value": typed[:LONGEST_TEXT]}
    return _data(command, [focused | {"focused": True}])


def _data(command: Json, options: list[Json]) -> Json:
    command_name, _, subcommand = command["name"].partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": OptionType.SUBCOMMAND, "options": options}]
    data = {"id": command["id"], "name": command_name, "type": 1}
    return data | ({"options": options} if options else {})


def unavailable(name: str) -> ApiError:
    return ApiError(404, 10063, f"There is no /{name} that you may use here")


def _value(guild: Guild, option: Json, given: Any) -> str | int | bool:
    """A channel or a role may be given as its record or as its id."""
    value: str | int | bool = getattr(given, "id", given)
    match option["type"]:
        case OptionType.TEXT:
            is_valid = isinstance(value, str) and 0 < len(value := value.strip()) <= LONGEST_TEXT
        case OptionType.INTEGER:
            is_valid = type(value) is int and abs(value) <= 2**53
        case OptionType.BOOLEAN:
            is_valid = isinstance(value, bool)
        case OptionType.FILE:
            is_valid, value = isinstance(given, Attachment), str(value)
        case kind:
            known = guild.channels if kind == OptionType.CHANNEL else guild.roles
            is_valid = (value := str(value)) in map(str, known)
    if not is_valid or value not in [c["value"] for c in option.get("choices", [{"value": value}])]:
        raise invalid(f"that is not a valid value for {option['name']}")
    return value
