"""An agent that cannot work in a deployment has no process, and people still learn what to set."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from agents import create_agent
from agents.kinds import not_set_up
from agents.roster import WatchedRoster, load_roster
from bots import client
from parley.local import login_to
from parley.processes import BAD_SETUP
from parley.roster import Entry
from parley.settings import load_settings
from react.tools import MOST_SHOWN
from tests.support.command import parley, run_parley
from tests.support.scripted_model import finish
from tests.support.unit_chat import UnitChat, new_request

OTHER = {"OPENAI_BASE_URL": "http://127.0.0.1:1/v1", "OPENAI_API_KEY": "key"}
MODEL = {"image_model": "flux", "price": 0}
ROSTER = "agents: [{name: admin, kind: controller}, {name: artist, kind: artist}]"


@pytest.fixture
def roster():
    (path := Path("agents.yaml")).write_text(ROSTER)
    return path


@pytest.mark.parametrize(
    ("keys", "options", "can_work"),
    [
        ({}, {}, False),
        ({}, MODEL, False),
        ({}, MODEL | {"base_url": "http://127.0.0.1:1"}, True),
        (login_to("http://127.0.0.1:1", "key"), MODEL, False),
        ({"OPENAI_API_KEY": "key"}, {}, True),
        ({"OPENAI_API_KEY": "key"}, {"base_url": "http://127.0.0.1:1"}, False),
        (OTHER, {}, False),
        (OTHER, {"image_model": "flux"}, False),
        (OTHER, MODEL, True),
        ({}, {"pirce": 1}, True),  # so that it starts, and reports the mistake
    ],
)
def test_artist_needs_a_provider(keys, options, can_work):
    entry = Entry(name="artist", kind="artist", **options)
    assert (not not_set_up([entry], load_settings(keys))) == can_work


def test_asking_whether_it_can_work_loads_no_sdk():
    code = "import sys, agents.artist.needs; print({'openai', 'PIL', 'numpy'} & {*sys.modules})"
    assert os.popen(f'"{sys.executable}" -c "{code}"').read() == "set()\n"


@pytest.mark.parametrize("shared", [False, True])
async def test_a_member_who_addresses_it_learns_what_to_set(
    stage, model, roster, monkeypatch, shared
):
    with_roster = lambda *parts: client.create_bot(*parts, WatchedRoster())  # noqa: E731
    monkeypatch.setattr("tests.support.stage.create_bot", with_roster)
    stage.configure(discord_message_content=True)
    await stage.start("admin", shared=shared or None)
    chatter = ("@nobody a fox", "artist: a fox", "I met an @Artist")
    unanswered = {stage.ada.say(stage.channel, text).id for text in chatter}
    admin = f"<@{stage.id('admin')}>"
    for text in (f"{admin} artist: a fox", f"{admin} @artist a fox", "@Artist a fox"):
        answer = await stage.ask(text)
        assert "Artist is not set up: it needs image_model and price" in answer.content
    assert not (model.requests or unanswered & {each.reply_to for each in stage.posted("admin")})


@pytest.mark.parametrize(("style", "others"), [("small", 0), (None, 0), (None, MOST_SHOWN + 1)])
async def test_admins_model_knows_of_it_while_it_is_in_the_roster(
    desk, model, roster, style, others
):
    desk.configure(**{"prompt_style": style} if style else {})
    admin = create_agent(load_roster()[0], desk.settings, desk.store)
    desk.push_async_callback(admin.close)
    chat = UnitChat(**{f"agent{number}": str for number in range(others)})
    model.brain = finish("I cannot.")

    async def instructions():
        await admin.respond(await new_request(desk.settings, desk.store, "draw a fox", chat))
        return model.requests[-1]["messages"][0]["content"]

    assert "Artist is not set up: it needs image_model and price" in await instructions()
    roster.write_text("agents: [{name: admin, kind: controller}]")
    assert "Artist" not in await instructions()


async def test_up_starts_it_only_once_its_entry_names_a_provider(settings, model, roster):
    async with parley("up", "--port", "0", OPENAI_BASE_URL=model.url) as up:
        assert b"artist is not set up: it needs image_model" in await up.stderr.readline()
        await up.stdout.readuntil(b"Ready: admin\n")
        roster.write_text(ROSTER.replace("kind: artist", "kind: artist, image_model: f, price: 0"))
        await up.stdout.readuntil(b"Ready: artist\n")


async def test_run_says_what_to_set_and_its_container_idles(settings, model):
    code, _, said = await run_parley("run", "artist", OPENAI_BASE_URL=model.url)
    assert (code, said.partition(":")[0]) == (BAD_SETUP, "artist is not set up")
    env = os.environ | {"METRICS_HOST": "127.0.0.1", "METRICS_PORT": "0"}
    command = sys.executable, "-m", "parley_cli.container", "parley", "run", "artist"
    container = await asyncio.create_subprocess_exec(*command, env=env, stdout=PIPE)
    said = await container.stdout.readline()
    container.terminate()
    await container.communicate()
    assert said.startswith(b"Idle. artist is not set up: it needs OPENAI_API_KEY")
