import asyncio
import sys
from pathlib import Path

import pytest

from parley.errors import CallFailed, SetupError
from parley.people import Asker
from tests.support.scripted_model import calls, finish, use
from tests.support.unit_chat import UnitChat

CODE = """
import datetime, threading
from parley.agent import Agent, File, Reply
from parley.roster import Options

def shout(text): return text.upper()
async def double(text: str, request): return (await request.chat.ask("wolfram", f"2*{text}")).text
def weekday(day: datetime.date, short: bool = False):
    "Gives a date's day of the week."
    return f"{day:%a}" if short else f"{day:%A}"
def export(): return File("a.csv", b"1,2")
def refuse(text): raise ValueError("not on Sundays")
def stall(text): return threading.Event().wait(30) if text == "stall" else {"is": "fine"}

class Counter:
    count = 0
    def respond(self, text):
        self.count += 1
        return self.count

class Greeting(Options):
    word: str

class Greeter(Agent):
    options_type = Greeting
    def __init__(self, entry, settings, store):
        super().__init__(entry, settings, store)
        self.word = entry.read_options(Greeting).word
    async def respond(self, request): return Reply(f"{self.word}, {request.asker.name}")
"""


@pytest.fixture
def hire(desk, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("agents.py").write_text("\ufeff" + CODE, "utf-8", newline="\r\n")
    Path("broken.py").write_text("import json\njson.lods('1')\n")
    return lambda code, **options: desk.hire("python", code=code, **options)


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("shout", "hey", "HEY"),
        ("double", "21", "2*21 it is"),
        ("weekday", '{"day": "2024-02-29"}', "Thursday"),
        ("weekday", "aide day=2024-02-29 short=true", "Thu"),
        ("export", "please", "Here is a.csv."),
        ("refuse", "x", "I cannot do that: not on Sundays"),
    ],
)
async def test_a_function_gets_what_it_asks_for(hire, name, text, answer):
    chat = UnitChat(wolfram=lambda text: f"{text} it is")
    assert (await hire(f"agents.py:{name}")(text, chat)).text == answer


async def test_words_become_arguments_which_are_checked(hire, model):
    model.replies = [use("aide", day="2024-03-01"), finish("A Friday.")]
    ask = hire("agents:weekday")
    reply = await ask("the first of March 2024")
    assert (reply.text, reply.receipts) == (
        "A Friday.",
        ['`aide {"day": "2024-03-01"}` gave `Friday`'],
    )
    with pytest.raises(CallFailed, match=r"day: .*valid date"):
        await ask('{"day": "2023-02-29"}')


async def test_a_function_may_be_called_several_times_for_one_request(hire, model):
    days = [("aide", {"day": day}) for day in ("2024-03-01", "2024-03-02")]
    model.replies = [calls(*days), finish("Friday and Saturday.")]
    reply = await hire("agents:weekday")("1 and 2 March 2024")
    assert [line.split()[-1] for line in reply.receipts] == ["`Friday`", "`Saturday`"]
    assert len(model.requests) == 2


async def test_a_class_keeps_its_state_and_an_agent_has_its_own_options(hire):
    ask = hire("agents.py:Counter")
    assert [(await ask("x")).text, (await ask("x")).text] == ["1", "2"]
    assert (await hire("agents.py:Greeter", word="Hi")("x")).text == "Hi, ada"


async def test_functions_that_never_return_hold_up_no_other_request(hire):
    ask = hire("agents.py:stall")
    stalled = [asyncio.create_task(ask("stall")) for _ in range(40)]
    assert (await ask("and you?")).text == '{"is": "fine"}'
    assert all(task.cancel() for task in stalled)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (None, 'needs "code"'),
        ("agents.py", "write the file and the name"),
        ("missing.py:f", "there is no file missing.py"),
        ("agents.py:shuot", 'Did you mean "shout"'),
        ("broken.py:f", "Mend line 2 of broken.py: AttributeError"),
        ("agents.py:Agent", "a method respond"),
        ("agents.py:File", "a class that takes no arguments"),
    ],
)
async def test_a_mistake_is_reported_with_its_fix(hire, code, message):
    with pytest.raises(SetupError, match=message):
        hire(code)


@pytest.mark.parametrize(
    ("name", "text", "receipt"),
    [
        ("shout", "hey", "`hey` gave `HEY`"),
        ("weekday", "aide day=2024-02-29", '`aide {"day": "2024-02-29"}` gave `Thursday`'),
        ("refuse", "x", "`x` failed: `I cannot do that: not on Sundays`"),
    ],
)
async def test_an_agent_gets_a_receipt_for_a_call_that_no_model_made(hire, name, text, receipt):
    ask = hire(f"agents.py:{name}")
    assert (await ask(text, asker=Asker(9, "Admin", agent="admin"))).receipts == [receipt]
    assert not (await ask(text)).receipts
