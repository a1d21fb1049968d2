"""Weighs each bot after 1,000 questions and after 10,000, from a stream of new people."""

import asyncio
import sys
import tempfile
import time

import psutil

from playground import Playground
from tests.support.deployment import Deployment
from tests.support.scripted_model import ScriptedModel

AT_ONCE = 10
MARKS = (1000, 10_000)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with (
            ScriptedModel() as model,
            Playground() as chat,
            Deployment(chat, model, DATA_DIR=folder, DAILY_TOKENS_PER_SERVER="off") as team,
        ):
            chat.api.lift_limits()
            numbers, weights = iter(range(MARKS[-1])), []

            async def ask(count):
                channel = chat.add_channel("room")
                for _ in range(count):
                    question = chat.add_person("p").say(
                        channel, f"<@{admin}> {(n := next(numbers))} * 7"
                    )
                    assert (await team.answer(question)).content.endswith(f" {n * 7}")
                    model.requests.clear()

            admin = team.accounts["admin"].user.id
            for before, mark in zip((0, *MARKS), MARKS, strict=False):
                began = time.monotonic()
                await asyncio.gather(*(ask((mark - before) // AT_ONCE) for _ in range(AT_ONCE)))
                weights.append(
                    {n: psutil.Process(p.pid).memory_info().rss for n, p in team.processes.items()}
                )
                print(mark, *(f"{name} {rss / 2**20:.1f} MiB" for name, rss in weights[-1].items()))
                print(f"{(mark - before) / (time.monotonic() - began):.0f} questions a second")
    return any(weights[1][name] > 1.1 * weights[0][name] for name in weights[0])


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
