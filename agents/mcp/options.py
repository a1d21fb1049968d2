"""An MCP server's entry in the roster."""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from parley.errors import SetupError
from parley.field_types import Seconds, Url
from parley.roster import Entry, Options, Words
from parley.variables import Variables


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
    client_id: str = ""  # for a server that signs in by OAuth, and does not register clients itself
    client_secret: str = ""
    scopes: Words = ()  # to ask for, if not those that the server names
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
    secrets: set[str] = field(repr=False)  # tokens are added as they are read
    client_id: str
    client_secret: str = field(repr=False)
    scopes: Sequence[str]

    @property
    def may_sign_in(self) -> bool:
        return bool(self.url) and "authorization" not in map(str.lower, self.headers)


def address_of(entry: Entry, options: McpOptions) -> Address:
    if bool(options.command) == bool(options.url):
        raise SetupError(
            f'{entry.where()}: give either "command", to start an MCP server, '
            'or "url", to reach one.'
        )
    of_a_url = ("headers", "client_id", "client_secret", "scopes")
    for unused in ("args", "env") if options.url else of_a_url:
        if getattr(options, unused):
            needed = "command" if options.url else "url"
            raise SetupError(f'{entry.where(unused)}: "{unused}" goes with "{needed}". Remove it.')
    expand = (variables := Variables(entry)).expand
    command = [expand("command", word) for word in [*options.command, *options.args]]
    if command:
        command[0] = _program(entry, command[0])
    env = {name: expand("env", value) for name, value in options.env.items()}
    headers = {name: expand("headers", value) for name, value in options.headers.items()}
    if options.client_secret and not options.client_id:
        raise SetupError(f'{entry.where("client_secret")}: this also needs "client_id".')
    client = expand("client_id", options.client_id), expand("client_secret", options.client_secret)
    url = options.url and expand("url", options.url)
    return Address(command, url, env, headers, variables.secrets, *client, options.scopes)


def _program(entry: Entry, name: str) -> str:
    """Finds a program on the PATH or in Parley's own environment, which is seldom on the PATH."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    if not (found := shutil.which(Path(name).expanduser() if "~" in name else name, path=folders)):
        raise SetupError(
            f'{entry.where("command")}: there is no program "{name}". '
            "Install it, or give its full path."
        )
    return os.fspath(found)
