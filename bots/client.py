"""The generic bot: a discord.py client that passes what it hears to the agent's host."""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import timedelta
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bots.chat import Office
from bots.host import Host
from bots.intake import Intake
from bots.posting import persistently
from parley.agent import Agent
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import DISCORD_API, Settings
from parley.store import Store
from parley.store.directory import Listing

log = logging.getLogger(__name__)

PULSE = 0.5  # seconds between looks at whether a chain has ended
PULSES_PER_HEARTBEAT = 5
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
    def __init__(self, entry: Entry, agent: Agent, settings: Settings, store: Store) -> None:
        intents = discord.Intents(guilds=True, messages=True)
        intents.message_content = settings.discord_message_content
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=2 if settings.backend == "discord" else 0.05,
        )
        self.listed = asyncio.Event()  # set once the other bots can find this one
        self._entry = entry
        self._agent = agent
        self._settings = settings
        self._store = store
        self._connected = False
        self._tasks: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        assert self.user
        entry, agent, id = self._entry, self._agent, self.user.id
        if (expected := self._settings.bot_ids.get(entry.key, id)) != id:
            raise SetupError(
                f"DISCORD_{entry.key}_ID is {expected}, but DISCORD_{entry.key}_TOKEN belongs to "
                f"{self.user.name}, whose id is {id}"
            )
        listing = Listing(
            entry.name, id, entry.kind, agent.description, agent.example, agent.time_limit
        )
        self._office = Office(listing, self._store)
        self._intake = Intake(entry, id, self._store, self.intents.message_content)
        self._host = Host(agent, self._settings, self._office)

    async def connect(self, *, reconnect: bool = True) -> None:
        self._spawn(self._pulse())
        self._spawn(self._agent.background())
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self.listed.is_set():
            await self._store.directory.mark_offline(self._entry.name)
        await super().close()

    async def on_ready(self) -> None:
        self._connected = True
        await self._store.directory.heartbeat(self._office.listing)
        self.listed.set()

    async def on_resumed(self) -> None:
        await self.on_ready()

    async def on_disconnect(self) -> None:
        self._connected = False

    async def on_message(self, message: discord.Message) -> None:
        if not self._office.switchboard.hear(message) and self._intake.may_concern_us(message):
            self._spawn(self._consider(message))

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        edited_at = update.message.edited_at
        if edited_at and discord.utils.utcnow() - edited_at < FRESH_EDIT:
            await self.on_message(update.message)

    async def _consider(self, message: discord.Message) -> None:
        await self.wait_until_ready()
        if isinstance(message.channel, discord.PartialMessageable):  # not in the cache
            channel: Any = await persistently(lambda: self.fetch_channel(message.channel.id))
            message.channel, message.guild = channel, getattr(channel, "guild", None)
        if job := await self._intake.admit(message):
            await self._host.serve(job)

    async def _pulse(self) -> None:
        while True:
            try:
                for _ in range(PULSES_PER_HEARTBEAT):
                    await asyncio.sleep(PULSE)
                    await self._host.interrupt_ended_chains()
                if self._connected:
                    await self._store.directory.heartbeat(self._office.listing)
            except Exception as error:
                log.error("The store cannot be reached: %s", error)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task failed", exc_info=error)
