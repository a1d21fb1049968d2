"""The team starts on a system that has no wheel of a part, and says what is missing."""

import os
import re
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from parley.optional_parts import WITHOUT
from playground import Playground
from tests.support.command import json_lines, parley, run_parley
from tests.support.deployment import Deployment
from tests.support.scripted_model import quote_first_passage
from tests.support.waiting import until

REQUIREMENTS = Path(__file__).parents[2] / "requirements.txt"


@pytest.fixture
def uninstall(tmp_path, monkeypatch):
    """For the processes that the test starts."""

    def uninstall(*modules):
        (folder := tmp_path / "site").mkdir()
        (folder / "sitecustomize.py").write_text(
            f"import sys; sys.modules.update(dict.fromkeys({modules}))"
        )
        monkeypatch.setenv("PYTHONPATH", f"{folder}{os.pathsep}{os.environ['PYTHONPATH']}")

    return uninstall


async def test_the_whole_team_starts_without_any_of_them_and_says_so(uninstall):
    uninstall(*WITHOUT)
    async with parley("up", "--port", "0") as up:
        said = (await up.stdout.readuntil(b"Open ")).decode()
    assert re.findall(r"(\w+) is not installed", said) == sorted({*WITHOUT} - {"psycopg_binary"})
    assert len(re.search("Ready: (.*)", said)[1].split(", ")) == 13


@pytest.mark.parametrize("part", WITHOUT)
async def test_a_sum_is_answered_without_each(uninstall, model, part, monkeypatch):
    uninstall(part)
    monkeypatch.setenv("DATABASE_URL", "")
    asking = "ask", "--only", "wolfram", "--json", "48213*977"
    _, out, err = await run_parley(*asking, OPENAI_BASE_URL=model.url)
    assert "47104101" in json_lines(out)[0]["answer"] and "Traceback" not in err


async def test_the_library_goes_by_words_without_the_embedder(uninstall, model):
    uninstall("onnxruntime")
    model.brain = quote_first_passage
    async with Playground() as chat, Deployment(chat, model, ["librarian"]) as team:
        mod, channel = chat.add_person("mod", moderator=True), chat.add_channel("help")
        await until(lambda: team.accounts["librarian"].user.commands)
        await mod.command(channel, "library add", file=("a.txt", b"A ticket costs 12 euros."))
        answer = await team.answer(mod.say(channel, "@Librarian what does a ticket cost?"))
    assert "12 euros" in answer.content


async def test_a_voice_message_is_refused_with_the_cause(uninstall, stage):
    uninstall("av")
    await stage.start("admin")
    answer = await stage.ask("@Admin", uploads=[("voice.ogg", b"OggS")])
    assert "av is not installed" in answer.content


async def test_a_question_for_the_local_model_says_what_to_set(uninstall):
    uninstall("xllamacpp")
    _, out, err = await run_parley("ask", "--only", "admin", "hello")
    assert "xllamacpp is not installed" in out and "OPENAI_API_KEY" in out
    assert "Traceback" not in err


async def test_postgres_without_its_library_is_a_plain_error(uninstall):
    uninstall("psycopg")
    code, _, err = await run_parley("runs", DATABASE_URL="postgresql://127.0.0.1:1/parley")
    assert code == 78 and "libpq" in err and "Traceback" not in err


def mac(machine, darwin):
    version = f"Darwin Kernel Version {darwin}.1.0: Thu Jun 22"
    return {"sys_platform": "darwin", "platform_machine": machine, "platform_version": version}


@pytest.mark.parametrize(
    ("system", "python", "left_out"),
    [
        ({"sys_platform": "linux", "platform_machine": "aarch64"}, "3.14", set()),
        ({"sys_platform": "linux", "platform_machine": "x86_64"}, "3.15", {"onnxruntime"}),
        (mac("arm64", 23), "3.11", set()),
        (mac("arm64", 25), "3.14", set()),
        (mac("arm64", 22), "3.13", {"av", "onnxruntime"}),
        (mac("x86_64", 24), "3.12", {"onnxruntime"}),
        ({"sys_platform": "win32", "platform_machine": "AMD64"}, "3.13", set()),
        (
            {"sys_platform": "win32", "platform_machine": "ARM64"},
            "3.13",
            {"componentize_py", "psycopg_binary", "xllamacpp"},
        ),
    ],
)
def test_a_part_is_left_out_only_where_it_has_no_wheel(system, python, left_out):
    system = system | {"python_version": python, "python_full_version": f"{python}.0"}
    lines = [line for line in REQUIREMENTS.read_text().splitlines() if not line.startswith("#")]
    pins = [pin for pin in map(Requirement, lines) if not pin.marker or pin.marker.evaluate(system)]
    assert WITHOUT.keys() - {pin.name.replace("-", "_") for pin in pins} == left_out
