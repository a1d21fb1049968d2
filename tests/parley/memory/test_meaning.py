"""Recall with the real embedding model."""

from pathlib import Path

import pytest
from sqlalchemy import select, update

from parley.memory import Cue, Memory, Note, Shelf
from parley.memory.ranker import Ranker
from parley.store.database import connect, url_of
from parley.store.schema.memory import memories
from tests.support.unit_chat import ADA, GENERAL, new_request

CASES = Path(__file__).parents[2] / "cases"
PAIRS = [line.split("\t") for line in (CASES / "topic-pairs.tsv").read_text().splitlines()]
OTHERS = (CASES / "memories.txt").read_text().splitlines()


class Reader:
    def __init__(self, settings, embedder):
        self.engine = connect(url_of(settings))
        self.ranker = Ranker(self.engine, embedder)
        self.shelf = Shelf(settings.backend, 1, "admin")
        self.texts = {}

    def add(self, *texts, **more):
        with self.engine.begin() as connection:
            self.texts |= {self.shelf.add(connection, Note(t, **more)): t for t in texts}

    def recall(self, text, limit=3, **more):
        ids = self.ranker.rank(self.shelf, Cue(text, limit, **more))
        return [self.texts[id] for id in ids[:limit]]


@pytest.fixture
def reader(settings, store, embedder):
    yield (reader := Reader(settings, embedder))
    reader.engine.dispose()


def test_memories_are_found_by_meaning_and_by_topic_among_200(reader):
    reader.add(*OTHERS[:90], *(memory for _, memory in PAIRS), *OTHERS[90:])
    missed = [query for query, memory in PAIRS if memory not in reader.recall(query)]
    assert len(reader.texts) == 200
    assert PAIRS[0][0] not in missed and PAIRS[1][0] not in missed
    assert len(missed) <= 4


def test_of_equally_relevant_memories_the_recent_and_the_important_come_first(reader):
    reader.add("The Gate is shut", at=0, importance=1)
    reader.add("The GATE is shut", at=10**9)
    reader.add("The gate is shut", at=0)
    found = reader.recall("gate", now=10**9)
    assert [text.split()[1] for text in found] == ["Gate", "GATE", "gate"]


def test_an_answer_is_found_by_the_question_before_it(reader):
    reader.add(*OTHERS[:40], "Ann: Where did you go on your honeymoon?")
    reader.add("Bo: Oh, that was Peru.", continues=True)
    assert "Bo: Oh, that was Peru." in reader.recall("honeymoon destination", 2)


def test_a_strict_cue_recalls_nothing_irrelevant(reader):
    reader.add(*OTHERS[:30], "I am allergic to peanuts", "", "?!")
    assert reader.recall("What is the integral of x^2?", strict=True) == []
    assert reader.recall("Can I eat nuts?", strict=True) == ["I am allergic to peanuts"]


async def test_an_index_drops_what_another_process_forgot_and_hides_the_private(reader, store):
    reader.add("Ada keeps bees", people=[ADA.id])
    reader.add("Bob keeps wasps")
    reader.add("Cy keeps hornets", private_to=7)
    assert reader.recall("bees") == ["Ada keeps bees", "Bob keeps wasps"]
    await store.forget(ADA.id)
    assert reader.recall("bees") == ["Bob keeps wasps"]


async def test_a_change_of_model_embeds_again(reader, store, embedder):
    reader.add("I play the cello", "I grow leeks")
    await store.database.execute(update(memories).values(embedded_by="other", vector=b"12"))
    assert reader.recall("music", 1) == ["I play the cello"]
    assert set(await store.database.rows(select(memories.c.embedded_by))) == {(embedder.name,)}


async def test_an_agent_recalls_and_compares_through_the_worker(settings, store, embedder):
    memory = Memory("admin", settings, store, patience=None)
    request = await new_request(settings, store, "", place=GENERAL)
    await memory.remember(request, PAIRS[1][1])
    recalled = await memory.recall(request, PAIRS[1][0])
    near, far = await memory.similarities("water the plants", ["irrigate crops", "pay a bill"])
    await memory.close()
    assert recalled == [PAIRS[1][1]]
    assert near > far + 0.1
