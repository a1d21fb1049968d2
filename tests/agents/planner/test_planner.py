import asyncio
import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select, update

from agents.planner.diary import Diary
from agents.planner.tables import people, plans
from playground.errors import ApiError
from playground.faults import Fault
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.reminder_run import ReminderRun
from tests.support.scripted_model import act, finish
from tests.support.scripted_model import call as bare_call
from tests.support.stage import echo
from tests.support.waiting import until


def call(tool, /, **arguments):
    return bare_call(tool, "When: as said.", **arguments)


STRETCH = call("remind_in", text="stretch", delay=[{"amount": 2, "unit": "hours"}])
AT_NINE = call("remind_at", text="call Jo", day="tomorrow", time="09:00")
DAILY = call(
    "repeat_on_days",
    text="a problem",
    days=["all"],
    time="09:00",
    ask="Tutor",
    channel="daily",
)


@pytest.fixture
async def planner(stage, monkeypatch):
    monkeypatch.setattr("agents.planner.firing.CHECK_EVERY", 0.05)
    monkeypatch.setattr("agents.planner.firing.RETRY_AFTER", 0.05)
    stage.mod = stage.playground.add_person("mod", moderator=True)
    await stage.start("planner", most_per_person=2)


@pytest.fixture
async def job(stage, planner):
    """A moderator's daily job. Gives its channel, and the agent that it asks."""
    daily, tutor = stage.playground.add_channel("daily"), await stage.start("tutor", echo)
    await tell(stage, "Europe/Berlin", person=stage.mod)
    answer = await tell(
        stage, "daily at 9 ask Tutor for a problem in #daily", DAILY, person=stage.mod
    )
    assert f"ask Tutor in <#{daily.id}> at 09:00 every day (Europe/Berlin)" in answer.content
    return daily, tutor


async def tell(stage, text, *reading, **options):
    stage.model.replies += reading
    return await stage.ask(f"@Planner {text}", "planner", **options)


async def rows(stage, table=plans):
    return await stage.store.database.rows(select(table))


async def fall_due(stage, seconds_ago=0):
    await stage.store.database.execute(update(plans).values(due_at=int(time.time()) - seconds_ago))


async def all_fired(stage):
    async def check():
        return all(row.due_at > time.time() for row in await rows(stage))

    await until(check)
    return [message for message in stage.posted("planner") if ", due <t:" in message.content]


def first_time_in(message):
    return int(re.search(r"<t:(\d+):F>", message.content)[1])


async def test_a_reminder_shows_its_time_and_then_pings_only_its_person(stage, planner):
    before, reading = time.time(), call("remind_in", **STRETCH["call"]["arguments"])
    reading["call"]["arguments"]["text"] = f"@everyone <@{stage.bob.user.id}> stretch"
    answer = await tell(stage, "remind me in 2 hours", reading)
    assert before + 7199 <= first_time_in(answer) <= time.time() + 7201
    await fall_due(stage)
    [reminder] = await all_fired(stage)
    assert (reminder.channel_id, reminder.mentions) == (stage.channel.id, [stage.ada.user.id])
    assert "stretch" in reminder.content and "late" not in reminder.content
    assert not await rows(stage)


async def test_the_time_zone_is_asked_for_once_and_the_request_is_not_lost(stage, planner):
    assert "Which time zone" in (await tell(stage, "9 tomorrow, call Jo", AT_NINE)).content
    wrong = await tell(
        stage, "narnia", call("set_zone", place="narnia"), {"country": "", "zone": "Europe/Narnia"}
    )
    assert "could not find" in wrong.content
    first = await tell(
        stage, "im in osaka", call("set_zone", place="osaka"), {"country": "", "zone": "Asia/Tokyo"}
    )
    assert datetime.fromtimestamp(first_time_in(first), ZoneInfo("Asia/Tokyo")).hour == 9
    assert first_time_in(await tell(stage, "9 tomorrow again", AT_NINE)) == first_time_in(first)


async def test_a_zone_or_channel_counts_only_if_the_person_wrote_it(stage, planner):
    reading = call("remind_at", **AT_NINE["call"]["arguments"], zone="UTC+2", channel="maths")
    assert "Which time zone" in (await tell(stage, "9 tomorrow, maths", reading)).content
    answer = await tell(stage, "9 tomorrow utc+2", reading)
    assert first_time_in(answer) % 86_400 == 7 * 3600


