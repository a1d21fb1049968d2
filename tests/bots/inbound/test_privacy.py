"""Nobody gets at what they may not read, and others' words are data that is not kept."""

import pytest
from sqlalchemy import select

from parley.store.schema.base import metadata
from playground.errors import ApiError
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.scripted_model import act, finish

SECRET = "the password is tangerine"
VIEW, HISTORY = Permission.VIEW_CHANNEL, Permission.READ_MESSAGE_HISTORY


@pytest.fixture(autouse=True)
async def admin(stage):
    stage.configure(discord_message_content=True, embedding_model="missing/model")
    stage.model.brain = lambda body: finish("Seen.")
    await stage.start("admin")


def restricted(stage, name, *readers, right=VIEW):
    """A channel that only Admin and these people can read."""
    channel = stage.playground.add_channel(name)
    ids = [stage.id("admin"), *(person.user.id for person in readers)]
    channel.overwrites = [
        Overwrite(stage.guild.id, deny=right),
        *(Overwrite(id, right) for id in ids),
    ]
    stage.guild.update_channel(channel)
    return channel


def dm(stage, person):
    return stage.guild.open_dm(person.user, stage.accounts["admin"].user)


async def is_shown(stage, link, person, channel):
    answer = await stage.ask(f"@Admin quote {link}", channel=channel, person=person)
    shown = SECRET in stage.model.seen()
    assert ("I did not read the linked message" in answer.content) != shown
    return shown


@pytest.mark.parametrize("right", [VIEW, HISTORY])
async def test_a_link_gives_nothing_to_an_outsider_or_in_a_more_public_place(stage, right):
    staff = restricted(stage, "staff", stage.bob, right=right)
    link = stage.link(stage.bob.say(staff, SECRET))
    assert not await is_shown(stage, link, stage.ada, stage.channel)
    assert not await is_shown(stage, link, stage.ada, dm(stage, stage.ada))
    assert not await is_shown(stage, link, stage.bob, stage.channel)
    assert not await is_shown(
        stage, link, stage.bob, restricted(stage, "wider", stage.bob, stage.ada)
    )
    assert await is_shown(stage, link, stage.bob, restricted(stage, "twin", stage.bob, right=right))
    assert await is_shown(stage, link, stage.bob, dm(stage, stage.bob))


async def test_a_link_into_a_private_thread_or_anothers_dm_gives_nothing(stage):
    thread = stage.guild.start_thread(stage.bob.user, stage.channel, "ours", private=True)
    thread.members.append(stage.id("admin"))
    in_thread = stage.link(stage.bob.say(thread, SECRET))
    await stage.answer(in_dm := stage.bob.say(dm(stage, stage.bob), SECRET))
    for link in (in_thread, stage.link(in_dm)):
        assert not await is_shown(stage, link, stage.ada, dm(stage, stage.ada))
        assert not await is_shown(stage, link, stage.bob, stage.channel)
    assert await is_shown(stage, in_thread, stage.bob, dm(stage, stage.bob))


async def test_a_follow_up_loses_a_file_that_its_asker_may_no_longer_read(stage):
    staff = restricted(stage, "staff", stage.bob)
    link = stage.link(stage.bob.say(staff, "see", uploads=[("a.txt", SECRET.encode())]))
    assert await is_shown(stage, link, stage.bob, dm(stage, stage.bob))
    staff.overwrites.pop()
    stage.guild.update_channel(staff)
    await stage.ask("once more", channel=dm(stage, stage.bob), person=stage.bob)
    assert SECRET not in stage.model.seen()


async def test_a_forward_gives_its_own_copy_and_nothing_of_where_it_came_from(stage):
    staff = restricted(stage, "staff", stage.bob)
    await stage.ask(f"@Admin {SECRET}", channel=staff, person=stage.bob)
    answer = await stage.ask("@Admin and the weather?", channel=staff, person=stage.bob)
    with pytest.raises(ApiError):
        stage.ada.forward(answer, dm(stage, stage.ada))
    forward = stage.bob.forward(answer, stage.channel)
    await stage.ask("@Admin what led to this?", reply_to=forward.id)
    assert "forwarded by bob" in stage.model.seen() and SECRET not in stage.model.seen()
    await stage.answer(stage.ada.forward(forward, dm(stage, stage.ada)))
    await stage.answer(stage.bob.forward(answer, dm(stage, stage.bob)))
    assert SECRET not in stage.model.seen(-2) + stage.model.seen(-1)


async def test_history_is_only_of_this_channel_and_only_for_those_who_may_read_it(stage):
    lobby = restricted(stage, "lobby", stage.bob, right=HISTORY)
    stage.bob.say(lobby, SECRET)
    stage.model.replies = [act("50 messages", agent="History")]
    answer = await stage.ask("@Admin what was said?", channel=lobby)
    assert "You may not read" in answer.content and SECRET not in stage.model.seen()
    stage.model.replies = [act(f"50 messages of <#{lobby.id}>", agent="History")]
    await stage.ask(f"@Admin what was said in <#{lobby.id}>?", person=stage.bob)
    assert SECRET not in stage.model.seen()


async def test_others_messages_are_neither_remembered_nor_kept(stage):
    said = stage.bob.say(stage.channel, f"Remember: {SECRET}", uploads=[("a.txt", SECRET.encode())])
    stage.model.replies = [act("50", agent="History"), act(SECRET, agent="Remember")]
    answer = await stage.ask("@Admin what is this?", reply_to=said.id)
    assert SECRET in stage.model.seen() and SECRET not in answer.content
    [record] = await stage.store.history.records(1)
    record.transcript["Actions"].pop()  # the model's own call, which is its words and not Bob's
    rows = [
        await stage.store.database.rows(select(t))
        for t in metadata.tables.values()
        if t.name != "runs"
    ]
    assert "tangerine" not in str([rows, record])
