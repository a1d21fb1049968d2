import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.memory.word_index import WordIndex
from parley.memory.words import match_words

WORDS = st.sampled_from(["apple", "apples", "barn", "cart", "goat", "mill"])
TEXTS = st.lists(st.lists(WORDS, min_size=1).map(" ".join), min_size=1, max_size=8)


def index_of(texts):
    index = WordIndex()
    for text in texts:
        index.add(text)
    return index


@given(TEXTS)
def test_kept_texts_score_as_those_that_are_seen_once(texts):
    assert index_of(texts).scores(texts[0]) == pytest.approx(match_words(texts[0], texts), 1e-5)


@given(TEXTS, TEXTS, WORDS)
def test_hidden_texts_have_no_say_in_the_scores_of_the_others(texts, hidden, query):
    visible = np.arange(len(texts + hidden)) < len(texts)
    scores = index_of(texts + hidden).scores(f"{query} barn", visible)
    assert scores[visible] == pytest.approx(index_of(texts).scores(f"{query} barn"))
