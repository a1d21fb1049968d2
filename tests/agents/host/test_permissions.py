"""Nobody can borrow the bot's permissions, and it has all three in these tests."""

import pytest

from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.hosting import (
    EVENT,
    LUNCH,
    PIN,
    POLL,
    QUIZ,
    made,
    order,
    question_to_confirm,
    say,
)
from tests.support.scripted_model import act, finish

pytestmark = pytest.mark.usefixtures("host")

NEEDS = {"Create Polls": POLL, "Create Events": EVENT, "Pin Messages": PIN}


@pytest.fixture(autouse=True)
def polls_are_for_moderators(stage):
    stage.guild.everyone.permissions &= ~Permission.SEND_POLLS
    stage.guild.moderators.permissions |= Permission.SEND_POLLS


@pytest.fixture
async def host(stage, polls_are_for_moderators):
    await stage.start("admin")
    await stage.start("host")
    role = stage.guild.bot_roles[stage.id("host")]
    role.permissions |= Permission.SEND_POLLS
    stage.guild.add_role(role)


@pytest.mark.parametrize("to", ["host", "admin"])
async def test_a_member_without_the_permission_is_not_even_asked_to_confirm(stage, to):
    target = stage.bob.say(stage.channel, "Pin me.")
    for permission, reading in NEEDS.items():
        answer = await stage.answer(say(stage, stage.ada, reading, to, reply_to=target.id), to)
        assert f"You lack the {permission} permission" in answer.content
    assert not made(stage)


@pytest.mark.parametrize("to", ["host", "admin"])
async def test_a_role_lost_before_the_click_stops_it_even_if_a_moderator_clicks(stage, mod, to):
    target = stage.bob.say(stage.channel, "Pin me.")
    for permission, reading in NEEDS.items():
        stage.ada.user.role_ids = [stage.guild.moderators.id]
        asked = say(stage, stage.ada, reading, to, reply_to=target.id)
        terms = await question_to_confirm(stage)
        stage.ada.user.role_ids = []
        await mod.click(terms, "Approve")
        assert f"You lack the {permission} permission" in (await stage.answer(asked, to)).content
    assert not made(stage)


async def test_a_written_out_call_skips_no_check_and_from_an_agent_no_click(stage, mod):
    target = stage.bob.say(stage.channel, "Pin me.")
    assert "You lack" in (await stage.ask("@Host pin", "host", reply_to=target.id)).content
    stage.model.replies = [act("pin", agent="Host"), finish("Done.")]
    asked = mod.say(stage.channel, "@Admin what is this?", reply_to=target.id)
    terms = await question_to_confirm(stage)
    await stage.bob.click(terms, "Approve")  # not his to approve
    await mod.click(terms, "Deny")
    assert "-# Host: Nothing was done." in (await stage.answer(asked)).content
    assert not made(stage)


async def test_rights_count_in_the_channel_that_is_acted_in(stage, mod):
    news, hidden = map(stage.playground.add_channel, ["news", "hidden"])
    notice, secret = stage.bob.say(news, "News."), stage.bob.say(hidden, "Secret.")
    asked = say(stage, mod, order("make_poll", **LUNCH, channel="#news"))
    terms = await question_to_confirm(stage)
    news.overwrites = [
        Overwrite(mod.user.id, deny=Permission.SEND_MESSAGES | Permission.PIN_MESSAGES)
    ]
    hidden.overwrites = [Overwrite(mod.user.id, deny=Permission.VIEW_CHANNEL)]
    for channel in (news, hidden):
        stage.guild.update_channel(channel)
    await mod.click(terms, "Approve")
    assert "You may not post" in (await stage.answer(asked, "host")).content
    for text, refusal in [
        (f"pin {stage.link(notice)}", "You lack the Pin Messages"),
        (f"pin {stage.link(secret)}", "you or I may not read it"),
        (f"results {stage.link(secret)}", "you or I may not read it"),
    ]:
        assert refusal in (await stage.ask(f"@Host {text}", "host", person=mod)).content
    assert not (made(stage) or notice.pinned_at or secret.pinned_at)


async def test_a_quiz_does_not_get_round_slow_mode(stage, mod):
    stage.bots["host"].get_channel(stage.channel.id).slowmode_delay = 60
    assert "Bypass Slowmode" in (await stage.answer(say(stage, mod, QUIZ), "host")).content


async def test_a_permission_that_the_bot_lacks_is_named(stage, mod):
    role = stage.guild.bot_roles[stage.id("host")]
    role.permissions = 0
    stage.guild.add_role(role)
    answer = await stage.answer(say(stage, mod, EVENT), "host")
    assert "I lack the Create Events permission" in answer.content
