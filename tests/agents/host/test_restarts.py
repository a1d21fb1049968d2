"""The bot dies after Discord has acted and before it has heard so. Discord has forgotten nonces."""

import pytest
from sqlalchemy import select, update

from agents.host import tables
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


async def test_an_event_that_a_failing_proxy_let_through_is_not_made_again(stage, mod, host):
    stage.faults.pending.append(Fault("POST .*/scheduled-events", 502, after=True))
    _, answer = await confirm(stage, mod, EVENT)
    assert "Picnic is set" in answer and made(stage) == 1
