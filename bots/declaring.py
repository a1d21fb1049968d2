"""Prints the commands of the named agents as one line of JSON, without logging any of them in."""

import asyncio
import io
import json
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, redirect_stdout, suppress

from agents import create_agent
from agents.roster import load_roster
from bots.client import create_bot
from parley.processes import hold_lifeline
from parley.roster import select
from parley.settings import load_settings
from parley.store import Store
from parley.store.directory import Declaration


async def declarations_of(names: Sequence[str]) -> dict[str, list[Declaration]]:
    """An agent that cannot be created is left out. Its own process says why."""
    declared = {}
    for name in names:
        with suppress(Exception):
            async with AsyncExitStack() as stack:
                [entry], settings = select(load_roster(), [name]), load_settings()
                agent = create_agent(entry, settings, store := Store(settings))
                stack.push_async_callback(agent.close)
                bot = create_bot(entry, agent, settings, store)
                bot.assemble(user_id=0)
                declared[name] = bot.declarations()
    return declared


if __name__ == "__main__":
    hold_lifeline()
    with redirect_stdout(io.StringIO()):  # an owner's code may print
        found = asyncio.run(declarations_of(sys.argv[1:]))
    print(json.dumps(found), flush=True)
