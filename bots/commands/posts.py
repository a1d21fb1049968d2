"""Reads a help post, marks it as solved, and calls people to it."""

from contextlib import suppress

import discord

from bots.api import with_retries
from bots.context import BotContext
from bots.inbound import contents, quotes
from bots.mentions import defuse
from bots.outages import named_failures
from bots.outbound.rendering import Post, room_of
from bots.outbound.sending import send
from bots.outbound.splitting import shorten
from bots.outbound.threads import THREAD_EXISTS
from parley.errors import CallFailed
from parley.posts import HelpPost

HelpChannel = discord.ForumChannel | discord.TextChannel

TICK = "✅"
MOST_TAGS = 5  # of a post
MOST_REPLIES = 100
READING = "view_channel", "read_message_history", "send_messages_in_threads"
IN_A_FORUM = *READING, "manage_threads"  # to tag another's post
IN_A_TEXT_CHANNEL = *READING, "send_messages", "create_public_threads", "add_reactions"


class DiscordPosts:
    def __init__(self, context: BotContext, server: discord.Guild) -> None:
        self._context = context
        self._server = server

    async def check(self, channel_id: int, role_id: int, tag: str) -> int:
        if not self._context.settings.discord_message_content:
            raise CallFailed(f"Discord hides posts from me. {quotes.HOW_TO_GIVE_THE_INTENT}")
        channel = self._channel(channel_id)
        may = channel.permissions_for(self._server.me)
        needed = IN_A_FORUM if isinstance(channel, discord.ForumChannel) else IN_A_TEXT_CHANNEL
        if lacking := [name.replace("_", " ").title() for name in needed if not getattr(may, name)]:
            raise CallFailed(
                f"Give me these permissions in {channel.mention}: {', '.join(lacking)}."
            )
        self._check_role(channel, role_id)
        if not isinstance(channel, discord.ForumChannel):
            return 0
        for each in channel.available_tags:
            if each.name.casefold() == tag.strip().casefold():
                return each.id
        known = ", ".join(each.name for each in channel.available_tags) or "none"
        raise CallFailed(f'That forum has no tag "{tag}". Add it, or name one of its own: {known}.')

    async def read(self, channel_id: int, post_id: int) -> HelpPost:
        channel = self._channel(channel_id)
        async with named_failures():
            thread, opening = (
                await self._thread(channel, post_id),
                await self._opening(channel, post_id),
            )
            replies = await with_retries(lambda: _latest(thread)) if thread else []
            if opening:
                asker_id = opening.author.id
                question = await contents.question_in(opening, self._context.speaker)
            elif thread and isinstance(channel, discord.ForumChannel):
                asker_id, question = thread.owner_id, thread.name
            else:
                raise CallFailed("That post has been deleted.")
        by_people = [each for each in replies if not each.author.bot and each.id != post_id]
        said = filter(None, (quotes.quote_of(each, asker_id) for each in reversed(by_people)))
        return HelpPost(asker_id, question, list(said), bool(thread and thread.locked))

    async def mark_solved(self, channel_id: int, post_id: int, tag_id: int) -> None:
        channel = self._channel(channel_id)
        async with named_failures():
            if isinstance(channel, discord.TextChannel):
                await with_retries(lambda: channel.get_partial_message(post_id).add_reaction(TICK))
                return
            if not (tag := channel.get_tag(tag_id)):
                raise CallFailed("My tag is gone. A moderator can name another with `/forum on`.")
            if (thread := await self._thread(channel, post_id)) and tag not in thread.applied_tags:
                tags = [*thread.applied_tags[: MOST_TAGS - 1], tag]
                await with_retries(lambda: thread.edit(applied_tags=tags, archived=False))

    async def call_role(
        self, channel_id: int, post_id: int, role_id: int, text: str, maybe_sent: bool
    ) -> None:
        channel, speaker = self._channel(channel_id), self._context.speaker
        self._check_role(channel, role_id)
        async with named_failures():
            thread = await self._thread(channel, post_id) or await self._start(channel, post_id)
            earlier = await with_retries(lambda: _latest(thread)) if maybe_sent else []
            if not any(speaker.wrote(each) and each.raw_role_mentions for each in earlier):
                post = Post(shorten(f"<@&{role_id}> {defuse(text)}", room_of(speaker)))
                await send(speaker, thread, post, f"help{post_id}", role=role_id)

    def _channel(self, id: int) -> HelpChannel:
        if not isinstance(channel := self._server.get_channel(id), HelpChannel):
            raise CallFailed("That is not a forum or a text channel of this server.")
        return channel

    def _check_role(self, channel: HelpChannel, id: int) -> None:
        """Discord would post the mention of a role that we may not ping, and tell nobody."""
        role = self._server.get_role(id)
        if not role or role.is_default() or role.is_bot_managed():
            raise CallFailed(
                "I need a role that helpers have. A moderator names it in `/forum on`."
            )
        if not (role.mentionable or channel.permissions_for(self._server.me).mention_everyone):
            raise CallFailed(
                f"I may not ping {role.name}. A moderator can let anyone mention that role, "
                f"or give me Mention Everyone in {channel.mention}."
            )

    async def _thread(self, channel: HelpChannel, post_id: int) -> discord.Thread | None:
        with suppress(discord.NotFound):
            thread = await self._context.channel(post_id)
            if isinstance(thread, discord.Thread) and thread.parent_id == channel.id:
                return thread
        return None

    async def _opening(self, channel: HelpChannel, post_id: int) -> discord.Message | None:
        within = post_id if isinstance(channel, discord.ForumChannel) else channel.id
        with suppress(discord.NotFound):
            return await self._context.message(within, post_id)
        return None

    async def _start(self, channel: HelpChannel, post_id: int) -> discord.Thread:
        question = await self._context.message(channel.id, post_id)
        name = shorten(" ".join(question.clean_content.split()), 100) or "Question"
        try:
            return await with_retries(lambda: question.create_thread(name=name))
        except discord.HTTPException as refusal:
            if refusal.code != THREAD_EXISTS:
                raise
            return await question.fetch_thread()


async def _latest(thread: discord.Thread) -> list[discord.Message]:
    """The newest first."""
    return [each async for each in thread.history(limit=MOST_REPLIES)]
