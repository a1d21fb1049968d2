import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.agent import Peer
from react.reading import read_step
from react.steps import Act, Finish, Mistake
from react.transcript import Action, Transcript

CASES = (Path(__file__).parents[1] / "cases/model-output.jsonl").read_text("utf-8").splitlines()
PEERS = [Peer("wolfram", "wolfram", "Maths.")]
CALL = {"calls": [["wolfram", "6*7"]]}
MISTAKE = {"mistake": True}


def read(output, *done):
    match read_step(output, Transcript("q", list(done)), PEERS):
        case Act(actions):
            assert not any(action.output for action in actions)
            return {"calls": [[action.agent, action.input] for action in actions]}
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
        ('{"a":' * 5000, MISTAKE),
        ("[1, 2]", MISTAKE),
    ],
    ids=lambda value: str(value)[:40],
)
def test_other_slips(output, expected):
    assert read(output) == expected


def test_the_whole_transcript_so_far_gives_only_what_is_new():
    done = Action("t", "wolfram", "6*7", "Result: 42")
    old = done.to_json() | {"Observation": "So 42."}
    new = {"Thoughts": "t", "Action": "Wolfram", "ActionInput": "42+1"}
    assert read(json.dumps({"Actions": [old, new]}), done) == {"calls": [["wolfram", "42+1"]]}
    assert done.observation == "So 42."
    assert read(json.dumps({"Actions": [old], "FinalAnswer": "42"}), done) == {"final": "42"}


def test_a_repeated_call_and_an_answer_from_a_changed_output_are_mistakes():
    done = Action("t", "wolfram", "6*7", "Result: 42")
    assert read('{"Action": "Wolfram", "ActionInput": "6 * 7"}', done) == MISTAKE
    changed = done.to_json() | {"ActionOutput": "41"}
    assert read(json.dumps({"Actions": [changed], "FinalAnswer": "41"}), done) == MISTAKE


@given(st.text(min_size=1).filter(lambda text: text == text.strip()), st.data())
def test_any_input_survives_whole_and_no_cut_off_one_is_used(text, data):
    output = json.dumps({"Thoughts": "t", "Action": "Wolfram", "ActionInput": text})
    assert read(output) == {"calls": [["wolfram", text]]}
    assert read(output[: data.draw(st.integers(0, len(output) - 1))]) == MISTAKE


@given(st.lists(st.sampled_from([*"{}[]\"':,\\ 1", '"Action"', '"Actions"', '"FinalAnswer"'])))
def test_no_output_raises(pieces):
    assert read("".join(pieces))
