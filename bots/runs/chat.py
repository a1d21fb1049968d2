"""What an agent can do in Discord: ask another agent, post a message, and offer buttons."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from agents.kinds import manifest_of
from bots.api import FAILURES, permissions
from bots.calls.caller import Caller, Calls
from bots.context import BotContext
from bots.job import Job
from bots.mentions import defuse
from bots.outbound import buttons, rendering
from bots.outbound.readable import readable_posts
from bots.outbound.webhooks import room_for
from bots.runs.queue import FairQueue
from parley.agent import File, Peer, Reply, Result
from parley.store.choices import NOTHING

CLICK_CHECK = 0.25  # seconds


class DiscordChat:
    def __init__(self, context: BotContext, calls: Calls, job: Job, queue: FairQueue) -> None:
        self._queue = queue
        self._calls = calls
        self._context = context
        self._job = job
        self._journal = job.budget.journal

    async def peers(self) -> list[Peer]:
        async def look() -> list[dict[str, Any]]:
            peers, home = self._calls.peers, self._job.thread.home
            others = await peers.listings(self._context.store.directory, but=self._job.run.bot)
            server_id, person = self._job.place.server_id, self._job.budget.chain.person
            for_all = {bot.name for bot in others if bot.is_offered_in(server_id)}
            for_moderators = {
                bot.name
                for bot in others
                if person.is_moderator and server_id and manifest_of(bot.kind).saves_answers
            } - for_all
            others = [bot for bot in others if bot.name in for_all | for_moderators]
            described = await asyncio.gather(*(peers.describe(bot, home) for bot in others))
            return [asdict(p) | {"is_for_moderators": p.name in for_moderators} for p in described]

        return [Peer(**peer) for peer in await self._journal.once("peers", look)]

    async def ask(
        self, agent: str, text: str, thought: str = "", files: Sequence[File] = ()
    ) -> Result:
        caller = Caller(self._context, self._calls, self._job, self)
        return await caller.ask(agent, text, thought, files)

    async def say(self, text: str, files: Sequence[File] = (), persona: str | None = None) -> None:
        """If Discord refuses the message, the request goes on without it."""
        job, channel = self._job, await self._job.thread.open()
        reply = Reply(text, files=tuple(files))
        for post in await readable_posts(
            reply, permissions(channel), room_for(self._context.speaker, persona)
        ):
            id = job.posts.new_id("say")
            with suppress(*FAILURES):
                if persona:
                    speak = partial(self._context.webhooks.speak, channel, post, persona, id)
                    await job.posts.once(id, speak)
                else:
                    await job.posts.post(id, channel, post, maybe_sent=job.is_resumed)

    async def choose(
        self, question: str, options: Sequence[str], seconds: float = 600, only_asker: bool = False
    ) -> int | None:
        id = self._job.posts.new_id(f"choose {question}")
        work = partial(self._choose, id, question, options, seconds, only_asker)
        chosen = await self._journal.once(f"choice {id}", work)
        return None if chosen == NOTHING else chosen

    async def _choose(
        self, id: str, question: str, options: Sequence[str], seconds: float, only_asker: bool
    ) -> int:
        job, choices = self._job, self._context.store.choices
        person = job.budget.chain.person
        await choices.offer(id, job.run.chain_id)
        channel = await job.thread.open()
        posts = rendering.for_people(question, (), permissions(channel), job.posts.room - 200)
        controls = [
            buttons.choice(id, index, label, only_asker) for index, label in enumerate(options)
        ]
        posts[-1] = replace(
            posts[-1], content=f"{posts[-1].content}\n<@{person.id}>", controls=controls
        )
        try:
            for part, post in enumerate(posts):
                sent = await job.posts.post(
                    f"{id}-{part}", channel, post, maybe_sent=job.is_resumed, ping=person.id
                )
        except FAILURES:
            return NOTHING
        message = channel.get_partial_message(sent)
        with job.waits.for_a_person():
            while (found := await choices.find(id)) and found[1] is None:
                if time.time() > message.created_at.timestamp() + seconds:
                    await choices.settle(id, NOTHING)
                await asyncio.sleep(CLICK_CHECK)
            while self._queue.is_closed:  # noqa: ASYNC110
                await asyncio.sleep(CLICK_CHECK)  # work that began now might not have time to end
        chosen = NOTHING if not found or found[1] is None else found[1]
        verdict = (
            "Nobody chose in time." if chosen == NOTHING else f"Chosen: {options[chosen][:80]}"
        )
        asked = self._context.speaker.label + posts[-1].content
        with suppress(*FAILURES):
            await message.edit(content=f"{asked}\n-# {defuse(verdict)}", view=None)
        return chosen
