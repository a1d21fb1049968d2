import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.trader.model_output import OPEN, Call, read_output

A, B, C = (Call(name, {"x": "1"}) for name in "abc")
a, b, c = (call.tagged() for call in (A, B, C))
UNREADABLE = Call("")


@pytest.mark.parametrize(
    ("output", "calls"),
    [
        (f"First {a} and then {b}", [A, B]),
        (f"<tool_call>\n{A}\n{B}\n</tool_call>", [A, B]),
        (f"<tool_call>[{A}, {B}]</tool_call>", [A, B]),
        (f"<tool_call>```json\n{A}\n```</tool_call>", [A]),
        (f"I will use <tool_call></tool_call> tags, or one <tool_call> tag: {a}", [A]),
        (f"<tool_call>{A}", [A]),
        ("<tool_call>{'name': 'a', 'arguments': {'x': '1'}}</tool_call>", [A]),
        ('<tool_call>{"name": "a", "parameters": {"x": "1"}}</tool_call>', [A]),
        (r'<tool_call>{"name": "a", "arguments": "{\"x\": \"1\"}"}</tool_call>', [A]),
        (f"No tag, so no call: {A}", []),
        (f'{{"plan": "Not {OPEN}.", "calls": [{A}, {B}]}}', [A, B]),
        (f'Gladly {{smiles}}: {{"plan": "One.\nTwo.", "calls": [{A}]}}', [A]),
        (f'```json\n{{"call": {A}}}\n```', [A]),
        (f'{{"calls": [{A}, {{"name": "b", "argum', []),
    ],
)
def test_calls_are_read_in_every_complete_form(output, calls):
    assert read_output(output).calls == calls


@pytest.mark.parametrize(
    "body",
    [
        '{"name": "a", "arguments": {"x": "15',
        '{"arguments": {}}</tool_call>',
        '{"name": "a", "arguments": [1]}</tool_call>',
        'take("10 apples")</tool_call>',
        r'{"name": "a", "arguments": {"x": "\ud83d"}}</tool_call>',
        "[" * 20_000,
    ],
    ids=range(6),
)
def test_a_broken_call_is_never_repaired(body):
    assert read_output(f"<tool_call>{body}").calls == [UNREADABLE]


@pytest.mark.parametrize(
    ("output", "calls"),
    [
        (f"{a} {b} In short: {a} {b}", [A, B]),
        (f"{a} {b} <tool_call>{A}\n{B}</tool_call>", [A, B]),
        (f"{a} so {a} again {a}", [A]),
        (f"{a} {b} {c} So: {b} {c}", [A, B, C]),
        (f"{a} {b} Summary: {b}", [A, B]),
        (f"{a} Final calls: {a} {b}", [A, B]),
        (f"{a} then {b} then {a}", [A, B, A]),
        (f"<tool_call>{A}\n{A}</tool_call>", [A, A]),
    ],
)
def test_a_recap_is_left_out_but_a_deliberate_repeat_is_not(output, calls):
    assert read_output(output).calls == calls


def test_reasoning_is_what_stands_outside_the_tags():
    assert read_output(f"Plan: sell.\n{a}\nDone.").reasoning == "Plan: sell.\nDone."


@given(st.text() | st.sampled_from([a, "</tool_call>"]))
def test_any_words_survive_inside_a_call(words):
    call = Call("talk", {"content": words})
    assert read_output(f"So: {call.tagged()}").calls == [call]


@given(st.lists(st.sampled_from([*"{}[]'\":,\\ x", "<tool_call>", "</tool_call>", '"name"'])))
def test_random_fragments_are_never_read_as_a_real_action(pieces):
    assert not {call.name for call in read_output("".join(pieces)).calls} & {"talk", "accept"}
