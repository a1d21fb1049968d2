"""Parley, smolagents and pydantic-ai on the same questions, local model and maths engine.

    python -m benchmarks.peers GSM8K.jsonl RESULTS.jsonl [--everyday N] [--problems N]
                               [--peers NAME ...]

They take turns at each question, of 20 everyday requests and 20 word problems at most. A second run
goes on where the first stopped.
"""

import argparse
import asyncio
import itertools
import json
import os
import statistics
import tempfile
import time
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer

from agents.roster import load_roster
from agents.wolfram.pool import WorkerPool
from benchmarks import real_requests
from benchmarks.meter import Meter
from benchmarks.overhead import python_for
from parley.local import login_to
from parley.roster import select
from parley.settings import load_settings
from parley_cli import scoring
from parley_cli.ask import DAILY_LIMITS
from parley_cli.team import model_env, start_team
from playground import Playground

HERE = Path(__file__).parent
PEERS = ("smolagents", "pydantic-ai")
UNSEEN_PROBLEMS = slice(60, 80)  # of GSM8K. Other measurements use the problems before these
UNSEEN_REQUESTS = [10 + 17 * n % 46 for n in range(20)]  # spread over all that need no other agent
WARM_UP = [  # so that each prompt is in the cache
    "hello there",
    "what is 48213 times 977?",
]


def questions(gsm8k, most_everyday, most_problems):
    """Each with its set and its judge. No pattern asks for Parley's own way to word an answer."""
    cases = yaml.safe_load((HERE / "everyday_unseen.yaml").read_text("utf-8"))
    everyday = [
        (case["say"], "everyday", partial(real_requests.is_right, {"expect": case["expect"]}))
        for case in map(cases.__getitem__, UNSEEN_REQUESTS)
    ]
    sums = [
        (problem.question, "GSM8K", partial(scoring.is_right, answer=problem.answer))
        for problem in scoring.read_problems(gsm8k)[UNSEEN_PROBLEMS]
    ]
    return everyday[:most_everyday] + sums[:most_problems]


async def parley(stack, url, folder):
    playground, shown_at = await stack.enter_async_context(Playground()), {}
    settings = load_settings().model_copy(update={"data_dir": folder})
    env = login_to(url, "none-needed") | {"DATA_DIR": str(folder)}
    env |= {name.upper(): "off" for name in DAILY_LIMITS}
    entries = select(load_roster(), ["admin", "wolfram"])
    team = await stack.enter_async_context(start_team(entries, settings, playground, env))
    await team.supervisor.ready(1)

    def hear(event):
        if event.message and event.message.reply_to:
            shown_at.setdefault(event.channel.id, time.monotonic())

    async def ask(text):
        person, channel = playground.add_person("p"), playground.add_channel("room")
        _, reply = await real_requests.ask(team, playground, person, channel, {}, text)
        return reply.partition("\n-# ")[0].removesuffix("\ntranscript.json"), shown_at[channel.id]

    playground.guild.listeners.append(hear)
    return ask


async def peer(stack, name, url, meter):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    command = python_for(name), "-W", "ignore", HERE / "contenders" / "real_work.py", name, url
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=env)
    stack.callback(process.kill)

    async def ask(text):
        """pydantic-ai could stream its last reply. smolagents' answer is a tool call."""
        process.stdin.write(json.dumps(text).encode() + b"\n")
        await process.stdout.readuntil(b"reply ")
        reply = json.loads(await process.stdout.readline())
        return reply, (name == "pydantic-ai" and meter.first_piece_at) or time.monotonic()

    return ask


async def serve(stack):
    """The meter, and the address at which it and the maths engine are."""
    env = os.environ | await stack.enter_async_context(model_env(load_settings()))
    meter, pool = Meter(env["OPENAI_BASE_URL"], env["OPENAI_API_KEY"]), WorkerPool()
    stack.push_async_callback(pool.close)

    async def calculate(request):
        return web.Response(text=(await pool.answer(await request.text())).text())

    app = web.Application()
    app.router.add_get("/v1/models", meter.models)
    app.router.add_post("/v1/chat/completions", meter.complete)
    app.router.add_post("/v1/fixed-prompts", meter.fixed_prompts)
    app.router.add_post("/maths", calculate)
    server = await stack.enter_async_context(TestServer(app))
    return meter, str(server.make_url("")).rstrip("/")


async def measure(missing, keep, folder):
    async with AsyncExitStack() as stack:
        meter, url = await serve(stack)
        contenders = {}
        for name in dict.fromkeys(name for name, _ in missing):
            starting = (
                parley(stack, url, folder) if name == "parley" else peer(stack, name, url, meter)
            )
            contenders[name] = await starting
            for text in WARM_UP:
                meter.reset()
                await contenders[name](text)
        for name, text in missing:
            meter.reset()
            began = time.monotonic()
            reply, shown_at = await contenders[name](text)
            times = {"first_word": shown_at - began, "seconds": time.monotonic() - began}
            spent = {"calls": meter.calls, "tokens": meter.tokens}
            keep({"name": name, "question": text, "reply": reply, **spent, **times})


def report(asked, rows):
    print("| set | contender | right | model calls | tokens | first word, median | total time |")
    for kind, name in itertools.product(["everyday", "GSM8K"], ["parley", *PEERS]):
        judged = [
            (rows[name, text], judge)
            for text, of, judge in asked
            if of == kind and (name, text) in rows
        ]
        if done := [row for row, _ in judged]:
            right = sum(judge(row["reply"]) for row, judge in judged)
            calls, tokens, seconds = (
                sum(row[key] for row in done) for key in ("calls", "tokens", "seconds")
            )
            first = statistics.median(row["first_word"] for row in done)
            cells = (
                f"{right} of {len(done)}",
                calls,
                f"{tokens:,}",
                f"{first:.0f} s",
                f"{seconds:.0f} s",
            )
            print("|", " | ".join(map(str, [kind, name, *cells])), "|")


def main(gsm8k, results, everyday, problems, peers):
    asked = questions(gsm8k, everyday, problems)
    lines = results.read_text("utf-8").splitlines() if results.exists() else []
    rows = {(row["name"], row["question"]): row for row in map(json.loads, lines)}

    def keep(row):
        rows[row["name"], row["question"]] = row
        with results.open("a", encoding="utf-8") as file:
            print(json.dumps(row), file=file)

    turns = [(name, text) for text, _, _ in asked for name in ["parley", *peers]]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure([turn for turn in turns if turn not in rows], keep, Path(folder)))
    report(asked, rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("gsm8k", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--everyday", type=int, default=20)
    parser.add_argument("--problems", type=int, default=20)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    main(**vars(parser.parse_args()))
