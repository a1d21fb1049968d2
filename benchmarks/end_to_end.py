"""Latency, messages and growth, through the playground and real bot processes."""

import asyncio
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import psutil

from parley.settings import Settings
from parley.store import Store
from parley.store.directory import Instance, Listing
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.scripted_model import ScriptedModel, act, finish, relay

OPEN = {"DAILY_TOKENS_PER_SERVER": "off", "DAILY_TOKENS": "off", "MAX_QUEUED": "10000"}


@asynccontextmanager
async def deployed(unlimited=False):
    with tempfile.TemporaryDirectory() as folder:
        async with (
            ScriptedModel() as model,
            Playground() as chat,
            Deployment(chat, model, DATA_DIR=folder, LOG_LEVEL="error", **OPEN) as team,
        ):
            if unlimited:
                chat.api.lift_limits()
            team.settings = Settings(data_dir=folder, discord_api_base=chat.api_base)
            await ask(team, "1+1")
            yield model, team


async def ask(team, text):
    """A new person's question in a new channel: the seconds that it took, and the answer."""
    chat, began = team.playground, time.perf_counter()
    mention = f"<@{team.accounts['admin'].user.id}>"
    question = chat.add_person("p").say(chat.add_channel("c"), f"{mention} {text}")
    answer = await team.answer(question)
    return time.perf_counter() - began, answer.content


async def median(model, team, steps, rounds=30, thinking=0.0):
    async def think(step):
        await asyncio.sleep(thinking)
        return step

    seconds = []
    for _ in range(rounds):
        model.replies = [lambda _, step=step: think(step) for step in [*steps, finish("Done.")]]
        seconds.append((await ask(team, "go"))[0])
        await asyncio.sleep(0.4)  # under 50 requests a second
    return statistics.median(seconds)


async def latency():
    sums = [act(f"{n} * 7") for n in range(3)]
    async with deployed() as (model, team):
        chat = team.playground
        one, three = await median(model, team, sums[:1]), await median(model, team, sums)
        print(f"a run with one call: {one * 1000:.0f} ms")
        print(f"each further call, with its model step: {(three - one) * 500:.0f} ms")

        traffic, before = [], len(model.requests)
        chat.api.observers.append(traffic.append)
        paced = await median(model, team, sums, rounds=1, thinking=1)
        posts = sum(t.method == "POST" and t.route.endswith("/messages") for t in traffic)
        print(f"three calls: {posts} messages and {len(model.requests) - before} model calls")
        print(f"with 4 s of thinking: {paced:.2f} s, {sum(t.status == 429 for t in traffic)} 429s")

        together = [act(*(f"{n} * 7" for n in range(4)))]
        for thinking in (0, 1):
            rounds = 3 if thinking else 15
            single = await median(model, team, sums[:1], rounds, thinking)
            four = await median(model, team, together, rounds, thinking)
            print(f"four actions against one, at {thinking} s a step: {four / single:.2f} times")


async def growth():
    async with deployed(unlimited=True) as (model, team):
        model.brain = relay
        admin = psutil.Process(team.processes["admin"].pid)

        async def report(what):
            seconds = await median(model, team, [act("6 * 7")])
            print(
                f"{what}: {seconds * 1000:.0f} ms a run, {admin.memory_info().rss / 2**20:.0f} MiB"
            )

        history = 0
        for load in (50, 500):
            began = time.perf_counter()
            answers = await asyncio.gather(*(ask(team, f"{n} * 7") for n in range(load)))
            right = sum(text.endswith(f" {n * 7}") for n, (_, text) in enumerate(answers))
            took, weight = time.perf_counter() - began, admin.memory_info().rss / 2**20
            print(f"{load} at once: {right} right in {took:.1f} s, {weight:.0f} MiB")
            model.requests.clear()
            await report(f"after {(history := history + load)} runs")

        async with Store(team.settings) as store:
            idle = Listing("", 0, "prompt", "Knows about one more subject.", "", 60)
            for size in (10, 100):
                for number in range(2, size):
                    user = team.playground.add_bot(name := f"agent{number}").user
                    await store.directory.join(replace(idle, name=name, user_id=user.id))
                    await store.directory.heartbeat(Instance(name), "online")
                await report(f"a roster of {size}")


if __name__ == "__main__":
    asyncio.run(latency())
    asyncio.run(growth())
