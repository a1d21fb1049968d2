"""How long each of the console's pages takes with many stored runs, and the console's memory.

python -m benchmarks.console [--runs 100000] [--postgres]

The runs are made up: 30 days of 500 people's requests, two in three of which call a teammate.
One in twenty is voted down.
"""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import psutil
from sqlalchemy import insert, text

from parley.processes import child_env
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import DAY
from parley.store.schema.charges import charges
from parley.store.schema.core import chains, runs, usage
from parley.store.schema.feedback import gaps, votes
from tests.support.postgres import running_postgres

FIRST_ID = 10**18
CHAT = "http://127.0.0.1:8765/api/v10"
SERVER = 10
WORDS = [f"{a}{b}{c}" for a in "bdfgklmnprst" for b in ("an", "el", "or", "ui") for c in "adeinost"]
PAGES = [
    "/",
    "/requests",
    "/requests?status=failed",
    "/requests?status=running",
    "/requests?agent=wolfram",
    "/requests?agent=louise",  # which has none, so every request is looked at
    "/requests?person=member+7",
    "/requests?person=nobody",
    "/requests?vote=unhelpful",
    "/requests?period=yesterday",
    "/requests?search=bana",
    "/requests?search=nowhere",
    f"/requests/{FIRST_ID + 2}",
    "/usage",
    "/usage?by=member",
    "/usage?period=30+days",
    "/desk",
    "/desk/votes",
    "/desk/answers",
    "/desk/library",
    "/reminders",
    "/team",
    "/team/agents/admin",
    "/changes",
]


def made_up_rows(count):
    """Yields each table with one of its rows, for `count` runs."""
    chance, now, spent = random.Random(1), time.time(), defaultdict(Counter)

    def words(many):
        return " ".join(chance.choices(WORDS, k=many))

    made = 0
    while made < count:
        id, began = FIRST_ID + made + 1, now - 30 * DAY * (1 - made / count)
        day, person = f"{datetime.fromtimestamp(began, UTC):%Y-%m-%d}", chance.randrange(1, 501)
        helpers = chance.choice([[], ["wolfram"], ["librarian"]])[: count - made - 1]
        where = {"backend": "playground", "server_id": SERVER}
        question, answer, seconds = words(12), words(60), chance.lognormvariate(1.5, 0.8)
        actions = [
            {"Thoughts": words(8), "Action": name.capitalize(), "ActionInput": question}
            | {"ActionOutput": answer, "Observation": ""}
            for name in helpers
        ]
        transcript = {"Question": question, "Actions": actions, "FinalAnswer": answer}
        for depth, bot in enumerate(["admin", *helpers]):
            status = chance.choices(["answered", "gave_up", "failed"], [93, 5, 2])[0]
            row = where | {"bot": bot, "message_id": id + depth, "chat": CHAT, "depth": depth}
            row |= {"chain_id": f"admin {id}", "sender": "teammate" if depth else "person"}
            row |= {"author_id": person, "channel_id": 5, "attempts": 0, "paused": False}
            row |= {"remembered": True, "question": question, "answer": answer, "status": status}
            row |= {"transcript": None if depth else transcript}
            yield runs, row | {"started_at": began + depth / 10, "finished_at": began + seconds}
        callers = ["admin"] * (1 + len(helpers)) + ["librarian"] * ("librarian" in helpers)
        for number, agent in enumerate(callers):
            row = where | {"day": day, "id": f"{chance.getrandbits(64):016x}", "agent": agent}
            row |= {"person_id": person, "model": "large", "tokens": 1500, "cost": 900}
            row |= {"status": "answered", "seconds": seconds / 3, "started_at": began + number}
            yield charges, row | {"run_id": id + (agent != "admin")}
            for account in ("deployment", f"server {SERVER}", f"person {person}"):
                spent[day, account] += Counter(count=1500, cost=900)
        if made % 20 == 0:
            row = {"backend": "playground", "bot": "admin", "message_id": id, "person_id": person}
            yield votes, row | {"is_helpful": False, "reason": words(5), "voted_at": began}
            row |= where | {"channel_id": 5, "home_id": 5, "is_private": False, "asked_at": began}
            row |= {"is_unanswered": False, "digest": id, "group_key": chance.randrange(500)}
            yield gaps, row | {"wants_notice": False, "question": question}
        row = where | {"id": f"admin {id}", "person_id": person, "channel_id": 5, "steps": 1}
        row |= {"person": {"id": person, "name": f"member {person}"}, "calls": len(helpers)}
        row |= {"tokens": 1500 * len(callers), "cost": 900 * len(callers)}
        yield chains, row | {"ended": "the request is over", "started_at": began}
        made += 1 + len(helpers)
    for (day, account), sums in spent.items():
        yield usage, {"backend": "playground", "period": day, "account": account, **sums}


