"""A function that a restart cuts off may have taken effect."""

import sys
from pathlib import Path

import pytest

from tests.support.scripted_model import call, finish
from tests.support.waiting import until

CODE = """
import asyncio
from pathlib import Path

def note(line):
    with Path("calls").open("a") as calls:
        print(line, file=calls)

async def pay(text):
    note(text)
    while not Path("go on").exists():
        await asyncio.sleep(0.02)
    return "Paid."

async def order(count: int, request):
    "Orders some."
    note(count)
    size = await request.chat.choose("Which size?", ["S", "L"])
    return f"{count} of size {size}"
"""


@pytest.fixture
def start(stage, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("till.py").write_text(CODE)
    Path("calls").touch()

    async def start(function="pay", **options):
        if "till" in stage.bots:
            await stage.stop("till")
        await stage.start("till", kind="python", code=f"till.py:{function}", **options)

    return start


def calls():
    return Path("calls").read_text().split()


def let_it_end():
    Path("go on").touch()


async def offered(stage, label):
    def find():
        return [m for m in stage.posted("till") if any(b["label"] == label for b in m.buttons)]

    return (await until(find))[-1]


async def click(stage, label):
    await stage.ada.click(message := await offered(stage, label), label)
    await until(lambda: not message.buttons)
    return message


@pytest.mark.parametrize(
    ("label", "answer", "count"), [("Approve", "Paid.", 2), ("Deny", "may have taken effect", 1)]
)
async def test_the_person_decides_whether_it_runs_again(stage, start, label, answer, count):
    await start()
    question = stage.ada.say(stage.channel, "@Till bob")
    await until(calls)
    await start()
    let_it_end()
    assert "cannot tell if the work took effect" in (await click(stage, label)).content
    assert answer in (await stage.answer(question, "till")).content
    assert calls() == ["bob"] * count


async def test_one_that_is_safe_to_repeat_just_runs_again(stage, start):
    await start(safe_to_repeat=True)
    question = stage.ada.say(stage.channel, "@Till bob")
    await until(calls)
    await start(safe_to_repeat=True)
    let_it_end()
    assert (await stage.answer(question, "till")).content == "Paid."


async def test_an_approved_one_asks_again_only_once(stage, start):
    await start(approval=True)
    question = stage.ada.say(stage.channel, "@Till bob")
    await click(stage, "Approve")
    await until(calls)
    await start(approval=True)
    let_it_end()
    await click(stage, "Approve")
    assert (await stage.answer(question, "till")).content == "Paid."
    assert calls() == ["bob", "bob"]


async def test_a_finished_call_is_not_repeated_nor_is_its_click_used_twice(stage, start, model):
    model.replies = [call("till", "", count=1), call("till", "", count=2), finish("Both.")]
    await start("order")
    question = stage.ada.say(stage.channel, "@Till order one, and then two")
    await click(stage, "S")
    await offered(stage, "L")
    await start("order")
    await click(stage, "Approve")
    await click(stage, "L")
    answer, first, second = (await stage.answer(question, "till")).content.splitlines()
    assert (answer, first[-13:], second[-13:]) == ("Both.", "`1 of size 0`", "`2 of size 1`")
    assert calls() == ["1", "2", "2"]


async def test_the_owner_of_a_function_that_is_in_use_is_told_what_to_set(stage, start, caplog):
    let_it_end()
    await start(safe_to_repeat=False)
    await stage.ask("@Till bob", "till")
    assert "safe_to_repeat" not in caplog.text
    await start()
    await until(lambda: "add safe_to_repeat: true" in caplog.text)