async def test_the_cancel_button_works_after_a_restart_and_only_for_its_person(stage, planner):
    answer = await tell(stage, "in 2 hours", STRETCH)
    await stage.stop("planner")
    await stage.start("planner")
    assert "no number 1" in (await tell(stage, "cancel 1", person=stage.bob)).content
    await stage.ada.click(answer, "Cancel")
    await until(lambda: "Reminder 1 is cancelled." in stage.posted("planner")[-1].content)
    assert not await rows(stage)


async def test_reminders_lists_and_cancels_and_there_is_a_cap(stage, planner):
    for _ in range(3):
        answer = await tell(stage, "in 2 hours", STRETCH)
    assert "which is the most" in answer.content
    [listed] = await stage.ada.command(stage.channel, "reminders")
    assert listed.is_ephemeral and listed.content.count("stretch") == len(listed.buttons) == 2
    assert "no reminders" in (await stage.mod.command(stage.channel, "reminders"))[0].content
    await stage.ada.command(stage.channel, "reminders", cancel=1)
    assert [row.id for row in await rows(stage)] == [2]


async def test_cancelling_from_the_private_list_stays_private(stage, planner):
    await tell(stage, "in 2 hours", STRETCH)
    [listed] = await stage.ada.command(stage.channel, "reminders")
    before = [each.id for each in stage.posted() if not each.is_ephemeral]
    responses = await stage.ada.click(listed, "Cancel 1")
    [told] = await until(lambda: responses)
    assert told.is_ephemeral and told.content.endswith("Reminder 1 is cancelled.")
    assert not await rows(stage)
    assert [each.id for each in stage.posted() if not each.is_ephemeral] == before


async def test_a_list_in_public_hides_what_was_set_in_private(stage, planner):
    await tell(stage, "in 2 hours", STRETCH)
    await stage.store.database.execute(update(plans).values(private_to=5))
    assert (await tell(stage, "list")).content.endswith("(private)")


async def test_forget_removes_a_persons_plans_and_zone(stage, planner):
    await stage.start("admin")
    await tell(stage, "UTC")
    await tell(stage, "in 2 hours", STRETCH)
    await tell(stage, "in 2 hours", STRETCH, person=stage.bob)
    await stage.forget(stage.ada)
    assert [row.person_id for row in await rows(stage)] == [stage.bob.user.id]
    assert not await rows(stage, people)


async def test_after_downtime_a_reminder_comes_late_and_says_so(stage, planner):
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["planner"].user)
    await tell(stage, "in 2 hours", STRETCH, channel=dm)
    await stage.stop("planner")
    await fall_due(stage, 3600)
    await stage.start("planner")
    [reminder] = await all_fired(stage)
    assert reminder.channel_id == dm.id and "This is late" in reminder.content


@pytest.mark.parametrize("kind", ["reminder", "job"])
async def test_dying_between_the_post_and_its_record_repeats_nothing(stage, job, monkeypatch, kind):
    def fail_once(*arguments):
        monkeypatch.setattr(Diary, "finish", real)
        raise RuntimeError

    real, (_, tutor) = Diary.finish, job
    if kind == "reminder":
        await tell(stage, "cancel 1", person=stage.mod)
        await tell(stage, "in 2 hours", STRETCH)
    monkeypatch.setattr("playground.messages.NONCE_SECONDS", 0)  # as after a long downtime
    monkeypatch.setattr(Diary, "finish", fail_once)
    await fall_due(stage)
    [notice] = await all_fired(stage)
    if kind == "job":
        await stage.answer(notice, "planner")
        assert len(tutor.requests) == 1


async def test_an_outage_only_puts_a_reminder_off(stage, planner, monkeypatch):
    await tell(stage, "in 2 hours", STRETCH)
    monkeypatch.setattr("bots.api.WAITS", (0,))
    stage.faults.pending.append(Fault("POST .*/messages$", 503, times=5))
    await fall_due(stage)
    assert [message.channel_id for message in await all_fired(stage)] == [stage.channel.id]


async def test_a_reminder_whose_channel_is_gone_comes_as_a_dm(stage, planner):
    await tell(stage, "in 2 hours", STRETCH)
    stage.guild.delete_channel(stage.channel)
    await fall_due(stage)
    [reminder] = await all_fired(stage)
    assert stage.guild.channels[reminder.channel_id].is_dm and "stretch" in reminder.content


