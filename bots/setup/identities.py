"""Which bots there are in Discord: one for each agent with a token, and one that the rest share."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord
from pydantic import SecretStr

from agents.kinds import manifest_of
from parley.roster import Entry
from parley.settings import Settings

SHARED_NAME, SHARED_SETTING = "shared bot", "DISCORD_TOKEN"
TALKING = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
)


@dataclass(frozen=True)
class Identity:
    name: str  # in findings
    setting: str  # which holds the token
    token: SecretStr | None
    entries: Sequence[Entry]  # the agents that log in as it
    expected_id: int | None = None  # from DISCORD_<NAME>_ID

    @classmethod
    def own(cls, entry: Entry, settings: Settings) -> "Identity":
        token, id = settings.bot_tokens.get(entry.key), settings.bot_ids.get(entry.key)
        return cls(entry.name, f"DISCORD_{entry.key}_TOKEN", token, [entry], id)

    @classmethod
    def shared(cls, entries: Sequence[Entry], settings: Settings) -> "Identity":
        sharers = [entry for entry in entries if settings.shares_token(entry.key)]
        return cls(SHARED_NAME, SHARED_SETTING, settings.discord_token, sharers)

    @property
    def is_shared(self) -> bool:
        return self.setting == SHARED_SETTING

    @property
    def permissions(self) -> discord.Permissions:
        """All that any of its agents needs."""
        extra = [name for entry in self.entries for name in manifest_of(entry.kind).permissions]
        return TALKING | discord.Permissions(**dict.fromkeys(extra, True))

    def invite_link(self, application_id: int) -> str:
        return discord.utils.oauth_url(application_id, permissions=self.permissions)


def identities_of(entries: Sequence[Entry], settings: Settings) -> list[Identity]:
    """Those that have a token or an id. The shared one comes first."""
    bots = [entry for entry in entries if not entry.is_external]
    shared = Identity.shared(bots, settings)
    own = [Identity.own(entry, settings) for entry in bots if entry not in shared.entries]
    return [each for each in (shared, *own) if each.entries and (each.token or each.expected_id)]
