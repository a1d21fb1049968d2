"""Keeps the index up to date with the store, embeds what is new, and searches."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import numpy as np
from sqlalchemy import Engine, Row, Select, bindparam, func, select, update

from agents.librarian.audience import title_of
from agents.librarian.index import Index
from agents.librarian.library import Library
from agents.librarian.tables import LOCK, passages, sources
from parley.memory.embedder import Embedder
from parley.store.database import begin

READ_AT_ONCE = 500
EMBEDDED_AT_ONCE = 8  # a question waits for one such batch at most
MOST_STALE = 5000  # deleted passages that the index may hold, beyond as many as there are others

Record = Row[*tuple[Any, ...]]


class Searcher:
    def __init__(self, engine: Engine, library: Library, embedder: Embedder | None = None) -> None:
        self.embedder = embedder  # without one, it searches by words alone
        self._engine = engine
        self._library = library
        self._index = Index()

    def search(
        self,
        text: str,
        shelves: Sequence[int],
        channel_ids: Sequence[int],
        most: int,
        is_choosy: bool = True,
    ) -> list[dict[str, str]]:
        """The best passages first, each with the fields of an Excerpt.

        A choosy search leaves out those that match far worse than the best.
        """
        self._read_new()
        vector = self.embedder.embed([text])[0] if self.embedder else None
        with self._engine.connect() as connection:
            missing = self._library.missing(connection)
        while True:
            ids = self._index.rank(text, vector, shelves, channel_ids, most, missing, is_choosy)
            rows = self._by_id(ids)
            if gone := [id for id in ids if id not in rows]:
                self._index.drop(gone)
            else:
                return [_excerpt(rows[id]) for id in ids]

    def work(self) -> bool:
        """Does a little of the indexing. False if there was none to do."""
        self._read_new()
        if not self.embedder or not (ids := self._index.lacking_vectors(READ_AT_ONCE)):
            return False
        rows, name = self._by_id(ids[:EMBEDDED_AT_ONCE]), self.embedder.name
        if stale := [row for row in rows.values() if row.embedded_by != name]:
            self._embed(stale, self.embedder)
            ids = ids[:EMBEDDED_AT_ONCE]
        rows, vectors = self._by_id(ids), []
        for id in ids:
            if id not in rows:
                self._index.drop([id])
                vectors.append(np.zeros(self.embedder.width, "<f2"))
            elif rows[id].embedded_by == name:
                vectors.append(np.frombuffer(rows[id].vector, "<f2"))
            else:
                break
        if vectors:
            self._index.add_vectors(np.array(vectors, np.float32))
        return True

    def _read_new(self) -> None:
        begun_with = len(self._index)
        while rows := self._rows(
            self._passages().where(passages.c.id > self._index.last_id).limit(READ_AT_ONCE)
        ):
            for row in rows:
                heading = row.place if row.place.startswith("section") else ""
                words = f"{_subject(row)} {heading.removeprefix('section')} {row.text}"
                self._index.add(row.id, row.source_id, row.server_id, row.channel_id, words)
        if len(self._index) > max(begun_with, MOST_STALE):
            [(stored,)] = self._rows(select(func.count()).select_from(passages))
            if len(self._index) > 2 * stored + MOST_STALE:
                self._index = Index()
                self._read_new()

    def _embed(self, rows: Sequence[Record], embedder: Embedder) -> None:
        vectors = embedder.embed([f"{_subject(row)}\n{row.text}" for row in rows]).astype("<f2")
        keep = update(passages).filter_by(id=bindparam("of")).values(embedded_by=embedder.name)
        with self._engine.begin() as connection:
            begin(connection, LOCK)
            pairs = zip(rows, vectors, strict=True)
            connection.execute(keep, [{"of": row.id, "vector": v.tobytes()} for row, v in pairs])

    def _by_id(self, ids: Sequence[int]) -> dict[int, Record]:
        return {row.id: row for row in self._rows(self._passages().where(passages.c.id.in_(ids)))}

    def _passages(self) -> Select[*tuple[Any, ...]]:
        # `+ 0` makes the database start from the passages' ids, and not from each source.
        joined = select(passages, sources.c.name, sources.c.server_id, sources.c.channel_id).join(
            sources, sources.c.id == passages.c.source_id + 0
        )
        return joined.where(self._library.ours).order_by(passages.c.id)

    def _rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Record]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()


def _subject(row: Record) -> str:
    """A file's name often says what its passages are about, when they themselves do not."""
    return "" if row.channel_id else PurePath(row.name).stem.replace("_", " ")


def _excerpt(row: Record) -> dict[str, str]:
    return {"title": title_of(row.name), "place": row.place, "text": row.text, "link": row.link}
