"""The controller knows the other agents only by what they declare."""

import re
from pathlib import Path

import pytest

from agents.kinds import built_in_kinds
from parley.errors import SetupError
from tests.support.scripted_model import act, finish

ROOT = Path(__file__).parents[3]
# These two are also the controller's own name and an ordinary word.
KINDS = built_in_kinds().keys() - {"controller", "prompt"}


def test_no_kind_is_named_in_the_controller_or_the_loop():
    files = [f for folder in ("agents/controller", "react") for f in (ROOT / folder).glob("*.*")]
    named = {f.name: re.findall(rf"\b({'|'.join(KINDS)})\b", f.read_text(), re.I) for f in files}
    assert len(named) > 20
    assert {name: kinds for name, kinds in named.items() if kinds} == {}


@pytest.mark.parametrize("style", ["native", "json", "small"])
async def test_an_entrys_examples_and_aliases_reach_the_model(stage, style):
    stage.configure(prompt_style=style)
    examples = ["how long for an egg", {"request": "whats for tea", "input": "Suggest a dinner"}]
    await stage.start("admin")
    await stage.start("wolfram")
    await stage.start("chef", kind="prompt", prompt="Cook.", examples=examples, aliases="The Cook")
    stage.model.replies = [finish("Hello.")]
    await stage.ask("@Admin hi")
    sent = str(stage.model.requests[0])
    assert all(text in sent for text in ("how long for an egg", "Suggest a dinner", "plot 1/x"))


@pytest.mark.parametrize("name", ["Wolfram Alpha", "wolfram|alpha", "the sums"])
async def test_an_agent_can_be_called_by_its_kinds_alias_or_its_entrys(stage, name):
    await stage.start("admin")
    await stage.start("zahl", kind="wolfram", aliases=["The Sums"])
    stage.model.replies = [act("6*7", agent=name)]
    answer = await stage.ask("@Admin six sevens")
    assert answer.content == "The final answer is 42\n-# Zahl: 6 × 7 = 42"


@pytest.mark.parametrize(
    "examples", [[{"input": "x"}], [{"request": "x", "call": "y"}], ["x"] * 6, ["x" * 601], [""]]
)
async def test_a_faulty_example_is_found_at_start_up(desk, examples):
    with pytest.raises(SetupError, match="examples"):
        desk.hire("prompt", prompt="Cook.", examples=examples)
