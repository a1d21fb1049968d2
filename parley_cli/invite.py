"""`parley invite`."""

from typing import cast

from bots.setup.application import invite_link, logged_in
from bots.setup.findings import Trouble
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings


async def invite(entries: list[Entry], settings: Settings) -> bool:
    """True unless a token failed. A token is used only if the bot has no DISCORD_<NAME>_ID."""
    keys = {*settings.bot_ids, *settings.bot_tokens}
    known = [entry for entry in entries if entry.key in keys and not entry.is_external]
    if not known:
        raise SetupError("None of these bots has an id or a token yet. Run: parley init")
    all_well = True
    for entry in known:
        try:
            id = settings.bot_ids.get(entry.key) or await _application_id(entry, settings)
            print(f"{entry.name}: {invite_link(entry, id)}")
        except Trouble as trouble:
            trouble.finding.show()
            all_well = False
    return all_well


async def _application_id(entry: Entry, settings: Settings) -> int:
    async with logged_in(entry, settings) as client:
        return cast(int, client.application_id)
