"""From a request to a reply. This is the one place where errors become messages."""

import asyncio
import logging
import time
from dataclasses import replace
from functools import partial

import discord

from bots.api import Outage
from bots.calls.caller import Calls
from bots.context import BotContext
from bots.hosting.verbs import DiscordHosting
from bots.inbound import contents, voice
from bots.inbound.access import own_refusal
from bots.inbound.addressing import is_overheard
from bots.inbound.channel import DiscordChannel
from bots.inbound.not_set_up import has_dead_mention, why_absent
from bots.inbound.pointing import Pointing, points_at_something
from bots.inbound.quotes import replied_to
from bots.inbound.server import DiscordChannels
from bots.inbound.shown import NotedChannel
from bots.job import Job
from bots.mentions import MENTION, is_stop, named_agent
from bots.outbound.queue_marks import QueueMarks
from bots.outbound.receipts import with_receipts
from bots.runs.chat import DiscordChat
from bots.runs.queue import FairQueue, QueueFull
from bots.runs.stopping import NOTHING_TO_STOP, stop_requests
from parley.agent import Agent, Exchange, Reply, Request
from parley.approval import Action, NotApproved
from parley.errors import CallFailed, LimitReached, ModelError, StoreError, giving_up
from parley.roster import Options
from parley.speech import Transcriber
from parley.store.history import Record
from parley.store.servers import ServerConfig
from react.tools import title

log = logging.getLogger(__name__)

GRACE = 2  # seconds in which an agent that has run out of time can say what it got done
# After this many restarts without progress, the request itself is taken to be crashing the bot.
# An innocent request has been seen to sit through five.
MOST_ATTEMPTS = 15
FLOOD_PAUSE = 60  # seconds between refusals to one person, so that they cannot fill the channel
SILENCE = Reply("", "failed")


