"""Indexing and search with the real embedding model."""

import pytest

from agents.librarian import searcher as searching
from agents.librarian.library import Entry, Library
from agents.librarian.searcher import Searcher
from agents.librarian.tables import TABLES
from parley.store.database import connect, url_of

TEXTS = [f"Meeting {n} is in room {n * 3}." for n in range(30)] + ["Puppies must stay outside."]


class Counting:
    def __init__(self, embedder):
        self.name, self.width, self._embedder = embedder.name, embedder.width, embedder
        self.count = 0

    def embed(self, texts):
        self.count += len(texts)
        return self._embedder.embed(texts)


class Shelves:
    def __init__(self, engine, embedder):
        self.engine, self.embedder = engine, Counting(embedder)
        self.library = Library("test", "librarian")
        self.restart()

    def restart(self):
        self.searcher = Searcher(self.engine, self.library, self.embedder)

    def fill(self, texts, place="page 1"):
        with self.engine.begin() as connection:
            id = self.library.enlist(connection, 1, "file", "notes.txt")
            self.library.fill(connection, id, "x", [Entry(place, text) for text in texts], "")

    def index(self):
        while self.searcher.work():
            pass

    def best(self, text):
        return [found["text"] for found in self.searcher.search(text, [1], [], 1)]


@pytest.fixture
def shelves(settings, store, embedder):
    engine = connect(url_of(settings))
    with engine.begin() as connection:
        TABLES.install(connection)
    yield Shelves(engine, embedder)
    engine.dispose()


def test_a_passage_is_found_by_its_words_at_once_and_by_its_meaning_later(shelves):
    shelves.fill(TEXTS)
    assert shelves.best("puppies") == TEXTS[-1:]
    assert shelves.best("can I bring my dog") == []
    shelves.index()
    assert shelves.best("can I bring my dog") == TEXTS[-1:]


def test_nothing_is_embedded_twice_across_a_kill_an_edit_or_a_move(shelves):
    shelves.fill(TEXTS)
    shelves.searcher.work()
    shelves.restart()
    shelves.index()
    shelves.fill([*TEXTS[1:], "Bikes go in the shed."], place="page 2")
    shelves.index()
    assert shelves.embedder.count == len(TEXTS) + 1
    assert shelves.best("where do I leave a bicycle") == ["Bikes go in the shed."]


def test_another_embedding_model_embeds_everything_again(shelves):
    shelves.fill(TEXTS)
    shelves.index()
    shelves.embedder.name = "another"
    shelves.restart()
    shelves.index()
    assert shelves.embedder.count == 2 * len(TEXTS)


def test_deleted_passages_are_never_found_and_do_not_pile_up(shelves, monkeypatch):
    monkeypatch.setattr(searching, "MOST_STALE", 10)
    for round in range(20):
        shelves.fill([f"{text} Version v{round}." for text in TEXTS[:5]])
        assert f"v{round}." in shelves.best("meeting version v0")[0]
    assert len(shelves.searcher._index) <= 25
