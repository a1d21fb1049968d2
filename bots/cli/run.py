"""`parley run`: one bot in the foreground."""

import os
from contextlib import AsyncExitStack

from bots.process import run_bot
from parley.roster import Entry
from parley.settings import Settings, load_settings


async def run(entry: Entry, settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        if not settings.has_model_endpoint:
            from bots.cli.team import model_env, tell  # which a bot in a container need not carry

            env = await stack.enter_async_context(model_env(settings, tell))
            settings = load_settings({**os.environ, **env})
        await run_bot(entry, settings, lambda: print(f"Ready: {entry.name}", flush=True))
