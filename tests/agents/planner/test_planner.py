import asyncio
import re
import time
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select, update

from agents.planner.diary import Diary
from agents.planner.tables import drafts, people, plans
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
    words = {"when": "as said"} if "text" in arguments else {}
    return bare_call(tool, "When: as said.", **words | arguments)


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
async def job(stage, planner, monkeypatch):
    """A moderator's daily job. Gives its channel, and the agent that it asks."""
    monkeypatch.setattr("agents.planner.booking.TIME_TO_NOTICE", 0)  # it may be nearly nine
    daily, tutor = stage.playground.add_channel("daily"), await stage.start("tutor", echo)
    await tell(stage, "Europe/Berlin", person=stage.mod)
    answer = await tell(
        stage, "daily at 9 ask Tutor for a problem in #daily", DAILY, person=stage.mod
    )
    assert f"ask Tutor in <#{daily.id}> at 09:00 every day (Europe/Berlin)" in answer.content
    return daily, tutor


@pytest.fixture
def clock(monkeypatch):
    """The time at which requests are read: a Thursday, so far ahead that nothing falls due."""
    clock = SimpleNamespace(now=at("2099-12-31 12:00Z"))
    monkeypatch.setattr("agents.planner.time", SimpleNamespace(time=lambda: clock.now))
    return clock


def at(text):
    return datetime.fromisoformat(text).timestamp()


def reading(base, **changes):
    return call(base["call"]["name"], **base["call"]["arguments"] | changes)


async def click(stage, message, label, person=None):
    """Gives Planner's answer."""
    known = stage.posted()[-1].id
    await (person or stage.ada).click(message, label)

    def answer():
        later = [each for each in stage.posted("planner") if each.id > known]
        return next((each for each in later if each.reply_to), None)

    found = await until(answer)
    await until(lambda: stage.store.runs.outcome("planner", found.reply_to))
    return found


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
    before, text = time.time(), f"@everyone <@{stage.bob.user.id}> stretch"
    answer = await tell(stage, "remind me in 2 hours", reading(STRETCH, text=text))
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


async def test_twelve_months_from_new_years_eve_is_new_years_eve(stage, planner, clock):
    months = reading(STRETCH, delay=[{"amount": 12, "unit": "months"}])
    assert first_time_in(await tell(stage, "in 12 months", months)) == at("2100-12-31 12:00Z")


async def test_the_zone_is_asked_for_where_a_months_length_depends_on_it(stage, planner, clock):
    clock.now = at("2100-02-28 12:00Z")  # in Auckland it is March
    month = reading(STRETCH, delay=[{"amount": 1, "unit": "months"}])
    assert "Which time zone" in (await tell(stage, "in a month", month)).content
    assert first_time_in(await tell(stage, "Pacific/Auckland")) == at("2100-04-01 01:00+13:00")


async def test_a_fortnightly_job_skips_a_week_after_it_is_posted(stage, planner):
    await tell(stage, "UTC", person=stage.mod)
    order = call("repeat_every", text="bins", when="every two weeks", amount=2, unit="weeks")
    before = time.time()
    answer = await tell(stage, "bins every two weeks", order, person=stage.mod)
    assert "every 2 weeks on " in answer.content
    assert before - 60 <= first_time_in(answer) - 14 * 86_400 <= time.time()
    await fall_due(stage)
    [notice] = await all_fired(stage)
    assert "bins" in notice.content
    assert [row.due_at for row in await rows(stage)] == [first_time_in(answer)]


async def test_the_words_read_are_shown_and_a_misreading_can_be_changed(stage, planner, clock):
    await tell(stage, "UTC")
    wrong = reading(AT_NINE, when="next tuesday 5pm", time="17:00")
    answer = await tell(stage, "remind me Next Tuesday 5pm to call Jo", wrong)
    assert f"I read “next tuesday 5pm” as <t:{at('2100-01-01 17:00Z'):.0f}:F>" in answer.content
    assert "When should it be" in (await click(stage, answer, "Change")).content
    failed = await tell(stage, "today", reading(AT_NINE, day="today"))
    assert "has already passed" in failed.content
    await tell(stage, "no, next tuesday", reading(wrong, day="next tuesday"))
    assert '"call Jo". When: Friday 1 January (2100-01-01) at 17:00' in stage.model.seen()
    assert [(row.id, row.due_at) for row in await rows(stage)] == [(1, at("2100-01-05 17:00Z"))]
    await tell(stage, "and at 9 tomorrow", AT_NINE)
    assert len(await rows(stage)) == 2  # the change is over


