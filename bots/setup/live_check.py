"""`parley doctor --live`: follows one question from the owner to the running team's answer."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from fractions import Fraction

import discord

from bots.mentions import defuse
from bots.outbound.drafts import LAST_LINE
from bots.outbound.splitting import shorten
from bots.setup.application import user_of
from bots.setup.findings import Finding, ok, problem, warning
from bots.setup.identities import Identity
from bots.speaker import Speaker, label_in
from parley.figures import numbers_in
from parley.roster import Entry

ASKING_TIME, ANSWERING_TIME = 300, 600  # seconds


async def follow_question(
    entry: Entry, identity: Identity, client: discord.Client
) -> AsyncIterator[Finding]:
    """The question must come from a real person, so this only listens and posts nothing."""
    bot, heard = user_of(client), asyncio.Queue[discord.Message]()

    @client.event
    async def on_message(message: discord.Message) -> None:
        heard.put_nowait(message)

    @client.event
    async def on_raw_message_edit(update: discord.RawMessageUpdateEvent) -> None:
        heard.put_nowait(update.message)  # a draft becomes the answer by an edit

    factors = random.randrange(10_000, 100_000), random.randrange(100, 1000)
    print("\nWith the team running, send this in your server. Pick the bot from the @ list.")
    speaker = Speaker(entry.name, bot.id, identity.is_shared)
    address = f"{entry.name}: " if identity.is_shared and entry.kind != "controller" else ""
    print(f"\n    @{bot.name} {address}what is {factors[0]} times {factors[1]}?\n", flush=True)
    try:
        async with asyncio.timeout(ASKING_TIME):
            question = await heard.get()
            while question.author.bot or not _numbers(question.content) >= set(factors):
                question = await heard.get()
    except TimeoutError:
        fix = "Use a channel that the bot can view, and mention the entry with the APP tag."
        yield problem(f"live: {entry.name} did not get the question.", fix)
        return
    yield ok(f"live: {entry.name} got the question.")

    began, others = time.monotonic(), set[str]()
    try:
        async with asyncio.timeout(ANSWERING_TIME):
            while not _answers(message := await heard.get(), question, speaker):
                is_here = message.channel.id in (question.channel.id, question.id)
                if is_here and (teammate := _teammate_replying(message, speaker)):
                    others.add(teammate)
    except TimeoutError:
        fix = "Start the team (parley up, or docker compose up -d), and read its log."
        yield problem(f"live: {entry.name} did not answer in {ANSWERING_TIME} s.", fix)
        return
    product, seconds = factors[0] * factors[1], time.monotonic() - began
    if product not in _numbers(message.content):
        said = shorten(" ".join(defuse(speaker.unlabelled(message.content)).split()), 300)
        fix = f"See what happened with: parley runs {question.id}"
        yield problem(f"live: the answer is {product}, but {entry.name} said: {said}", fix)
        return
    yield ok(f"live: {entry.name} answered {product}, which is right, in {seconds:.1f} s.")
    if others:
        yield ok(f"live: it asked {', '.join(sorted(others))} on the way.")
    elif entry.kind == "controller":
        fix = "See that wolfram is running, and may post in that channel and its threads."
        yield warning("live: no teammate replied to it, so the model did the sum itself.", fix)


def _answers(message: discord.Message, question: discord.Message, speaker: Speaker) -> bool:
    replied_to = message.reference and message.reference.message_id
    is_draft = message.content.endswith(LAST_LINE)
    return speaker.wrote(message) and replied_to == question.id and not is_draft


def _teammate_replying(message: discord.Message, speaker: Speaker) -> str | None:
    """The name of the agent whose result this is, if it is one for the speaker."""
    if not (message.author.bot and message.reference) or speaker.wrote(message):
        return None
    is_for_us = speaker.user_id in (message.author.id, *(user.id for user in message.mentions))
    return (label_in(message.content) or message.author.name) if is_for_us else None


def _numbers(text: str) -> set[Fraction]:
    return {value for _, value in numbers_in(text)}
