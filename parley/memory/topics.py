"""A text's topic: the embeddings of its keywords, weighted by their share of its meaning."""

from collections.abc import Callable, Sequence

import numpy as np

from parley.memory.embedder import Vectors
from parley.memory.words import keywords

# These words say when or how something happens, and not what it is about. They would make any two
# plans for Saturday look alike.
INCIDENTAL = frozenset(
    """today tonight tomorrow yesterday morning afternoon evening night day days week weekend month
    year years monday tuesday wednesday thursday friday saturday sunday last next first new old good
    great like love enjoy want need think thinking know go going goes went gone come coming came
    make makes making made take taking took give gave keep keeps kept let put say says said thing
    things something somebody someone people time times always never often still every ever ago lot
    many one two three used""".split()  # noqa: SIM905
)
MOST_WORDS = 200_000
# The embedding of a lone word depends much on its spelling. Inside a phrase, it depends on the
# word's meaning.
TEMPLATE = "a story about {}"
SAMPLE_WORDS = """table river bought green office brother window letter street broken music garden
price small school train shirt paper winter meeting chair friend carry light market engine careful
kitchen found town ticket story bottle phone wall learn corner heavy team visit box road name
building cold clock read family shop fixed"""


class Topics:
    def __init__(self, embed: Callable[[Sequence[str]], Vectors]) -> None:
        self._embed = embed
        # The mean of some ordinary words is subtracted, since it says nothing about any one word.
        self._mean_vector = self._embed_in_template(SAMPLE_WORDS.split()).mean(axis=0)
        self._known: dict[str, Vectors] = {}

    def vectors(self, words: Sequence[str]) -> Vectors:
        if len(self._known) > MOST_WORDS:
            self.forget()
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            centred = self._embed_in_template(new) - self._mean_vector
            centred /= np.linalg.norm(centred, axis=1, keepdims=True)
            self._known.update(zip(new, centred, strict=True))
        found = np.array([self._known[word] for word in words], np.float32)
        return found.reshape(len(words), len(self._mean_vector))

    def _embed_in_template(self, words: Sequence[str]) -> Vectors:
        return self._embed([TEMPLATE.format(word) for word in words])

    def forget(self) -> None:
        self._known.clear()


def topic_words(text: str) -> list[str]:
    return [word for word in keywords(text) if word not in INCIDENTAL]


def shares(words: Vectors, sentence: Vectors, emphasis: Vectors | float = 1) -> Vectors:
    """Weights each word by its similarity to the sentence, scaled so that the highest is 1."""
    weights: Vectors = np.maximum(words @ sentence, 0.01) * emphasis
    return weights / np.float32(weights.max(initial=1e-9))
