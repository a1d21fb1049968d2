import json
from pathlib import Path

import pytest

from agents.roster import load_roster
from parley.errors import SetupError
from parley.local.service import LocalModel
from parley_cli.evaluate import evaluate
from parley_cli.scoring import Problem, is_right, read_problems, wilson
from tests.support.command import run_parley
from tests.support.scripted_model import error, relay


@pytest.mark.parametrize(
    ("reply", "answer", "right"),
    [
        ("The final answer is $1,250.00.\n1. 5 * 250", "1250", True),
        ("The final answer is 12500.", "1,250", False),
        ("The final answer is 7.\n1. 1250 first", "1250", False),
        ("3 + 4 makes 7", "7", True),
        ("Es sind 3950,4.", "3950.4", True),
        ("Es sind 3950,4.", "4", False),
        ("The final answer is 3950,4.", "3950", False),
        ("Es sind 1.234.567 Stück.", "1,234,567", True),
        ("The final answer is 1.234.", "1234", False),
        ("The final answer is -$0.50.", "-1/2", True),
        ("It makes 9616.\n-# Wolfram: 347 × 28 = 9716", "9716", False),
        ("It makes 9716.\n-# Wolfram: 347 × 28 = 9716\n-# Source: page 3", "9716", True),
        ("It makes 7.\n-# Notes: the answer is 8", "7", True),
        ("The answer is: -7", "7", False),
        ("I don't know: it reached its limit of 10 steps", "10", False),
        ("The final answer is no.", "No", True),
        ("The final answer is not known.", "no", False),
    ],
)
def test_what_counts_as_right(reply, answer, right):
    assert is_right(reply, answer) == right


def test_the_interval_is_wilsons():
    assert wilson(18, 20) == pytest.approx((0.699, 0.972), abs=0.001)


def test_problems_are_read_as_saved_and_a_bad_line_is_named():
    path = Path("p.jsonl")
    path.write_bytes(b'\xef\xbb\xbf{"question": "a", "answer": "So.\\n#### 18"}\r\n\r\n')
    assert read_problems(path) == [Problem("a", "18")]
    path.write_text('{"question": "a", "answer": 0}\n{"question": "b"}')
    with pytest.raises(SetupError, match="line 2"):
        read_problems(path)


async def test_an_evaluation_stops_at_an_outage_and_resumes(model, tmp_path):
    lines = ['{"question": "6*7", "answer": 42}', '{"question": "2+2", "answer": 5}']
    (tmp_path / "p.jsonl").write_text("\n".join(lines))
    command = ("eval", "p.jsonl", "--only", "wolfram", "--json")
    model.replies = [relay, relay, error(401)]
    assert (await run_parley(*command, OPENAI_BASE_URL=model.url))[0] == 1
    figures = json.loads((await run_parley(*command, OPENAI_BASE_URL=model.url))[1])
    assert (figures["right"], figures["problems"], figures["mean_tokens"]) == (1, 2, 240)
    assert len(model.requests) == 5


@pytest.mark.parametrize("to", ["admin", None])
@pytest.mark.parametrize(("parallel", "slots"), [(2, 2), (9, 4)])
async def test_the_local_model_gets_a_slot_for_each_problem_at_once(
    settings, monkeypatch, to, parallel, slots
):
    given = []

    async def refuse(self):
        given.append((self._parallel, self._name))
        raise SetupError("enough")

    monkeypatch.setattr(LocalModel, "__aenter__", refuse)
    with pytest.raises(SetupError, match="enough"):
        await evaluate([Problem("6*7", "42")], load_roster(), to, settings, Path("r"), parallel)
    assert given == [(slots, settings.local_model)]
