"""A process that is cut off from the store posts nothing until it knows that a run is its own."""

import asyncio
import socket
import sys
import threading
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bots.api import LONGEST_IN_TRANSIT, connector
from tests.support.stage import echo
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("bots.client.HEARTBEAT", 0.1)
    monkeypatch.setattr("bots.client.SYNC_CHECK", 0.05)
    monkeypatch.setattr("bots.runs.lease.TERM", 1)
    monkeypatch.setattr("bots.runs.runner.PAUSE", 0.1)


@asynccontextmanager
async def cut_off_in_a_run(stage, with_twin=False):
    """Gives the question. The run has just tried to say "late", with its lease lapsed."""
    reached, is_lapsed, is_back = asyncio.Event(), asyncio.Event(), threading.Event()

    async def chatty(request):
        await request.chat.say("early")
        reached.set()
        await is_lapsed.wait()
        await request.chat.say("late")
        return "Done."

    await stage.start("parrot", chatty)
    bot, question = stage.bots["parrot"], stage.ada.say(stage.channel, "@Parrot 0")
    await reached.wait()
    if with_twin:
        await stage.start("parrot", echo, copy="twin")
    bot._store.database._thread.submit(lambda: is_back.wait(60))
    try:
        await until(bot._lease._has_lapsed)
        is_lapsed.set()
        yield question
    finally:
        is_back.set()


def said(stage):
    return [message.content for message in stage.posted("parrot")]


async def test_a_run_that_another_process_took_over_posts_nothing_more(stage):
    async with cut_off_in_a_run(stage, with_twin=True) as question:
        await stage.store.directory.leave(stage.bots["parrot"]._instance)  # as silence would
        await stage.answer(question, "parrot")
    await until(lambda: not stage.bots["parrot"].runner.is_busy)
    assert said(stage) == ["early", "Result: 0"]


async def test_a_run_that_nobody_took_over_goes_on(stage):
    async with cut_off_in_a_run(stage) as question:
        pass
    await stage.answer(question, "parrot")
    assert said(stage) == ["early", "late", "Done."]


async def test_a_post_that_waits_too_long_puts_its_run_off(stage, monkeypatch, caplog):
    monkeypatch.setattr("bots.runs.lease.LONGEST_WAIT", 0.05)
    async with cut_off_in_a_run(stage) as question:
        await until(lambda: "The run is put off" in caplog.text)
        assert said(stage) == ["early"]
    await stage.answer(question, "parrot")
    assert said(stage) == ["early", "late", "Done."]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the option")
async def test_the_system_gives_up_on_what_it_cannot_deliver_to_discord_in_time(stage):
    async with (
        aiohttp.ClientSession(connector=connector()) as session,
        session.ws_connect(f"{stage.playground.url}/gateway") as gateway,
    ):
        option = socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT
        assert gateway.get_extra_info("socket").getsockopt(*option) == LONGEST_IN_TRANSIT * 1000
