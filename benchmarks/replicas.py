"""Each bot on two hosts, with one PostgreSQL. It needs Linux, root and `ip`.

cut-off     300 questions, while a host is cut off in mid-answer and brought back, again and again
throughput  questions a second, with one replica and with two
"""

import argparse
import asyncio
import itertools
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import aiohttp
import psycopg

from benchmarks.faults import SHARING
from benchmarks.namespaces import HUB, network
from bots.outbound.drafts import LAST_LINE
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.fault_run import NAMES, FaultRun
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel, relay

FIRST_PORT = 9100
BETWEEN_CUTS = 5  # seconds, from when the host is healthy again
# What limits a replica: the seconds that a model call takes, and MAX_RUNNING.
BOTTLENECKS = {"MAX_RUNNING": (1, 5), "the processor": (0, 50)}
AT_ONCE = 40  # people who ask


class Replicas(Deployment):
    """Runs every bot on every host."""

    def __init__(self, hosts, *arguments, **env):
        super().__init__(*arguments, METRICS_HOST="0.0.0.0", **env)
        self._hosts = hosts
        self._ports = dict(zip(self.accounts, itertools.count(FIRST_PORT)))

    async def start(self, name):
        start, port = super().start, str(self._ports[name])
        await asyncio.gather(
            *(start(name, (host, name), host.launcher, METRICS_PORT=port) for host in self._hosts)
        )

    async def owners(self):
        """The host of each unfinished run, by its message."""
        hosts = {process.pid: host for (host, _), process in self.processes.items()}
        query = "SELECT message_id, pid FROM runs JOIN instances ON instances.id = owner"
        async with await psycopg.AsyncConnection.connect(self._env["DATABASE_URL"]) as database:
            return {message: hosts[pid] async for message, pid in await database.execute(query)}

    async def is_healthy(self, host):
        with suppress(aiohttp.ClientError, TimeoutError):
            return {await self._get(host, name, "healthz") for name in self._ports} == {"ok"}
        return False

    async def answered_by(self, host):
        metrics = await self._get(host, "admin", "metrics")
        return int(float(metrics.partition("\nparley_run_seconds_count ")[2].split()[0]))

    async def _get(self, host, name, path):
        url = f"http://{host.address}:{self._ports[name]}/{path}"
        async with asyncio.timeout(5), aiohttp.request("GET", url) as response:
            return await response.text()


class CutOffRun(FaultRun):
    """In place of the kills, it cuts off the host that is writing an answer."""

    def __init__(self, hosts, seconds, *arguments):
        super().__init__(*arguments)
        self._hosts = hosts
        self._seconds = seconds
        self._drafted = asyncio.Queue()  # the ids of questions

    def _deploy(self, chat, sharing, env):
        return Replicas(self._hosts, chat, self._model, NAMES, sharing, **env)

    def _hear(self, event):
        super()._hear(event)
        if event.name == "MESSAGE_CREATE" and event.message.content.endswith(LAST_LINE):
            self._drafted.put_nowait(event.message.reply_to)

    async def _write_slowly(self, sent):
        await asyncio.sleep(0.7 if sent else 0)

    async def _wreak_havoc(self):
        for seconds in itertools.cycle(self._seconds):
            await asyncio.sleep(BETWEEN_CUTS)
            if not (host := await self._host_in_mid_answer()):
                return
            await self._cut_off(host, seconds)

    async def _host_in_mid_answer(self):
        self._drafted = asyncio.Queue()
        while not self._is_over:
            with suppress(TimeoutError, KeyError):
                question = await asyncio.wait_for(self._drafted.get(), 1)
                return (await self._team.owners())[question]
        return None

    async def _cut_off(self, host, seconds):
        host.cut_off()
        runs = Counter((await self._team.owners()).values())[host]
        self.faults.update({"cut": 1, "run on a host that was cut off": runs})
        await asyncio.sleep(seconds)
        host.connect()
        back = time.monotonic()
        while not await self._team.is_healthy(host):  # noqa: ASYNC110
            await asyncio.sleep(1)
        print(
            f"Host {host.number} was cut off for {seconds:g} s with {runs} runs, and was healthy "
            f"{time.monotonic() - back:.0f} s after its return. Asked so far: {len(self._asked)}",
            flush=True,
        )


async def cut_off(options, hosts, postgres, folder):
    async with ScriptedModel(HUB) as model:
        run = CutOffRun(hosts, options.seconds, model, folder, options.seed, postgres)
        each, sharing = options.count // options.people, SHARING[options.tokens]
        verdicts = await run.run(
            options.people, each, sharing, DATABASE_URL=postgres.new_database()
        )
    print(f"faults: {dict(run.faults)}")
    print(f"questions: {dict(verdicts)}")
    return set(verdicts) != {"right"} or not run.faults["cut"]


async def throughput(options, hosts, postgres, folder):
    for bottleneck, limits in BOTTLENECKS.items():
        for replicas in (hosts[:1], hosts):
            rate, shares = await _measure(replicas, postgres, folder, options.count, *limits)
            print(
                f"Limited by {bottleneck}, replicas: {len(replicas)}, questions a second: "
                f"{rate:.1f}, answered by each: {shares}",
                flush=True,
            )


async def _measure(hosts, postgres, folder, count, model_seconds, most_running):
    async def think(body):
        await asyncio.sleep(model_seconds)
        return relay(body)

    async def ask(numbers):
        channel = chat.add_channel("room")
        for number in numbers:  # a new person each time, who has no earlier conversation
            answer = await team.answer(chat.add_person("p").say(channel, f"@Admin {number} * 7"))
            assert answer.content.startswith(f"The final answer is {number * 7}\n"), answer.content

    async def ask_all(how_many):
        numbers = iter(range(how_many))
        await asyncio.gather(*(ask(numbers) for _ in range(AT_ONCE)))

    async with ScriptedModel(HUB) as model, Playground(HUB) as chat:
        model.brain = think
        chat.api.lift_limits()
        env = {"DATABASE_URL": postgres.new_database(), "MAX_RUNNING": str(most_running)}
        team = Replicas(hosts, chat, model, **env)
        team.folder = folder
        async with team:
            await ask_all(10)  # so that every process has loaded what it needs
            before = [await team.answered_by(host) for host in hosts]
            began = time.monotonic()
            await ask_all(count)
            rate = count / (time.monotonic() - began)
            after = [await team.answered_by(host) for host in hosts]
    return rate, [now - then for now, then in zip(after, before, strict=True)]


if __name__ == "__main__":
    scenes = {"cut-off": cut_off, "throughput": throughput}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scene", choices=scenes)
    parser.add_argument("--count", type=int, default=300, help="questions")
    parser.add_argument("--people", type=int, default=15, help="who ask during the cuts")
    parser.add_argument("--seconds", type=float, nargs="+", default=[15, 4, 45], help="of cuts")
    parser.add_argument("--tokens", choices=SHARING, default="own")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if sys.platform != "linux" or os.geteuid():
        parser.error("making network namespaces needs Linux and root")
    # SIGTERM then cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with (
        network(2) as hosts,
        running_postgres(HUB) as postgres,
        tempfile.TemporaryDirectory() as folder,
    ):
        sys.exit(asyncio.run(scenes[options.scene](options, hosts, postgres, Path(folder))))
