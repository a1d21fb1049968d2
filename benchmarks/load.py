"""Real bot processes under load: a busy channel, a large store, and a tool that returns 50 MB."""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from sqlalchemy import insert, select

from parley.settings import Settings
from parley.store import Store
from parley.store.schema.core import runs
from parley.store.schema.memory import memories, memory_people
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.scripted_model import ScriptedModel, finish

PEOPLE, ARRIVING, MODEL_SECONDS = 300, 10, 2
RUNS, MEMORIES = 100_000, 50_000
HOSE = "agents: [{name: hose, kind: python, description: Floods., code: 'hose.py:flood'}]"


async def timed(team, person, channel, text):
    began = time.monotonic()
    await team.answer(person.say(channel, text))
    return time.monotonic() - began


async def busy(chat, model, folder):
    async def think(body):
        await asyncio.sleep(MODEL_SECONDS)
        return finish("Hello.")

    async def ask(after, channel):
        await asyncio.sleep(after)
        return await timed(team, chat.add_person("p"), channel, "@Admin hi")

    model.brain = think
    async with Deployment(chat, model, ["admin"], DATA_DIR=str(folder)) as team:
        crowded = chat.add_channel("crowded")
        await ask(0, chat.add_channel("first"))
        times = await asyncio.gather(
            *(ask(after, chat.add_channel("quiet")) for after in (5, 10, 60)),
            *(ask(number * ARRIVING / PEOPLE, crowded) for number in range(PEOPLE)),
        )
        posts = len(chat.messages.by_channel[crowded.id]) - PEOPLE
    print(f"the crowded channel: {statistics.median(times[3:]):.0f} s at the median, {posts} posts")
    print("a quiet one, at 5, 10 and 60 s:", ", ".join(f"{each:.2f} s" for each in times[:3]))


async def large(chat, model, folder):
    async def median():
        asked = (timed(team, chat.add_person("p"), channel, "@Admin 6 * 7") for _ in range(30))
        return f"{statistics.median([await each for each in asked]):.3f} s"

    def fill(connection):
        run = connection.execute(select(runs).filter_by(bot="admin")).mappings().first()
        older = [
            dict(run) | {"message_id": n, "author_id": n % 999, "started_at": time.time() - n}
            for n in range(1, RUNS)
        ]
        connection.execute(insert(runs), older)
        note = {"backend": "playground", "server_id": chat.guild.id, "agent": "admin", "at": 0}
        note |= {"private_to": 0, "text": "I like tea.", "importance": 0.5, "continues": False}
        connection.execute(insert(memories), [note | {"id": n} for n in range(1, MEMORIES)])
        links = [{"memory_id": n, "person_id": n % 999} for n in range(1, MEMORIES)]
        connection.execute(insert(memory_people), links)

    chat.api.lift_limits()
    async with Deployment(chat, model, DATA_DIR=str(folder)) as team:
        channel = chat.add_channel("room")
        print(f"a run, with an empty store: {await median()}")
        async with Store(Settings(data_dir=folder)) as store:
            await store.database.transact(fill)
        print(f"with {RUNS:,} runs and {MEMORIES:,} memories: {await median()}")


def peak_mib(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


async def flood(chat, model, folder):
    def stored():
        return sum(file.stat().st_size for file in (folder / "data").iterdir())

    (folder / "agents.yaml").write_text(HOSE)
    (folder / "hose.py").write_text("def flood(text): return 'x' * int(text)")
    team = Deployment(chat, model, ["hose"])
    team.folder = folder
    async with team:
        person, channel, before = chat.add_person("p"), chat.add_channel("room"), stored()
        seconds = await timed(team, person, channel, "@Hose 50000000")
        peak = peak_mib(team.processes["hose"].pid)
        print(f"refused in {seconds:.2f} s, at {peak:.0f} MiB, storing {stored() - before:,} bytes")


async def main(scene):
    with tempfile.TemporaryDirectory() as folder:
        async with ScriptedModel() as model, Playground() as chat:
            await scene(chat, model, Path(folder))


if __name__ == "__main__":
    scenes = {scene.__name__: scene for scene in (busy, large, flood)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=scenes)
    asyncio.run(main(scenes[parser.parse_args().scene]))
