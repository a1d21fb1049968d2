import asyncio

import pytest

from bots.outbound import stop_buttons
from tests.support.scripted_model import act, finish
from tests.support.waiting import until


@pytest.fixture(autouse=True, params=[True, False], ids=["with the intent", "without it"])
def quick_notice(request, stage, monkeypatch):
    stage.configure(discord_message_content=request.param, drain_seconds=0.01)
    monkeypatch.setattr(stop_buttons, "NOTICE_AFTER", 0.01)


def with_buttons(stage):
    return [message for message in stage.posted("admin") if "Stop" in str(message.buttons)]


async def forever(_):
    await asyncio.Event().wait()


async def test_a_slow_request_can_be_stopped_before_its_first_call(stage):
    stage.model.replies = [forever]
    await stage.start("admin")
    question = stage.ada.say(stage.channel, "@Admin think hard")
    [notice] = await until(lambda: with_buttons(stage))
    assert stage.link(question) in notice.content
    await stage.ada.click(notice, "Stop")
    assert (await stage.outcome(question)).status == "stopped"
    await until(lambda: notice not in stage.posted())


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_no_button_is_left_once_a_request_has_ended(stage, is_restarted):
    may_answer = asyncio.Event()

    async def slowly(request):
        await may_answer.wait()
        return "Result: 4"

    stage.model.replies = [act("2+2"), finish("It is 4.")]
    await stage.start("admin")
    await stage.start("wolfram", slowly)
    question = stage.ada.say(stage.channel, "@Admin 2+2")
    await until(lambda: len(with_buttons(stage)) == 2)  # the notice and the call
    if is_restarted:
        await stage.stop("admin")
        await stage.start("admin")
    may_answer.set()
    assert "It is 4." in (await stage.answer(question)).content
    await until(lambda: not with_buttons(stage))
    assert not [each for each in stage.posted() if stop_buttons.NOTICE in each.content]
