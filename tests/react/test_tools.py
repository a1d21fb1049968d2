from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.errors import CallFailed
from react.tools import Tool, ToolCall
from react.written_calls import read_call

PROPERTIES = {"text": {"type": "string"}, "count": {"type": "integer"}}
FIND = Tool("find", "", {"type": "object", "properties": PROPERTIES, "required": ["text"]})
TOOLS = [FIND, Tool("stop", "", {"type": "object"})]


@pytest.mark.parametrize(
    "text",
    [
        'find {"text": "007", "count": 2}',
        "find text=007 count=2",
        "`find(text='007', count=2)`",
        '```json\n{"tool": "find", "arguments": {"text": "007", "count": 2}}\n```',
        '{"tool": "find", "text": "007", "count": 2}',
        '{"text": "007", "count": 2}',
    ],
)
def test_a_call_is_read_in_each_usual_form(text):
    assert read_call(text, TOOLS) == ToolCall(FIND, {"text": "007", "count": 2})


@pytest.mark.parametrize("text", ["find my keys", "find Ada's keys", "hello", "x=2, what is x?"])
def test_words_are_left_to_the_model(text):
    assert read_call(text, TOOLS) is None


@pytest.mark.parametrize("text", ['find {"text": "a", "count": 15', "fnid {}", '{"other": 1}'])
def test_a_broken_call_is_refused_and_not_repaired(text):
    with pytest.raises(CallFailed):
        read_call(text, TOOLS)


def test_a_schema_is_not_followed_to_another_address(tmp_path):
    (other := tmp_path / "schema.json").write_text("{}")
    assert "is faulty" in ToolCall(Tool("t", "", {"$ref": other.as_uri()}), {}).problem()


@given(st.text(), st.integers())
def test_a_call_reads_back_as_it_is_shown(text, count):
    call = ToolCall(FIND, {"text": text, "count": count})
    assert read_call(str(call), TOOLS) == call


@given(st.text("find stop{}[]()=\"':,1`\\"))
def test_any_text_is_a_call_or_words_or_a_plain_refusal(text):
    with suppress(CallFailed):
        assert not (call := read_call(text, TOOLS)) or call.tool in TOOLS
