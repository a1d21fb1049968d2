"""Keywords, stemming and BM25: the ranking that needs no embedder."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
CLITIC = re.compile(r"\b\w+n['’]t\b|['’](?:s|m|d|re|ve|ll)\b")
SUFFIX = re.compile(r"(?<=\w{3})(?:ing|ed|ly|ment|ness|ation|ion|er)$")
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any are as at be because been before being both
        but by can could did do does doing during each for from get gets getting got had has have
        having he her here hers herself him himself his how i if in into is it its itself just me
        might more most much must my myself no nor not now of off on once only onto or other our
        ours out over own really same shall she should since so some such than that the their
        theirs them then there these they this those through to too until up us very was we were
        what when where which while who whom whose why will with would you your yours yourself""",
    )
)
LONGEST_ORDINARY_WORD = 30  # letters
BM25_K1, BM25_B = 1.2, 0.5  # term saturation, and the weight of a text's length


def keywords(text: str) -> list[str]:
    """Lists the distinct words of a text in order, without the stop words."""
    plain = CLITIC.sub("", unicodedata.normalize("NFKC", text).casefold())
    return list(dict.fromkeys(word for word in WORD.findall(plain) if word not in STOP_WORDS))


def stem(word: str) -> str:
    """Returns the stem that "bake", "bakes" and "baking" share.

    It is always a prefix of the word.
    """
    # Figures, codes and long strings seldom come twice, and would only fill the cache.
    is_ordinary = word.isalpha() and len(word) <= LONGEST_ORDINARY_WORD
    return _cached_stem(word) if is_ordinary else _stem(word)


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{2}[^su])s$", "", word)
    word = SUFFIX.sub("", word)
    word = re.sub(r"(?<=\w{3})(?:ie|[eiy])$", "", word)
    return re.sub(r"(?<=\w{2})([^\W\d])\1$", r"\1", word)


_cached_stem = lru_cache(2**14)(_stem)


def stems(text: str) -> set[str]:
    return set(map(stem, keywords(text)))


def idf(frequency: int, among: int) -> float:
    """BM25's inverse document frequency of a word that is in `frequency` of `among` texts."""
    return math.log(1 + (among - frequency + 0.5) / (frequency + 0.5))


class Bm25:
    """Scores texts for one query. A text of the usual length with all of its words scores 1.

    `frequencies` says how many of `among` texts have each word. A word of the query that it leaves
    out counts as much as the average one.
    """

    def __init__(
        self, query: Collection[str], frequencies: Mapping[str, int], among: int, usual: float
    ) -> None:
        self.weights = {word: idf(count, among) for word, count in sorted(frequencies.items())}
        self._total = (
            sum(self.weights.values()) / len(frequencies) * len(query) if frequencies else 1
        )
        self._usual = usual or 1

    def score(self, held: Any, length: Any) -> Any:
        """From the summed weights of the words that a text has, and its length. Arrays work too."""
        saturation = 1 + BM25_K1 * (1 - BM25_B + BM25_B * length / self._usual)
        return held / self._total * ((BM25_K1 + 1) / saturation)


def match_words(query: str, texts: Sequence[str]) -> list[float]:
    """The scores of texts that are seen once. word_index.py is for those that are kept."""
    wanted, held = stems(query), [stems(text) for text in texts]
    frequencies = Counter(word for words in held for word in words & wanted)
    bm25 = Bm25(wanted, frequencies, len(texts), sum(map(len, held)) / max(len(held), 1))
    return [
        bm25.score(sum(bm25.weights[word] for word in sorted(words & wanted)), len(words))
        for words in held
    ]
