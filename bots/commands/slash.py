"""Slash commands as Discord wants them declared, and as it sends them back."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import discord

from bots.inbound.contents import attached
from parley.commands import Command

SUBCOMMAND = 1
ON_A_MESSAGE = 3
TYPES = {"text": 3, "integer": 4, "boolean": 5, "channel": 7, "role": 8, "file": 11}
IN_SERVERS, IN_DMS = 0, 1
FOR_MODERATORS = discord.Permissions(manage_messages=True).value


def family(command: Command) -> str:
    """The top-level name that Discord lists: "config" for "config show"."""
    return command.name.split()[0]


def declarations(commands: Sequence[Command]) -> list[dict[str, Any]]:
    declared = [_in_menu(command) for command in commands if command.offered_by == "menu"]
    commands = [command for command in commands if command.offered_by == "slash"]
    for name in dict.fromkeys(map(family, commands)):
        members = [command for command in commands if family(command) == name]
        whole = _declaration(members[0])
        if members[0].name != name:
            subcommands = [_declaration(command) | {"type": SUBCOMMAND} for command in members]
            whole = {"name": name, "description": name.capitalize(), "options": subcommands}
        if all(command.moderators_only for command in members):
            whole["default_member_permissions"] = FOR_MODERATORS
        whole["contexts"] = [IN_SERVERS, IN_DMS] if members[0].in_dms else [IN_SERVERS]
        declared.append(whole | {"type": 1})
    return declared


def message_command(name: str) -> dict[str, Any]:
    """An entry in the Apps menu of every message. Discord sends that message without any intent."""
    return {"name": name[:32], "type": ON_A_MESSAGE, "contexts": [IN_SERVERS, IN_DMS]}


def _in_menu(command: Command) -> dict[str, Any]:
    declared = message_command(command.name)
    declared |= {} if command.in_dms else {"contexts": [IN_SERVERS]}
    return declared | (
        {"default_member_permissions": FOR_MODERATORS} if command.moderators_only else {}
    )


def invoked(interaction: discord.Interaction) -> tuple[str, dict[str, Any]]:
    """The command's full name, and its arguments."""
    data = cast(Mapping[str, Any], interaction.data)

    def value(option: Mapping[str, Any]) -> object:
        if option["type"] == TYPES["file"]:
            sent = data["resolved"]["attachments"][option["value"]]
            return attached(discord.Attachment(data=sent, state=interaction._state))
        is_id = option["type"] in (TYPES["channel"], TYPES["role"])
        return int(option["value"]) if is_id else option["value"]

    name, options = _name_and_options(data)
    return name, {option["name"]: value(option) for option in options}


async def completions(
    interaction: discord.Interaction, commands: Mapping[str, Command]
) -> list[str]:
    """The values to offer for the option that a person is typing, those that begin so first."""
    name, options = _name_and_options(cast(Mapping[str, Any], interaction.data))
    [focused] = [option for option in options if option.get("focused")]
    typed = str(focused["value"]).strip(" @").casefold()
    for parameter in commands[name].parameters if name in commands else ():
        if parameter.name == focused["name"] and parameter.suggest:
            fitting = [each for each in await parameter.suggest() if typed in each.casefold()]
            return sorted(fitting, key=lambda each: not each.casefold().startswith(typed))[:25]
    return []


def _name_and_options(data: Mapping[str, Any]) -> tuple[str, list[Any]]:
    name, options = data["name"], data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        return f"{name} {options[0]['name']}", options[0].get("options", [])
    return name, options


def _declaration(command: Command) -> dict[str, Any]:
    options = [
        {"name": p.name, "description": p.description[:100], "type": TYPES[p.type]}
        | {"required": p.required}
        | ({"choices": [{"name": c, "value": c} for c in p.choices[:25]]} if p.choices else {})
        | ({"autocomplete": True} if p.suggest else {})
        for p in sorted(command.parameters, key=lambda parameter: not parameter.required)
    ]
    name = command.name.split()[-1]
    return {"name": name, "description": command.description[:100], "options": options}
