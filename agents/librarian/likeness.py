"""Which saved answers a question is near, and which gaps belong together. Pure rules.

The figures were chosen on the training part of banking77, with the default embedder.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from parley.memory.embedder import Vectors
from parley.memory.words import match_words

MOST_SHOWN = 5
WORDS_WEIGHT = 0.1  # beside a cosine
LEAST_SCORE = 0.35
LEAST_IF_CHOOSY = 0.45  # for a small model, which seldom declines
LEAST_BY_WORDS = 0.2  # without the embedder
MOST_BEHIND = 0.25  # the best answer's score
# A gap's mean cosine with a group. It errs towards splitting, since an answer closes a whole group.
LEAST_LIKENESS = 0.55


@dataclass(frozen=True)
class Candidate:
    id: int
    texts: Sequence[str]  # the answer, and then its questions
    vectors: Vectors | None  # one for each text


def nearest_answers(
    text: str, vector: Vectors | None, candidates: Sequence[Candidate], is_choosy: bool = False
) -> list[tuple[int, list[str]]]:
    """The best few ids, each with that answer's questions, the nearest first."""
    words = match_words(text, [" ".join(each.texts) for each in candidates])
    scored = []
    for each, by_words in zip(candidates, words, strict=True):
        score, least, questions = by_words, LEAST_BY_WORDS, list(each.texts[1:])
        if vector is not None and each.vectors is not None:
            cosines = each.vectors @ vector
            centre = (each.vectors[1:] if questions else each.vectors).sum(axis=0)
            meaning = (cosines.max() + centre @ vector / np.linalg.norm(centre)) / 2
            score = float(meaning) + WORDS_WEIGHT * by_words
            least = LEAST_IF_CHOOSY if is_choosy else LEAST_SCORE
            questions = [questions[index] for index in np.argsort(-cosines[1:], kind="stable")]
        if score >= least:
            scored.append((score, each.id, questions))
    best = sorted(scored, reverse=True)[:MOST_SHOWN]
    return [(id, questions) for score, id, questions in best if score >= best[0][0] - MOST_BEHIND]


def grouped(
    keys: Sequence[int], vectors: Vectors, new_keys: Sequence[int], new_vectors: Vectors
) -> list[int]:
    """The group of each new gap, given those of the older ones. If none fits, it keeps its key."""
    rows = {key: row for row, key in enumerate(dict.fromkeys([*keys, *new_keys]))}
    by_row = list(rows)
    sums, counts = np.zeros((len(rows), new_vectors.shape[1]), np.float32), np.zeros(len(rows))

    def join(key: int, vector: Vectors) -> int:
        sums[rows[key]] += vector
        counts[rows[key]] += 1
        return key

    for key, vector in zip(keys, vectors, strict=True):
        join(key, vector)
    chosen = []
    for key, vector in zip(new_keys, new_vectors, strict=True):
        likeness = sums @ vector / np.maximum(counts, 1)
        best = int(likeness.argmax())
        chosen.append(join(by_row[best] if likeness[best] >= LEAST_LIKENESS else key, vector))
    return chosen
