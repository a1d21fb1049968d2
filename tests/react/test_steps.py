import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.completions import Completion
from react.steps import Act, Finish, Mistake, read_step
from react.tools import Tool
from react.transcript import Action, Transcript

CASES = (Path(__file__).parents[1] / "cases/model-output.jsonl").read_text("utf-8").splitlines()
WOLFRAM = Tool("Wolfram", "Maths.", aliases=["Wolfram Alpha"])
ROLL = Tool("dice.roll", "Rolls.", {"properties": {"sides": {"type": "integer"}}})
CALL = {"calls": [["wolfram", "6*7"]]}
MISTAKE = {"mistake": True}


def read(output, *done, tools=(WOLFRAM,), **more):
    match read_step(Completion(output, 0, 0, **more), Transcript("q", list(done)), tools):
        case Act(actions):
            assert not any(action.output for action in actions)
            return {"calls": [[action.tool.name.lower(), action.input] for action in actions]}
        case Finish(answer):
            return {"final": answer}
        case Mistake():
            return MISTAKE


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["case"])
def test_the_listed_outputs(case):
    assert read(case["output"]) == case["expect"]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("{'thought': 'x', 'action': 'wolfram', 'action_input': '6*7',}", CALL),
        ('{Action: "Wolfram", "Action Input": 6*7}', CALL),
        ('{"Action": "WolframAlpha", "ActionInput": {"query": "6*7"}}', CALL),
        ('{"Action": "Wolfram", "ActionInput": "6*7"}\nOutput: 41\n{"FinalAnswer": "41"}', CALL),
        ('{"Action": "Wolfram", "ActionInput": 1,250}', {"calls": [["wolfram", "1,250"]]}),
        (r'{"Action":"Wolfram","ActionInput":"6\times7"}', {"calls": [["wolfram", r"6\times7"]]}),
        ('{"Action": "Wolframite", "ActionInput": "6*7"}', MISTAKE),
        ('{"Observation":"","Actions":[],"FinalThought":"","FinalAnswer":"Hi"}', {"final": "Hi"}),
        ('{"Action":' * 5000, MISTAKE),
        ('<tool_call>{"name": "Wolfram", "arguments": {"input": "6*7"}}</tool_call>', CALL),
        ('[{"Action": "Wolfram", "ActionInput": "6*7"}]', CALL),
        ('{"Step": {"Actions": [{"Action": "Wolfram", "ActionInput": "6*7"}]}}', CALL),
        ('{"Action": "Answer"}', {"final": ""}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_other_slips(output, expected):
    assert read(output) == expected


def test_the_whole_transcript_so_far_gives_only_what_is_new():
    done = Action("t", WOLFRAM, "6*7", "Result: 42")
    old = done.to_json() | {"Observation": "So 42."}
    new = {"Thoughts": "t", "Action": "Wolfram", "ActionInput": "42+1"}
    assert read(json.dumps({"Actions": [old, new]}), done) == {"calls": [["wolfram", "42+1"]]}
    assert done.observation == "So 42."
    assert read(json.dumps({"Actions": [old], "FinalAnswer": "42"}), done) == {"final": "42"}


def test_a_repeated_call_is_a_mistake_and_a_changed_output_is_not_kept():
    done = Action("t", WOLFRAM, "6*7", "Result: 42")
    assert read('{"Action": "Wolfram", "ActionInput": "6 * 7"}', done) == MISTAKE
    changed = done.to_json() | {"ActionOutput": "41"}
    assert read(json.dumps({"Actions": [changed], "FinalAnswer": "41"}), done) == {"final": "41"}
    assert done.output == "Result: 42"


@pytest.mark.parametrize("had_tools", [False, True])
@pytest.mark.parametrize(
    "answer",
    [
        "[1, 2]",
        '{"a":' * 5000,
        '{"name": "Ada", "answer": 42}',
        '{"name": "Wolfram", "born": 1959}',
        '{"action": "move", "input": "left"}',
        '{"Question": "2+2?", "Answer": "4"}',
        '{"Actions": ["jump", "run"]}',
        '```json\n{"Effect": "Allow", "Action": "s3:GetObject"}\n```',
        '```json\n{"action": "none"}\n```\nThat is the default rule.',
        '{"action": "none"}',
        'A transcript ends with {"FinalAnswer": "..."}, after {"Action": "X", "ActionInput": "y"}.',
        "```js\nconst a = {b: 1, c: {\n```",
        "Models write <think>this</think> before they answer.",
    ],
    ids=lambda value: value[:30],
)
def test_an_answer_may_be_json_or_have_some_in_it(answer, had_tools):
    assert read(answer, had_tools=had_tools) == {"final": answer.strip()}


def test_with_native_tools_a_call_in_the_middle_of_a_text_is_text():
    answer = 'I ask like this: {"Action": "Wolfram", "ActionInput": "6*7"}'
    assert read(answer, had_tools=True) == {"final": answer}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('{"sides": 6}', {"calls": [["dice.roll", '{"sides": 6}']]}),
        ("{}", {"calls": [["dice.roll", "{}"]]}),
        ('{"sides": "six"}', MISTAKE),
        ('{"side": 6}', MISTAKE),
        ('{"sides": 6,}', MISTAKE),
        ('{"sides": 6', MISTAKE),
    ],
)
def test_typed_arguments_are_checked_and_never_repaired(arguments, expected):
    native = [{"name": "dice_roll", "arguments": arguments}]
    assert read("", tools=[ROLL], tool_calls=native) == expected
    written = f'{{"Action": "dice.roll", "ActionInput": {arguments}}}'
    assert read(written, tools=[ROLL]) == expected


@given(st.text(min_size=1).filter(lambda text: text == text.strip()), st.data())
def test_any_input_survives_whole_and_no_cut_off_one_is_used(text, data):
    output = json.dumps({"Thoughts": "t", "Action": "Wolfram", "ActionInput": text})
    assert read(output) == {"calls": [["wolfram", text]]}
    assert read(output[: data.draw(st.integers(len('{"Thoughts":'), len(output) - 1))]) == MISTAKE


@given(st.lists(st.sampled_from([*"{}[]\"':,\\ 1", '"Action"', '"Actions"', '"FinalAnswer"'])))
def test_no_output_raises(pieces):
    assert read("".join(pieces))
