"""`parley run`: one bot in the foreground."""

from agents.kinds import not_set_up
from bots.process import run_bot
from parley.errors import SetupError
from parley.local import with_a_model
from parley.roster import Entry
from parley.settings import Settings


async def run(entry: Entry, settings: Settings) -> None:
    if advice := not_set_up([entry], settings).get(entry.name):
        raise SetupError(f"{entry.name} is not set up: {advice}.")
    async with with_a_model(settings) as settings:
        await run_bot(entry, settings, lambda: print(f"Ready: {entry.name}", flush=True))
