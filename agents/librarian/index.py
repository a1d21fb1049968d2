"""Ranks passages by their words (BM25) and by their meaning."""

from collections.abc import Collection, Sequence

import numpy as np

from parley.memory.embedder import Vectors
from parley.memory.index import GrowingArray
from parley.memory.word_index import WordIndex

LEAST_SHARE = 0.6  # of the best score. Passages below it slow and distract a small model
ROW = np.dtype(
    [(name, "i8") for name in ("id", "source_id", "server_id", "channel_id")] + [("is_gone", "?")]
)


class Index:
    """Rows are added in the order of their ids. Their vectors follow later, in the same order."""

    def __init__(self) -> None:
        self._table = GrowingArray(ROW)
        self._words = WordIndex()
        self._vectors: GrowingArray | None = None

    def __len__(self) -> int:
        return len(self._table.rows)

    @property
    def last_id(self) -> int:
        return int(self._table.rows["id"][-1]) if len(self) else 0

    def add(self, id: int, source_id: int, server_id: int, channel_id: int, text: str) -> None:
        self._words.add(text)
        self._table.extend([(id, source_id, server_id, channel_id, False)])

    def lacking_vectors(self, most: int) -> list[int]:
        """The ids of the next passages to be given theirs."""
        start = len(self._vectors.rows) if self._vectors else 0
        return [int(id) for id in self._table.rows["id"][start : start + most]]

    def add_vectors(self, vectors: Vectors) -> None:
        self._vectors = self._vectors or GrowingArray(np.float32, vectors.shape[1])
        self._vectors.extend(vectors)

    def drop(self, ids: Sequence[int]) -> None:
        self._table.rows["is_gone"][np.searchsorted(self._table.rows["id"], ids)] = True

    def rank(
        self,
        text: str,
        vector: Vectors | None,
        server_ids: Collection[int],
        channel_ids: Collection[int],
        most: int,
        but_sources: Collection[int] = (),
        is_choosy: bool = True,
    ) -> list[int]:
        """The ids of the best passages among those servers' files and those channels' messages."""
        table = self._table.rows
        visible = np.isin(table["server_id"], [*server_ids]) & ~table["is_gone"]
        visible &= np.isin(table["channel_id"], [0, *channel_ids])
        visible &= ~np.isin(table["source_id"], [*but_sources])
        if not visible.any():
            return []
        words = self._words.scores(text, visible)
        meaning = words.copy()  # stands in until a passage has its vector
        if self._vectors and vector is not None:
            meaning[: len(self._vectors.rows)] = self._vectors.rows @ vector
        scores = (meaning + words) * visible
        best = np.argsort(-scores, kind="stable")[:most]
        least = LEAST_SHARE * max(scores.max(), 0) if is_choosy else 0
        return [int(id) for id in table["id"][best[scores[best] > least]]]
