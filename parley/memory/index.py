"""Ranks one shelf's memories. No one kind of relevance is enough, so it merges several."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parley.memory.embedder import Vectors
from parley.memory.shelf import Cue
from parley.memory.words import LENGTH_BIAS, SATURATION, keywords, rarity, stem

WEIGHTS = {"sentence": 1.0, "topic": 0.8, "words": 0.4, "recency": 0.05, "importance": 0.1}
HALF_LIFE = 3 * 86_400
KINDRED = 0.4  # how alike two keywords must be to share a topic
MOST_KINDRED = 40
MOST_KEYWORDS = 24
LEAST_RELEVANCE = 0.4  # for a strict cue

FACTS = np.dtype(
    [("id", "i8"), ("private_to", "i8"), ("at", "f8"), ("importance", "f4"), ("length", "f4")]
)


@dataclass(frozen=True)
class Entry:
    id: int
    text: str
    private_to: int
    at: float
    importance: float


class Pile:
    """An array that is cheap to add rows to."""

    def __init__(self, empty: NDArray[Any]) -> None:
        self.rows = self._room = empty

    def extend(self, rows: NDArray[Any]) -> None:
        start, end = len(self.rows), len(self.rows) + len(rows)
        if end > len(self._room):
            self._room = np.empty((end * 3 // 2, *rows.shape[1:]), self.rows.dtype)
            self._room[:start] = self.rows
        self._room[start:end] = rows
        self.rows = self._room[:end]


class Index:
    def __init__(self, width: int, embed_words: Callable[[Sequence[str]], Vectors]) -> None:
        self._embed_words = embed_words
        self._facts = Pile(np.empty(0, FACTS))
        self._sentences = Pile(np.empty((0, width), np.float32))
        self._topics = Pile(np.empty((0, width), np.float32))  # a row for each of the stems
        self._stems: list[str] = []
        self._holders: dict[str, array[int]] = defaultdict(lambda: array("i"))

    def __len__(self) -> int:
        return len(self._facts.rows)

    @property
    def last_id(self) -> int:
        return int(self._facts.rows["id"][-1]) if len(self) else 0

    def extend(self, entries: Sequence[Entry], sentences: Vectors) -> None:
        facts, new_words = [], []
        for row, entry in enumerate(entries, len(self)):
            words = {stem(word): word for word in keywords(entry.text)}
            for root, word in words.items():
                if root not in self._holders:
                    self._stems.append(root)
                    new_words.append(word)
                self._holders[root].append(row)
            facts.append((entry.id, entry.private_to, entry.at, entry.importance, len(words)))
        self._facts.extend(np.array(facts, FACTS))
        self._sentences.extend(sentences)
        self._topics.extend(self._embed_words(new_words))

    def rank(self, cue: Cue, sentence: Vectors, among: Sequence[int] | None = None) -> list[int]:
        """The ids of the best memories, with some to spare for those that say the same."""
        if not len(self):
            return []
        facts = self._facts.rows
        audible = (facts["private_to"] == 0) | (facts["private_to"] == cue.private_to)
        if among is not None:
            audible &= np.isin(facts["id"], among)
        words, topic = self._match(cue.text)
        relevance = (
            WEIGHTS["sentence"] * (self._sentences.rows @ sentence)
            + WEIGHTS["topic"] * topic
            + WEIGHTS["words"] * words
        )
        if cue.strict:
            audible &= relevance >= LEAST_RELEVANCE
        recency = np.exp2(np.minimum(facts["at"] - cue.now, 0) / HALF_LIFE)
        scores = (
            relevance + WEIGHTS["recency"] * recency + WEIGHTS["importance"] * facts["importance"]
        )
        rows = np.flatnonzero(audible)
        return [int(id) for id in facts["id"][rows[_best(scores[rows], 4 * cue.limit)]]]

    def _match(self, text: str) -> tuple[Vectors, Vectors]:
        """For each memory, the share of the text's keywords that it has, and that it comes near."""
        exact, near = np.zeros((2, len(self)), np.float32)
        wanted = list({stem(word): word for word in keywords(text)}.items())[:MOST_KEYWORDS]
        if not wanted or not self._stems:
            return exact, near
        likeness = self._embed_words([word for _, word in wanted]) @ self._topics.rows.T
        total = 0.0
        for (root, _), alike in zip(wanted, likeness, strict=True):
            holders = self._holders.get(root, array("i"))
            total += (weight := rarity(len(holders), len(self)))
            nearest = np.zeros(len(self), np.float32)
            for kin in _best(alike, MOST_KINDRED)[::-1]:
                if alike[kin] > KINDRED:
                    nearest[self._holders[self._stems[kin]]] = alike[kin]
            nearest[holders] = 1
            near += weight * nearest
            exact[holders] += weight
        length = self._facts.rows["length"]
        padding = 1 - LENGTH_BIAS + LENGTH_BIAS * length / length.mean()
        return exact / total * (SATURATION + 1) / (1 + SATURATION * padding), near / total


def _best(scores: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The positions of the highest scores, the highest first."""
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[np.lexsort((-top, -scores[top]))]
