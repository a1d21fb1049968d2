import json

from hypothesis import given
from hypothesis import strategies as st

from parley.model.json_objects import objects
from parley.text import clean, clean_json

ANY_TEXT = st.lists(st.sampled_from([*"aé😀\n", "\ud83d", "\ude00 ", "\udcff "])).map("".join)
VALUES = st.recursive(
    ANY_TEXT | st.integers() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(ANY_TEXT, inner),
    max_leaves=8,
)


@given(st.text())
def test_whole_text_is_left_as_it_is(text):
    assert clean(text) == text


@given(VALUES)
def test_a_cleaned_value_can_be_encoded_and_needs_no_more_cleaning(value):
    encoded = json.dumps(cleaned := clean_json(value), ensure_ascii=False).encode()
    assert json.loads(encoded) == cleaned == clean_json(cleaned)


def test_a_models_json_is_cleaned_at_any_depth_even_if_it_needs_repair():
    for ending in ("}", ",}"):
        [(_, fields)] = objects(r'{"a": [{"b": "half \ud83d", "c": "\ud83d\ude00"}]' + ending)
        assert fields["a"][0]["b"] == "half ?"
        assert ending != "}" or fields["a"][0]["c"] == "😀"
