import asyncio
from asyncio.subprocess import PIPE
from dataclasses import asdict

import aiohttp
from aiohttp import web

from playground import Playground
from tests.support.command import json_lines, run_parley
from tests.support.deployment import Deployment
from tests.support.fault_run import FaultRun
from tests.support.postgres import free_port
from tests.support.scripted_model import finish, relay
from tests.support.waiting import until


async def test_a_short_fault_run_gives_each_question_one_right_reply(
    model, settings, tmp_path, request
):
    postgres = request.getfixturevalue("postgres") if settings.database_url else None
    run = FaultRun(model, tmp_path, seed=1, postgres=postgres, outage_seconds=[1])
    assert await run.run(people=10, questions_each=6) == {"right": 60}
    assert run.faults["kill -9"]


async def test_health_metrics_draining_and_the_list_of_runs(model):
    port, asked, opened = free_port(), asyncio.Event(), asyncio.Event()

    async def slow(body):
        asked.set()
        await opened.wait()
        return finish("Hello \x1b[2J.")

    async with (
        Playground() as chat,
        Deployment(chat, model, ["admin"], METRICS_PORT=str(port)) as team,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        model.replies = [slow]
        question = chat.add_person("ada").say(chat.add_channel("c"), "@Admin hi")
        await asked.wait()
        assert (await http.get("/healthz")).status == 200
        assert "parley_running 1.0" in await (await http.get("/metrics")).text()
        team.processes["admin"].terminate()
        await asyncio.sleep(0.5)
        opened.set()
        assert await team.processes["admin"].wait() == 0
        assert len(team.replies_to(question)) == 1
    [run] = json_lines((await run_parley("runs", "--json"))[1])
    assert (run["id"], run["person"], run["tokens"]) == (str(question.id), "ada", 120)
    assert "answer: Hello \ufffd[2J." in (await run_parley("runs", run["id"]))[1]


async def test_planted_keys_reach_no_log_message_or_transcript(model, store):
    keys = {"OPENAI_API_KEY": "sk-PLANTED", "WOLFRAM_ALPHA_APPID": "APP-PLANTED"}
    alpha = {"WOLFRAM_ALPHA_URL": f"{model.url}/no-such-route"}
    async with Playground() as chat:
        team = Deployment(chat, model, LOG_LEVEL="debug", **keys, **alpha)
        team.stderr = PIPE
        async with team:
            ada, channel = chat.add_person("ada"), chat.add_channel("c")
            for status in (200, 400, 401):
                quoting = {"error": {"message": f"Bad key {keys['OPENAI_API_KEY']}"}}
                model.brain = lambda _, s=status, q=quoting: web.json_response(q, status=s)
                model.replies = [relay, relay] * (status == 200)
                question = ada.say(channel, "@Admin 6*7")
                await team.answer(question)
            processes = list(team.processes.values())
            await until(lambda: store.history.records(1, question.id))
        logs = "".join([(await process.stderr.read()).decode() for process in processes])
        posted = [asdict(m) for held in chat.messages.by_channel.values() for m in held.values()]
    everything = f"{logs}{posted}{await store.history.records(10)}"
    assert "Bad key [key]" in logs
    assert f"[{posted[0]['id']}]" in logs
    assert "Result: 42" in everything
    for key in [*keys.values(), *(account.token for account in team.accounts.values())]:
        assert key not in everything
