"""`parley run`: one bot in the foreground."""

import os

from bots.cli.team import model_env, tell
from bots.process import run_bot
from parley.roster import Entry
from parley.settings import Settings, load_settings


async def run(entry: Entry, settings: Settings) -> None:
    async with model_env(settings, tell) as env:
        settings = load_settings({**os.environ, **env})
        await run_bot(entry, settings, lambda: print(f"Ready: {entry.name}", flush=True))
