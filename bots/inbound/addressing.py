"""Which agent a message to the shared bot is for. Every process comes to the same answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from bots import mentions
from bots.context import BotContext
from bots.inbound import contents
from bots.speaker import label_in
from parley.errors import CallFailed
from parley.store.directory import Listing


@dataclass(frozen=True)
class Addressed:
    agent: Listing | None  # None if the message names none, and no controller is there to take it
    question: str


async def addressed_in(
    message: discord.Message, team: Sequence[Listing], context: BotContext
) -> Addressed:
    """The agent that it names, replies to or follows up in a thread, or else the controller."""
    by_name, user_id = {bot.name: bot for bot in team}, context.listing.user_id
    text = ""
    with suppress(CallFailed):  # whoever answers will say why it cannot be read
        text = await contents.text_in(message, user_id)
    name, question = mentions.named_agent(text, by_name)
    target = message.reference and message.reference.resolved
    if not name and isinstance(target, discord.Message) and target.author.id == user_id:
        name = label_in(target.content)
    is_bare = not (message.mentions or message.role_mentions)
    if not name and is_bare and isinstance(message.channel, discord.Thread):
        # A thread has the id of the message that it hangs under.
        sharing = [bot.name for bot in team if bot.user_id == user_id]
        name = await context.store.runs.claimant(message.channel.id, sharing)
    return Addressed(by_name.get(name or "") or first_to_answer(team, user_id), question)


def first_to_answer(team: Sequence[Listing], user_id: int) -> Listing | None:
    """Who takes a message to the shared bot that is for no agent in particular."""
    sharing = [bot for bot in team if bot.user_id == user_id]
    controllers = [bot for bot in [*sharing, *team] if bot.kind == "controller"]
    return next(iter(controllers), sharing[0] if len(sharing) == 1 else None)