async def fill(settings, count):
    def write(connection):
        waiting = defaultdict(list)
        for table, row in made_up_rows(count):
            waiting[table].append(row)
            if len(waiting[table]) == 5000:
                connection.execute(insert(table), waiting.pop(table))
        for table, rows in waiting.items():
            connection.execute(insert(table), rows)

    async with Store(settings) as store:
        await store.database.transact(write)
        if settings.database_url:  # as PostgreSQL would have done by itself over the 30 days
            await store.database.execute(text("ANALYZE"))


def processor_seconds(processes):
    """With their children, which is where PostgreSQL works."""
    family = [*processes, *(child for each in processes for child in each.children())]
    with suppress(psutil.NoSuchProcess):
        return sum(sum(each.cpu_times()[:4]) for each in family)
    return processor_seconds(processes)


async def measure(env, folder, loads, database):
    command = [sys.executable, "-P", "-m", "parley_cli.console.process"]
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    console = await asyncio.create_subprocess_exec(*command, env=env, cwd=folder, **pipes)
    try:
        link = (await console.stdout.readline()).decode().split()[0]
        origin, token = link.split("/sign-in#")
        jar = aiohttp.CookieJar(unsafe=True)
        async with aiohttp.ClientSession(origin, cookie_jar=jar, raise_for_status=True) as http:
            await http.post("/sign-in", data={"token": token}, headers={"Origin": origin})
            print(f"{'ms':<34}{'first':>8}{'median':>8}{'processor':>11}")
            working = [psutil.Process(console.pid), *database]
            for page in PAGES:
                times, before = [], processor_seconds(working)
                for _ in range(loads):
                    began = time.perf_counter()
                    await (await http.get(page)).read()
                    times.append((time.perf_counter() - began) * 1000)
                work = (processor_seconds(working) - before) * 1000 / loads
                waits = f"{times[0]:>8.0f}{statistics.median(times):>8.0f}"
                print(f"{page:<34}{waits}{work:>11.0f}", flush=True)
        memory = psutil.Process(console.pid).memory_full_info()
        print(f"Memory: {memory.rss >> 20} MiB resident, {memory.uss >> 20} MiB of it not shared.")
    finally:
        console.stdin.close()
        await console.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000)
    parser.add_argument("--loads", type=int, default=5, help="of each page")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url, database = None, []
        if options.postgres:
            url = (server := stack.enter_context(running_postgres())).new_database()
            pid = Path(server.folder, "postmaster.pid").read_text().split()[0]
            database.append(psutil.Process(int(pid)))
        asyncio.run(fill(Settings(data_dir=folder, database_url=url), options.runs))
        given = {"DATA_DIR": str(folder), "DATABASE_URL": url or "", "DISCORD_API_BASE": CHAT}
        env = child_env(os.environ | given | {"CONSOLE_PORT": "0"})
        asyncio.run(measure(env, folder, options.loads, database))


if __name__ == "__main__":
    main()
