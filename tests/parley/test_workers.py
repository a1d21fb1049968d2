import asyncio
import io
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.errors import CallFailed
from parley.processes import LONGEST_LINE, spawn
from parley.worker_loop import pack, unpack
from parley.workers import Worker, ask_once

ECHO = "tests.support.echo_worker"


@dataclass
class Letter:
    text: str
    pictures: list[bytes]


@pytest.fixture
async def worker():
    worker = Worker(ECHO, int)
    await worker.start()
    yield worker
    await worker.close()


@given(st.recursive(st.none() | st.integers() | st.text() | st.binary(), st.lists))
def test_a_message_arrives_as_it_was_sent(message):
    stream = io.BytesIO(pack(message))
    assert unpack([stream.read(int(size)) for size in stream.readline().split()]) == message
    assert not stream.read()


async def test_an_answer_has_its_type_and_may_be_of_any_size():
    letter = Letter("half a pair: \ud83d\n", [b"", b"\n" * (LONGEST_LINE + 1)])
    worker = Worker(ECHO, Letter)
    assert await ask_once(worker, "echo", letter, seconds=60) == letter
    assert not worker.is_alive


async def test_a_worker_goes_on_after_a_refusal_and_not_after_its_death(worker):
    with pytest.raises(CallFailed, match="No"):
        await worker.ask("refuse", 1)
    assert await worker.ask("echo", 2) == 2
    with pytest.raises(ChildProcessError):
        await worker.ask("die", 3)
    assert not worker.is_alive


async def test_a_cancelled_call_kills_the_worker_and_keeps_what_was_answered(worker):
    answers = asyncio.Queue()
    call = asyncio.create_task(worker.ask("sleep", 7, on_answer=answers.put_nowait))
    assert await answers.get() == 7
    call.cancel()
    await asyncio.wait([call])
    assert not worker.is_alive


@pytest.mark.parametrize(("action", "seconds"), [("sleep", None), ("hold the GIL", 0.5)])
async def test_a_busy_worker_ends_by_itself_when_its_parent_is_gone(action, seconds):
    child = await spawn(ECHO)
    child.stdin.write(pack([[], None]) + pack([[action], seconds]))
    await child.stdout.readuntil(b"answer")
    child.stdin.close()  # as the system does when a parent is killed
    assert await asyncio.wait_for(child.wait(), 60) in (0, 1)
