"""No question is dropped when the store fails, and no restart is needed."""

import asyncio
import sys
import threading
import time
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from parley.errors import StoreError
from parley.store.directory import Directory, Instance, Listing
from playground import Playground
from tests.support.deployment import Deployment
from tests.support.scripted_model import relay
from tests.support.stage import echo
from tests.support.store_trouble import disk_full, locked, stopped
from tests.support.waiting import until


@pytest.fixture
def outage(request, settings, monkeypatch, caplog):
    """The store is away within the block, and until a bot has had to put something off."""
    monkeypatch.setattr("parley.store.database.BUSY_TIMEOUT", 0.05)
    monkeypatch.setattr("parley.store.database._RETRYING", lambda attempt: attempt())
    monkeypatch.setattr("bots.outages.PAUSE", 0.1)
    monkeypatch.setattr("bots.runs.runner.PAUSE", 0.1)

    @asynccontextmanager
    async def outage(logged):
        if settings.database_url:
            away = stopped(request.getfixturevalue("postgres"))
        else:
            away = locked(settings.data_dir / "parley.db")
        async with away:
            yield
            await until(lambda: logged in caplog.text)

    return outage


async def answer_to(stage, question):
    await until(lambda: [each for each in stage.posted() if each.reply_to == question.id])
    return await until(lambda: _unless_away(stage.answer(question)))


async def _unless_away(reading):
    try:
        return await reading
    except StoreError:
        return None


async def test_a_question_that_is_asked_during_an_outage_is_answered_late(stage, outage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    async with outage("Trying again"):
        question = stage.ada.say(stage.channel, "@Admin 6*7")
    assert (
        await answer_to(stage, question)
    ).content == "The final answer is 6*7\n-# Asked Wolfram."


async def test_a_run_that_an_outage_interrupts_is_taken_up_again(stage, outage):
    asked, is_away = asyncio.Event(), asyncio.Event()

    async def slow(body):
        asked.set()
        await is_away.wait()
        return relay(body)

    stage.model.brain = slow
    await stage.start("admin")
    wolfram = await stage.start("wolfram", echo)
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await asked.wait()
    async with outage("The run is put off"):
        is_away.set()
    assert (
        await answer_to(stage, question)
    ).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert len(wolfram.requests) == 1


async def test_a_claim_whose_commit_was_not_confirmed_is_still_answered(stage, monkeypatch):
    await stage.start("admin", echo)
    runs = stage.bots["admin"]._store.runs
    claim = runs.claim

    async def unconfirmed(*arguments):
        if await claim(*arguments):
            raise StoreError("the connection was lost")

    monkeypatch.setattr(runs, "claim", unconfirmed)
    assert (await stage.ask("@Admin 1")).content == "Result: 1"


async def test_the_cursor_does_not_pass_a_question_that_is_not_claimed(stage, monkeypatch):
    async def failing(*arguments):
        raise StoreError("full")

    monkeypatch.setattr("bots.inbound.catch_up.UNNOTICED", 0.01)
    monkeypatch.setattr("bots.client.HEARTBEAT", 0.05)
    await stage.start("admin", echo)
    monkeypatch.setattr(stage.bots["admin"]._store.runs, "claim", failing)
    question, later = stage.ada.say(stage.channel, "@Admin 1"), time.time() + 0.5

    async def has_beaten_since():
        return (await stage.store.directory.listings())[0].seen_at > later

    await until(has_beaten_since)
    await stage.stop("admin")
    await stage.start("admin", echo)
    assert (await stage.answer(question)).content == "Result: 1"


async def test_silence_during_an_outage_does_not_make_a_teammate_offline(stage, monkeypatch):
    await stage.start("admin", echo)
    await stage.start("wolfram", echo)
    after_the_outage = time.time() + 100
    with monkeypatch.context() as patch:
        patch.setattr(
            "parley.store.directory.time", type("Clock", (), {"time": lambda: after_the_outage})
        )
        listings = await stage.bots["admin"]._store.directory.listings()
    assert [bot.online for bot in listings] == [True, True]


async def test_a_heartbeat_that_waited_for_the_store_counts_from_when_it_is_written(
    store, monkeypatch
):
    clock, is_back = SimpleNamespace(time=time.time), threading.Event()
    monkeypatch.setattr("parley.store.directory.time", clock)
    wolframs, newcomers = (Directory(store.database, "playground", "chat") for _ in range(2))
    await wolframs.join(Listing("wolfram", 1, "wolfram", "Maths.", "", 60))
    store.database.submit(lambda _: is_back.wait())
    heartbeat = asyncio.create_task(wolframs.heartbeat(Instance("wolfram"), "online"))
    await asyncio.sleep(0)
    clock.time = lambda: time.time() + 100
    is_back.set()
    await heartbeat
    assert [bot.online for bot in await newcomers.listings()] == [True]


async def test_time_without_the_gateway_counts_from_its_loss_and_not_from_the_last_heartbeat(
    stage, monkeypatch
):
    await stage.start("wolfram", echo)
    bot, clock = stage.bots["wolfram"], SimpleNamespace(time=time.time)
    monkeypatch.setattr("bots.presence.time", clock)
    for seconds, is_online in (100, True), (200, False):
        clock.monotonic = lambda seconds=seconds: time.monotonic() + seconds
        await bot.on_disconnect()  # as after each failed attempt to connect
        await bot._heartbeat()
        assert [each.online for each in await bot._store.directory.listings()] == [is_online]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the files of another process")
async def test_three_people_who_ask_while_the_disk_is_full_are_answered(settings, model):
    if settings.database_url:
        pytest.skip("the disk is not the bots' own")
    async with Playground() as chat:
        team = Deployment(chat, model)
        team.stderr = PIPE
        async with team:
            channel = chat.add_channel("room")
            async with disk_full(team.processes.values()):
                questions = [chat.add_person("p").say(channel, f"@Admin {n} * 7") for n in range(3)]
                await team.processes["admin"].stderr.readuntil(b"Trying again")
            answers = await asyncio.wait_for(asyncio.gather(*map(team.answer, questions)), 60)
    assert [each.content.splitlines()[0].split()[-1] for each in answers] == ["0", "7", "14"]


async def test_forget_leaves_no_trace_in_sqlites_files(stage):
    if stage.settings.database_url:
        pytest.skip("PostgreSQL's files are its own")
    await stage.start("admin")
    await stage.start("wolfram", echo)
    await stage.ask("@Admin my secret is xyzzy")

    def traces():
        return sum(file.read_bytes().count(b"xyzzy") for file in stage.settings.data_dir.iterdir())

    await stage.settle()
    assert traces()
    await stage.forget(stage.ada)
    assert not traces()
