"""`parley run`: one bot in the foreground."""

from bots.process import run_bot
from parley.local import with_a_model
from parley.roster import Entry
from parley.settings import Settings


async def run(entry: Entry, settings: Settings) -> None:
    async with with_a_model(settings) as settings:
        await run_bot(entry, settings, lambda: print(f"Ready: {entry.name}", flush=True))
