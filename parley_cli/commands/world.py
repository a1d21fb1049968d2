"""`parley world`."""

import asyncio
import json
from typing import TYPE_CHECKING, Annotated

import typer

from agents.roster import load_roster
from parley.settings import DISCORD_API, Settings
from parley.startup import start
from parley_cli.app import app
from parley_cli.stand_ins import SOME_PLAYGROUND

if TYPE_CHECKING:
    from agents.world import World


@app.command()
def world(
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Show the playground server's world: its clock, and who is where with what."""
    from agents.world.goods import listed

    found = asyncio.run(_playground_world(start("parley")))
    if as_json:
        print(json.dumps(found.summary()))
        return
    print(found.clock)
    for name, inhabitant in found.inhabitants.items():
        held = listed(found.ledger.holdings(name))
        print(f"{name}, at the {found.whereabouts(name)} {inhabitant.tile}: {held}")


async def _playground_world(settings: Settings) -> "World":
    from agents.world import Worlds
    from agents.world.newcomers import move_in_rule
    from parley.store import Store
    from playground.guild import Guild

    if settings.discord_api_base == DISCORD_API:
        settings = settings.model_copy(update={"discord_api_base": SOME_PLAYGROUND})
    async with Store(settings) as store:
        found = await Worlds(store).snapshot(Guild.id)
    move_in_rule(load_roster())(found)  # in the copy only: looking changes nothing
    return found
