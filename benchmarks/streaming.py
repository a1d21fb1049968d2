"""Streaming and fallback, with real bot processes, a scripted model and Discord's rate limits.

python -m benchmarks.streaming
"""

import asyncio
import json
import math
import os
import statistics
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from parley.settings import Settings
from parley.store import Store
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.scripted_model import ScriptedModel, finish, relay

ANSWER = finish("A sentence of a long answer. " * 12)
PIECE_LENGTH = 4  # characters, or about one token
LOAD = 200  # questions


def write_at(model, seconds):
    """Takes that long over the answer, streamed or not. Gives the times of its first tokens."""
    pieces = math.ceil(len(json.dumps(ANSWER)) / PIECE_LENGTH)
    first_tokens = []

    async def brain(body):
        await asyncio.sleep(0 if body.get("stream") else seconds)
        return ANSWER

    async def before_piece(sent):
        await asyncio.sleep(seconds / pieces)
        if (
            0
            <= len(sent) - json.dumps(ANSWER).index("A sentence") + PIECE_LENGTH - 1
            < PIECE_LENGTH
        ):
            first_tokens.append(time.monotonic())

    model.brain, model.before_piece, model.piece_length = brain, before_piece, PIECE_LENGTH
    return first_tokens


async def ask_together(chat, team, count):
    """Seconds until the last answer is whole, in a new channel."""
    channel, began = chat.add_channel(f"room-{len(chat.guild.channels)}"), time.monotonic()
    people = [chat.add_person(f"{channel.name}-{n}") for n in range(count)]
    await asyncio.gather(*(team.answer(each.say(channel, "@Admin tell me")) for each in people))
    return time.monotonic() - began


async def streaming(is_on):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(ScriptedModel())
        chat = await stack.enter_async_context(Playground())
        env = {"STREAM_ANSWERS": str(is_on)}
        team = await stack.enter_async_context(Deployment(chat, model, ["admin"], **env))
        shown = []
        chat.guild.listeners.append(
            lambda event: (
                event.name == "MESSAGE_CREATE"
                and event.message.reply_to
                and shown.append(time.monotonic())
            )
        )
        if is_on:
            first_tokens = write_at(model, 3)
            for _ in range(10):
                await ask_together(chat, team, 1)
            delays = [seen - first for first, seen in zip(first_tokens, shown, strict=True)]
            print(f"first words: {statistics.median(delays):.2f} s, at worst {max(delays):.2f} s")
        else:
            write_at(model, 0)
            await ask_together(chat, team, 1)  # loads the SDK
        for seconds in (3, 12):
            write_at(model, seconds)
            took = await ask_together(chat, team, 10)
            print(f"ten answers of {seconds} s, {'streamed' if is_on else 'whole'}: {took:.1f} s")


async def fallback():
    """The first server dies when it has had half as many calls as there are questions."""
    answered = Counter()

    def brain(name):
        async def think(body):
            await asyncio.sleep(0.3)
            answered[name] += 1
            return relay(body)

        return think

    async with ScriptedModel() as second, Playground() as chat:
        first = await ScriptedModel().__aenter__()
        first.brain, second.brain = brain("first"), brain("second")
        models = {
            "first": {"base_url": first.url, "model": "a", "input_price": 10, "output_price": 30},
            "second": {"base_url": second.url, "model": "b", "input_price": 1, "output_price": 2},
        }
        bots = [{"name": "admin", "kind": "controller", "model": ["first", "second"]}]
        bots.append({"name": "wolfram", "kind": "wolfram"})
        roster = json.dumps({"models": models, "agents": bots})
        await asyncio.to_thread(Path("agents.yaml").write_text, roster)
        async with Deployment(chat, second, DATA_DIR="fallback") as team:
            questions = [
                chat.add_person(f"p{n}").say(chat.add_channel(f"c{n}"), f"@Admin {n} * 1000003")
                for n in range(LOAD)
            ]
            while answered["first"] < LOAD // 2:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await first.__aexit__()
            await asyncio.gather(*map(team.answer, questions))
            await asyncio.sleep(1)
            right = sum(
                [reply.content.splitlines()[0] for reply in team.replies_to(question)]
                == [f"The final answer is {n * 1000003}"]
                for n, question in enumerate(questions)
            )
        settings = Settings(data_dir="fallback", discord_api_base=chat.api_base)
        async with Store(settings) as store:
            booked = (await store.usage.accounts(0, None))[-1].spent.cost
    # Each scripted reply reports 100 tokens read and 20 written.
    owed = answered["first"] * (100 * 10 + 20 * 30) + answered["second"] * (100 * 1 + 20 * 2)
    print(f"fallback: {right} of {LOAD} answered once and rightly, by calls to {dict(answered)}")
    print(f"cost in millionths: {booked} booked, and {owed} by the servers' own count")


async def main():
    await streaming(True)
    await streaming(False)
    await fallback()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        asyncio.run(main())
