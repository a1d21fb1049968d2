"""`parley login` and `parley logout`."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from agents.mcp.logins import SavedLogin
from agents.mcp.options import Address, McpOptions, address_of
from agents.mcp.tables import TABLES
from agents.roster import entry_named
from parley.errors import SetupError
from parley.logs import hide
from parley.processes import run_until_stopped
from parley.startup import INTERRUPTED, start
from parley.store import Store

USUAL_PORT = 8768  # the playground, the world view and the console have the three before it

app = typer.Typer()

Name = Annotated[str, typer.Argument(help="The MCP agent's name in the roster.")]


@app.command()
def login(
    name: Name,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="To which the browser is sent back.")
    ] = USUAL_PORT,
) -> None:
    """Sign an MCP agent in to its server. The browser may be on another machine."""
    from agents.mcp.sign_in import sign_in

    _with_login(name, lambda address, saved: sign_in(address, saved, port))


@app.command()
def logout(name: Name) -> None:
    """Delete an MCP agent's tokens."""

    async def sign_out(_: Address, saved: SavedLogin) -> str:
        return f"{saved.agent} {'is signed out' if await saved.delete() else 'was not signed in'}."

    _with_login(name, sign_out)


def _with_login(name: str, work: Callable[[Address, SavedLogin], Awaitable[str]]) -> None:
    settings, entry = start("parley"), entry_named(name)
    address = address_of(entry, entry.read_options(McpOptions)) if entry.kind == "mcp" else None
    if not (address and address.may_sign_in):
        raise SetupError(
            f"{entry.where()}: {entry.name} does not sign in. "
            'That is for an MCP agent with a "url" and no Authorization header.'
        )
    hide([address.client_secret])

    async def run() -> str:
        async with Store(settings) as store:
            store.add_tables(TABLES)
            return await work(address, SavedLogin(store, entry.name, address))

    if not (news := run_until_stopped(run())):
        raise typer.Exit(INTERRUPTED)
    print(news)
