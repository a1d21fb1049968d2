"""Marks an answer whose question has been edited. Answering again would let edits run up a bill."""

from contextlib import suppress

import discord

from bots.api import FAILURES, with_retries
from bots.context import BotContext
from bots.inbound import contents
from bots.outbound.rendering import Post
from bots.outbound.sending import send
from bots.outbound.splitting import LONGEST_MESSAGE, length
from parley.errors import CallFailed

MARK = "-# This answers the question as it was before it was edited. Ask again for a new answer."


async def mark_if_outdated(context: BotContext, question: discord.Message) -> None:
    bot, store = context.speaker, context.store
    progress = await store.runs.progress(bot.name, question.id)
    answered = await store.runs.question(bot.name, question.id)
    with suppress(CallFailed, *FAILURES):
        if not (progress and answered) or answered == await contents.question_in(question, bot):
            return
        for id in sorted(progress.posts):
            answer = await context.message(question.channel.id, id)
            if bot.wrote(answer):  # a question may be put to several bots
                if await store.servers.is_first_time(f"edited {id}"):
                    await _mark(context, answer)
                return


async def _mark(context: BotContext, answer: discord.Message) -> None:
    if length(marked := f"{answer.content}\n{MARK}") <= LONGEST_MESSAGE:
        await with_retries(lambda: answer.edit(content=marked))
    else:
        channel = await context.channel(answer.channel.id)
        await send(context.speaker, channel, Post(MARK), str(answer.id), answer.id)