async def test_one_that_cannot_come_as_a_dm_either_stays_in_the_list(stage, planner, monkeypatch):
    def closed_to_dms(*_):
        raise ApiError(400, 50007, "Cannot send messages to this user")

    async def is_listed_as_failed():
        [listed] = await stage.ada.command(other, "reminders")
        return "**not posted**" in listed.content and "stretch" in listed.content

    async def is_gone():
        return not await rows(stage)

    await tell(stage, "in 2 hours", STRETCH)
    other = stage.playground.add_channel("other")
    monkeypatch.setattr(stage.guild, "open_dm", closed_to_dms)
    stage.guild.delete_channel(stage.channel)
    await fall_due(stage)
    await until(is_listed_as_failed)
    await stage.stop("planner")
    await stage.store.database.execute(update(plans).values(tried_at=time.time() - 31 * 86_400))
    await stage.start("planner")
    await until(is_gone)


async def test_after_days_of_downtime_a_job_runs_once_as_its_author(stage, job):
    daily, tutor = job
    await fall_due(stage, 5 * 86_400)
    [notice] = await all_fired(stage)
    answer = await stage.answer(notice, "planner")
    assert answer.channel_id == daily.id and answer.content.startswith("Result: a problem")
    assert [request.person.id for request in tutor.requests] == [stage.mod.user.id]
    [row] = await rows(stage)
    assert datetime.fromtimestamp(row.due_at, ZoneInfo("Europe/Berlin")).hour == 9


async def test_a_job_ends_when_its_author_is_no_longer_a_moderator(stage, job):
    stage.mod.user.role_ids.clear()
    await fall_due(stage)
    [notice] = await all_fired(stage)
    assert stage.guild.channels[notice.channel_id].is_dm and "ended this job" in notice.content
    assert not job[1].requests and not await rows(stage)


async def test_a_job_is_under_the_allow_lists_of_the_day(stage, job):
    await stage.stop("tutor")
    tutor = await stage.start("tutor", echo, allow_roles=[stage.playground.add_role("vip").id])
    await fall_due(stage)
    [notice] = await all_fired(stage)
    assert "certain roles" in (await stage.answer(notice, "planner")).content
    assert not tutor.requests


async def test_recurring_jobs_are_for_moderators_who_may_post_there(stage, job):
    text, (daily, _) = "daily ask Tutor in #daily", job
    assert "Only a server's moderators" in (await tell(stage, text, DAILY)).content
    daily.overwrites = [Overwrite(stage.mod.user.id, deny=Permission.SEND_MESSAGES)]
    stage.guild.update_channel(daily)
    assert "no channel #daily" in (await tell(stage, text, DAILY, person=stage.mod)).content
    assert len(await rows(stage)) == 1


async def test_through_admin_a_reminder_is_for_the_person_and_their_channel(stage, planner):
    await stage.start("admin")
    stage.model.replies = [act("remind me in 2 hours to stretch", agent="Planner"), STRETCH]
    answer = await stage.ask("@Admin remind me in 2 hours to stretch")
    [row] = await rows(stage)
    assert (row.person_id, row.channel_id) == (stage.ada.user.id, stage.channel.id)
    [receipt] = re.findall("-# Planner: .*", answer.content)
    assert receipt == f"-# Planner: Reminder 1 is set for <t:{row.due_at}:F>: stretch"
    await stage.ada.click(stage.posted("planner")[-1], "Cancel")
    await until(lambda: "cancelled" in stage.posted("planner")[-1].content)


async def test_admin_still_answers_the_rest_of_a_request(stage, planner):
    await stage.start("admin")
    reminder = "remind me in 2 hours to stand up and stretch my legs"
    stage.model.replies = [act(reminder, agent="Planner"), STRETCH, finish("Lima.")]
    answer = await stage.ask(f"@Admin {reminder}. Peru's capital?")
    assert answer.content.startswith("Lima.\n-# Planner: Reminder 1 is set")


async def test_another_agent_can_neither_cancel_nor_set_a_job_unasked(stage, job):
    async def relay(request):
        return (await request.chat.ask("planner", request.text)).text

    await stage.start("relay", relay)
    await stage.ask("@Relay cancel 1", "relay", person=stage.mod)
    stage.model.replies = [DAILY]
    asking = asyncio.create_task(stage.ask("@Relay Tutor, #daily", "relay", person=stage.mod))
    [question] = await until(lambda: [m for m in stage.posted() if m.content.startswith("May I")])
    await stage.mod.click(question, "Deny")
    assert "denied" in (await asking).content
    assert [row.id for row in await rows(stage)] == [1]


async def test_each_reminder_fires_once_through_kills_with_two_copies(settings, model):
    assert await ReminderRun(settings, model, seed=1).run(count=60, seconds=12) == {1: 60}