async def test_words_that_the_person_did_not_write_are_not_shown_as_theirs(stage, planner):
    answer = await tell(stage, "stretch in 2 days", reading(STRETCH, when="in 2 hours"))
    assert "I read “stretch in 2 days” as" in answer.content


async def test_another_request_during_a_change_replaces_nothing(stage, planner, clock):
    await tell(stage, "in 2 hours", STRETCH)
    await click(stage, await tell(stage, "list"), "Change 1")
    answer = await tell(stage, "tea in 2 hours", reading(STRETCH, text="tea"))
    assert "When: in 2:00:00" in stage.model.seen()  # her zone is unknown
    assert "Reminder 1 is still set" in answer.content
    assert {row.text for row in await rows(stage)} == {"stretch", "tea"}


async def test_the_other_meaning_of_next_friday_is_one_click_away(stage, planner, clock):
    await tell(stage, "UTC")
    answer = await tell(stage, "next friday", reading(AT_NINE, day="next friday"))
    assert first_time_in(answer) == at("2100-01-08 09:00Z")
    await click(stage, answer, "Move to Friday 1 January")
    assert [row.due_at for row in await rows(stage)] == [at("2100-01-01 09:00Z")]
    assert "There is no date" in (await tell(stage, "change 1 2099-02-30")).content


async def test_a_zone_that_the_model_names_is_used_shown_and_undone(stage, planner, clock):
    eastern = reading(AT_NINE, when="5pm eastern", time="17:00", zone="America/New_York")
    answer = await tell(stage, "tomorrow 5pm eastern", eastern)
    assert first_time_in(answer) == at("2100-01-01 17:00-05:00")
    assert "“5pm eastern” as Friday 1 January 2100, 17:00 (America/New York)" in answer.content
    assert not await rows(stage, people)
    await click(stage, answer, "Change")
    await click(stage, await tell(stage, "Asia/Tokyo"), "Use my time zone")
    assert [row.due_at for row in await rows(stage)] == [at("2100-01-01 17:00+09:00")]


async def test_a_zone_channel_or_agent_that_does_not_exist_is_named_and_left_out(stage, planner):
    await tell(stage, "UTC")
    made_up = reading(AT_NINE, zone="evening", channel="sines", ask="Jo")
    answer = await tell(stage, "9 tomorrow", made_up, {"country": "", "zone": ""})
    for words in ("“evening”", "#sines", "“Jo”", "So I left that out."):
        assert words in answer.content
    [row] = await rows(stage)
    assert (row.zone, row.channel_id, row.callee) == ("UTC", stage.channel.id, "")
    refused = await tell(stage, "remind_at text=a day=tomorrow time=09:00 ask=Jo")
    assert "no agent" in refused.content and len(await rows(stage)) == 1


async def test_a_change_keeps_the_channel_and_agent_until_a_button_removes_them(stage, job):
    daily, _ = job
    assert "no number 1" in (await tell(stage, "change 1")).content  # it is not Ada's
    question = await tell(stage, "change 1", person=stage.mod)
    at_ten = call("repeat_on_days", text="a problem", days=["all"], time="10:00")
    await tell(stage, "at 10", at_ten, person=stage.mod)
    [row] = await rows(stage)
    assert (row.rule, row.channel_id, row.callee) == ("0 10 * * *", daily.id, "tutor")
    for label in ("Post it here", "Just remind me"):
        await click(stage, question, label, stage.mod)
    [row] = await rows(stage)
    assert (row.rule, row.channel_id, row.callee) == ("0 10 * * *", stage.channel.id, "")


@pytest.mark.parametrize("added", [{"channel": "other"}, {"ask": "Tutor"}])
async def test_a_reading_that_would_soon_reach_others_is_approved_first(stage, planner, added):
    stage.playground.add_channel("other")
    await stage.start("tutor", echo)
    soon = reading(STRETCH, delay=[{"amount": 1, "unit": "seconds"}], **added)
    asking = asyncio.create_task(tell(stage, "in a second", soon))
    [question] = await until(lambda: [m for m in stage.posted() if m.content.startswith("May I")])
    assert not await rows(stage)
    await stage.ada.click(question, "Deny")
    assert "denied" in (await asking).content and not await rows(stage)


