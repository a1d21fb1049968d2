"""Discord's polls: how one is posted and counted, and ending the bot's own."""

from datetime import timedelta

import discord

from bots.api import is_outage, with_retries
from bots.context import BotContext
from bots.mentions import defuse
from bots.outages import named_failures
from bots.outbound.rendering import Post
from parley.errors import CallFailed
from parley.hosting import MessageRef, Poll, Tally


def post_of(poll: Poll) -> Post:
    sent = discord.Poll(poll.question, timedelta(hours=poll.hours), multiple=poll.is_multiple)
    for answer in poll.answers:
        sent.add_answer(text=answer)
    return Post(defuse(poll.caption), poll=sent)


def tally_of(poll: discord.Poll) -> Tally:
    answers, counts = [a.text for a in poll.answers], [a.vote_count for a in poll.answers]
    closes_at = poll.expires_at or discord.utils.utcnow()
    return Tally(poll.question, answers, counts, closes_at.timestamp(), poll.is_finalised())


class DiscordPolls:
    def __init__(self, context: BotContext) -> None:
        self._context = context

    async def end(self, message: MessageRef) -> Tally:
        async with named_failures():
            poll = await self._poll(message)
            if poll.expires_at and poll.expires_at > discord.utils.utcnow():
                try:
                    await with_retries(poll.end)
                except discord.HTTPException as refusal:  # it has just closed, or will by itself
                    if is_outage(refusal):
                        raise
            return tally_of(poll)

    async def voters(self, message: MessageRef, answer: int) -> dict[int, str]:
        async def read() -> dict[int, str]:
            return {user.id: user.display_name async for user in chosen.voters()}

        async with named_failures():
            chosen = (await self._poll(message)).answers[answer]
            return await with_retries(read)

    async def _poll(self, message: MessageRef) -> discord.Poll:
        await self._context.client.wait_until_ready()
        if not (poll := (await self._context.message(message.channel_id, message.id)).poll):
            raise CallFailed("Discord hides that poll from me.")  # it is from another token
        return poll
