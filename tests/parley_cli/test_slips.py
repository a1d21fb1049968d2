"""An owner's slips and edits cost the people who are asking nothing."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import psutil
import pytest

from bots.outbound.stop_buttons import NOTICE
from playground import Playground
from tests.support.command import page_url, parley, run_parley
from tests.support.postgres import free_port
from tests.support.scripted_model import act, finish
from tests.support.waiting import until

# It notes each beginning, and works until the test makes a file.
CODE = """
import pathlib, time

def work(text):
    with open("begun", "a") as file:
        file.write(text + "\\n")
    while text == "slowly" and not pathlib.Path("go on").exists():
        time.sleep(0.05)
    return "Done " + text
"""
SMITH = {"name": "smith", "kind": "python", "description": "Works.", "code": "smith.py:work"}
ADMIN = {"name": "admin", "kind": "controller", "description": "Answers."}


def save(*agents):
    Path("agents.yaml").write_text(json.dumps({"agents": agents}))


def begun():
    return Path("begun").read_text().split() if Path("begun").exists() else []


class Server:
    """A server with an owner's team in it."""

    def __init__(self, chat, model, one_token):
        self.chat = chat
        self.ada, self.channel = chat.add_person("ada", moderator=True), chat.add_channel("c")
        self.env = {"DISCORD_API_BASE": chat.api_base, "OPENAI_BASE_URL": model.url}
        if one_token:
            self.env["DISCORD_TOKEN"] = chat.add_bot("Parley", is_shared=True).token
        for name in [] if one_token else ["Admin", "Smith"]:
            self.env[f"DISCORD_{name.upper()}_TOKEN"] = chat.add_bot(name).token

    @asynccontextmanager
    async def running(self, **env):
        async with parley("up", **self.env, **env) as self.up:
            await self.up.stdout.readuntil(b"Ready: ")
            yield self.up

    def processes(self, name):
        found = []
        for child in psutil.Process(self.up.pid).children():
            with suppress(psutil.NoSuchProcess):  # it has just ended
                found += [child] * (child.cmdline()[-2:] == ["bots.process", name])
        return found

    def posted(self):
        return [m for each in self.chat.messages.by_channel.values() for m in each.values()]

    def has_notice(self):
        return any(NOTICE in each.content for each in self.posted())

    async def replies(self, question):
        return await until(lambda: [m.content for m in self.posted() if m.reply_to == question.id])

    def say(self, text):
        return self.ada.say(self.channel, text)


@pytest.fixture
async def server(request, model):
    Path("smith.py").write_text(CODE)  # noqa: ASYNC240
    async with Playground() as chat:
        yield Server(chat, model, getattr(request, "param", None) == "one token")


async def test_a_bot_runs_on_with_its_last_good_entry_also_after_a_crash(server):
    save(SMITH)
    async with server.running() as up:
        [healthy] = server.processes("smith")
        for slip, advice in [({"persna": "x"}, b'"persona"?'), ({"kind": "pyton"}, b'"python"?')]:
            save(SMITH | slip)
            assert advice in await up.stderr.readuntil(b"smith goes on with its last good entry")
            assert server.processes("smith") == [healthy]
        for text in (Path("agents.yaml").read_text(), "agents: ["):  # noqa: ASYNC240
            Path("agents.yaml").write_text(text)  # noqa: ASYNC240
            server.processes("smith")[0].kill()
            await up.stderr.readuntil(b"This bot starts with its last good entry")
            assert await server.replies(server.say("@Smith now")) == ["Done now"]


async def test_an_edit_lets_approved_work_finish_however_long_it_takes(server):
    save(SMITH | {"approval": True})
    port = free_port()
    async with server.running(DRAIN_SECONDS="0.1", METRICS_PORT=str(port)) as up:
        [old] = server.processes("smith")
        question = server.say("@Smith slowly")
        [asking] = await until(lambda: [m for m in server.posted() if "May I" in m.content])
        await server.ada.click(asking, "Approve")
        await until(begun)
        save(SMITH | {"description": "Works hard."})
        await up.stdout.readuntil(b"Ready: smith")
        assert await server.replies(server.say("@Smith now")) == ["Done now"]
        Path("go on").touch()  # noqa: ASYNC240
        assert await server.replies(question) == ["Done slowly"]
        await until(lambda: not old.is_running())

        async def is_healthy():
            return await health(port) == (200, "ok")

        await until(is_healthy)  # the new process has taken over the port
    assert begun() == ["slowly", "now"]


