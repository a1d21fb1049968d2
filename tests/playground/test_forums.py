"""Forums, their posts and their tags follow Discord's rules."""

import aiohttp
import pytest

from playground import Playground
from playground.errors import ApiError
from playground.permissions import Permission
from playground.records import Overwrite
from tests.playground.test_api import Client


@pytest.fixture
async def bot():
    async with Playground() as playground, aiohttp.ClientSession() as http:
        playground.api.lift_limits()
        yield Client(playground, http)


def tags(bot):
    return [str(tag.id) for tag in bot.playground.forum.tags]


async def test_a_post_is_a_thread_with_a_first_message_of_the_same_id(bot):
    forum, (question, *_), events = bot.playground.forum, tags(bot), []
    bot.playground.guild.listeners.append(lambda event: events.append(event.name))
    post = {"name": "Help", "message": {"content": "Hi"}, "applied_tags": [question]}
    status, thread = await bot.call("POST", f"/channels/{forum.id}/threads", **post)
    assert (status, thread["applied_tags"]) == (201, [question])
    assert thread["message"]["id"] == thread["id"] == thread["message"]["channel_id"]
    assert events == ["THREAD_CREATE", "MESSAGE_CREATE"]
    _, shown = await bot.call("GET", f"/channels/{forum.id}")
    assert [tag["name"] for tag in shown["available_tags"]] == ["Question", "Bug", "Solved"]


async def test_a_post_that_is_refused_leaves_no_thread(bot):
    forum, guild = bot.playground.forum, bot.playground.guild

    async def code(**changes):
        post = {"name": "Help", "message": {"content": "Hi"}} | changes
        return (await bot.call("POST", f"/channels/{forum.id}/threads", **post))[1]["code"]

    assert await code(message={"content": " "}) == 50006
    assert await code(message=None) == await code(name="x" * 101) == 50035
    assert await code(applied_tags=tags(bot) * 2) == 50035
    assert await code(applied_tags=["1"]) == 10087
    forum.overwrites.append(Overwrite(guild.id, deny=Permission.SEND_MESSAGES))
    assert await code() == 50013
    assert not any(channel.is_thread for channel in guild.channels.values())
    assert (await bot.call("POST", f"/channels/{forum.id}/messages", content="Hi"))[1][
        "code"
    ] == 50008


async def test_tags_are_for_a_posts_author_and_for_those_who_manage_threads(bot):
    playground, (question, _, solved) = bot.playground, tags(bot)
    ada, bob = playground.add_person("ada"), playground.add_person("bob")
    post = playground.guild.channels[ada.post(playground.forum, "Help", "Hi").id]
    ada.tag(post, [int(question)])
    for person, ids in [(ada, [int(solved)]), (bob, [])]:
        with pytest.raises(ApiError, match="Missing Permissions"):
            person.tag(post, ids)

    async def retag(**more):
        return (await bot.call("PATCH", f"/channels/{post.id}", applied_tags=[solved], **more))[1]

    post.archived = True
    assert (await retag())["code"] == 50083
    assert (await retag(archived=False))["applied_tags"] == [solved]
    playground.forum.overwrites.clear()
    assert (await retag())["code"] == 50013


async def test_a_role_is_pinged_only_if_it_is_mentionable_or_all_may_be(bot):
    role, guild = bot.playground.add_role("helpers"), bot.playground.guild
    bot.channel.overwrites.append(Overwrite(guild.id, deny=Permission.MENTION_EVERYONE))
    for role.mentionable in (False, True):
        _, message = await bot.call("POST", bot.messages, content=f"<@&{role.id}>")
        assert message["mention_roles"] == [str(role.id)] * role.mentionable


async def test_posts_keep_their_tags_across_a_restart(tmp_path):
    async with Playground(history=tmp_path / "history.db") as playground:
        bug = playground.forum.tags[1].id
        id = playground.add_person("ada").post(playground.forum, "Help", "Hi", [bug]).id
    async with Playground(history=tmp_path / "history.db") as playground:
        assert playground.guild.channels[id].applied_tags == [bug] == [playground.forum.tags[1].id]
