"""The bot: a discord.py client that passes Discord's events to the stages in the folders here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from agents.roster import WatchedRoster
from bots.api import connector, forget_spent_limits
from bots.commands import slash
from bots.commands.channel_config import ChannelCommands
from bots.commands.ending_buttons import EndingButtons
from bots.commands.interactions import Interactions
from bots.commands.registry import Registry
from bots.commands.team import TeamCommands
from bots.commands.votes import VoteCommands
from bots.context import BotContext
from bots.defaults import warn_of_defaults
from bots.inbound.addressing import Addressed
from bots.inbound.catch_up import CatchUp
from bots.inbound.intake import Intake
from bots.logins import Logins
from bots.mentions import is_stop
from bots.outages import outlasting_outages
from bots.outbound.alerts import Alerts
from bots.outbound.webhooks import Webhooks
from bots.presence import Presence
from bots.runs.handing_over import HandingOver
from bots.runs.lease import Lease
from bots.runs.orphans import Orphans
from bots.runs.runner import Runner
from bots.runs.venue import DiscordVenue
from bots.servers import DiscordServers
from bots.speaker import Speaker
from bots.tasks import Tasks
from parley.agent import Agent
from parley.commands import Command
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import DISCORD_API, Settings
from parley.store import Store
from parley.store.directory import Declaration, Instance, Listing
from parley.store.runs import Run
from parley.tracing import Tracer
from react.tools import title

log = logging.getLogger(__name__)

# Seconds between the runs of each periodic task.
SYNC_CHECK, HEARTBEAT, COMMAND_CHECK, TEAM_CHECK, EXPIRY = 0.5, 2, 5, 30, 3600
BACKGROUND_RETRY = 10
FRESH_EDIT = timedelta(minutes=15)  # Discord also sends updates when an old message is pinned

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def point_at(api_base: str) -> None:
    """Sends every discord.py client in this process to a playground."""
    if api_base != DISCORD_API:
        origin = yarl.URL(api_base).origin()
        Route.BASE = api_base
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws{str(origin).removeprefix('http')}/gateway")
        discord.Asset.BASE = str(origin)


class Bot(discord.Client):
    def __init__(
        self,
        entry: Entry,
        agent: Agent,
        settings: Settings,
        store: Store,
        roster: WatchedRoster | None = None,
        **shards: Any,
    ) -> None:
        intents = discord.Intents(guilds=True, messages=True)
        intents.message_content = settings.discord_message_content
        self._instance = Instance(entry.name)
        self._lease = Lease(store.runs, self._instance)
        super().__init__(
            intents=intents,
            connector=connector(),
            http_trace=self._lease.http_trace,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=2 if settings.backend == "discord" else 0.05,
            **shards,
        )
        self.listed = asyncio.Event()  # set once the other bots can find this one
        self.may_log_in = asyncio.Event()  # a supervisor clears it, so that others can go first
        self.may_log_in.set()
        self._roster = roster
        self._entry = entry
        self._agent = agent
        self._settings = settings
        self._store = store
        self._tracer = Tracer(entry.name)
        self._presence = Presence(agent, self._instance, store, self._lease)
        self._tasks = Tasks(self.listed)
        self._answering = 0  # commands and clicks

    async def setup_hook(self) -> None:
        assert self.user
        entry, id = self._entry, self.user.id
        is_shared = self._settings.shares_token(entry.key)
        if not is_shared and (expected := self._settings.bot_ids.get(entry.key, id)) != id:
            raise SetupError(
                f"DISCORD_{entry.key}_ID is {expected}, but DISCORD_{entry.key}_TOKEN belongs to "
                f"{self.user.name}, whose id is {id}"
            )
        await self._agent.prepare()
        self.assemble(id)
        await self._catch_up.begin()
        await self._intake.refresh()
        await self._agent.load()

    def assemble(self, user_id: int) -> None:
        """Puts the stages together, which needs neither Discord nor the store."""
        entry, agent = self._entry, self._agent
        is_shared = self._settings.shares_token(entry.key)
        about = agent.description, agent.example, agent.time_limit
        listing = Listing(entry.name, user_id, entry.kind, *about, is_shared=is_shared)
        listing = replace(listing, examples=agent.examples, aliases=agent.aliases)
        speaker, store = Speaker.of(listing), self._store
        servers = DiscordServers(self, self._settings, store)
        services = servers, Alerts(self, speaker, store, servers), self._tracer, Webhooks(speaker)
        self._context = context = BotContext(
            self, listing, self._instance, self._settings, store, *services, self._roster
        )
        options = entry.read_options(agent.options_type)
        self.runner = Runner(agent, options, context, self._tasks.spawn, self._lease)
        self._intake = Intake(options, context, agent)
        self._handing_over = HandingOver(context, self.runner.calls.peers)
        self._interactions = Interactions(self._commands(), options, context, self.runner)
        self._ending_buttons = EndingButtons(agent, context)
        self.registry = Registry(context, self._roster)
        self._logins = Logins(store.directory, user_id) if is_shared else None
        self._catch_up = CatchUp(context, agent)

    def declarations(self) -> list[Declaration]:
        declared = slash.declarations([*self._interactions.commands.values()])
        if self._agent.leads:
            declared.append(slash.message_command(f"Ask {title(self._entry.name)}"))
        return declared

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._logins:
            await outlasting_outages(self._logins.take_turn)
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def connect(self, *, reconnect: bool = True) -> None:
        if self._logins:
            await self._wait_to_log_in(self._logins)
        self._tasks.every(SYNC_CHECK, self.runner.sync_with_store)
        self._tasks.every(SYNC_CHECK, self._adopt)
        self._tasks.every(HEARTBEAT, self._heartbeat)
        self._tasks.every(HEARTBEAT, partial(forget_spent_limits, self))
        self._tasks.every(COMMAND_CHECK, self.registry.register, at_once=True)
        if self._ending_buttons.is_needed:
            self._tasks.every(SYNC_CHECK, self._ending_buttons.check_when_due)
        if self._roster:
            orphans = Orphans(self._context, self._roster)
            self._see_to(orphans.warn_of_data)
            self._tasks.every(HEARTBEAT, orphans.end_requests)
        for task in (self._context.alerts.check_teammates, self._intake.refresh):
            self._tasks.every(TEAM_CHECK, task)
        self._tasks.every(EXPIRY, self._expire)
        self._tasks.spawn(self._background())
        await super().connect(reconnect=reconnect)

    async def drain(self) -> None:
        """Finishes the running requests and starts no new ones.

        Those are resumed at the next start.
        """
        if not self.listed.is_set():
            return
        self.runner.responder.queue.is_closed = True
        is_needed = partial(self._is_needed, set(self.runner.jobs))
        with suppress(TimeoutError):
            async with asyncio.timeout(self._settings.drain_seconds):
                for self._presence.state in ("draining", "drained"):
                    await outlasting_outages(self._heartbeat)
                    await asyncio.sleep(0.2)  # teammates get their signal at about the same time
                    while await outlasting_outages(is_needed):  # noqa: ASYNC110
                        await asyncio.sleep(0.1)

    async def retire(self) -> None:
        """Takes nothing new, since a successor is online, and finishes all that it has."""
        self._presence.state = "retired"
        while self.runner.is_busy or self._answering:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def leave(self) -> None:
        """Ends all its requests, and tells those who asked."""
        self._presence.state = "retired"
        with suppress(TimeoutError):  # a teammate then tells the rest
            async with asyncio.timeout(self._settings.drain_seconds):
                while self.runner.is_busy:
                    self.runner.stop_all()
                    await asyncio.sleep(0.1)

    async def close(self) -> None:
        await self._tasks.cancel()
        if self.listed.is_set():
            self.listed.clear()
            self.runner.responder.marks.close()
        await self._presence.leave()
        await super().close()
        await self._tracer.close()

    def health_problem(self) -> str | None:
        """Why the bot would not answer a question that was asked now."""
        return self._presence.health_problem() if self.listed.is_set() else "starting"

    async def on_ready(self) -> None:
        self._presence.notice_connection()
        self._see_to(self._agent.notice_gap)
        if self._presence.state == "connecting":
            self._presence.state = "online"
            self._see_to(self._come_online)
        self._see_to(self._read_missed)

    async def on_guild_join(self, server: discord.Guild) -> None:
        if self._agent.leads:
            self._see_to(self._context.servers.warn_of_others)
            self._see_to(self._context.servers.note_names)

    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if self._agent.leads and before.name != after.name:
            self._see_to(self._context.servers.note_names)

    async def on_resumed(self) -> None:
        self._presence.notice_connection()

    async def on_disconnect(self) -> None:
        self._presence.notice_disconnection()

    async def on_message(self, message: discord.Message) -> None:
        self._ending_buttons.notice(message)
        is_for_a_call = self.runner.calls.pending.deliver(message) and not is_stop(message.content)
        if not is_for_a_call and self._intake.may_concern_us(message):
            deciding = self._see_to(lambda: self._consider(message))
            self._catch_up.hold_cursor(message.id, deciding)

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        if edited_at := update.message.edited_at:
            self._notice_changes(update.channel_id, [update.message_id])
        if edited_at and discord.utils.utcnow() - edited_at < FRESH_EDIT:
            await self.on_message(update.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.message:
            self._ending_buttons.notice(interaction.message)
        if self._presence.state != "retired":
            self._tasks.spawn(self._answer(interaction))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._notice_changes(event.channel_id, [event.message_id])
        await self.runner.notice_deletion([event.message_id], of_channel=False)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._notice_changes(event.channel_id, event.message_ids)
        await self.runner.notice_deletion(event.message_ids, of_channel=False)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.runner.notice_deletion([event.thread_id], of_channel=True)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.runner.notice_deletion([channel.id], of_channel=True)

    def _see_to(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        """In the background, and again after an outage."""
        return self._tasks.spawn(outlasting_outages(work))

    def _notice_changes(self, channel_id: int, ids: Collection[int]) -> None:
        self._see_to(partial(self._agent.notice_changes, channel_id, ids))

    async def _come_online(self) -> None:
        await self._presence.show(self._presence.state)
        await self._join()
        await self._store.directory.remove_dead(self._entry.name)
        await self._heartbeat()
        await self._adopt()
        self.listed.set()

    def _commands(self) -> list[Command]:
        votes = VoteCommands(self._entry.name, self._store).commands()
        if not self._agent.leads:
            return [*votes, *self._agent.commands()]
        of_channels = ChannelCommands(self._entry, self._context, self._intake.refresh)
        team = [*TeamCommands(self._context).commands(), *of_channels.commands()]
        return [*team, *votes, *self._agent.commands()]

    async def _join(self) -> None:
        await self._presence.join(self._context.listing, self.declarations())

    async def _wait_to_log_in(self, logins: Logins) -> None:
        """An idle connection would be dropped, so this comes before connecting.

        The bot is listed meanwhile, so that no sharer takes its messages or reports it as down, and
        so that a call to it is posted and waited for.
        """

        async def wait_for_turn() -> None:
            await self.may_log_in.wait()
            await logins.wait_for_turn()

        await outlasting_outages(self._join)
        turn = self._see_to(wait_for_turn)
        while not turn.done():
            await outlasting_outages(partial(self._presence.show, "waiting"))
            await asyncio.wait([turn], timeout=HEARTBEAT)

    async def _answer(self, interaction: discord.Interaction) -> None:
        self._answering += 1
        try:
            if await self.registry.is_ours(interaction):
                await self._interactions.handle(interaction)
        finally:
            self._answering -= 1

    async def _consider(self, message: discord.Message) -> None:
        """Ends once the message is claimed or refused. It is safe to repeat."""
        await self.listed.wait()
        if isinstance(message.channel, discord.PartialMessageable):  # not in the cache
            message.channel = await self._context.channel(message.channel.id)
            message.guild = message.channel.guild
        run = await self._intake.admit(message)
        if isinstance(run, Addressed):
            await self._handing_over.see_to(message, run)
        elif run and self._takes(run):
            await self.runner.take(message, run)

    def _takes(self, run: Run) -> bool:
        state = self._presence.state
        return state == "online" or (run.sender == "teammate" and state != "retired")

    async def _background(self) -> None:
        await self.listed.wait()  # warming up would slow the whole team's start
        if self._agent.leads or self._settings.shard_ids:  # shard 0 learns whose DMs to serve
            self._see_to(partial(warn_of_defaults, self._context))
            self._see_to(self._context.servers.note_names)
        await self._agent.declare_prompts()
        venue = DiscordVenue(self._context, self.runner)
        while True:
            try:
                return await self._agent.background(venue)
            except Exception:
                log.exception("The background task failed, and starts again")
                await asyncio.sleep(BACKGROUND_RETRY)

    async def _read_missed(self) -> None:
        async for messages in self._catch_up.missed():
            ours = [message for message in messages if self._intake.may_concern_us(message)]
            known = await self._store.runs.claimed_among(self._entry.name, [m.id for m in ours])
            for message in ours:
                if message.id not in known:
                    await self.on_message(message)

    async def _heartbeat(self) -> None:
        await self._presence.heartbeat(self.runner.responder.queue.waiting)
        if self._presence.is_serving:
            if self.listed.is_set() and self._presence.is_listing_stale:
                await self._join()
            await self._catch_up.keep_up()

    async def _adopt(self) -> None:
        if self._presence.is_serving:
            await self.runner.adopt()

    async def _expire(self) -> None:
        await self._store.history.expire(self._settings.retention_days)

    async def _is_needed(self, under_way: set[int]) -> bool:
        """`under_way` has the messages that were being answered when the signal came."""
        jobs = [job for job in self.runner.jobs.values() if not job.waits.may_take_long]
        if self._presence.state == "draining":
            return any(not job.run.depth for job in jobs)
        is_at_work = any(job.run.message_id in under_way for job in jobs)
        return is_at_work or await self._store.directory.is_anyone_draining()


class ShardedBot(Bot, discord.AutoShardedClient):
    pass


def create_bot(
    entry: Entry,
    agent: Agent,
    settings: Settings,
    store: Store,
    roster: WatchedRoster | None = None,
) -> Bot:
    """With no roster, the team is whichever bots the store has heard from."""
    if not settings.shard_count:
        return Bot(entry, agent, settings, store, roster)
    shards = {"shard_count": settings.shard_count, "shard_ids": list(settings.shard_ids) or None}
    return ShardedBot(entry, agent, settings, store, roster, **shards)
