"""Help forums as members and moderators use them. With no embedder, search goes by words."""

import asyncio

import discord
import pytest
from playwright.async_api import expect
from sqlalchemy import update

from agents.librarian.tables import handovers
from bots.commands.posts import IN_A_FORUM, IN_A_TEXT_CHANNEL
from bots.setup.identities import Identity
from parley.roster import Entry
from playground.errors import ApiError
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.browser import open_page
from tests.support.scripted_model import cite, quote_first_passage
from tests.support.stage import echo
from tests.support.waiting import until

FEES = "A locker costs 4 euros."


@pytest.fixture(autouse=True)
async def librarian(stage, request):
    stage.configure(discord_message_content=True, embedding_model="missing/model")
    stage.model.brain = lambda body: {"Number": 1} if "Number" in str(body) else reply_to(body)
    stage.helpers, stage.forum = stage.playground.add_role("helpers"), stage.playground.forum
    stage.mod = stage.playground.add_person("mod", moderator=True, roles=[stage.helpers])
    if is_shared := "shared" in request.node.name:
        await stage.start("admin", echo, shared=True)
    await stage.start("librarian", shared=is_shared or None)
    await use(stage, "library add", file=("fees.txt", FEES.encode()))
    assert "I now answer" in await use(stage, "forum on", channel=stage.forum, role=stage.helpers)


def reply_to(body):
    is_known = "locker" in body["messages"][-1]["content"].rpartition("Question:")[2].lower()
    return quote_first_passage(body) if is_known else cite("")


async def use(stage, name, /, person=None, where=None, **arguments):
    responses = await (person or stage.mod).command(where or stage.channel, name, **arguments)
    return responses[-1].content


async def click(person, message, label):
    responses = await person.click(message, label)
    return (await until(lambda: responses))[-1].content


async def post(stage, title, text="thanks"):
    """The post's thread, and what Librarian has posted there once it has dealt with it."""
    opening = stage.ada.post(stage.forum, title, text)
    await stage.outcome(opening, "librarian")
    return (thread := stage.guild.channels[opening.id]), stage.posted("librarian", thread)


def pings(stage):
    return [message for message in stage.posted() if message.role_mentions]


async def test_a_post_is_answered_and_its_author_marks_it_as_solved(stage):
    thread, [answer] = await post(stage, "Locker price?", "my log: " + "x " * 900)
    assert FEES in answer.content
    assert [each["label"] for each in answer.buttons] == ["This solved it", "I need a person"]
    _, bug, solved = (tag.id for tag in stage.forum.tags)
    stage.ada.tag(thread, [bug])
    assert "someone else" in await click(stage.bob, answer, "This solved it")
    assert "author or a moderator" in await use(stage, "post solved", stage.bob, thread)
    await stage.stop("librarian")
    await stage.start("librarian")
    assert "solved" in await click(stage.ada, answer, "This solved it")
    assert thread.applied_tags == [bug, solved]


async def test_with_no_answer_it_is_silent_and_a_moderator_saves_what_solved_it(stage):
    events = []
    stage.guild.listeners.append(lambda event: events.append(event.name))
    thread, _ = await post(stage, "Parking", "where can i park")
    assert events == ["THREAD_CREATE", "MESSAGE_CREATE"]
    assert "Parking where can i park" in await use(stage, "gaps")
    for person, text in [(stage.bob, "Behind the hall."), (stage.bob, "Free."), (stage.ada, "ty")]:
        person.say(thread, text)
    stage.guild.opened_commands.add("forum")
    assert "Only a moderator" in await use(stage, "forum save", stage.ada, thread)
    await stage.mod.command(thread, "forum save")
    assert "Saved as answer 1" in (await stage.mod.submit())[-1].content
    assert "no gaps" in await use(stage, "gaps")
    _, [answer] = await post(stage, "Park my car?")
    assert "Behind the hall.\nFree.\n-# Saved answer 1, by mod" in answer.content


@pytest.mark.parametrize(("kind", "token"), [("forum", "own"), ("channel", "shared")])
async def test_people_are_pinged_once_and_it_then_stays_out(stage, kind, token):
    asked = "locker is stuck @everyone".removesuffix(" @everyone" * (kind == "channel"))
    if kind == "forum":
        opening = stage.ada.post(stage.forum, "Help", asked)
    else:
        await use(stage, "forum on", channel=stage.channel, role=stage.helpers)
        opening = stage.ada.say(stage.channel, asked)
    answer = await stage.answer(opening, "librarian")
    await asyncio.gather(*(click(stage.ada, answer, "I need a person") for _ in range(2)))
    await stage.store.database.execute(update(handovers).values(is_done=False))  # as after a kill
    thread = stage.guild.channels[opening.id]
    [ping] = pings(stage)
    stage.playground.messages.get(thread, ping.id).nonce = None  # Discord soon forgets it
    await click(stage.ada, answer, "I need a person")
    assert "already" in await use(stage, "post person", stage.ada, thread)
    [ping] = pings(stage)
    assert (ping.channel_id, ping.role_mentions) == (thread.id, [stage.helpers.id])
    assert (
        "locker is stuck" in ping.content
        and "It says so." in ping.content
        and not ping.mentions_everyone
    )
    assert "voted down" in await use(stage, "gaps")
    talk = [stage.mod.say(thread, "which locker?", ping.id), stage.ada.say(thread, "locker 7")]
    call = "@Parley librarian:" if token == "shared" else "@Librarian"
    assert (await stage.ask(f"{call} locker fee?", "librarian", thread)).content
    assert not [run for each in talk for run in await stage.store.runs.claims_on(each.id)]
    await click(stage.ada, answer, "This solved it")
    assert thread.applied_tags or "✅" in opening.reactions


