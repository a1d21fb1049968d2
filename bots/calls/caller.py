"""The caller's half of the mention protocol: post the call, and wait for its result."""

import asyncio
import hashlib
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bots.api import FAILURES, Channel, permissions, with_retries
from bots.calls import outside
from bots.calls.peers import Peers
from bots.calls.pending import PendingCall, PendingCalls
from bots.context import BotContext
from bots.inbound import contents
from bots.inbound.access import refusal
from bots.job import Job
from bots.outbound import rendering
from bots.outbound.receipts import split_receipts
from bots.outbound.sending import amend
from bots.speaker import Speaker
from parley import tracing
from parley.agent import Chat, File, Result
from parley.approval import request_approval
from parley.errors import CallFailed, removed_from_team
from parley.roster import EXTERNAL
from parley.store.chains import Call
from parley.store.directory import Listing
from react.tools import title

# A callee that goes offline is waited for until its own time limit, and this many seconds more.
GRACE = 5
FIRST_CHECK = 2  # seconds of silence after which an event may have been lost
LAST_CHECK = 8


@dataclass(frozen=True)
class Calls:
    """What all of one bot's calls share."""

    peers: Peers = field(default_factory=Peers)
    pending: PendingCalls = field(default_factory=PendingCalls)


class Caller:
    def __init__(self, context: BotContext, calls: Calls, job: Job, chat: Chat) -> None:
        self._peers = calls.peers
        self._pending = calls.pending
        self._chat = chat
        self._context = context
        self._store = context.store
        self._job = job

    async def ask(self, agent: str, text: str, thought: str, files: Sequence[File]) -> Result:
        # The id comes from what is asked, since parallel calls may start in another order on
        # replay.
        gist = hashlib.sha256(f"{agent} {text}".encode()).hexdigest()
        id = self._job.posts.new_id(gist)
        heard: list[discord.Message] = []

        async def call() -> dict[str, Any]:
            try:
                if (callee := await self._find(agent)).kind == EXTERNAL:
                    await self._check_allowed(
                        callee, "\n".join([text, *(each.name for each in files)])
                    )
                with tracing.call_span(id, callee.name):
                    heard.append(result := await self._call(id, callee, text, thought, files))
                where = [result.channel.id, result.id] if contents.files_in(result) else None
                speaker = Speaker.of(callee)
                if callee.kind == EXTERNAL:
                    return {"text": await outside.answer_in(result, speaker), "files": where}
                said, receipts = split_receipts(await contents.result_in(result, speaker))
                return {"text": said, "files": where, "receipts": receipts}
            except CallFailed as failure:
                return {"failure": str(failure)}
            except FAILURES as error:
                reason = getattr(error, "text", "") or "it is not answering"
                return {"failure": f"Discord did not take the call to {title(agent)}: {reason}"}

        async def call_with_no_change() -> tuple[dict[str, Any], None]:
            return await call(), None

        journal = self._job.budget.journal
        # A result can be read from the channel again after a restart, so its entry may wait.
        outcome = await journal.once_with(f"call {id}", call_with_no_change)
        if "failure" in outcome:
            await journal.flush()
            raise CallFailed(outcome["failure"])
        if outcome["files"] and not heard:
            with suppress(*FAILURES):
                heard.append(await self._context.message(*outcome["files"]))
        attached = contents.files_in(heard[0]) if heard else ()
        return Result(outcome["text"], attached, outcome.get("receipts", ()))

    async def _find(self, agent: str) -> Listing:
        others = await self._peers.listings(self._store.directory, but=self._job.run.bot)
        if not (callee := next((bot for bot in others if bot.name == agent.lower()), None)):
            raise CallFailed(f'There is no agent "{agent}".')
        return callee

    async def _check_allowed(self, callee: Listing, text: str) -> None:
        """An outside bot does not know the roster's rules for it, so the caller enforces them."""
        job, options = self._job, self._peers.outside.options[callee.name]
        config = await self._store.servers.config(job.place.server_id)
        person, settings = job.budget.chain.person, self._context.settings
        if refusal(callee.name, person, job.place, settings, options, config):
            raise CallFailed(f"{title(callee.name)} may not be asked here, or by this person.")
        if options.approval:
            await request_approval(self._chat, f"send this to {title(callee.name)}", text)

    async def _call(
        self, id: str, callee: Listing, text: str, thought: str, files: Sequence[File]
    ) -> discord.Message:
        job = self._job
        begun = bool(job.is_resumed and await self._store.chains.find_call(id))
        if not begun:
            await self._book(id, callee)
        channel = await self._channel_for(callee)
        may = permissions(channel)
        may.embed_links &= not job.is_quiet
        post = rendering.call(speaker := Speaker.of(callee), text, thought, id, may, job.posts.room)
        post = replace(
            rendering.with_call_files(post, files, may), controls=job.stop_buttons.for_next_call()
        )

        async def send_call(pending: PendingCall) -> discord.PartialMessage:
            sent = await job.posts.post(id, channel, post, maybe_sent=begun, ping=callee.user_id)
            self._pending.mark_sent(pending, sent)
            call = channel.get_partial_message(sent)
            if post.controls:
                job.stop_buttons.note_call(call)
            return call

        if callee.kind == EXTERNAL:
            async with AsyncExitStack() as stack:
                with job.waits.aside_if_slow():
                    lock = self._peers.outside.lock(callee.user_id, channel.id)
                    is_clear = await stack.enter_async_context(lock)
                with self._pending.expect(speaker, channel.id if is_clear else None) as pending:
                    return await outside.wait_for_answer(
                        pending, await send_call(pending), callee, begun
                    )
        with self._pending.expect(speaker) as pending:
            pause = 0.01 if begun else FIRST_CHECK
            return await self._wait(pending, await send_call(pending), post, callee, pause)

    async def _book(self, id: str, callee: Listing) -> None:
        run, home = self._job.run, self._job.thread.home
        if not self._peers.is_cached(callee.user_id, home):
            # Store the model's paid reply before waiting on Discord.
            await self._job.budget.journal.flush()
        peer = await self._peers.describe(callee, home)
        if peer.absence:
            raise CallFailed(f"{title(callee.name)} {peer.absence}.")
        ids = self._context.listing.user_id, callee.user_id
        await self._job.budget.take_call(
            Call(id, run.chain_id, *ids, run.depth + 1, run.bot, callee.name)
        )

    async def _channel_for(self, callee: Listing) -> Channel:
        thread = self._job.thread
        home = thread.home
        if isinstance(home, discord.TextChannel):
            return await thread.open(await self._peers.can_use_threads(callee.user_id, home))
        if isinstance(home, discord.Thread) and home.is_private():
            await with_retries(lambda: home.add_user(discord.Object(callee.user_id)))
        return home

    async def _wait(
        self,
        pending: PendingCall,
        call: discord.PartialMessage,
        post: rendering.Post,
        callee: Listing,
        pause: float,
    ) -> discord.Message:
        """A working callee enforces its own time limit, so only its absence is timed here."""
        seconds_left, waits = callee.time_limit + GRACE, self._job.waits
        is_session = callee.time_limit > self._context.listing.time_limit
        is_callee_waiting = False
        while seconds_left > 0:
            pause = min(pause, seconds_left)
            with ExitStack() as stack:
                if is_callee_waiting:
                    stack.enter_context(waits.for_a_person())
                if is_session:
                    stack.enter_context(self._job.budget.paused())
                if (await asyncio.wait([pending.result], timeout=pause))[0]:
                    return pending.result.result()
            progress = await self._store.runs.progress(callee.name, call.id)
            if not (progress and (progress.is_attended or progress.posts)):
                await self._check_on_team(callee)
            if progress and progress.is_over and not progress.posts:
                await self._job.budget.check()
                raise CallFailed(f"{title(callee.name)} could not post its result.")
            if not progress:
                await _unless_answered(pending, self._deliver_again(call, post, callee))
            elif progress.posts:
                await _unless_answered(pending, _fetch_result(pending, call, progress.posts[0]))
            if pending.result.done():
                return pending.result.result()
            is_callee_waiting = bool(progress and progress.is_paused)
            seconds_left -= 0 if progress and progress.is_attended else pause
            pause = min(max(pause * 2, FIRST_CHECK), FIRST_CHECK if progress else LAST_CHECK)
        raise CallFailed(
            f"{title(callee.name)} did not reply within {callee.time_limit:g} seconds."
        )

    async def _check_on_team(self, callee: Listing) -> None:
        if all(bot.name != callee.name for bot in await self._store.directory.listings()):
            raise CallFailed(f"{removed_from_team(title(callee.name))}.")

    async def _deliver_again(
        self, call: discord.PartialMessage, post: rendering.Post, callee: Listing
    ) -> None:
        """Editing the call makes Discord deliver it to the callee again."""
        only_callee = discord.AllowedMentions(users=[discord.Object(callee.user_id)])
        content = self._context.speaker.label + post.content
        await amend(call, content=content, allowed_mentions=only_callee)


async def _fetch_result(pending: PendingCall, call: discord.PartialMessage, id: int) -> None:
    result = await call.channel.fetch_message(id)
    if not pending.result.done():
        pending.result.set_result(result)


async def _unless_answered(pending: PendingCall, request: Coroutine[Any, Any, None]) -> None:
    """The request may have to wait for a rate limit, which must not hold up a result that comes."""

    async def attempt() -> None:
        with suppress(*FAILURES):
            await request

    task = asyncio.create_task(attempt())
    try:
        either: list[asyncio.Future[Any]] = [task, pending.result]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        task.cancel()
