"""`parley invite`."""

from dataclasses import replace
from typing import cast

from agents.roster import load_roster
from bots.setup.application import logged_in
from bots.setup.findings import Trouble
from bots.setup.identities import Identity, identities_of
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings


async def invite(entries: list[Entry], settings: Settings) -> bool:
    """True unless a token failed. A token is used only if the bot has no DISCORD_<NAME>_ID."""
    if not (identities := identities_of(entries, settings)):
        raise SetupError("None of these bots has an id or a token yet. Run: parley init")
    all_well = True
    for identity in identities:
        if identity.is_shared:  # a narrower link would take permissions from the other sharers
            identity = replace(identity, entries=[*identity.entries, *_sharers(settings)])
        try:
            id = identity.expected_id or await _application_id(identity, settings)
            print(f"{identity.name}: {identity.invite_link(id)}")
        except Trouble as trouble:
            trouble.finding.show()
            all_well = False
    return all_well


def _sharers(settings: Settings) -> list[Entry]:
    return [entry for entry in load_roster() if settings.shares_token(entry.key)]


async def _application_id(identity: Identity, settings: Settings) -> int:
    async with logged_in(identity, settings) as client:
        return cast(int, client.application_id)
