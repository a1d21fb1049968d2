"""In the worker: embeds saved answers and gaps, finds the former, and groups the latter."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Engine, Row, Select, Table, bindparam, or_, select, update

from agents.librarian.likeness import Candidate, grouped, nearest_answers
from agents.librarian.tables import answers, wordings
from parley.memory.embedder import Embedder, Vectors
from parley.store.database import begin
from parley.store.schema.feedback import gaps

EMBEDDED_AT_ONCE = 32  # a question waits for one such batch at most
EMBEDDED_FOR_A_QUESTION = 500  # of its server's newest texts. The rest go by their words meanwhile
MOST_COMPARED = 10_000  # of a server's latest open gaps

Record = Row[*tuple[Any, ...]]


class DeskIndex:
    """It keeps nothing in memory, so what is edited or forgotten is gone from the next search."""

    def __init__(self, engine: Engine, backend: str) -> None:
        self._engine = engine
        self._backend = backend

    def search(
        self,
        embedder: Embedder | None,
        text: str,
        server_id: int,
        channel_ids: Sequence[int],
        is_choosy: bool = False,
        without: str | None = None,
    ) -> list[tuple[int, list[str]]]:
        """Among the server's answers that are for all or for those channels. See `nearest_answers`.

        `without` is a saved question to leave out.
        """
        is_open = answers.c.private_to.is_(None) | answers.c.private_to.in_(channel_ids)
        which = (answers.c.backend == self._backend) & (answers.c.server_id == server_id) & is_open
        if embedder:
            self._embed_answers(embedder, which, EMBEDDED_FOR_A_QUESTION)
        texts = {row.id: [row] for row in self._rows(select(answers).where(which))}
        theirs = wordings.c.answer_id.in_(select(answers.c.id).where(which))
        for row in self._rows(select(wordings).where(theirs).order_by(wordings.c.id)):
            if row.answer_id in texts and row.text != without:
                texts[row.answer_id].append(row)
        candidates = []
        for id, rows in texts.items():
            is_embedded = embedder and all(row.embedded_by == embedder.name for row in rows)
            vectors = _vectors(rows, embedder) if embedder and is_embedded else None
            candidates.append(Candidate(id, [row.text for row in rows], vectors))
        vector = embedder.embed([text])[0] if embedder else None
        return nearest_answers(text, vector, candidates, is_choosy)

    def work(self, embedder: Embedder) -> bool:
        """Does a little of the indexing. False if there was none to do."""
        ours = answers.c.backend == self._backend
        return self._embed_answers(embedder, ours, EMBEDDED_AT_ONCE) or self.group_gaps(embedder)

    def group_gaps(self, embedder: Embedder) -> bool:
        """Puts the next few gaps into groups. False if there were none."""
        columns = gaps.c.id, gaps.c.server_id, gaps.c.digest, gaps.c.question.label("text")
        is_open = (gaps.c.backend == self._backend) & gaps.c.closed_at.is_(None)
        waiting = select(*columns).where(is_open, _is_stale(gaps, embedder)).order_by(gaps.c.id)
        by_server = defaultdict(list)
        for row in self._rows(waiting.limit(EMBEDDED_AT_ONCE)):
            by_server[row.server_id].append(row)
        for server_id, new in by_server.items():
            placed = select(gaps.c.group_key, gaps.c.vector).where(is_open)
            placed = placed.filter_by(server_id=server_id, embedded_by=embedder.name)
            old = self._rows(placed.order_by(gaps.c.id.desc()).limit(MOST_COMPARED))
            vectors = embedder.embed([row.text for row in new])
            known = [row.group_key for row in old], _vectors(old, embedder)
            keys = grouped(*known, [row.digest for row in new], vectors)
            self._keep(gaps.c.question, new, vectors, embedder, group_key=keys)
        return bool(by_server)

    def _embed_answers(self, embedder: Embedder, which: ColumnElement[bool], most: int) -> bool:
        theirs, has_worked = wordings.c.answer_id.in_(select(answers.c.id).where(which)), False
        for table, wanted in ((answers, which), (wordings, theirs)):
            stale = select(table.c.id, table.c.text).where(wanted, _is_stale(table, embedder))
            if rows := self._rows(stale.order_by(table.c.id.desc()).limit(most)):
                self._keep(table.c.text, rows, embedder.embed([row.text for row in rows]), embedder)
                has_worked = True
        return has_worked

    def _keep(
        self,
        text: Any,
        rows: Sequence[Record],
        vectors: Vectors,
        embedder: Embedder,
        **more: Sequence[int],
    ) -> None:
        """A row whose `text` column has changed meanwhile is left for the next round."""
        same = update(text.table).where(
            text.table.c.id == bindparam("of"), text == bindparam("was")
        )
        values = [
            {"of": row.id, "was": row.text, "vector": vectors[index].astype("<f2").tobytes()}
            | {name: each[index] for name, each in more.items()}
            for index, row in enumerate(rows)
        ]
        with self._engine.begin() as connection:
            begin(connection, None)
            connection.execute(same.values(embedded_by=embedder.name), values)

    def _rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Record]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()


def _is_stale(table: Table, embedder: Embedder) -> ColumnElement[bool]:
    by = table.c.embedded_by
    return or_(by.is_(None), by < embedder.name, by > embedder.name)  # which an index can find


def _vectors(rows: Sequence[Record], embedder: Embedder) -> Vectors:
    packed = np.frombuffer(b"".join(row.vector for row in rows), "<f2")
    return packed.reshape(len(rows), embedder.width).astype(np.float32)
