"""Takes each run from its claim to its last post, including after a restart or an outage."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord
from sqlalchemy import Connection

from bots.api import FAILURES, Channel, is_outage
from bots.calls.caller import Calls
from bots.context import BotContext
from bots.inbound import contents
from bots.inbound.identities import asker_of, place_of
from bots.inbound.pointing import sources_after
from bots.inbound.posts import is_post
from bots.job import Job
from bots.outages import PAUSE, outlasting_outages
from bots.outbound import buttons
from bots.outbound.backlog import Backlog
from bots.outbound.drafts import Draft
from bots.outbound.post_once import RunPosts
from bots.outbound.rendering import postable
from bots.outbound.stop_buttons import StopButtons
from bots.outbound.threads import ThreadStarter, WorkThread
from bots.runs.delivery import post_reply
from bots.runs.edits import mark_if_outdated
from bots.runs.gaps import can_be_answered
from bots.runs.lease import Lease
from bots.runs.responder import SILENCE, Responder
from bots.speaker import label_in
from bots.turns import Waits
from parley import tracing
from parley.agent import Agent, Reply
from parley.budget import Budget
from parley.errors import STOPPED, StoreError, Superseded, giving_up, removed_from_team
from parley.logs import request_id
from parley.people import Asker
from parley.roster import Options
from parley.store.journal import Change, Journal
from parley.store.runs import Run
from parley.store.servers import ServerConfig
from react.tools import title

log = logging.getLogger(__name__)

QUESTION_DELETED = "the question was deleted"
THREAD_DELETED = "its thread was deleted"

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


class Runner:
    def __init__(
        self, agent: Agent, options: Options, context: BotContext, spawn: Spawn, lease: Lease
    ) -> None:
        self._spawn = spawn
        self._lease = lease
        self.calls = Calls()
        self.responder = Responder(agent, options, context, self.calls)
        self.jobs: dict[int, Job] = {}  # by message
        self._in_hand: list[int] = []  # the messages whose runs a task is claiming or serving
        self.observers: list[Callable[[Job, Reply, float], None]] = []
        self._threads = ThreadStarter(context.client)
        self._agent = agent
        self._removal = removed_from_team(title(agent.name))
        self._context = context
        self._store = context.store

    async def take(
        self,
        message: discord.Message,
        run: Run,
        person: Asker | None = None,
        target: discord.Message | None = None,
    ) -> None:
        """Returns once the run is in the store, however long that takes. It then goes on by itself.

        `person` and `target` are for a command: who used it, and on which message.
        """
        claim = partial(self._store.runs.claim, run, self._context.instance.id)
        self._in_hand.append(run.message_id)
        try:
            if journal := await outlasting_outages(claim):
                self._start(run, self._serve(run, journal, Backlog(), message, person, target))
                return
        finally:
            self._in_hand.remove(run.message_id)
        if message.edited_at and run.sender == "person":
            if job := self.jobs.get(message.id):
                job.edited = message
            else:
                await mark_if_outdated(self._context, message)

    async def adopt(self) -> None:
        """Takes up the runs that were handed over, left by a dead process, or interrupted here."""
        context = self._context

        def is_wanted(run: Run) -> bool:
            return context.serves(run.server_id) and run.message_id not in self._in_hand

        name, id = context.listing.name, context.instance.id
        backlog = Backlog()
        for run, journal in await self._store.runs.adopt(name, id, is_wanted):
            self._start(run, self._serve(run, journal, backlog))

    @property
    def is_busy(self) -> bool:
        return bool(self._in_hand)

    def stop_all(self) -> None:
        """For a bot that has been removed from the team. Each job then tells its asker."""
        for job in self.jobs.values():
            job.budget.end(self._removal)

    async def sync_with_store(self) -> None:
        """Interrupts the jobs whose chains have ended, and records for callers which are paused."""
        if not (jobs := list(self.jobs.values())):
            return
        ended = await self._store.chains.ended_among({job.run.chain_id for job in jobs})
        for job in jobs:
            if job.run.chain_id in ended:
                job.budget.end(ended[job.run.chain_id])
            elif job.run.depth and job.shown_paused != (is_paused := job.budget.is_paused):
                await self._store.runs.set_paused(job.run, is_paused)
                job.shown_paused = is_paused

    async def notice_deletion(self, ids: Collection[int], of_channel: bool) -> None:
        for job in [job for job in self.jobs.values() if not job.run.depth]:
            if job.run.channel_id in ids or job.run.message_id in ids:
                # A thread has the id of the message that it hangs under.
                only_thread = of_channel and job.run.message_id in ids
                job.budget.end(reason := THREAD_DELETED if only_thread else QUESTION_DELETED)
                await self._store.chains.end([job.run.chain_id], reason)

    def _start(self, run: Run, serving: Coroutine[Any, Any, None]) -> None:
        self._in_hand.append(run.message_id)
        self._spawn(serving).add_done_callback(lambda _: self._in_hand.remove(run.message_id))

    async def _serve(
        self,
        run: Run,
        journal: Journal,
        backlog: Backlog,
        message: discord.Message | None = None,
        person: Asker | None = None,
        target: discord.Message | None = None,
    ) -> None:
        """Sees a claimed run to its end. With no `message`, it is one that is resumed."""
        request_id.set(run.chain_id.split()[-1])
        self._lease.cover(run.message_id)
        job, is_put_off = None, False
        try:
            config = await self._store.servers.config(run.server_id)
            job = await self._job(run, journal, backlog, config, message, person)
            self.jobs[run.message_id] = job
            job.target = target
            with self._context.tracer.run_span(run, contents.call_id(job.message)):
                await self._complete(job, config)
            while edited := job.edited:
                job.edited = None
                await mark_if_outdated(self._context, edited)
        except (*FAILURES, StoreError) as failure:
            if is_outage(failure):
                log.warning("The run is put off: %s", failure)
                is_put_off = True
            else:  # while the bot was down, the question was deleted or hidden from it
                await self._store.chains.end([] if run.depth else [run.chain_id], QUESTION_DELETED)
                await self._discard_draft(run)
                await self._store.runs.close(run, [], "stopped")
        except Superseded:
            log.info("The run is no longer this process's")
        except Exception:
            log.exception("The run could not be completed")
            await self._discard_draft(run)
            await self._store.runs.close(run, [], "failed")
        finally:
            self.jobs.pop(run.message_id, None)
            if job:
                job.draft.release()
                job.stop_buttons.release()
                job.waits.release()
        await asyncio.sleep(PAUSE * is_put_off)  # and then it is adopted

    async def _discard_draft(self, run: Run) -> None:
        """For a run that ends with no reply, and that may never have become a job here."""
        with suppress(*FAILURES):
            channel = await self._context.channel(run.channel_id)
            draft = self._draft(run, channel, "", Backlog())
            await draft.discard()
            draft.release()

    def _draft(self, run: Run, channel: Channel, nonce: str, backlog: Backlog | None) -> Draft:
        backlog = backlog if run.is_for_a_person else None
        ping = run.author_id if run.sender == "command" else None
        speaker = self._context.speaker
        return Draft(channel, run.message_id, speaker, nonce, backlog=backlog, ping=ping)

    async def _job(
        self,
        run: Run,
        journal: Journal,
        backlog: Backlog,
        config: ServerConfig,
        message: discord.Message | None,
        person: Asker | None,
    ) -> Job:
        context, is_resumed = self._context, message is None
        if not message:
            message = await backlog.message(await context.channel(run.channel_id), run.message_id)
        place = place_of(cast(Channel, message.channel))
        if is_resumed and not run.depth:
            # A run with no chain was handed over by a teammate, or nothing of it was done.
            begun = await self._store.chains.get(run.chain_id)
            person, is_resumed = begun.person if begun else None, bool(begun)
        asker = person or await self._asker(run, message)
        chain = await self._store.chains.start(run.chain_id, asker, place)
        seconds = self._agent.time_limit
        budget = Budget(context.settings, self._store, chain, seconds, run.depth, journal, run.bot)
        budget.on_trouble = context.alerts.report
        thread = WorkThread(message, journal, None if run.depth else self._threads)
        posts = RunPosts(run, journal, context.speaker, waits := Waits(budget), backlog)
        earlier = backlog if is_resumed else None
        draft = self._draft(run, thread.home, posts.new_id("draft"), earlier)
        stop = StopButtons(context.speaker, run, thread, posts.new_id("notice"), earlier)
        parts = budget, waits, thread, posts, draft, stop
        job = Job(message, run, asker, place, *parts, is_resumed, config.quiet)
        job.question = run.question or ""
        job.is_unasked = run.sender == "person" and not self._agent.leads and is_post(message)
        return job

    async def _asker(self, run: Run, message: discord.Message) -> Asker:
        if run.sender == "teammate":
            return await self._calling_agent(message)
        if not message.guild:
            return asker_of(await self._user(run, message), None)
        member = message.author if message.author.id == run.author_id else None
        if not isinstance(member, discord.Member):  # a message read from history has no roles
            member = await self.calls.peers.member(message.guild, run.author_id)
        if not member:
            return Asker(run.author_id, message.author.display_name)
        return asker_of(member, message.channel.permissions_for(member))

    async def _calling_agent(self, message: discord.Message) -> Asker:
        asker = asker_of(message.author, None)
        if name := label_in(message.content):  # intake has checked it against the stored call
            return replace(asker, name=title(name), agent=name)
        team = {bot.user_id: bot.name for bot in await self._store.directory.listings()}
        return replace(asker, agent=team.get(asker.id, "agent"))

    async def _user(self, run: Run, message: discord.Message) -> discord.User | discord.Member:
        is_author = message.author.id == run.author_id
        return message.author if is_author else await self._context.client.fetch_user(run.author_id)

    async def _complete(self, job: Job, config: ServerConfig) -> None:
        run, runs, journal = job.run, self._store.runs, job.budget.journal
        began, maybe_sent = time.monotonic(), journal.has("reply")

        async def work_out() -> tuple[dict[str, Any], Change]:
            reply = postable(await self._reply(job, config))
            if await can_be_answered(self._store, run, reply):
                reply = replace(reply, buttons=[*reply.buttons, buttons.tell_me(run.message_id)])
            return reply.packed(), partial(self._record, job, reply)

        reply = Reply.unpacked(await journal.once_with("reply", work_out))
        tracing.note_reply(job.question, reply)
        is_shown = (reply.text or reply.files) and not job.is_unasked
        is_silent = not is_shown and reply.status != "answered"
        with job.waits.aside():
            posted = [] if is_silent else await post_reply(job, reply, maybe_sent)
            job.waits.release()
            await job.draft.discard(posted)
            await job.stop_buttons.remove()
            await job.thread.close()
        if run.is_for_a_person:
            await self._store.chains.end([run.chain_id], "the request is over")
        await runs.close(run, posted, None if posted or is_silent else "failed")
        log.info("%s after %.2f s", reply.status, seconds := time.monotonic() - began)
        for observer in self.observers:
            observer(job, reply, seconds)

    def _record(self, job: Job, reply: Reply, connection: Connection) -> None:
        sources = sources_after(job, reply)
        self._store.runs.record_reply(job.run, job.question, sources, reply, connection)
        if reply.unanswered:
            self._store.gaps.record(job.run.chain_id, job.place, reply.unanswered, connection)

    async def _reply(self, job: Job, config: ServerConfig) -> Reply:
        budget, sender = job.budget, job.run.sender
        if not budget.chain.ended:
            reply = await self.responder.respond(job, config)
        elif sender == "outsider":  # the outside bot was already told that its chain has ended
            return SILENCE
        else:
            budget.end(budget.chain.ended)
            reply = Reply(giving_up(budget.ended), "gave_up")
        # When a chain ends, only the bot that began it says so.
        if budget.ended == QUESTION_DELETED or (budget.ended and sender == "teammate"):
            return Reply("", "stopped", transcript=reply.transcript)
        if budget.ended in (STOPPED, THREAD_DELETED, self._removal) and reply.status != "stopped":
            text = "Stopped." if budget.ended == STOPPED else f"Stopped, since {budget.ended}."
            return Reply(text, "stopped", transcript=reply.transcript)
        return reply
