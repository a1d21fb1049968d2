"""How well and how fast memory recalls. It needs nothing but a plain install.

    python benchmarks/memory.py [--json] FILE...    recall at 10, against two baselines
    python benchmarks/memory.py --speed 100000      the time of one recall, apart from embedding

A FILE is a conversation of LoCoMo (Maharana et al., ACL 2024), in this form:
{"turns": [{"id", "when", "speaker", "text"}], "questions": [{"question", "evidence": [id]}]}
"""

import argparse
import asyncio
import json
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from datetime import UTC
from pathlib import Path
from statistics import mean, median

import numpy as np
from dateutil import parser as dates
from pydantic import BaseModel, ValidationError
from sqlalchemy import insert

from parley.errors import SetupError
from parley.memory import Cue, Memory, Note, Shelf
from parley.memory.embedder import Embedder
from parley.memory.ranker import Ranker
from parley.memory.words import idf
from parley.settings import Settings, load_settings, read_text
from parley.store import Store
from parley.store.database import connect, url_of
from parley.store.schema.memory import memories

TOP = 10


class Turn(BaseModel):
    id: str | int
    when: str | None = None
    speaker: str
    text: str


class Question(BaseModel):
    question: str
    evidence: list[str | int] = []


class Conversation(BaseModel):
    turns: list[Turn]
    questions: list[Question]


def read(path):
    try:
        return Conversation.model_validate_json(read_text(path))
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise SetupError(f"{path} is not a conversation. {where} {problem['msg']}") from None


def timestamp(when):
    try:
        return dates.parse(when or "", fuzzy=True).replace(tzinfo=UTC).timestamp()
    except (ValueError, OverflowError):
        return 0


async def by_parley(memory, store, shelf, turns, texts, questions):
    notes = [
        Note(text, at=timestamp(turn.when), continues=n > 0 and turn.when == turns[n - 1].when)
        for n, (turn, text) in enumerate(zip(turns, texts, strict=True))
    ]
    ids = await store.database.transact(lambda c: [shelf.add(c, note) for note in notes])
    now = max(note.at for note in notes)
    found = [await memory.search(shelf, Cue(question, TOP, now=now)) for question in questions]
    return [[ids.index(each.id) for each in best] for best in found]


def by_bm25(texts, questions, k1=1.5, b=0.75):
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in texts]
    lengths = np.array([count.total() for count in counts])
    for question in questions:
        scores = np.zeros(len(texts))
        for word in re.findall(r"\w+", question.lower()):
            often = np.array([count[word] for count in counts])
            saturated = often * (k1 + 1) / (often + k1 * (1 - b + b * lengths / lengths.mean()))
            scores += idf(np.count_nonzero(often), len(texts)) * saturated
        yield np.argsort(-scores, kind="stable")[:TOP]


async def quality(conversations, memory, store, embedder):
    shares = {"parley": [], "bm25": [], "embeddings": []}
    for number, conversation in enumerate(conversations):
        turns, asked = conversation.turns, [q for q in conversation.questions if q.evidence]
        if not turns or not asked:
            continue
        texts = [f"{turn.speaker}: {turn.text}" for turn in turns]
        questions = [each.question for each in asked]
        shelf = Shelf(store.backend, number, "benchmark")
        ours, questions_at, texts_at = await asyncio.gather(
            by_parley(memory, store, shelf, turns, texts, questions),
            *(asyncio.to_thread(embedder.embed, each) for each in (questions, texts)),
        )
        rankings = {
            "parley": ours,
            "bm25": by_bm25(texts, questions),
            "embeddings": np.argsort(-(questions_at @ texts_at.T))[:, :TOP],
        }
        for name, ranking in rankings.items():
            for question, rows in zip(asked, ranking, strict=True):
                evidence = set(question.evidence)
                shares[name].append(len(evidence & {turns[row].id for row in rows}) / len(evidence))
    if not shares["parley"]:
        raise SetupError("There is no question with evidence in those files.")
    return {"recall_at_10": {name: round(mean(found), 4) for name, found in shares.items()}}


class RandomEmbedder:
    """Takes no time, and ranking costs the same whatever the vectors hold."""

    name, width = "random", 384
    chance = np.random.default_rng(0)

    def embed(self, texts):
        return self.chance.standard_normal((len(texts), self.width), np.float32) / self.width**0.5


async def speed(count, settings, store):
    """Ranking and reading the best ten, among texts of 12 words from 10,000, by Zipf's law."""
    embedder, shelf = RandomEmbedder(), Shelf(store.backend, 0, "benchmark")
    chance = embedder.chance
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aou"]
    words = np.array(["".join(chance.choice(syllables, 3)) for _ in range(10_000)])
    odds = 1 / np.arange(10, 10 + len(words))
    texts = [" ".join(row) for row in chance.choice(words, (count + 100, 12), p=odds / odds.sum())]
    vectors = embedder.embed(texts[:count]).astype("<f2")
    same = vars(shelf) | {"private_to": 0, "importance": 0.5, "embedded_by": embedder.name}
    rows = [
        same | {"text": text, "at": time.time() - n, "continues": n % 4 > 0, "vector": v.tobytes()}
        for n, (text, v) in enumerate(zip(texts, vectors, strict=False))
    ]
    await store.database.transact(lambda connection: connection.execute(insert(memories), rows))
    engine, times = connect(url_of(settings)), []
    ranker = Ranker(engine, embedder)
    for query in texts[count:]:
        start, start_cpu, cue = time.perf_counter(), time.process_time(), Cue(query, TOP)
        with engine.connect() as connection:
            shelf.fetch(connection, cue, ranker.rank(shelf, cue))
        times.append((time.perf_counter() - start, time.process_time() - start_cpu))
    engine.dispose()
    return {
        "memories": count,
        "indexing_cpu_s": round(times[0][1], 1),
        "median_ms": round(1000 * median(wall for wall, _ in times[1:]), 1),
        "median_cpu_ms": round(1000 * median(cpu for _, cpu in times[1:]), 1),
    }


async def main(options):
    conversations = [read(path) for path in options.files]
    model = load_settings().embedding_model
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = Settings(data_dir=folder, embedding_model=model)
        store = await stack.enter_async_context(Store(settings))
        if options.speed:
            return await speed(options.speed, settings, store)
        memory = Memory("benchmark", settings, store, patience=None)
        stack.push_async_callback(memory.close)
        if not await memory.similarities("a", ["a"]):
            raise SetupError("The benchmark needs the embedding model.")
        return await quality(conversations, memory, store, Embedder(model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--speed", type=int, metavar="MEMORIES")
    options = parser.parse_args()
    if not options.files and not options.speed:
        parser.error("give a FILE, or --speed")
    try:
        print(json.dumps(asyncio.run(main(options)), indent=None if options.json else 2))
    except SetupError as error:
        sys.exit(str(error))