async def health(port):
    try:
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as reply:
            return reply.status, await reply.text()
    except aiohttp.ClientError:
        return None


async def test_the_others_run_when_one_agent_cannot_start_and_health_names_it(server):
    save(ADMIN, SMITH | {"code": "missing.py:work"}, {"name": "other", "kind": "external"})
    port = free_port()
    async with server.running(HEALTH_PORT=str(port)) as up:
        assert await up.stdout.readline() == b"admin\n"
        news = await up.stderr.readuntil(b"smith could not start")
        assert b"there is no file missing.py" in news and b'needs "id"' in news
        assert (await server.replies(server.say("@Admin")))[0].startswith("I am Admin.")
        assert await health(port) == (503, "smith: could not start")
        save(ADMIN, SMITH)
        await up.stdout.readuntil(b"Ready: smith")
        assert await health(port) == (200, "ok")


@pytest.mark.parametrize("server", ["one token"], indirect=True)
async def test_the_others_run_when_an_entry_is_malformed_or_lacks_its_key(server):
    poet = {"name": "poet", "kind": "prompt", "description": "Odes.", "prompt": "Rhyme."}
    models = {"far": {"base_url": "http://127.0.0.1:1/v1", "model": "m", "api_key_env": "FAR_KEY"}}
    agents = [SMITH, poet | {"model": "far"}]
    agents += [{"name": "cook", "knd": "prompt"}, {"nme": "x", "kind": "prompt"}]
    Path("agents.yaml").write_text(json.dumps({"agents": agents, "models": models}))  # noqa: ASYNC240
    port = free_port()
    async with server.running(HEALTH_PORT=str(port)) as up:
        news = await up.stderr.readuntil(b"poet could not start")
        assert all(words in news for words in (b'of "knd"', b'of "nme"', b"needs FAR_KEY"))
        assert await server.replies(server.say("@Parley smith: now")) == ["**[Smith]**\nDone now"]
        lines = [f"{each}: could not start" for each in ("poet", "cook", "agents.yaml, line 1")]
        assert await health(port) == (503, "\n".join(lines))
        [healthy] = server.processes("smith")
        for slip in ({"name": "smith", "knd": "python"}, {"nme": "smith", "kind": "python"}):
            save(slip)
            await up.stderr.readuntil(b"smith goes on with its last good entry")
        assert server.processes("smith") == [healthy]

        async def is_healthy():
            return await health(port) == (200, "ok")

        save(SMITH)
        await until(is_healthy)


async def test_a_removed_agent_tells_its_askers_and_its_callers(server, model):
    model.replies = [act("slowly", agent="Smith")]
    model.brain = lambda body: finish("Smith is gone.")
    save(ADMIN, SMITH)
    async with server.running():
        direct, through_admin = server.say("@Smith slowly"), server.say("@Admin have it done")
        await until(lambda: len(begun()) == 2 and server.has_notice())
        save(ADMIN)
        assert await server.replies(direct) == ["Stopped, since Smith was removed from the team."]
        await server.replies(through_admin)
        assert "Smith was removed from the team" in model.seen()
        await until(lambda: not (server.has_notice() or server.processes("smith")))


@pytest.mark.parametrize("server", ["one token"], indirect=True)
async def test_a_teammate_tells_the_askers_of_an_agent_removed_while_the_team_was_stopped(server):
    save(SMITH)
    async with server.running(DRAIN_SECONDS="0.1"):
        question = server.say("@Parley slowly")
        await until(server.has_notice)
    save(ADMIN)
    async with server.running():
        [reply] = await server.replies(question)
        assert reply == "**[Admin]**\nStopped, since Smith was removed from the team."
        await until(lambda: not server.has_notice())


@pytest.mark.parametrize("second", ["up", "playground"])
async def test_a_second_playground_on_the_same_data_refuses_to_start(model, second):
    env = {"OPENAI_BASE_URL": model.url, "PLAYGROUND_PORT": "0"}
    save(ADMIN)
    async with parley("up", **env) as up:
        await page_url(up)
        code, _, err = await asyncio.wait_for(run_parley(second, **env), 60)
    assert code == 78
    assert "Another playground is running on data" in err
