"""An agent's verbs, done in Discord. `ask` is the caller's half of the mention protocol."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bots import reading, rendering
from bots.peers import Peers
from bots.posting import FAILURES, Channel, permissions, persistently, send
from bots.switchboard import Line, Switchboard
from bots.workplace import Workplace
from parley.agent import File, Peer, Result
from parley.budget import Budget
from parley.errors import CallFailed
from parley.store import Store
from parley.store.directory import Listing
from parley.store.runs import Run
from react.transcript import title

GRACE = 5  # seconds past a callee's own time limit, in which it can still say that it ran out
FIRST_CHECK = 2  # seconds of silence after which an event may have been lost
LAST_CHECK = 15


@dataclass(frozen=True)
class Office:
    """What all the requests to one bot share."""

    listing: Listing
    store: Store
    peers: Peers = field(default_factory=Peers)
    switchboard: Switchboard = field(default_factory=Switchboard)


class DiscordChat:
    def __init__(self, office: Office, run: Run, budget: Budget, workplace: Workplace) -> None:
        self._office = office
        self._run = run
        self._budget = budget
        self._workplace = workplace

    async def peers(self) -> list[Peer]:
        describe, home = self._office.peers.describe, self._workplace.home
        return await asyncio.gather(*(describe(other, home) for other in await self._others()))

    async def say(self, text: str, files: Sequence[File] = ()) -> None:
        channel = await self._workplace.open()
        for post in rendering.for_people(text, files, permissions(channel)):
            await send(channel, post, secrets.token_hex(8))

    async def ask(self, agent: str, text: str, thought: str = "") -> Result:
        callee = await self._find(agent)
        await self._budget.take_call()
        chain = self._office.store.chains.get(self._run.chain_id)
        call = await chain.record_call(
            self._office.listing.user_id, callee.user_id, self._run.depth + 1
        )
        try:
            channel = await self._meeting_place(callee)
            may = permissions(channel)
            post = rendering.call(callee.name, callee.user_id, text, thought, call.id, may)
            with self._office.switchboard.line(channel.id, callee.user_id) as line:
                message = await send(channel, post, call.id, ping=callee.user_id)
                line.sent(message)
                result = await self._wait(line, message, callee)
        except FAILURES as error:
            reason = getattr(error, "text", "") or "it is not answering"
            raise CallFailed(f"Discord did not take the call to {title(agent)}: {reason}") from None
        return Result(await reading.result_in(result), reading.files_in(result))

    async def _others(self) -> list[Listing]:
        listings = await self._office.store.directory.listings()
        return [listing for listing in listings if listing.name != self._run.bot]

    async def _find(self, agent: str) -> Listing:
        for listing in await self._others():
            if listing.name == agent.lower():
                peer = await self._office.peers.describe(listing, self._workplace.home)
                if peer.absence:
                    raise CallFailed(f"{title(agent)} {peer.absence}.")
                return listing
        raise CallFailed(f'There is no agent "{agent}".')

    async def _meeting_place(self, callee: Listing) -> Channel:
        home = self._workplace.home
        if isinstance(home, discord.TextChannel):
            threaded = await self._office.peers.can_use_threads(callee.user_id, home)
            return await self._workplace.open(threaded)
        if isinstance(home, discord.Thread) and home.is_private():
            await persistently(lambda: home.add_user(discord.Object(callee.user_id)))
        return home

    async def _wait(self, line: Line, call: discord.Message, callee: Listing) -> discord.Message:
        pause = FIRST_CHECK
        try:
            async with asyncio.timeout(callee.time_limit + GRACE):
                while not (await asyncio.wait([line.result], timeout=pause))[0]:
                    with suppress(*FAILURES):
                        await self._make_up_for_lost_events(line, call, callee)
                    pause = min(pause * 2, LAST_CHECK)
        except TimeoutError:
            silence = f"{title(callee.name)} did not reply within {callee.time_limit:g} seconds."
            raise CallFailed(silence) from None
        return line.result.result()

    async def _make_up_for_lost_events(
        self, line: Line, call: discord.Message, callee: Listing
    ) -> None:
        runs = self._office.store.runs
        if not await runs.is_claimed(callee.name, call.id):
            # An edit has Discord send the call to the callee once more.
            only_callee = discord.AllowedMentions(users=[discord.Object(callee.user_id)])
            await call.edit(content=call.content, allowed_mentions=only_callee)
        for id in await runs.posts_for(call.id):
            line.hear(await call.channel.fetch_message(id))