async def test_a_bare_city_answers_the_question_even_if_first_found_unclear(stage, planner, clock):
    await tell(stage, "9 tomorrow, call Jo", AT_NINE)
    nowhere = await tell(stage, "hmm", call("unclear"), {"country": "", "zone": ""})
    assert "still waiting" in nowhere.content
    answer = await tell(
        stage, "Austin", call("unclear"), {"country": "", "zone": "America/Chicago"}
    )
    assert "Your time zone is America/Chicago" in answer.content
    assert [row.due_at for row in await rows(stage)] == [at("2100-01-01 09:00-06:00")]


async def test_all_that_waits_for_the_zone_is_set_as_of_when_it_was_asked(stage, planner, clock):
    other = stage.playground.add_channel("other")
    await tell(stage, "9 tomorrow", AT_NINE)
    second = await tell(stage, "and", reading(AT_NINE, text="bins", time="10:00"), channel=other)
    assert "all 2 that are waiting" in second.content
    assert "which is the most" in (await tell(stage, "a third", AT_NINE)).content
    clock.now = at("2100-01-01 08:00Z")
    answer = await tell(stage, "UTC")
    assert "call Jo" in answer.content and "bins" in answer.content
    assert {(row.due_at, row.channel_id) for row in await rows(stage)} == {
        (at("2100-01-01 09:00Z"), stage.channel.id),
        (at("2100-01-01 10:00Z"), other.id),
    }
    await click(stage, answer, "Cancel 1")
    assert [row.text for row in await rows(stage)] == ["bins"] and not await rows(stage, drafts)


async def test_each_reminder_of_a_message_is_set_or_named(stage, planner, clock):
    several = call("several", messages=["stretch in 2h", "buy stamps", "call Jo at 9 tomorrow"])
    await tell(stage, "UTC")
    answer = await tell(stage, "three things", several, STRETCH, call("unclear"), AT_NINE)
    assert "I did not set “buy stamps”" in answer.content
    await click(stage, answer, "Cancel 1")
    assert [(row.text, row.due_at) for row in await rows(stage)] == [
        ("call Jo", at("2100-01-01 09:00Z"))
    ]


async def test_several_reminders_ask_for_the_zone_once(stage, planner):
    several = call("several", messages=["call Jo at 9 tomorrow", "bins at 9 tomorrow"])
    answer = await tell(stage, "two things", several, AT_NINE, reading(AT_NINE, text="bins"))
    assert answer.content.count("Which time zone") == 1 and "all 2" in answer.content


async def test_one_that_passed_while_waiting_is_named_and_a_dms_stays_private(
    stage, planner, clock
):
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["planner"].user)
    await tell(stage, "9 tomorrow", AT_NINE)
    await tell(stage, "secret monday", reading(AT_NINE, text="secret", day="monday"), channel=dm)
    clock.now = at("2100-01-02 12:00Z")
    answer = await tell(stage, "UTC")
    assert "I did not set “call Jo”" in answer.content and "secret" not in answer.content
    assert [(row.text, row.channel_id) for row in await rows(stage)] == [("secret", dm.id)]
    assert "secret" not in (await tell(stage, "change 1")).content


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
    await tell(stage, "9 tomorrow", AT_NINE, person=stage.mod)
    await stage.forget(stage.ada)
    await stage.forget(stage.mod)
    assert not await rows(stage, drafts)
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
    assert {row.id: row.channel_id for row in await rows(stage)}[2] == stage.channel.id


async def test_through_admin_a_reminder_is_for_the_person_and_their_channel(stage, planner):
    await stage.start("admin")
    stage.model.replies = [act("remind me in 2 hours to stretch", agent="Planner"), STRETCH]
    answer = await stage.ask("@Admin remind me in 2 hours to stretch")
    [row] = await rows(stage)
    assert (row.person_id, row.channel_id) == (stage.ada.user.id, stage.channel.id)
    assert re.findall("-# Planner: (.*)", answer.content) == [
        f"Reminder 1 is set for <t:{row.due_at}:F>: stretch",
        f"I read “remind me in 2 hours to stretch” as <t:{row.due_at}:F>.",
    ]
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
