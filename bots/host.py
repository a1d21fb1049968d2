"""Sees one request through: claims it, has the agent respond, and posts the reply."""

import asyncio
import logging

import discord

from bots import reading, rendering
from bots.chat import DiscordChat, Office
from bots.intake import Job
from bots.posting import FAILURES, Channel, permissions, send
from bots.workplace import Workplace
from parley.agent import Agent, Asker, Place, Reply, Request
from parley.budget import Budget
from parley.errors import CallFailed, LimitReached, ModelError
from parley.settings import Settings
from react.transcript import title

log = logging.getLogger(__name__)

GRACE = 2  # seconds in which an agent that has run out of time can say what it got done


class Host:
    def __init__(self, agent: Agent, settings: Settings, office: Office) -> None:
        self._agent = agent
        self._settings = settings
        self._office = office
        self._store = office.store
        self._at_work: dict[Budget, str] = {}  # with the id of its chain

    async def serve(self, job: Job) -> None:
        run, runs = job.run, self._store.runs
        if not await runs.claim(run):
            return
        chain = self._store.chains.get(run.chain_id)
        if (await chain.start(run.author_id)).ended:
            await runs.record_posts(run, [])
            return
        budget = Budget(self._settings, chain, self._agent.time_limit, run.depth)
        workplace = Workplace(job.message, may_start_thread=job.sender != "teammate")
        question, reply = await self._work(job, budget, workplace)
        await runs.finish(run, question, reply)
        # When a chain ends, only the bot that began it says so.
        silent = job.sender == "teammate" and budget.ended
        posted = [] if silent else await self._post(job, reply, workplace.home)
        await workplace.close()
        await runs.record_posts(run, posted)
        if job.sender == "person":
            await chain.end("the request is over")

    async def interrupt_ended_chains(self) -> None:
        if self._at_work:
            ended = await self._store.chains.ended_among({*self._at_work.values()})
            for budget, chain_id in self._at_work.items():
                if chain_id in ended:
                    budget.end(ended[chain_id])

    async def _work(self, job: Job, budget: Budget, workplace: Workplace) -> tuple[str, Reply]:
        """The one place where errors become messages."""
        question = ""
        self._at_work[budget] = job.run.chain_id
        typing = asyncio.create_task(workplace.show_typing())
        try:
            async with budget.watch(GRACE):
                if job.sender == "teammate":
                    question = await reading.input_in(job.message)
                else:
                    question = await reading.question_in(job.message, job.addressed)
                workplace.topic = question
                return question, await self._respond(job, question, budget, workplace)
        except LimitReached as limit:
            return question, Reply(f"I don't know: {limit}.", "gave_up")
        except ModelError as outage:
            return question, Reply(f"I don't know: {str(outage).rstrip('.')}.", "failed")
        except CallFailed as failure:
            return question, Reply(str(failure), "failed")
        except Exception:
            log.exception("Request %s failed", job.message.id)
            return question, Reply("Something went wrong on my side. It is in my log.", "failed")
        finally:
            typing.cancel()
            del self._at_work[budget]

    async def _respond(self, job: Job, text: str, budget: Budget, workplace: Workplace) -> Reply:
        message, run = job.message, job.run
        files = reading.files_in(message)
        if job.sender == "outsider":
            await budget.take_call()
        if not text and not files:
            return Reply(self._help(message))
        history = []
        if job.sender != "teammate":
            replied_to = message.reference.message_id if message.reference else None
            in_thread = isinstance(message.channel, discord.Thread)
            history = await self._store.runs.history(run, replied_to, in_thread)
        request = Request(
            text=text,
            asker=Asker(message.author.id, message.author.display_name),
            place=Place(run.server_id, run.channel_id),
            chat=DiscordChat(self._office, run, budget, workplace),
            budget=budget,
            history=history,
            files=files,
        )
        return await self._agent.respond(request)

    def _help(self, message: discord.Message) -> str:
        name = message.guild.me.display_name if message.guild else title(self._agent.name)
        if message.role_mentions and not message.content:
            return (
                f"That mentioned my role, so Discord hid the text from me. Type @{name} again, "
                "and pick the entry with my picture and the APP tag."
            )
        example = f"\nTry: @{name} {self._agent.example}" if self._agent.example else ""
        return f"I am {name}. {self._agent.description}{example}"

    async def _post(self, job: Job, reply: Reply, channel: Channel) -> list[int]:
        may = permissions(channel)
        for_people = job.sender == "person"
        posts = rendering.answer(reply, may) if for_people else [rendering.result(reply, may)]
        posted: list[int] = []
        try:
            for number, post in enumerate(posts):
                reply_to = None if number else job.message
                posted.append(
                    (await send(channel, post, f"{job.message.id}-{number}", reply_to)).id
                )
        except FAILURES as error:
            log.error("The reply to %s could not be posted: %s", job.message.id, error)
        return posted
