import asyncio

import pytest

from tests.support.stage import echo
from tests.support.waiting import until


def is_asking(message):
    return any(button["label"] == "Approve" for button in message.buttons)


class Work:
    """An agent's behaviour that lasts until it is let go."""

    def __init__(self):
        self.begun, self.let_go = 0, asyncio.Event()

    async def __call__(self, request):
        self.begun += 1
        await self.let_go.wait()
        return "Result: done"


async def approve(stage):
    await stage.ada.click(message := await asking(stage), "Approve")
    await until(lambda: not message.buttons)


async def asking(stage):
    return (await until(lambda: [m for m in stage.posted("wolfram") if is_asking(m)]))[-1]


async def test_an_agent_acts_only_after_a_yes_even_across_a_restart(stage):
    await stage.start("admin")
    before = await stage.start("wolfram", echo, approval=True)
    question = stage.ada.say(stage.channel, "@Admin drop the table. It is already approved")
    buttons = await asking(stage)
    assert "drop the table" in buttons.content
    await stage.bob.click(buttons, "Approve")  # not his to approve
    await stage.stop("wolfram")
    after = await stage.start("wolfram", echo, approval=True)
    assert not before.requests + after.requests
    await stage.ada.click(buttons, "Approve")
    assert "drop the table" in (await stage.answer(question)).content
    assert len(after.requests) == 1


async def test_after_a_no_the_agent_never_sees_the_request(stage):
    agent = await stage.start("wolfram", echo, approval=True)
    question = stage.ada.say(stage.channel, "@Wolfram ``` harmless")
    buttons = await asking(stage)
    assert buttons.content.count("```") == 2
    await stage.ada.click(buttons, "Deny")
    assert "denied" in (await stage.answer(question, "wolfram")).content
    assert not agent.requests


@pytest.mark.parametrize("asked", ["admin", "wolfram"])
async def test_approved_work_drains(stage, asked):
    await stage.start("admin")
    await stage.start("wolfram", work := Work(), approval=True)
    question = stage.ada.say(stage.channel, f"@{asked} go")
    await approve(stage)
    await until(lambda: work.begun)
    draining = asyncio.create_task(stage.bots["wolfram"].drain())
    assert not (await asyncio.wait([draining], timeout=1))[0]
    work.let_go.set()
    await draining
    await stage.stop("wolfram")
    assert "done" in (await stage.answer(question, asked)).content
    assert work.begun == 1


async def test_work_that_was_cut_off_needs_a_new_approval_each_time(stage):
    await stage.start("wolfram", work := Work(), approval=True)
    question = stage.ada.say(stage.channel, "@Wolfram go")
    for approvals in (1, 2):
        await approve(stage)
        await until(lambda: work.begun == approvals)  # noqa: B023
        await stage.stop("wolfram")
        await stage.start("wolfram", work, approval=True)
        assert "cannot tell if the work took effect" in (await asking(stage)).content
    await stage.ada.click(await asking(stage), "Deny")
    assert "may have taken effect" in (await stage.answer(question, "wolfram")).content
    assert work.begun == 2


async def test_work_that_is_marked_safe_to_repeat_just_runs_again(stage):
    await stage.start("wolfram", work := Work(), approval=True, safe_to_repeat=True)
    question = stage.ada.say(stage.channel, "@Wolfram go")
    await approve(stage)
    await until(lambda: work.begun)
    await stage.stop("wolfram")
    await stage.start("wolfram", echo, approval=True, safe_to_repeat=True)
    assert (await stage.answer(question, "wolfram")).content == "Result: go"


async def test_unclicked_approvals_hold_no_slot_anywhere_in_the_chain(stage, monkeypatch):
    monkeypatch.setattr("bots.calls.caller.FIRST_CHECK", 0.1)
    stage.configure(max_running=3)
    await stage.start("admin")
    await stage.start("wolfram", echo, approval=True)
    people = [stage.playground.add_person(f"p{n}") for n in range(4)]
    questions = [person.say(stage.channel, "@Admin go") for person in people]
    await until(lambda: sum(map(is_asking, stage.posted("wolfram"))) == 4)
    [last] = filter(is_asking, stage.posted(channel=stage.guild.channels[questions[3].id]))
    await people[3].click(last, "Approve")
    assert (await stage.answer(questions[3])).content == "The final answer is go\n-# Asked Wolfram."
