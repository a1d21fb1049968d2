"""Downtime, outages and deletions."""

import asyncio
import time

import pytest

from parley.errors import StoreError
from playground.faults import Fault
from tests.support.scripted_model import act, finish, relay
from tests.support.stage import Puppet, echo
from tests.support.waiting import until

POSTING = "POST .*/messages$"


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("bots.client.HEARTBEAT", 0.1)
    monkeypatch.setattr("bots.client.SYNC_CHECK", 0.05)


class Gate:
    """Holds a tool or a model until it is opened."""

    def __init__(self, then):
        self.reached, self.opened = asyncio.Event(), asyncio.Event()
        self._then = then

    async def __call__(self, request):
        self.reached.set()
        await self.opened.wait()
        return self._then(request)


async def restart(stage, name, behaviour=None):
    await stage.stop(name)
    return await stage.start(name, behaviour)


async def test_a_mention_during_downtime_is_answered_once_over_three_restarts(stage):
    await stage.start("parrot", echo)
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["parrot"].user)
    await stage.ask("hello", by="parrot", channel=dm)
    await stage.stop("parrot")
    thread = stage.guild.start_thread(stage.ada.user, stage.channel, "new")
    missed = [stage.ada.say(place, "@Parrot there?") for place in (stage.channel, thread, dm)]
    await stage.start("parrot", echo)
    for _ in range(3):
        await restart(stage, "parrot", echo)
    await stage.settle()
    for question in missed:
        assert (await stage.answer(question, "parrot")).content == "Result: there?"


async def test_a_first_start_answers_no_old_mention_and_a_restart_no_stale_one(stage, monkeypatch):
    stage.accounts["parrot"] = stage.playground.add_bot("Parrot")
    stage.ada.say(stage.channel, "@Parrot before your time")
    await stage.start("parrot", echo)
    await stage.stop("parrot")
    stage.ada.say(stage.channel, "@Parrot too long ago")
    await asyncio.sleep(0.01)
    deadline = time.time()
    await asyncio.sleep(0.01)
    recent = stage.ada.say(stage.channel, "@Parrot just now")
    clock = type("Clock", (), {"time": lambda: deadline + 15 * 60})
    monkeypatch.setattr("bots.inbound.catch_up.time", clock)
    parrot = await stage.start("parrot", echo)
    await stage.answer(recent, "parrot")
    assert [request.text for request in parrot.requests] == ["just now"]


async def test_a_restarted_caller_finds_the_result_that_came_meanwhile(stage):
    await stage.start("admin")
    wolfram = await stage.start("wolfram", gate := Gate(echo))
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await gate.reached.wait()
    await stage.stop("admin")
    gate.opened.set()
    await until(lambda: stage.posted("wolfram"))
    await stage.start("admin")
    assert (await stage.answer(question)).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert (len(stage.model.requests), len(wolfram.requests), len(stage.posted())) == (2, 1, 4)
    assert stage.guild.channels[question.id].archived


async def test_a_restarted_callee_answers_the_call_that_it_was_working_on(stage):
    await stage.start("admin")
    await stage.start("wolfram", gate := Gate(echo))
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await gate.reached.wait()
    await restart(stage, "wolfram", echo)
    assert (await stage.answer(question)).content == "The final answer is 6*7\n-# Asked Wolfram."


async def test_a_restart_counts_no_step_twice(stage):
    stage.configure(max_steps=2)
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.model.replies = [act("1"), gate := Gate(None), act("2"), finish("Both.")]
    question = stage.ada.say(stage.channel, "@Admin go")
    await gate.reached.wait()
    await restart(stage, "admin")
    assert (await stage.answer(question)).content.startswith("Both.\n")


@pytest.mark.parametrize("post", ["call", "answer"])
async def test_a_post_made_just_before_a_crash_is_not_repeated_once_its_nonce_is_forgotten(
    stage, monkeypatch, post
):
    monkeypatch.setattr("playground.messages.NONCE_SECONDS", -1)
    await stage.start("admin")
    await stage.start("wolfram", echo)
    where = stage.channel.id if post == "answer" else rf"(?!{stage.channel.id})\d+"
    stage.faults.pending.append(Fault(f"POST .*/{where}/messages$", delay=1000))
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await until(lambda: len(stage.posted("admin")) == (2 if post == "answer" else 1))
    await restart(stage, "admin")
    await stage.answer(question)
    assert len(stage.posted()) == 4


async def test_a_change_to_the_store_and_a_remark_are_made_once(stage):
    changes, gate = [], Gate(lambda request: "Done.")

    async def work(request):
        await request.journal.transact("change", lambda connection: changes.append(1))
        await request.chat.say("Working.")
        return await gate(request)

    await stage.start("worker", work)
    question = stage.ada.say(stage.channel, "@Worker go")
    await gate.reached.wait()
    await restart(stage, "worker", work)
    gate.opened.set()
    await stage.answer(question, "worker")
    assert [message.content for message in stage.posted("worker")] == ["Working.", "Done."]
    assert changes == [1]


async def test_a_request_that_brings_the_bot_down_every_time_is_given_up(stage, monkeypatch):
    monkeypatch.setattr("bots.runs.responder.MOST_ATTEMPTS", 1)
    await stage.start("worker", gate := Gate(None))
    question = stage.ada.say(stage.channel, "@Worker go")
    for _ in range(2):
        await gate.reached.wait()
        await restart(stage, "worker", gate := Gate(None))
    assert "restarted every time" in (await stage.answer(question, "worker")).content