class Responder:
    def __init__(self, agent: Agent, options: Options, context: BotContext, calls: Calls) -> None:
        self._agent = agent
        self._options = options
        self._context = context
        self._calls = calls
        self._store = context.store
        self._refused_at: dict[int, float] = {}
        self._transcriber = Transcriber(context.settings)
        self.marks = QueueMarks(context.listing.user_id)
        limits = context.settings
        self.queue = FairQueue(
            limits.max_running,
            agent.requests_per_person,
            limits.max_queued,
            limits.max_queued_per_person,
        )

    async def respond(self, job: Job, config: ServerConfig) -> Reply:
        reply, is_result = await self._respond(job, config), job.run.sender == "teammate"
        reply = with_receipts(reply.for_a_caller() if is_result else reply, is_result)
        if job.is_unasked and reply.status in ("gave_up", "failed"):
            # Its author is told nothing, so moderators must be. A refused post was never read.
            return replace(reply, unanswered=reply.unanswered or job.question)
        is_at_a_limit = job.budget.ended and reply.status == "gave_up" and not job.budget.tokens
        may_flood = is_at_a_limit and self._is_overheard(job, config)
        return self._unless_just_refused(job, reply) if may_flood else reply

    async def _respond(self, job: Job, config: ServerConfig) -> Reply:
        try:
            async with job.budget.watch(GRACE):
                return await self._screen(job, config) or await self._work(job, config)
        except QueueFull as full:
            return self._unless_just_refused(job, Reply(str(full), "failed"))
        except LimitReached as limit:
            return Reply(giving_up(limit), "gave_up")
        except ModelError as outage:
            return Reply(giving_up(outage), "failed")
        except CallFailed as failure:
            return Reply(str(failure), "failed")
        except (StoreError, Outage):
            raise
        except Exception:
            log.exception("The request failed")
            return Reply("Something went wrong on my side. It is in my log.", "failed")

    async def _screen(self, job: Job, config: ServerConfig) -> Reply | None:
        """Handles "stop", refusals and bare mentions, which need no agent and no queue."""
        if self._says_stop(job) and not job.is_unasked:
            stopped = await stop_requests(self._store, job.asker, job.place, job.run.chain_id)
            if stopped or self._agent.leads:  # to another agent, the word may mean something
                return Reply(stopped or NOTHING_TO_STOP)
        person = job.budget.chain.person
        if why := await own_refusal(self._context, person, job.place, self._options, config):
            return SILENCE if self._is_overheard(job, config) else Reply(why, "gave_up")
        if job.run.sender == "outsider":
            await job.budget.take_call()
        await self._read_question(job)
        await self._store.runs.record_question(job.run, job.question)
        if self._agent.leads and (why := await why_absent(job.question, self._context)):
            return Reply(why, "gave_up")
        is_pointing = self._agent.reads_quotes and points_at_something(job.message)
        if not (job.question or contents.files_in(job.message) or is_pointing):
            return Reply(self._help(job.message))
        return None

    def _says_stop(self, job: Job) -> bool:
        text = MENTION.sub("", job.run.question or job.message.content)
        return job.run.is_for_a_person and is_stop(named_agent(text, [self._agent.name])[1])

    def _is_overheard(self, job: Job, config: ServerConfig) -> bool:
        since = config.of_channel(job.place).listens_since
        return is_overheard(job.message, since) or has_dead_mention(job.message)

    async def _read_question(self, job: Job) -> None:
        if job.run.sender == "teammate":
            job.question = await contents.input_in(job.message, self._context.speaker)
        elif job.run.sender != "command":
            job.question = await contents.question_in(job.message, self._context.speaker)
        job.thread.topic = job.question

    async def _work(self, job: Job, config: ServerConfig) -> Reply:
        # A teammate's call belongs to a request that is already running. Queueing it could
        # deadlock.
        if job.run.sender != "teammate":
            await self._wait_for_turn(job)
        if job.is_resumed and await self._store.runs.count_attempt(job.run) > MOST_ATTEMPTS:
            return Reply("I gave up on this, since I was restarted every time I tried.", "failed")
        typing = asyncio.create_task(
            job.thread.show_typing(lambda: not (job.waits.is_waiting or job.is_unasked))
        )
        if job.run.is_for_a_person and not job.is_unasked:
            job.stop_buttons.show_if_slow(job.message.jump_url)
        try:
            request, pointing = await self._request(job, config)
            request, heard = await voice.listen(request, self._transcriber)
            job.thread.topic = request.text
            job.question = f"{job.question}\n{heard}".strip() if heard else job.question
            if not (request.text or request.files or request.quoted):
                return Reply("\n".join(await pointing.notices()) or self._help(job.message))
            reply = voice.with_heard(await self._act_on(request), heard)
            notices = [] if self._agent.reports_withheld else await pointing.notices(reply.receipts)
            return replace(reply, text="\n-# ".join([reply.text, *notices]))
        finally:
            typing.cancel()

    async def _act_on(self, request: Request) -> Reply:
        if self._options.approval is True:  # a list names tools, which the agent asks about itself
            details = "\n".join([request.text, *(file.name for file in request.files)])
            action = Action(
                "request", self._options.safe_to_repeat or self._agent.guards_its_actions
            )
            try:
                await action.begin_once_approved(
                    request, f"do this for {request.asker.name}", details
                )
            except NotApproved as denial:
                return Reply(str(denial), "gave_up")
        return await self._agent.respond(request)

    async def _wait_for_turn(self, job: Job) -> None:
        turn = self.queue.join(job.asker.id, not job.is_resumed, job.place.channel_id)
        job.waits.turn, is_over = turn, asyncio.Event()
        if turn.is_running:
            is_over.set()
        self.marks.show_until(is_over, job.message, job.is_quiet or job.is_unasked)
        try:
            with job.budget.paused():
                await turn.granted.wait()
        finally:
            is_over.set()

    async def _request(self, job: Job, config: ServerConfig) -> tuple[Request, Pointing]:
        context, message, earlier = self._context, job.message, []
        if job.run.sender != "teammate" and not job.is_unasked:
            in_thread = isinstance(message.channel, discord.Thread)
            earlier = await self._store.history.conversation(
                job.run, replied_to(message), in_thread
            )
        may_read_back = context.settings.read_history and config.history
        pointing = Pointing(context, job)
        pointed = await pointing.gather(earlier, with_chain=may_read_back)
        job.sources = pointed.sources
        note = partial(self._store.history.note_shown, job.budget.chain)
        await note((each.author_id for each in [*pointed.quoted, *pointed.earlier_quoted]), earlier)
        history = list(map(self._exchange, earlier))
        history[-1:] = [replace(last, quoted=pointed.earlier_quoted) for last in history[-1:]]
        is_watched = job.run.is_for_a_person and context.settings.stream_answers
        has_channel = job.run.is_for_a_person and job.place.server_id
        chosen, known = config.of_channel(job.place), {each.message_id for each in earlier}
        request = Request(
            id=message.id,
            text=pointed.text if self._agent.reads_quotes else job.question,
            asker=job.asker,
            place=job.place,
            chat=DiscordChat(context, self._calls, job, self.queue),
            budget=job.budget,
            history=history,
            files=contents.files_in(message),
            show_draft=job.draft.show if is_watched and not job.is_unasked else None,
            quoted=pointed.quoted,
            withheld=pointed.withheld,
            earlier_files=pointed.earlier_files,
            channel=NotedChannel(DiscordChannel(context, job, may_read_back, known), note)
            if has_channel
            else None,
            channels=DiscordChannels(context, job, message.guild) if message.guild else None,
            persona=chosen.persona if self._agent.leads else "",
            model=chosen.model if self._agent.leads else "",
            servers=context.servers,
            is_unasked=job.is_unasked,
            hosting=DiscordHosting(context, job, message.guild) if message.guild else None,
        )
        return request, pointing

    def _exchange(self, run: Record) -> Exchange:
        agent = None if run.bot == self._agent.name else run.bot
        return Exchange(run.question, run.answer, run.transcript, agent)

    def _unless_just_refused(self, job: Job, refusal: Reply) -> Reply:
        now = time.monotonic()
        self._refused_at = {id: at for id, at in self._refused_at.items() if now - at < FLOOD_PAUSE}
        if job.asker.id in self._refused_at:
            return SILENCE
        self._refused_at[job.asker.id] = now
        return refusal

    def _help(self, message: discord.Message) -> str:
        name = message.guild.me.display_name if message.guild else title(self._agent.name)
        if message.role_mentions and not message.content:
            return (
                f"That mentioned my role, so Discord hid the text from me. Type @{name} again, "
                "and pick the entry with my picture and the APP tag."
            )
        address = f"@{name}"
        if self._context.speaker.is_shared:
            address += "" if self._agent.leads else f" {self._agent.name}:"
            name = title(self._agent.name)
        example = f"\nTry: {address} {self._agent.example}" if self._agent.example else ""
        return f"I am {name}. {self._agent.description}{example}"
