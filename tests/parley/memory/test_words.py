import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.memory import words
from parley.memory.words import keywords, match_words, stem


@pytest.mark.parametrize(
    "forms", ["bake bakes baking baked", "party parties", "run runs running", "glass glasses"]
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_keywords_are_found_in_any_script():
    assert keywords("I don’t like Zoë's 猫と犬") == ["like", "zoë", "猫", "と", "犬"]


@given(st.text())
def test_a_stem_begins_its_word_so_that_the_store_can_search_for_it(text):
    assert all(word.startswith(stem(word)) for word in keywords(text))


@given(st.text(), st.lists(st.text(), max_size=5))
def test_every_text_gets_a_score(query, texts):
    assert [0 <= score < 3 for score in match_words(query, texts)] == [True] * len(texts)


def test_figures_and_long_strings_are_stemmed_but_not_kept():
    words._cached_stem.cache_clear()
    long_word = "ab" * 1000
    assert words.stems(f"48213 1990s {long_word}s baking") == {"48213", "1990", long_word, "bak"}
    assert words._cached_stem.cache_info().currsize == 1