async def test_posts_outlast_a_long_outage_but_mentions_and_earlier_posts_do_not(
    stage, monkeypatch
):
    monkeypatch.setattr("bots.inbound.catch_up.CATCH_UP", 0)
    await use(stage, "forum on", channel=stage.channel, role=stage.helpers)
    await use(stage, "forum off", channel=stage.forum)
    early = stage.ada.post(stage.forum, "Locker?", "too early")
    await use(stage, "forum on", channel=stage.forum, role=stage.helpers)
    await stage.stop("librarian")
    missed = stage.bob.post(stage.forum, "Locker?", "how much")
    stale = stage.bob.say(stage.channel, "@Librarian locker fee?")
    unknown = stage.ada.say(stage.channel, "where can i park")
    await stage.start("librarian")
    assert FEES in (await stage.answer(missed, "librarian")).content
    await stage.outcome(unknown, "librarian")
    assert "where can i park" in await use(stage, "gaps")
    assert not [run for each in (early, stale) for run in await stage.store.runs.claims_on(each.id)]


async def test_at_a_limit_it_is_silent_and_people_can_still_be_called(stage):
    await stage.stop("librarian")
    stage.configure(daily_tokens_per_person=1)
    await stage.start("librarian")
    for _ in range(4):
        thread, posted = await post(stage, "Locker?")
        assert not posted and not stage.model.requests
        said = await use(stage, "post person", stage.ada, thread)
    assert len(pings(stage)) == 3 and "3 times this hour" in said
    [gap], _ = await stage.store.gaps.listed(stage.guild.id, 10)
    assert (gap.question, gap.unanswered) == ("Locker? thanks", 4)


async def test_a_locked_post_is_left_alone(stage):
    thread, [answer] = await post(stage, "Locker price?")
    await stage.stop("librarian")
    missed = stage.bob.post(stage.forum, "Locker spam", "buy now")
    later = stage.bob.post(stage.forum, "Locker?", "how much")
    thread.locked = stage.guild.channels[missed.id].locked = True
    await stage.start("librarian")
    for label in ("This solved it", "I need a person"):
        assert "has locked" in await click(stage.ada, answer, label)
    await stage.answer(later, "librarian")
    assert not (thread.applied_tags or pings(stage) or await stage.store.runs.claims_on(missed.id))


async def test_a_post_that_the_allow_lists_refuse_leaves_no_gap(stage):
    await stage.stop("librarian")
    await stage.start("librarian", allow_roles=[stage.helpers.id])
    assert not (await post(stage, "Locker?"))[1]
    assert await stage.store.gaps.listed(stage.guild.id, 10) == ([], 0)


async def test_a_set_up_that_would_not_work_is_refused_with_the_cause(stage):
    async def refusal(**changes):
        return await use(
            stage, "forum on", **{"channel": stage.forum, "role": stage.helpers} | changes
        )

    invited = Identity.own(
        Entry(name="librarian", kind="librarian", description="."), stage.settings
    )
    needed = dict.fromkeys([*IN_A_FORUM, *IN_A_TEXT_CHANNEL], True)
    assert invited.permissions >= discord.Permissions(**needed)
    with pytest.raises(ApiError):
        await use(stage, "forum off", stage.ada, channel=stage.forum)
    assert "Question, Bug, Solved" in await refusal(tag="done")
    assert "role that helpers have" in await refusal(role=stage.guild.everyone)
    assert "within a post" in await use(stage, "post solved")
    stage.forum.overwrites.append(Overwrite(stage.guild.id, deny=Permission.MENTION_EVERYONE))
    stage.guild.update_channel(stage.forum)
    assert "may not ping helpers" in await refusal()
    stage.forum.overwrites.append(Overwrite(stage.mod.user.id, deny=Permission.VIEW_CHANNEL))
    stage.guild.update_channel(stage.forum)
    assert "that you may read" in await refusal(tag="done")
    stage.forum.overwrites.clear()
    stage.guild.update_channel(stage.forum)
    assert "Manage Threads" in await refusal()
    await stage.stop("librarian")
    stage.configure(discord_message_content=False)
    await stage.start("librarian")
    assert "DISCORD_MESSAGE_CONTENT" in await refusal()


async def test_posts_are_written_tagged_and_handed_over_in_the_page(stage):
    async with open_page(f"{stage.playground.url}/?as=guest", stage.playground.url) as page:
        await page.get_by_title("help", exact=True).click()
        for title, button in [
            ("<b>locker</b> price", "This solved it"),
            ("locker", "I need a person"),
        ]:
            await page.get_by_label("Title").fill(title)
            await page.get_by_label("Post", exact=True).fill("how much")
            await page.locator(".forum form").get_by_text("Question").click()
            await page.get_by_role("button", name="Post", exact=True).click()
            await expect(page.locator("#thread .title")).to_have_text(title)
            await page.locator("#thread").get_by_role("button", name=button).click()
        await expect(page.locator("#thread")).to_contain_text("@helpers guest asks for a person")
        await expect(page.locator(".posts .chip")).to_have_text(["Question", "Question", "Solved"])
