"""The server's other channels, as they are open to the person whose request it is."""

import discord

from bots.api import FAILURES, Outage, ServerChannel, is_outage, permissions
from bots.context import BotContext
from bots.inbound import privacy
from bots.inbound.identities import place_of
from bots.job import Job
from parley.errors import CallFailed
from parley.people import Place


class DiscordChannels:
    def __init__(self, context: BotContext, job: Job, server: discord.Guild) -> None:
        self._context = context
        self._job = job
        self._server = server

    async def may_quote(self, channel_id: int) -> bool:
        source = await self._by_id(channel_id)
        if not source or not privacy.may_repeat(source, self._job.thread.home):
            return False
        return await privacy.may_read(source, self._job)

    async def to_post_in(self, name: str = "") -> Place:
        chain = self._job.budget.chain
        found = self._named(name) if name else [await self._by_id(chain.channel_id)]
        open_ones = []
        for channel in filter(None, found):
            member = await privacy.member_in(channel, chain.person.id)
            open_ones += [channel] if member and privacy.may_post(channel, member) else []
        shown = f"#{name[:100]}" if name else "here"
        if not open_ones:  # one answer for every cause, so nobody learns of a hidden channel
            raise CallFailed(f"There is no channel {shown} in which you may post.")
        if len(open_ones) > 1:
            raise CallFailed(f"Several channels are called {shown}. Ask me in the one you mean.")
        [channel] = open_ones
        may_search = permissions(channel).read_message_history
        if not (privacy.may_post(channel, self._server.me) and may_search):
            raise CallFailed(f"I may not both post and read the history in <#{channel.id}>.")
        return place_of(channel)

    def _named(self, name: str) -> list[ServerChannel | None]:
        """A channel that the person picked from Discord's list wins over others of its name."""
        picked = self._job.message.channel_mentions
        for channels in (picked, [*self._server.channels, *self._server.threads]):
            named = (each for each in channels if each.name.casefold() == name.casefold())
            if found := [each for each in named if isinstance(each, ServerChannel)]:
                return list(found)
        return []

    async def _by_id(self, id: int) -> ServerChannel | None:
        try:
            channel = await self._context.channel(id)
        except FAILURES as failure:
            if is_outage(failure):
                raise Outage(str(failure)) from None
            return None
        return channel if isinstance(channel, ServerChannel) else None
