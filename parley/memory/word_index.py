"""The words of many texts, kept so that a query need not read them again. It needs numpy."""

from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parley.memory.words import Bm25, idf, stems


class WordIndex:
    def __init__(self) -> None:
        self._rows_by_stem: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._lengths = array("f")

    def add(self, text: str) -> None:
        for root in (roots := stems(text)):
            self._rows_by_stem[root].append(len(self._lengths))
        self._lengths.append(len(roots))

    def idf(self, root: str) -> float:
        return idf(len(self._rows_by_stem.get(root, ())), len(self._lengths))

    def scores(self, query: str, visible: NDArray[np.bool_] | None = None) -> NDArray[Any]:
        """Each text's BM25. Texts that are not `visible` have no say in the others' scores."""
        lengths = np.array(self._lengths)
        rows = {root: np.array(self._rows_by_stem.get(root, ()), np.intp) for root in stems(query)}
        counted = lengths if visible is None else lengths[visible]
        frequencies = {
            root: len(each) if visible is None else int(visible[each].sum())
            for root, each in rows.items()
        }
        bm25 = Bm25(rows, frequencies, len(counted), counted.mean())
        held = np.zeros(len(lengths), np.float32)
        for root, weight in bm25.weights.items():
            held[rows[root]] += weight
        return np.asarray(bm25.score(held, lengths))
