"""Which agent is meant, when a mention does not say. Every process comes to the same answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from bots import mentions
from bots.context import BotContext
from bots.inbound import contents
from bots.inbound.quotes import replied_to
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
        name = await taken_by(message.channel.id, team, context)
    return Addressed(by_name.get(name or "") or first_to_answer(team, user_id), question)


async def taken_by(message_id: int, team: Sequence[Listing], context: BotContext) -> str | None:
    """The agent that has a message through the shared bot. It keeps it, whatever changes later."""
    apart = {bot.name for bot in team if bot.user_id != context.listing.user_id}
    claims = await context.store.runs.claims_on(message_id)
    return next(
        (run.bot for run in claims if run.bot not in apart or run.sender == "command"), None
    )


def first_to_answer(team: Sequence[Listing], user_id: int) -> Listing | None:
    """Who takes a message to the shared bot that is for no agent in particular."""
    sharing = [bot for bot in team if bot.user_id == user_id]
    controllers = [bot for bot in [*sharing, *team] if bot.kind == "controller"]
    only_one = sharing[0] if len(sharing) == 1 else None
    return min(controllers, key=lambda bot: not bot.online, default=only_one)


def command_owners(team: Sequence[Listing]) -> dict[str, Listing]:
    """By command: the first bot to have joined with it, unless that has been gone for a day.

    While it is offline, a sharer of its token that has the same command stands in.
    """
    owners: dict[str, Listing] = {}
    for bot in [bot for bot in team if bot.was_seen_today]:
        for command in bot.commands:
            owner = owners.setdefault(command, bot)
            if bot.online and not owner.online and bot.user_id == owner.user_id:
                owners[command] = bot
    return owners


def is_overheard(message: discord.Message, listens_since: float | None) -> bool:
    """In a channel that needs no mention, people can still mention and answer each other."""
    is_to_someone = message.mentions or message.role_mentions or message.mention_everyone
    if is_to_someone or replied_to(message) or message.author.bot or not message.content:
        return False
    return bool(listens_since and message.created_at.timestamp() >= listens_since)
