"""Ranks one shelf's memories by a weighted sum of signals, since no single one is enough."""

import re
import time
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parley.memory.embedder import Vectors
from parley.memory.shelf import Cue
from parley.memory.topics import Topics, shares, topic_words
from parley.memory.word_index import WordIndex
from parley.memory.words import stem

WEIGHTS = {
    "sentence": 0.5,
    "topic": 1.0,
    "words": 0.7,
    "recency": 0.03,
    "importance": 0.1,
    "named": 0.3,  # the cue names the memory's speaker, or its month
}
# How far a line of a conversation takes on the relevance of the lines around it.
BEFORE, AFTER, BEST_OF_CONVERSATION = 0.2, 0.1, 0.25
HALF_LIFE = 3 * 86_400
LEAST_RELEVANCE = 0.5  # for a strict cue
SPEAKER = re.compile(r"(\w+(?: \w+)?): ")

COLUMNS = {
    "id": np.int64,
    "private_to": np.int64,
    "at": np.float64,
    "importance": np.float32,
    "continues": np.bool_,
}


@dataclass(frozen=True)
class Entry:
    id: int
    text: str
    private_to: int
    at: float
    importance: float
    continues: bool


class GrowingArray:
    """An array that is cheap to add rows to."""

    def __init__(self, type: Any, *shape: int) -> None:
        self.rows: NDArray[Any] = np.empty((0, *shape), type)
        self._buffer = self.rows

    def extend(self, rows: Any) -> None:
        start, end = len(self.rows), len(self.rows) + len(rows)
        if end > len(self._buffer):
            self._buffer = np.empty((end * 3 // 2, *self.rows.shape[1:]), self.rows.dtype)
            self._buffer[:start] = self.rows
        self._buffer[start:end] = rows
        self.rows = self._buffer[:end]


class Index:
    def __init__(self, width: int, topics: Topics) -> None:
        self._topics = topics
        self._columns = {name: GrowingArray(type) for name, type in COLUMNS.items()}
        self._sentences = GrowingArray(np.float32, width)
        self._words = WordIndex()
        self._rows_by_name: dict[str, array[int]] = defaultdict(lambda: array("i"))
        # A topic is stored as a weight for each keyword, which is far smaller than a second vector.
        self._vocabulary: dict[str, int] = {}
        self._keywords = GrowingArray(np.float32, width)
        self._first_share, self._share_word = GrowingArray(np.intp), GrowingArray(np.intp)
        self._share = GrowingArray(np.float32)

    def __len__(self) -> int:
        return len(self._sentences.rows)

    @property
    def last_id(self) -> int:
        return int(self._columns["id"].rows[-1]) if len(self) else 0

    def extend(self, entries: Sequence[Entry], sentences: Vectors) -> None:
        subjects = []
        for row, entry in enumerate(entries, len(self)):
            speaker = SPEAKER.match(entry.text)
            month = time.strftime("%B", time.gmtime(entry.at))
            for name in _names(f"{month} {speaker[1] if speaker else ''}"):
                self._rows_by_name[name].append(row)
            self._words.add(entry.text)
            subjects.append(topic_words(entry.text[speaker.end() if speaker else 0 :]) or [""])
        self._add_topics(subjects, sentences)
        for name, column in self._columns.items():
            column.extend([getattr(entry, name) for entry in entries])
        self._sentences.extend(sentences)

    def rank(self, cue: Cue, sentence: Vectors, among: Sequence[int] | None = None) -> list[int]:
        """Returns the ids of the best memories, with extra ones in case some are duplicates."""
        if not len(self):
            return []
        columns = {name: column.rows for name, column in self._columns.items()}
        visible = (columns["private_to"] == 0) | (columns["private_to"] == cue.private_to)
        if among is not None:
            visible &= np.isin(columns["id"], among)
        relevance = visible * (
            WEIGHTS["sentence"] * (self._sentences.rows @ sentence)
            + WEIGHTS["topic"] * self._by_topic(cue.text, sentence)
            + WEIGHTS["words"] * self._words.scores(cue.text)
        )
        recency = np.exp2(np.clip((columns["at"] - cue.now) / HALF_LIFE, -50, 0).astype(np.float32))
        scores = _in_context(relevance, columns["continues"])
        scores += WEIGHTS["recency"] * recency + WEIGHTS["importance"] * columns["importance"]
        for word in _names(cue.text) & self._rows_by_name.keys():
            scores[self._rows_by_name[word]] += WEIGHTS["named"]
        rows = np.flatnonzero(visible & (relevance >= LEAST_RELEVANCE) if cue.strict else visible)
        return [int(id) for id in columns["id"][rows[_best(scores[rows], 4 * cue.limit)]]]

    def _add_topics(self, subjects: list[list[str]], sentences: Vectors) -> None:
        seen = dict.fromkeys(word for words in subjects for word in words)
        new = [word for word in seen if word not in self._vocabulary]
        self._vocabulary |= {word: n for n, word in enumerate(new, len(self._vocabulary))}
        self._keywords.extend(self._topics.vectors(new))
        for words, sentence in zip(subjects, sentences, strict=True):
            numbers = [self._vocabulary[word] for word in words]
            self._first_share.extend([len(self._share.rows)])
            self._share.extend(shares(self._keywords.rows[numbers], sentence))
            self._share_word.extend(numbers)

    def _by_topic(self, text: str, sentence: Vectors) -> NDArray[Any]:
        """Scores each memory by the closest weighted pair of its keywords and the text's."""
        words = topic_words(text)
        vectors = self._topics.vectors(words)
        emphasis = np.array([self._words.idf(stem(word)) for word in words], np.float32)
        weighted = vectors * shares(vectors, sentence, emphasis)[:, None]
        similarity = (weighted @ self._keywords.rows.T).max(axis=0, initial=0)
        pairs = self._share.rows * similarity[self._share_word.rows]
        return np.maximum.reduceat(pairs, self._first_share.rows)


def _in_context(relevance: NDArray[Any], continues: NDArray[np.bool_]) -> NDArray[Any]:
    """Blends each line's relevance with that of the other lines of its conversation.

    An answer often shares no word with the query, while the question before it does.
    """
    is_continuation = continues[1:]
    rise = np.diff(relevance) * is_continuation
    starts = np.flatnonzero(np.r_[True, ~is_continuation])
    best = np.maximum.reduceat(relevance, starts).repeat(np.diff(np.r_[starts, len(relevance)]))
    scores: NDArray[Any] = relevance + BEST_OF_CONVERSATION * (best - relevance)
    scores[1:] -= BEFORE * rise
    scores[:-1] += AFTER * rise
    return scores


def _names(text: str) -> set[str]:
    """Returns the capitalised words, so that the verb "may" is not taken for the month."""
    return {word for word in re.findall(r"\w+", text) if word[0].isupper()}


def _best(scores: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The positions of the highest scores, the highest first."""
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[np.lexsort((-top, -scores[top]))]
