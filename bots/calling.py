"""The caller's half of the mention protocol: post the call, and wait for its result."""

import asyncio
import hashlib
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

import discord

from bots import buttons, outside, reading, rendering
from bots.access import refusal
from bots.job import Job
from bots.office import Office
from bots.posting import FAILURES, Channel, permissions, persistently
from bots.switchboard import Line
from parley.agent import Chat, Result
from parley.approval import objection
from parley.errors import CallFailed
from parley.roster import EXTERNAL
from parley.store.chains import Call
from parley.store.directory import Listing
from react.transcript import title

GRACE = 5  # seconds past a callee's own time limit, in which it can still say that it ran out
FIRST_CHECK = 2  # seconds of silence after which an event may have been lost
LAST_CHECK = 8


class Caller:
    def __init__(self, office: Office, job: Job, chat: Chat) -> None:
        self._chat = chat
        self._office = office
        self._store = office.store
        self._job = job

    async def ask(self, agent: str, text: str, thought: str) -> Result:
        # Named by what it asks, since calls that run together may come in any order.
        gist = hashlib.sha256(f"{agent} {text}".encode()).hexdigest()
        id = self._job.poster.new_id(gist)
        heard: list[discord.Message] = []

        async def call() -> dict[str, Any]:
            try:
                if (callee := await self._find(agent)).kind == EXTERNAL:
                    await self._get_leave(callee, text)
                heard.append(result := await self._call(id, callee, text, thought))
                where = [result.channel.id, result.id] if reading.files_in(result) else None
                if callee.kind == EXTERNAL:
                    return {"text": await outside.answer_in(result, callee.name), "files": where}
                return {"text": await reading.result_in(result), "files": where}
            except CallFailed as failure:
                return {"failure": str(failure)}
            except FAILURES as error:
                reason = getattr(error, "text", "") or "it is not answering"
                return {"failure": f"Discord did not take the call to {title(agent)}: {reason}"}

        outcome = await self._job.budget.journal.once(f"call {id}", call)
        if "failure" in outcome:
            raise CallFailed(outcome["failure"])
        if outcome["files"] and not heard:
            with suppress(*FAILURES):
                heard.append(await self._office.message(*outcome["files"]))
        return Result(outcome["text"], reading.files_in(heard[0]) if heard else ())

    async def _find(self, agent: str) -> Listing:
        others = await self._office.peers.listings(self._store.directory, but=self._job.run.bot)
        if not (callee := next((bot for bot in others if bot.name == agent.lower()), None)):
            raise CallFailed(f'There is no agent "{agent}".')
        return callee

    async def _get_leave(self, callee: Listing, text: str) -> None:
        """An outside bot knows nothing of the roster's rules for it, so its caller keeps them."""
        job, options = self._job, self._office.peers.outside.options[callee.name]
        config = await self._store.servers.config(job.place.server_id)
        person, settings = job.budget.chain.person, self._office.settings
        if refusal(callee.name, person, job.place, settings, options, config):
            raise CallFailed(f"{title(callee.name)} may not be asked here, or by this person.")
        deed = f"send this to {title(callee.name)}"
        if options.approval and (refused := await objection(self._chat, deed, text)):
            raise CallFailed(refused.text)

    async def _call(self, id: str, callee: Listing, text: str, thought: str) -> discord.Message:
        job, switchboard = self._job, self._office.switchboard
        begun = bool(job.is_resumed and await self._store.chains.find_call(id))
        if not begun:
            await self._book(id, callee)
        channel = await self._meeting_place(callee)
        may = permissions(channel)
        may.embed_links &= not job.is_quiet
        post = rendering.call(callee.name, callee.user_id, text, thought, id, may)
        post = replace(post, controls=[buttons.stop(job.run.chain_id)])

        async def dial(line: Line) -> discord.PartialMessage:
            sent = await job.poster.post(id, channel, post, maybe_sent=begun, ping=callee.user_id)
            switchboard.sent(line, sent)
            return channel.get_partial_message(sent)

        if callee.kind == EXTERNAL:
            async with self._office.peers.outside.floor(callee.user_id, channel.id) as is_clear:
                with switchboard.line(callee.user_id, channel.id if is_clear else None) as line:
                    return await outside.wait_for_answer(line, await dial(line), callee, begun)
        with switchboard.line(callee.user_id) as line:
            pause = 0.01 if begun else FIRST_CHECK
            return await self._wait(line, await dial(line), post, callee, pause)

    async def _book(self, id: str, callee: Listing) -> None:
        run = self._job.run
        peer = await self._office.peers.describe(callee, self._job.workplace.home)
        if peer.absence:
            raise CallFailed(f"{title(callee.name)} {peer.absence}.")
        await self._job.budget.take_call()
        caller_id = self._office.listing.user_id
        await self._store.chains.record_call(
            Call(id, run.chain_id, caller_id, callee.user_id, run.depth + 1)
        )

    async def _meeting_place(self, callee: Listing) -> Channel:
        workplace = self._job.workplace
        home = workplace.home
        if isinstance(home, discord.TextChannel):
            return await workplace.open(
                await self._office.peers.can_use_threads(callee.user_id, home)
            )
        if isinstance(home, discord.Thread) and home.is_private():
            await persistently(lambda: home.add_user(discord.Object(callee.user_id)))
        return home

    async def _wait(
        self,
        line: Line,
        call: discord.PartialMessage,
        post: rendering.Post,
        callee: Listing,
        pause: float,
    ) -> discord.Message:
        """A callee that is at work keeps to its own time limit, so only its absence is timed."""
        patience = callee.time_limit + GRACE
        is_session = callee.time_limit > self._office.listing.time_limit
        clock_stands = is_session
        while patience > 0:
            pause = min(pause, patience)
            with self._job.budget.paused() if clock_stands else nullcontext():
                if (await asyncio.wait([line.result], timeout=pause))[0]:
                    return line.result.result()
            progress = await self._store.runs.progress(callee.name, call.id)
            if progress and progress.is_over and not progress.posts:
                await self._job.budget.check()
                raise CallFailed(f"{title(callee.name)} could not post its result.")
            with suppress(*FAILURES):
                if not progress:  # an edit has Discord send the call to the callee once more
                    only_callee = discord.AllowedMentions(users=[discord.Object(callee.user_id)])
                    await call.edit(content=post.content, allowed_mentions=only_callee)
                elif progress.posts and not line.result.done():
                    return await call.channel.fetch_message(progress.posts[0])
            clock_stands = is_session or bool(progress and progress.is_paused)
            patience -= 0 if progress and progress.is_attended else pause
            pause = min(max(pause * 2, FIRST_CHECK), LAST_CHECK)
        raise CallFailed(
            f"{title(callee.name)} did not reply within {callee.time_limit:g} seconds."
        )
