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
# Alone, a word is embedded much by its spelling. In a frame, it is by what it calls to mind.
FRAME = "a story about {}"
ASSORTED = """table river bought green office brother window letter street broken music garden price
small school train shirt paper winter meeting chair friend carry light market engine careful
kitchen found town ticket story bottle phone wall learn corner heavy team visit box road name
building cold clock read family shop fixed"""


class Topics:
    def __init__(self, embed: Callable[[Sequence[str]], Vectors]) -> None:
        self._embed = embed
        # What all words have in common says nothing of any of them.
        self._commonplace = self._framed(ASSORTED.split()).mean(axis=0)
        self._known: dict[str, Vectors] = {}

    def vectors(self, words: Sequence[str]) -> Vectors:
        if len(self._known) > MOST_WORDS:
            self.forget()
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            centred = self._framed(new) - self._commonplace
            centred /= np.linalg.norm(centred, axis=1, keepdims=True)
            self._known.update(zip(new, centred, strict=True))
        found = np.array([self._known[word] for word in words], np.float32)
        return found.reshape(len(words), len(self._commonplace))

    def _framed(self, words: Sequence[str]) -> Vectors:
        return self._embed([FRAME.format(word) for word in words])

    def forget(self) -> None:
        self._known.clear()


def topic_words(text: str) -> list[str]:
    return [word for word in keywords(text) if word not in INCIDENTAL]


def shares(words: Vectors, sentence: Vectors, emphasis: Vectors | float = 1) -> Vectors:
    """How much of the sentence's sense each word holds, where the most telling one has 1."""
    weights: Vectors = np.maximum(words @ sentence, 0.01) * emphasis
    return weights / np.float32(weights.max(initial=1e-9))
