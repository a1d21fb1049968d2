"""Keeps each shelf's index up to date with the store, and ranks memories with it."""

from dataclasses import asdict, fields

import numpy as np
from sqlalchemy import Engine, bindparam, select, update

from parley.memory.embedder import Embedder
from parley.memory.index import Entry, Index
from parley.memory.shelf import Cue, Shelf
from parley.memory.topics import Topics
from parley.store.database import begin
from parley.store.schema.memory import memories, memory_erasures, memory_people

BATCH = 500
MOST_INDEXED = 300_000  # memories; past this, the least recently used indexes are dropped


class Ranker:
    def __init__(self, engine: Engine, embedder: Embedder) -> None:
        self._engine = engine
        self._embedder = embedder
        self._indexes: dict[Shelf, tuple[int, Index]] = {}
        self._topics = Topics(embedder.embed)

    def rank(self, shelf: Shelf, cue: Cue) -> list[int]:
        index, among = self._index_of(shelf), None
        if cue.person is not None:
            theirs = select(memory_people.c.memory_id).filter_by(person_id=cue.person)
            with self._engine.connect() as connection:
                among = connection.scalars(theirs).all()
        return index.rank(cue, self._embedder.embed([cue.text])[0], among)

    def _index_of(self, shelf: Shelf) -> Index:
        with self._engine.connect() as connection:
            count = select(memory_erasures.c["count"]).filter_by(**asdict(shelf))
            erasures = connection.scalar(count) or 0
        seen, index = self._indexes.pop(shelf, (erasures, None))
        if index is None or seen != erasures:
            index = Index(self._embedder.width, self._topics)
        if seen != erasures:
            self._topics.forget()
        while self._index_next_batch(shelf, index) == BATCH:
            pass
        while sum(len(other) for _, other in self._indexes.values()) > MOST_INDEXED:
            del self._indexes[next(iter(self._indexes))]
        self._indexes[shelf] = erasures, index
        return index

    def _index_next_batch(self, shelf: Shelf, index: Index) -> int:
        unread = select(memories).where(shelf.rows, memories.c.id > index.last_id)
        with self._engine.connect() as connection:
            rows = connection.execute(unread.order_by(memories.c.id).limit(BATCH)).all()
        if rows:
            stale = {row.id: row.text for row in rows if row.embedded_by != self._embedder.name}
            fresh = self._embed_and_store(stale) if stale else {}
            packed = b"".join(fresh.get(row.id, row.vector) for row in rows)
            index.extend(
                [Entry(*(getattr(row, field.name) for field in fields(Entry))) for row in rows],
                np.frombuffer(packed, "<f2").reshape(len(rows), -1).astype(np.float32),
            )
        return len(rows)

    def _embed_and_store(self, texts: dict[int, str]) -> dict[int, bytes]:
        vectors = self._embedder.embed(list(texts.values())).astype("<f2")
        packed = {id: vector.tobytes() for id, vector in zip(texts, vectors, strict=True)}
        keep = update(memories).filter_by(id=bindparam("of"))
        with self._engine.begin() as connection:
            begin(connection, None)
            connection.execute(
                keep.values(embedded_by=self._embedder.name),
                [{"of": id, "vector": vector} for id, vector in packed.items()],
            )
        return packed
