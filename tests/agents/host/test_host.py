import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select, update

from agents.host import tables
from playground.permissions import Permission
from playground.records import ChannelType, Overwrite
from tests.support.hosting import (
    EVENT,
    LUNCH,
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

pytestmark = pytest.mark.usefixtures("host")

FRIDAY = order("make_event", name="Games", starts={"day": "friday", "time": "19:00"})


async def tell(stage, text, person=None, **options):
    return (await stage.ask(f"@Host {text}", "host", person=person, **options)).content


async def test_a_poll_asked_of_admin_is_posted_beside_the_question_and_counted(stage):
    await stage.start("admin")
    terms, answer = await confirm(stage, stage.ada, POLL, "admin")
    assert f"<#{stage.channel.id}>, open for 1 hour?\n```\nLunch?\n- Pizza\n- Sushi\n" in terms
    [poll] = polls(stage)
    assert (poll.channel_id, poll.poll.answers) == (stage.channel.id, LUNCH["answers"])
    assert 3500 < poll.poll.closes_at - time.time() <= 3600
    assert "-# Host: Your poll is open until" in answer and stage.link(poll) in answer
    stage.bob.vote(poll, 2)
    assert "**Lunch?**\n- Sushi: 1 vote (100%)\n- Pizza: 0 votes" in await tell(stage, "Results")


async def test_only_its_asker_closes_a_poll_and_is_then_told_the_outcome(stage, mod):
    opened = await stage.ask('@Host make_poll question=Tea? answers=\'["*a*","b"]\'', "host")
    [poll] = polls(stage)
    assert not stage.model.requests  # and it took no click
    stage.bob.vote(poll, 1)
    assert "Only the person who asked" in await tell(stage, "close", mod, reply_to=poll.id)
    await stage.ada.click(opened, "Close now")
    outcome = await report(stage, "Results")
    assert poll.poll.is_counted and outcome.mentions == [stage.ada.user.id]
    assert r"The winner is \*a\*." in outcome.content
    assert "no such poll that is still open" in await tell(stage, f"close {poll.id}")


async def test_a_quiz_keeps_its_answers_until_its_time_is_up(stage, mod):
    terms, _ = await confirm(stage, stage.ada, QUIZ)
    peru, laos = polls(stage)
    assert "\n- ".join(["Capital of Peru?", *peru.poll.answers]) + "\n\n" in terms
    votes = [(stage.ada, peru, "Lima"), (stage.bob, peru, "Lima"), (mod, peru, "Cusco")]
    for person, poll, answer in [*votes, (stage.bob, laos, "Vientiane")]:
        person.vote(poll, poll.poll.answers.index(answer) + 1)
    so_far = await tell(stage, "results")
    assert "Peru?** 3 votes" in so_far and "Lima" not in so_far
    for (due_at,) in await stage.store.database.rows(select(tables.polls.c.due_at)):
        assert 200 < due_at - time.time() <= 301
    await stage.store.database.execute(update(tables.polls).values(due_at=1, closes_at=1))
    assert "Peru?** Lima (2 of 3 right)" in (await report(stage, "Answers")).content
    scores = (await report(stage, "Scores")).content
    assert "**1.** bob: 2 of 2\n**2.** ada: 1 of 2\n-#" in scores
    assert peru.poll.is_closed and laos.poll.is_closed


async def test_a_quiz_is_scored_without_a_question_that_was_deleted(stage, mod):
    await confirm(stage, stage.ada, QUIZ)
    peru, laos = polls(stage)
    stage.bob.vote(laos, laos.poll.answers.index("Vientiane") + 1)
    stage.playground.messages.delete(mod.user, stage.channel, peru.id)
    await confirm(stage, stage.ada, order("close"))
    assert "bob: 1 of 1" in (await report(stage, "Scores")).content


async def test_a_denied_reading_makes_nothing_and_can_be_corrected(stage):
    asked = say(stage, stage.ada, POLL, text="lunch vote")
    await stage.ada.click(await question_to_confirm(stage), "Deny")
    assert "denied" in (await stage.answer(asked, "host")).content and not made(stage)
    await confirm(stage, stage.ada, POLL, text="for an hour")
    assert stage.model.seen().endswith('(Not made yet: "lunch vote")\nfor an hour')


async def test_an_event_waits_for_the_zone_which_planner_then_knows_too(stage, mod):
    answer = await stage.answer(say(stage, mod, FRIDAY), "host")
    assert "Which time zone" in answer.content
    terms, answer = await confirm(stage, mod, None, text="Asia/Tokyo")
    [event] = stage.guild.scheduled_events.values()
    start = datetime.fromtimestamp(event.starts_at, ZoneInfo("Asia/Tokyo"))
    assert f"{start:%A %H:%M}" == "Friday 19:00" and event.ends_at - event.starts_at == 7200
    assert f"From:  Friday {start.day} {start:%B}, 19:00" in terms and "Asia/Tokyo" in terms
    assert f"/events/{stage.guild.id}/{event.id}" in answer
    assert f"**Games**, <t:{event.starts_at:.0f}:F>" in await tell(stage, "events")
    await stage.start("planner")
    reminder = await stage.ask(
        "@Planner remind_at text=go day=friday time=19:00", "planner", person=mod
    )
    assert f"<t:{event.starts_at:.0f}:F>" in reminder.content


async def test_an_event_in_a_private_voice_channel_is_not_listed_in_public(stage, mod):
    voice = stage.playground.add_channel("Staff", ChannelType.VOICE)
    let_in = [
        Overwrite(id, allow=Permission.VIEW_CHANNEL) for id in (mod.user.id, stage.id("host"))
    ]
    voice.overwrites = [Overwrite(stage.guild.id, deny=Permission.VIEW_CHANNEL), *let_in]
    stage.guild.update_channel(voice)
    in_voice = order("make_event", **EVENT["call"]["arguments"], location="#staff")
    await confirm(stage, mod, in_voice)
    assert [each.channel_id for each in stage.guild.scheduled_events.values()] == [voice.id]
    assert "no upcoming events" in await tell(stage, "events", mod)
    assert "Picnic" in await tell(stage, "events", mod, channel=voice)


async def test_a_message_whose_text_is_hidden_is_pinned_by_reply_or_by_link(stage, mod):
    await stage.start("admin")
    rules = stage.bob.say(stage.channel, "Be kind.")
    refusal = await stage.answer(say(stage, stage.ada, PIN, "admin", reply_to=rules.id))
    terms, answer = await confirm(stage, mod, PIN, "admin", reply_to=rules.id)
    assert "You lack" in refusal.content and "hides" not in refusal.content + answer
    assert f"May I pin {stage.link(rules)} by bob?" in terms and rules.pinned_at
    answer = await tell(stage, f"Unpin {stage.link(rules)}", mod)
    assert answer == f"I unpinned {stage.link(rules)} by bob." and not rules.pinned_at
    assert "Reply to the message" in await tell(stage, "pin", mod)
    assert "DISCORD_MESSAGE_CONTENT" in (await stage.ask("@Admin", reply_to=rules.id)).content


async def test_what_discord_cannot_do_is_refused_before_any_click(stage):
    too_long = order("make_poll", **LUNCH, closes={"amount": 33, "unit": "days"})
    assert "32 days" in (await stage.answer(say(stage, stage.ada, too_long), "host")).content
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["host"].user)
    assert "need a server" in await tell(stage, "events", channel=dm)
    theirs = {"question": {"text": "Cake?"}, "answers": [{"poll_media": {"text": "Yes"}}]}
    poll = stage.post_as(stage.bob.user, stage.channel, "", poll=theirs)
    assert "hides people's own polls" in await tell(stage, "results", reply_to=poll.id)


async def test_forgetting_a_person_drops_their_polls_and_what_waits(stage, mod):
    await stage.start("admin")
    await confirm(stage, mod, POLL)
    await stage.answer(say(stage, mod, FRIDAY), "host")
    queries = [select(tables.polls), select(tables.drafts)]
    assert all([await stage.store.database.rows(query) for query in queries])
    await stage.forget(mod)
    assert not any([await stage.store.database.rows(query) for query in queries])
