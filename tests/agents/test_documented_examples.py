"""Runs the examples of docs/adding-agents.md as they are printed."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from agents.prompt import PromptOptions
from agents.roster import load_roster
from parley.roster import parse_roster
from tests.support.scripted_model import act, finish, relay, use
from tests.support.waiting import until

PAGE = (Path(__file__).parents[2] / "docs" / "adding-agents.md").read_text("utf-8")
CHEF, BARISTA, *OTHERS = re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
ROSTERS = {re.search(r"kind: (\w+)", each)[1]: each for each in [CHEF, *OTHERS]}
PYTHON, WITH_RECEIPTS = re.findall(r"```python\n(.*?)```", PAGE, re.S)


@pytest.fixture
def example(monkeypatch):
    def save(kind, old="", new=""):
        Path("agents.yaml").write_text(ROSTERS[kind].replace(old, new))
        Path("dice.py").write_text(PYTHON)
        return load_roster()[0]

    monkeypatch.setattr(sys, "path", list(sys.path))
    return save


def test_each_kind_has_a_short_example():
    assert ROSTERS.keys() == {"prompt", "python", "mcp", "a2a", "external"}
    assert max(len(roster.splitlines()) for roster in ROSTERS.values()) <= 6
    assert len(PYTHON.splitlines()) <= 10


async def test_the_prompt(example, desk, model):
    model.replies = [finish("Whisk two eggs!")]
    assert (
        await desk.hire(**example("prompt").model_dump())("omelette?")
    ).text == "Whisk two eggs!"
    assert "cheerful chef" in model.seen()


async def test_the_function(example, desk, model):
    model.replies = [use("dice", count=3, sides=1), finish("You rolled 3.")]
    ask = desk.hire(**example("python").model_dump())
    assert (await ask("3d1")).receipts[0].endswith("gave `[1, 1, 1] makes 3`")
    assert (await ask("dice count=3 sides=1")).text == "[1, 1, 1] makes 3"


async def test_the_function_with_a_receipt(desk, model, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    await asyncio.to_thread(Path("rooms.py").write_text, WITH_RECEIPTS)
    model.replies = [use("aide", room=4), finish("Done.")]
    reply = await desk.hire("python", code="rooms.py:book")("room 4 pls")
    assert reply.receipts[-1] == "Room 4 is yours until 17:00"


def test_the_entry_with_examples():
    [entry] = parse_roster(BARISTA, "the page")
    first, second = entry.read_options(PromptOptions).examples
    assert (list(first), list(second)) == (["request"], ["request", "thought", "input"])


async def test_the_mcp_server_which_a_running_controller_finds(example, stage, model):
    await stage.start("admin")
    entry = example("mcp")
    await stage.start(entry.name, kind=entry.kind, **entry.given)
    calls = re.findall(r"^@Clock (get_.*)", PAGE, re.M)
    model.replies = [act(*calls, agent="Clock")]
    answer = await stage.ask("@Admin what time is it in Tokyo?")
    outputs = [action["ActionOutput"] for action in (await stage.transcript(answer))["Actions"]]
    assert [bool(re.search(r"datetime: .*\+09:00", output)) for output in outputs] == [True, True]


async def test_the_outside_bot(example, stage, model):
    stage.configure(discord_message_content=True)
    await stage.start("admin")
    weather = stage.playground.add_bot("Weather").user
    example("external", "123456789012345678", str(weather.id))
    model.replies = [act("Oslo", agent="Weather"), relay]
    question = stage.ada.say(stage.channel, "@Admin will it rain in Oslo?")
    [sent] = await until(lambda: stage.posted("admin"))
    assert sent.content == f"<@{weather.id}> Oslo"
    stage.post_as(weather, stage.guild.channels[sent.channel_id], "Rain all day")
    assert (
        await stage.answer(question)
    ).content == "The final answer is Rain all day\n-# Asked Weather."
