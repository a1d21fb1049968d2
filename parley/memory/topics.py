"""What a text is about: the embeddings of its keywords, each by how much of its sense it holds."""

from collections.abc import Callable, Sequence

import numpy as np

from parley.memory.embedder import Vectors
from parley.memory.words import keywords

# These tell when and how something happens, and would make any two plans for Saturday alike.
INCIDENTAL = frozenset(
    """today tonight tomorrow yesterday morning afternoon evening night day days week weekend month
    year years monday tuesday wednesday thursday friday saturday sunday last next first new old good
    great like love enjoy want need think thinking know go going goes went gone come coming came
    make makes making made take taking took give gave keep keeps kept let put say says said thing
    things something somebody someone people time times always never often still every ever ago lot
    many one two three used""".split()  # noqa: SIM905
)
MOST_WORDS = 200_000
FOCUS = 2  # the higher, the more a topic is its one most telling keyword


class Topics:
    def __init__(self, embed: Callable[[Sequence[str]], Vectors], commonplace: Vectors) -> None:
        """`commonplace` is what all single words have in common, which says nothing of any."""
        self._embed = embed
        self._commonplace = commonplace
        self._known: dict[str, Vectors] = {}

    def vectors(self, words: Sequence[str]) -> Vectors:
        if len(self._known) > MOST_WORDS:
            self.forget()
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            centred = self._embed(new) - self._commonplace
            centred /= np.linalg.norm(centred, axis=1, keepdims=True)
            self._known.update(zip(new, centred, strict=True))
        found = np.array([self._known[word] for word in words], np.float32)
        return found.reshape(len(words), len(self._commonplace))

    def forget(self) -> None:
        self._known.clear()


def topic_words(text: str) -> list[str]:
    return [word for word in keywords(text) if word not in INCIDENTAL]


def shares(words: Vectors, sentence: Vectors, emphasis: Vectors | float = 1) -> Vectors:
    """How much of each word goes into the sentence's topic, which then has length 1."""
    weights: Vectors = np.maximum(words @ sentence, 0.01) ** FOCUS * emphasis
    return weights / (np.linalg.norm(weights @ words) or np.float32(1))
