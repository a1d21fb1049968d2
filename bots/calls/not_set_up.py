"""The roster's agents that cannot work in this deployment. They have no process to say so."""

import asyncio
import re
from collections.abc import Sequence

from agents.kinds import not_set_up
from bots.context import BotContext
from bots.mentions import named_agent
from parley.agent import Peer
from parley.local import LOCAL_NAME
from react.tools import MOST_SHOWN, title


async def absent_peers(context: BotContext) -> list[Peer]:
    entries = await context.roster.entries() if context.roster else ()
    if not (unmet := await asyncio.to_thread(not_set_up, entries, context.settings)):
        return []
    # One that has other settings than ours may be running after all.
    running = {bot.name for bot in await context.store.directory.listings() if bot.online}
    return [
        Peer(entry.name, entry.kind, entry.description, f"is not set up: {unmet[entry.name]}")
        for entry in entries
        if entry.name in unmet.keys() - running
    ]


async def with_absent_peers(team: Sequence[Peer], question: str, context: BotContext) -> list[Peer]:
    """Where a prompt has no room to spare, one is listed only if the question names it."""
    absent = await absent_peers(context)
    team = [peer for peer in team if all(peer.name != each.name for each in absent)]
    if len(team) + len(absent) > MOST_SHOWN or context.settings.openai_model == LOCAL_NAME:
        words = re.findall(r"[\w-]+", question.lower())
        absent = [peer for peer in absent if peer.name in words]
    return [*team, *absent]


async def why_absent(question: str, context: BotContext) -> str | None:
    """For a question that is addressed to such an agent, as in "artist: a cat"."""
    entries = await context.roster.entries() if context.roster else ()
    name, _ = named_agent(question, [entry.name for entry in entries])
    absent = await absent_peers(context) if name else []
    return next((f"{title(p.name)} {p.absence}." for p in absent if p.name == name), None)