async def test_draining_finishes_what_runs_and_leaves_the_rest_for_the_next_start(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.model.replies = [gate := Gate(relay)]
    running = stage.ada.say(stage.channel, "@Admin 1")
    await gate.reached.wait()
    draining = asyncio.gather(*(bot.drain() for bot in stage.bots.values()))
    await until(stage.store.directory.is_anyone_draining)
    late = stage.bob.say(stage.channel, "@Admin 2")
    gate.opened.set()
    await draining
    assert (
        await stage.store.runs.outcome("admin", running.id)
    ).text == "The final answer is 1\n-# Asked Wolfram."
    assert len(stage.model.requests) == 2
    await restart(stage, "wolfram", echo)
    await restart(stage, "admin")
    assert (await stage.answer(late)).content == "The final answer is 2\n-# Asked Wolfram."


@pytest.mark.parametrize("deleted", ["question", "thread", "question, while down"])
async def test_a_deletion_stops_the_run_and_its_spending(stage, deleted):
    await stage.start("admin")
    await stage.start("wolfram", gate := Gate(echo))
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await gate.reached.wait()
    [call] = stage.posted("admin")
    if "down" in deleted:
        await stage.stop("admin")
    if deleted == "thread":
        stage.guild.delete_channel(stage.guild.channels[question.id])
    else:
        stage.playground.messages.delete(stage.ada.user, stage.channel, question.id)
    if "down" in deleted:
        await stage.start("admin")
    assert (await stage.outcome(question)).status == "stopped"
    assert (await stage.outcome(call, "wolfram")).status == "stopped"
    assert len(stage.model.requests) == 1
    told = [message.content for message in stage.posted("admin", stage.channel)]
    assert told == ["Stopped, since its thread was deleted."] * (deleted == "thread")


@pytest.mark.parametrize(
    "fault",
    [
        Fault(POSTING, 429, times=6),
        Fault(POSTING, 502, after=True),
        Fault(POSTING, 503, times=2),
        Fault(POSTING, 503, after=True, times=2),
        Fault("POST .*/threads$", 503, after=True),
    ],
    ids=lambda fault: f"{fault.status} {fault.route} {fault.after}",
)
async def test_an_error_from_discord_loses_nothing_and_repeats_nothing(stage, fault):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.faults.pending.append(fault)
    assert (await stage.ask("@Admin 6*7")).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert (len(stage.posted()), len(stage.posted(channel=stage.channel)), fault.times) == (4, 2, 0)


async def test_an_answer_outlasts_an_outage_longer_than_its_retries(stage, monkeypatch):
    monkeypatch.setattr("bots.api.WAITS", [0])
    parrot = await stage.start("parrot", echo)
    stage.faults.pending.append(Fault(POSTING, 503, times=5))
    assert (await stage.ask("@Parrot hi", by="parrot")).content == "Result: hi"
    assert len(parrot.requests) == 1


async def test_a_gateway_that_cannot_be_resumed_loses_nothing(stage, monkeypatch):
    monkeypatch.setattr("discord.Client.before_identify_hook", lambda *_, **__: asyncio.sleep(0))
    await stage.start("admin")
    await stage.start("wolfram", gate := Gate(echo))
    first = stage.ada.say(stage.channel, "@Admin 1")
    await gate.reached.wait()
    await stage.playground.gateway.disconnect(forget=True)
    gate.opened.set()
    second = stage.bob.say(stage.channel, "@Admin 2")
    assert (await stage.answer(first)).content == "The final answer is 1\n-# Asked Wolfram."
    assert (await stage.answer(second)).content == "The final answer is 2\n-# Asked Wolfram."


async def test_an_answer_that_automod_blocks_is_kept_and_the_person_is_told(stage):
    await stage.start("parrot", echo)
    stage.faults.pending.append(Fault(POSTING, 400, code=200000))
    question = stage.ada.say(stage.channel, "@Parrot rude")
    notice = await stage.answer(question, "parrot")
    assert "AutoMod blocked" in notice.content
    assert f"parley runs {question.id}" in notice.content
    assert (await stage.outcome(question, "parrot")).text == "Result: rude"


async def test_with_no_threads_left_the_channel_is_used(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.guild.most_active_threads = 0
    assert (await stage.ask("@Admin 6*7")).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert len(stage.posted(channel=stage.channel)) == 4


async def test_two_copies_of_a_bot_answer_once_and_one_takes_over_from_the_other(stage):
    gate = Gate(echo)
    first = await stage.start("parrot", gate)
    question = stage.ada.say(stage.channel, "@Parrot 0")
    await gate.reached.wait()
    second = await stage.start("parrot", echo, copy="twin")
    await stage.stop("parrot")
    assert (await stage.answer(question, "parrot")).content == "Result: 0"
    third = await stage.start("parrot", echo)
    for number in range(1, 6):
        await stage.ask(f"@Parrot {number}", by="parrot")
    assert [len(first.requests), len(second.requests) + len(third.requests)] == [1, 6]


async def test_a_background_task_that_fails_is_started_again(stage, monkeypatch):
    starts = []

    async def background(self, venue):
        starts.append(venue)
        if len(starts) == 1:
            raise StoreError("DATABASE_URL: the server is restarting")

    monkeypatch.setattr("bots.client.BACKGROUND_RETRY", 0)
    monkeypatch.setattr(Puppet, "background", background)
    await stage.start("farmer", echo)
    await until(lambda: len(starts) == 2)
