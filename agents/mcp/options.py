"""An MCP server's entry in the roster."""

import io
import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from pydantic import BeforeValidator

from parley.errors import SetupError
from parley.field_types import Seconds, Url
from parley.roster import Entry, Options, Words
from parley.settings import read_text

VARIABLE = re.compile(r"\$\{(\w+)\}")


def _command_line(value: object) -> object:
    return shlex.split(value, posix=os.name != "nt") if isinstance(value, str) else value


def _by_name(value: object) -> object:
    """Normalises the `env` option to a dict. A bare name passes on the variable of that name."""
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list):
        pairs = [str(name).partition("=") for name in names]
        return {name: given if equals else f"${{{name}}}" for name, equals, given in pairs}
    if isinstance(value, dict):
        return {k: str(v).lower() if isinstance(v, bool) else v for k, v in value.items()}
    return value


CommandLine = Annotated[tuple[str, ...], BeforeValidator(_command_line)]


class McpOptions(Options):
    command: CommandLine = ()
    args: CommandLine = ()
    env: Annotated[dict[str, str], BeforeValidator(_by_name)] = {}  # noqa: RUF012
    url: Url | None = None
    headers: dict[str, str] = {}  # noqa: RUF012
    tools: Words = ()
    read_only: Words = ()  # tools that change nothing, though their server does not say so
    arguments: dict[str, Any] = {}  # noqa: RUF012
    approval: bool | Words = False  # type: ignore[assignment]
    tool_time_limit: Seconds = 30


@dataclass(frozen=True)
class Address:
    """Where the server is, with the variables filled in."""

    command: list[str]
    url: str | None
    env: dict[str, str] = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    secrets: list[str] = field(repr=False)


def address_of(entry: Entry, options: McpOptions) -> Address:
    if bool(options.command) == bool(options.url):
        raise SetupError(
            f'{entry.where()}: give either "command", to start an MCP server, '
            'or "url", to reach one.'
        )
    for unused in ("args", "env") if options.url else ("headers",):
        if getattr(options, unused):
            needed = "command" if options.url else "url"
            raise SetupError(f'{entry.where(unused)}: "{unused}" goes with "{needed}". Remove it.')
    variables, secrets = _variables(), []

    def expand(option: str, text: str) -> str:
        for name in VARIABLE.findall(text):
            if not variables.get(name):
                raise SetupError(f"{entry.where(option)}: {name} is not set. Add it to .env.")
            secrets.append(variables[name])
        return VARIABLE.sub(lambda found: variables[found[1]], text)

    command = [expand("command", word) for word in [*options.command, *options.args]]
    if command:
        command[0] = _program(entry, command[0])
    env = {name: expand("env", value) for name, value in options.env.items()}
    headers = {name: expand("headers", value) for name, value in options.headers.items()}
    return Address(command, options.url and expand("url", options.url), env, headers, secrets)


def _variables() -> Mapping[str, str]:
    text = read_text(path) if (path := Path(".env")).is_file() else ""
    saved = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name: value for name, value in [*saved.items(), *os.environ.items()] if value}


def _program(entry: Entry, name: str) -> str:
    """Finds a program on the PATH or in Parley's own environment, which is seldom on the PATH."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    if not (found := shutil.which(Path(name).expanduser() if "~" in name else name, path=folders)):
        raise SetupError(
            f'{entry.where("command")}: there is no program "{name}". '
            "Install it, or give its full path."
        )
    return os.fspath(found)
