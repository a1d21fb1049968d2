"""What an agent leaves behind when it is removed or renamed: unfinished requests, and data."""

import hashlib
import logging
from contextlib import suppress

import discord

from agents.roster import WatchedRoster
from bots.api import Channel, is_outage, permissions, with_retries
from bots.context import BotContext
from bots.outbound.backlog import Backlog
from bots.outbound.drafts import is_draft
from bots.outbound.rendering import Post
from bots.outbound.sending import send
from bots.outbound.stop_buttons import has_stop_button, is_notice
from bots.speaker import Speaker
from parley.errors import removed_from_team
from parley.store.runs import Run
from react.tools import title

log = logging.getLogger(__name__)


class Orphans:
    def __init__(self, context: BotContext, roster: WatchedRoster) -> None:
        self._context = context
        self._store = context.store
        self._roster = roster
        self._out_of_reach: set[int] = set()  # messages that are left to a teammate

    async def warn_of_data(self) -> None:
        """Tells the owner if this bot's kind has stored something that no agent now looks after."""
        known, us = {entry.name for entry in await self._roster.entries()}, self._context.listing
        for name in await self._store.agents_with_data():
            if name not in known and name != us.name:
                log.warning(
                    'What the %s agent "%s" stored is not in use, since the roster has no such '
                    "name. If that agent is now %s, run: parley rename %s %s",
                    *(us.kind, name, us.name, name, us.name),
                )

    async def end_requests(self) -> None:
        """Those of an agent that had no process to end them itself."""
        runs, backlog = self._store.runs, Backlog()
        orphans = await runs.of_unlisted_bots(self._context.instance.id)
        orphans = [run for run in orphans if run.bot != self._context.listing.name]
        self._out_of_reach &= {run.message_id for run in orphans}
        for run in [run for run in orphans if run.message_id not in self._out_of_reach]:
            # An agent of the roster is also unlisted for a moment when a playground starts.
            if all(entry.name != run.bot for entry in await self._roster.entries()):
                await self._see_to(run, backlog)

    async def _see_to(self, run: Run, backlog: Backlog) -> None:
        """A teammate that called the agent finds out for itself."""
        channel = await self._channel_of(run) if run.is_for_a_person else None
        if run.is_for_a_person and not channel:
            self._out_of_reach.add(run.message_id)
            return
        runs, reason, posted = self._store.runs, removed_from_team(title(run.bot)), []
        if not await runs.adopt(run.bot, self._context.instance.id, run.__eq__):
            return
        if channel:
            await self._store.chains.end([run.chain_id], reason)
            try:
                posted.append(await self._tell(run, channel, f"Stopped, since {reason}."))
                await self._tidy(run, channel, backlog)
            except discord.HTTPException as refusal:
                if is_outage(refusal):
                    raise
        await runs.close(run, posted, "stopped")

    async def _channel_of(self, run: Run) -> Channel | None:
        """None unless this bot may post there."""
        with suppress(discord.Forbidden, discord.NotFound):
            if self._context.serves(run.server_id):
                channel = await self._context.channel(run.channel_id)
                may, in_thread = permissions(channel), isinstance(channel, discord.Thread)
                if may.send_messages_in_threads if in_thread else may.send_messages:
                    return channel
        return None

    async def _tell(self, run: Run, channel: Channel, text: str) -> int:
        nonce = hashlib.sha256(f"{run.bot} {run.message_id} orphan".encode()).hexdigest()[:24]
        ping = run.author_id if run.sender == "command" else None
        post = Post(f"{text}\n<@{ping}>" if ping else text)
        return (await send(self._context.speaker, channel, post, nonce, run.message_id, ping)).id

    async def _tidy(self, run: Run, channel: Channel, backlog: Backlog) -> None:
        """Deletes its draft and its notice, which only a sharer of its token may do."""
        gone = Speaker(run.bot, self._context.listing.user_id, is_shared=True)
        for message in filter(gone.wrote, await backlog.since(channel, run.message_id)):
            is_left_over = has_stop_button(message, run) and is_notice(message, gone)
            if is_left_over or is_draft(message, gone, run.message_id):
                await with_retries(message.delete)
