"""The help desk on banking77, a folder with train.csv and test.csv, and /gaps on a large store.

    python -m benchmarks.help_desk search FOLDER
    python -m benchmarks.help_desk model FOLDER RESULTS.jsonl COUNT    (run it again to resume)
    python -m benchmarks.help_desk groups FOLDER
    python -m benchmarks.help_desk speed RUNS [postgres]

Five wordings of each topic are saved from train.csv, and test.csv is asked. A saved answer's text
is only a number, so it gives nothing away. The thresholds were chosen on train.csv alone.
"""

import asyncio
import csv
import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import insert, select

from agents.librarian.choosing import QUESTIONS_SHOWN, choose
from agents.librarian.desk_index import DeskIndex
from agents.librarian.saved_answers import OWNER, Draft, SavedAnswers
from parley.local import with_a_model
from parley.memory.embedder import Embedder
from parley.model import Model
from parley.settings import Settings, load_settings
from parley.store.database import connect, url_of
from parley.store.schema.core import runs
from parley.store.schema.feedback import gaps
from parley_cli.help_desk import library_store
from tests.support.feedback import asked
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel
from tests.support.stage import Stage
from tests.support.unit_chat import GENERAL

WORDINGS = 5
SERVER = GENERAL.server_id


def read(folder, part):
    with Path(folder, f"{part}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["text"].strip(), row["category"]) for row in csv.DictReader(file)]
    random.Random(29).shuffle(rows)
    return rows


def read_lines(path):
    return path.read_text().splitlines() if path.exists() else []


def append(path, row):
    with path.open("a") as file:
        file.write(json.dumps(row) + "\n")


@asynccontextmanager
async def empty_desk():
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data_dir=Path(folder))
        async with library_store(settings) as store:
            index = DeskIndex(connect(url_of(settings)), store.backend)
            yield store, index, Embedder(load_settings().embedding_model)


@asynccontextmanager
async def stocked_desk(folder):
    """Gives a search, and each topic's answer. That has a channel to itself, to be left out by."""
    by_topic = defaultdict(list)
    for text, topic in read(folder, "train"):
        by_topic[topic].append(text)
    async with empty_desk() as (store, index, embedder):
        saved, channels = SavedAnswers(store, SERVER), {t: n for n, t in enumerate(by_topic, 1)}
        ids = {
            topic: await saved.save(Draft(by_topic[topic][:WORDINGS], f"No. {n}.", n), OWNER)
            for topic, n in channels.items()
        }
        answers = {answer.id: answer for answer in await saved.listed()}

        def search(text, is_choosy, left_out=None):
            among = [id for topic, id in channels.items() if topic != left_out]
            found = index.search(embedder, text, SERVER, among, is_choosy)
            return [replace(answers[id], questions=some[:QUESTIONS_SHOWN]) for id, some in found]

        yield search, ids


async def search(folder):
    questions = read(folder, "test")
    async with stocked_desk(folder) as (find, ids):
        for is_choosy in (False, True):
            counts = Counter()
            for text, topic in questions:
                shown = [answer.id for answer in find(text, is_choosy)]
                counts["among those shown"] += ids[topic] in shown
                counts["shown first"] += shown[:1] == [ids[topic]]
                counts["left out, and nothing shown"] += not find(text, is_choosy, topic)
            model = "with aids" if is_choosy else "without aids"
            print(f"{len(ids)} topics, {len(questions)} questions, a model {model}:", dict(counts))


async def model(folder, results, count):
    """Each question is asked with its topic saved, and again with it left out."""
    path, questions = Path(results), read(folder, "test")[: int(count)]
    lines = read_lines(path)
    done = {row["text"]: row for row in map(json.loads, lines)}
    async with with_a_model(load_settings()) as settings, stocked_desk(folder) as (find, ids):
        chooser = Model(settings)
        for text, topic in questions:
            if text not in done:
                given, instead = [
                    await choose(find(text, chooser.has_aids, left_out), text, chooser, None)
                    for left_out in (None, topic)
                ]
                outcome = "none" if not given else "right" if given.id == ids[topic] else "wrong"
                done[text] = {"text": text, "given": outcome, "declined": not instead}
                append(path, done[text])
        await chooser.close()
    rows = [done[text] for text, _ in questions]
    print(f"Of {len(rows)}, the answer given was:", dict(Counter(row["given"] for row in rows)))
    print("Declined with the topic left out:", sum(row["declined"] for row in rows))


async def groups(folder):
    """B-cubed: how much of a question's group has its topic, and of its topic is in its group."""
    topics = {}
    async with empty_desk() as (store, index, embedder):
        for text, topic in read(folder, "test"):
            topics[await asked(store, text)] = topic
        while index.group_gaps(embedder):
            pass
        rows = await store.database.rows(select(gaps.c.group_key, gaps.c.message_id))
    pairs = [(key, topics[id]) for key, id in rows]
    both, sizes, of_topic = Counter(pairs), Counter(k for k, _ in pairs), Counter(topics.values())
    precision = statistics.mean(both[key, topic] / sizes[key] for key, topic in pairs)
    recall = statistics.mean(both[key, topic] / of_topic[topic] for key, topic in pairs)
    print(f"{len(pairs)} questions on {len(of_topic)} topics became {len(sizes)} gaps.")
    print(f"B-cubed precision {precision:.2f}, recall {recall:.2f}")


async def speed(count, database="sqlite"):
    """From the command to its response, through a real bot. One run in five is an open gap."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = database == "postgres" and stack.enter_context(running_postgres()).new_database()
        settings = Settings(data_dir=folder, database_url=SecretStr(url) if url else None)
        async with ScriptedModel() as scripted, Stage(settings, scripted) as stage:
            homes = [stage.playground.add_channel(f"room-{n}").id for n in range(50)]
            await _fill(stage, int(count), homes)
            await stage.start("librarian")
            moderator, times = stage.playground.add_person("mod", moderator=True), []
            for _ in range(10):
                began = time.perf_counter()
                [first, *_] = await moderator.command(stage.channel, "gaps")
                times.append(time.perf_counter() - began)
    print(first.content.partition("\n")[0])
    print(
        f"{database}: {statistics.median(times):.2f} s at the median, {max(times):.2f} s at worst"
    )


async def _fill(stage, count, homes):
    chance, now = random.Random(29), time.time()
    for start in range(0, count, 5000):
        made = [
            {"backend": "playground", "bot": "admin", "message_id": id + 1}
            | {"server_id": stage.guild.id, "channel_id": chance.choice(homes)}
            | {"question": f"How does number {id} of these things work?"}
            for id in range(start, min(start + 5000, count))
        ]
        run = {"chat": "", "depth": 0, "sender": "person", "author_id": 1, "attempts": 0}
        run |= {"paused": False, "remembered": True, "started_at": now, "answer": "So. " * 80}
        finished = [each | run | {"chain_id": f"admin {each['message_id']}"} for each in made]
        gap = {"is_private": False, "asked_at": now, "is_unanswered": True, "wants_notice": False}
        gap |= {"embedded_by": stage.settings.embedding_model, "vector": bytes(768)}
        unanswered = [
            each
            | gap
            | {"home_id": each["channel_id"], "person_id": chance.randrange(5000)}
            | {"digest": each["message_id"], "group_key": int(5000 ** chance.random())}
            for each in made[::5]
        ]
        for table, rows in ((runs, finished), (gaps, unanswered)):
            await stage.store.database.transact(lambda c, t=table, r=rows: c.execute(insert(t), r))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (search, model, groups, speed)}
    if len(sys.argv) < 3 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    asyncio.run(jobs[sys.argv[1]](*sys.argv[2:]))
