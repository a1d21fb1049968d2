"""Programs in the real sandbox. The first run on a machine builds it."""

import asyncio
import socket
import tempfile

import pytest
from filelock import FileLock

from agents.analyst import programs
from agents.analyst.processes import new_worker
from parley.errors import CallFailed
from tests.support.unit_chat import UnitChat


def block(code):
    return f"```python\n{code}\n```"


async def test_a_block_is_real_python_and_needs_no_model(ask, model):
    code = """\
import fractions, functools, heapq, random, sys
@functools.cache
def depth(n): return n and depth(n - 1) + 1
print(sum(fractions.Fraction(1, n) for n in heapq.nsmallest(3, [6, 2, 9, 3])), depth(900), "é")
print(random.random())"""
    first, second = [await ask(block(code)) for _ in range(2)]
    assert "1 900 é" in first.text and first.status == "answered"
    assert first.text != second.text and not first.files and not model.requests


async def test_a_traceback_has_the_persons_own_lines(ask):
    reply = await ask("Run!", {"my mean.py": "\ufeffdef f():\r\n\r\n    return 1 / 0\r\nf()"})
    assert '"my mean.py", line 3, in f' in reply.text and "ZeroDivisionError" in reply.text
    assert "guest" not in reply.text and "runpy" not in reply.text and reply.status == "gave_up"


async def test_a_program_reads_the_input_that_it_is_given(ask):
    program = {"add.py": "print(int(input('a? ')) + int(input()))"}
    reply = await ask('run {"file": "add.py", "input": "30\\n4"}', program)
    assert "a? 34" in reply.text and "with the input `30 ⏎ 4`" in reply.receipts[0]


async def test_tests_that_a_file_only_defines_are_run(ask):
    tests = """\
from unittest import TestCase
def test_sum(): assert 1 + 1 == 3
class TestPlain:
    def test_it(self): pass
class Case(TestCase):
    def test_it(self): pass"""
    reply = await ask("run", {"test_sum.py": tests})
    assert "Ran 3 tests" in reply.text and "line 2, in test_sum" in reply.text
    assert reply.status == "gave_up"


async def test_a_named_file_runs_with_the_others_and_what_it_writes_comes_back(ask):
    files = {
        "main.py": "import queue\nout = open('out.txt', 'w')\n"
        "out.write(queue.NAME + open('a.csv').read())",
        "queue.py": "NAME = 'mine '",
        "a.csv": "1,2",
    }
    reply = await ask("run main.py", files)
    assert [(file.name, file.data) for file in reply.files] == [("out.txt", b"mine 1,2")]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import numpy", "`numpy` is missing here"),
        ("input()", "Say what to type in"),
        ("import threading; threading.Thread().start()", "no network, threads"),
        ("print('```@everyone')", "`\u200b`\u200b`"),
    ],
)
async def test_what_the_sandbox_lacks_is_named(ask, code, said):
    assert said in (await ask("run", {"a.py": code})).text


async def test_a_program_has_no_file_key_port_or_earlier_run(ask, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-hidden")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (secret := tmp_path / "secret.txt").write_text("sk-hidden")
    await ask(block("import os; os.left = 1; open('left.txt', 'w').write('x')"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""\
import os, socket
print(dict(os.environ), os.listdir(), hasattr(os, "left"))
os.symlink("../../secret.txt", "link.txt")
os.symlink("../..", "folder")
for attempt in (
    lambda: open({str(secret)!r}).read(),
    lambda: open("../../secret.txt").read(),
    lambda: open("link.txt").read(),
    lambda: socket.create_connection({server.getsockname()}),
    lambda: socket.socket().connect({server.getsockname()}),
):
    try: print(attempt())
    except OSError: print("refused")"""
        reply = await ask(block(code))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "{} ['pasted.py'] False" in reply.text and reply.text.count("refused") == 5
    assert not reply.files and not list(tmp_path.glob("parley-analyst-*"))


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while True: pass", "limit of 2 seconds"),
        ("import time; time.sleep(99)", "limit of 2 seconds"),
        ("x = bytearray(10**9)", "256 MiB of memory"),
        ("while True: print('x' * 9999)", "1 MB of output"),
        ("f = open('a', 'w')\nwhile True: f.write('x' * 10**6)", "10 MiB of files"),
        ("for n in range(10**6): open(str(n), 'w')", "100 files"),
        (
            "import sys, functools; sys.setrecursionlimit(10**6)\n"
            "f = functools.cache(lambda n: f(n + 1)); f(0)",
            "ecursion",
        ),
    ],
)
async def test_each_limit_is_named_and_the_next_request_is_served(ask, monkeypatch, code, limit):
    with monkeypatch.context() as patch:
        patch.setattr(programs, "SECONDS", 2 if "seconds" in limit else 60)
        reply = await ask(block(f"print('began')\n{code}"))
    assert limit in reply.text and "began" in reply.text and len(reply.text) < 2000
    assert "42" in (await ask(block("print(6 * 7)"))).text


async def test_where_it_cannot_be_built_nothing_runs(ask, tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("not a folder")
    monkeypatch.setattr(programs, "compiled_path", lambda: tmp_path / "cache/sandbox/a.cwasm")
    reply = await ask(block(f"open({str(tmp_path / 'ran')!r}, 'w')"), chat=(chat := UnitChat()))
    assert "I cannot run Python here: my cache folder" in reply.text
    assert "setting up" in chat.said[0] and not (tmp_path / "ran").exists()


async def test_a_second_builder_waits_for_the_first_and_uses_its_work(ask, tmp_path):
    await ask(block("pass"))
    target = tmp_path / "a.cwasm"
    builder = new_worker("sandbox.build", type(None))
    with FileLock(tmp_path / "lock"):
        await builder.start()
        building = asyncio.create_task(builder.ask(str(target)))
        assert not (await asyncio.wait([building], timeout=0.3))[0]
        assert not (tmp_path / "building").exists()
        target.symlink_to(programs.compiled_path())
    await building
    await builder.close()
    assert target.is_symlink()


async def test_a_damaged_sandbox_is_not_loaded(tmp_path):
    (tmp_path / "a.cwasm").write_bytes(b"half")
    worker = new_worker("sandbox.worker", int)
    with pytest.raises(CallFailed, match="not built"):
        await worker.start(str(tmp_path / "a.cwasm"))
    await worker.close()
