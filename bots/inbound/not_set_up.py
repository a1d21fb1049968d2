"""A message for an agent that is not set up. The leading bot answers it, since that has no bot."""

import discord

from agents.not_set_up import peers_not_set_up
from bots.context import BotContext
from bots.mentions import named_agent
from react.tools import title


def has_dead_mention(message: discord.Message) -> bool:
    """Whether it begins with an "@name" that Discord left as text, and mentions nobody else."""
    is_to_someone = message.mentions or message.role_mentions or message.mention_everyone
    return bool(message.guild and message.content.startswith("@") and not is_to_someone)


async def why_absent(question: str, context: BotContext) -> str | None:
    """For a question that is addressed to such an agent, as in "artist: a cat"."""
    entries = await context.roster.entries() if context.roster else ()
    name, _ = named_agent(question, [entry.name for entry in entries])
    if not name:
        return None
    absent = await peers_not_set_up(context.roster, context.settings, context.store.directory)
    return next((f"{title(p.name)} {p.absence}." for p in absent if p.name == name), None)
