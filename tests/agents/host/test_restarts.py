"""The bot dies after Discord has acted and before it has heard so. Discord has forgotten nonces."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from sqlalchemy import select, update

from agents.host import tables
from agents.host.polls import Polls
from playground.faults import Fault
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.hosting import (
    EVENT,
    PIN,
    POLL,
    QUIZ,
    confirm,
    made,
    order,
    polls,
    question_to_confirm,
    report,
    say,
)
from tests.support.waiting import until

pytestmark = pytest.mark.own_tokens


@pytest.fixture(params=[False, True], ids=["own tokens", "one token"])
def shared(request, monkeypatch):
    monkeypatch.setattr("playground.messages.NONCE_SECONDS", 0)
    return request.param


async def cut_off_at(stage, route, begin, meanwhile=lambda: None):
    stage.faults.pending.append(fault := Fault(route, delay=60))
    await begin
    await until(lambda: not fault.times)
    await stage.stop("host")
    meanwhile()
    await stage.start("host")


@pytest.mark.parametrize(
    ("reading", "route", "count"),
    [
        (QUIZ, "POST .*/{}/messages$", 2),
        (EVENT, "POST .*/scheduled-events", 1),
        (PIN, "PUT .*/pins/", 1),
    ],
    ids=["quiz", "event", "pin"],
)
async def test_each_action_happens_once(stage, mod, shared, reading, route, count):
    for name in ("admin", "host"):
        await stage.start(name, shared=shared)
    writes, target = [], stage.bob.say(stage.channel, "Pin me.")
    stage.playground.api.observers.append(lambda each: writes.append((each.method, each.route)))
    admin = f"<@{stage.id('admin')}>"
    asked = say(stage, mod, reading, "admin", mention=admin, reply_to=target.id)
    click = mod.click(await question_to_confirm(stage), "Approve")
    await cut_off_at(stage, route.format(stage.channel.id), click)
    assert "Nothing was done" not in (await stage.answer(asked)).content
    assert made(stage) == count
    assert sum(method == "PUT" and "/pins/" in path for method, path in writes) == (reading is PIN)


async def test_a_poll_that_was_posted_is_reported_once_whatever_was_lost_since(stage, shared):
    await stage.start("host", shared=shared)
    posting = f"POST .*/{stage.channel.id}/messages$"
    asked = say(stage, stage.ada, POLL, mention=f"<@{stage.id('host')}>")
    click = stage.ada.click(await question_to_confirm(stage), "Approve")

    def deny_polls():
        stage.channel.overwrites = [Overwrite(stage.ada.user.id, deny=Permission.SEND_POLLS)]

    await cut_off_at(stage, posting, click, deny_polls)
    assert "Your poll is open" in (await stage.answer(asked, "host")).content
    assert len(polls(stage)) == 1
    await cut_off_at(
        stage, posting, stage.store.database.execute(update(tables.polls).values(due_at=1))
    )

    async def is_reported():
        return await stage.store.database.rows(select(tables.polls.c.due_at)) == [(None,)]

    await until(is_reported)
    assert "Nobody voted" in (await report(stage, "Results")).content


async def test_a_quiz_whose_time_ran_out_meanwhile_scores_what_was_posted(stage, host, monkeypatch):
    questions = [{"question": f"{n}?", "right": "Yes", "wrong": ["No"]} for n in range(3)]
    post, is_back = Polls._post, asyncio.Event()

    async def post_slowly(self, round, *arguments):
        """The second is posted before the kill, and found after the first has been reported."""
        if len(round.messages) == 1:
            stage.faults.pending += [fault] * fault.times
            await (asyncio.sleep(0) if fault.times else is_back.wait())
        return await post(self, round, *arguments)

    fault = Fault(f"POST .*/{stage.channel.id}/messages$", delay=60)
    monkeypatch.setattr(Polls, "_post", post_slowly)
    asked = say(stage, stage.ada, order("make_quiz", questions=questions))
    await stage.ada.click(await question_to_confirm(stage), "Approve")
    await until(lambda: not fault.times and len(polls(stage)) == 2)
    await stage.stop("host")
    for each in polls(stage):
        stage.bob.vote(each, each.poll.answers.index("Yes") + 1)
    for module in ("agents.host.clock", "agents.host.reporting", "bots.hosting.verbs"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(time=lambda: time.time() + 7200))
    await stage.start("host")
    assert "bob: 1 of 1" in (await report(stage, "Scores")).content
    is_back.set()
    answer = (await stage.answer(asked, "host")).content
    assert "I posted 2 of 3" in answer and "has closed" in answer and len(polls(stage)) == 2
    await until(lambda: any("bob: 2 of 2" in each.content for each in stage.posted("host")))


async def test_a_quiz_that_is_stopped_posts_no_more_and_keeps_what_it_posted(stage, host):
    stage.faults.pending.append(fault := Fault(f"POST .*/{stage.channel.id}/messages$", delay=0.3))
    asked = say(stage, stage.ada, QUIZ)
    await stage.ada.click(await question_to_confirm(stage), "Approve")
    await until(lambda: not fault.times)
    stage.bots["host"].runner.stop_all()
    await stage.outcome(asked, "host")
    [poll] = polls(stage)
    assert await stage.store.database.rows(select(tables.polls.c.message_id)) == [(poll.id,)]


async def test_an_event_that_a_failing_proxy_let_through_is_not_made_again(stage, mod, host):
    stage.faults.pending.append(Fault("POST .*/scheduled-events", 502, after=True))
    _, answer = await confirm(stage, mod, EVENT)
    assert "Picnic is set" in answer and made(stage) == 1
