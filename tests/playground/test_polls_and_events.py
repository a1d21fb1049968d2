"""Polls, scheduled events and pins follow Discord's rules."""

import time

import aiohttp
import pytest

from playground import Playground, scheduled_events
from playground.errors import ApiError
from playground.gateway import Intent
from playground.guild import Guild
from playground.payloads import timestamp
from playground.permissions import Permission
from playground.records import ChannelType, Overwrite
from tests.playground.test_api import Client

EVENTS = f"/guilds/{Guild.id}/scheduled-events"


@pytest.fixture
async def bot():
    async with Playground() as playground, aiohttp.ClientSession() as http:
        yield Client(playground, http)


def poll(question="Lunch?", answers=("Pizza", "Sushi"), **more):
    answers = [{"poll_media": {"text": text}} for text in answers]
    return {"question": {"text": question}, "answers": answers, **more}


def event(hours=1, **changes):
    return {
        "name": "Picnic",
        "scheduled_start_time": timestamp(time.time() + hours * 3600),
        "scheduled_end_time": timestamp(time.time() + (hours + 1) * 3600),
        "entity_metadata": {"location": "The park"},
        **{"privacy_level": 2, "entity_type": 3},
    } | changes


async def posted(bot, **fields):
    _, reply = await bot.call("POST", bot.messages, poll=poll(**fields))
    message = bot.playground.messages.get(bot.channel, int(reply["id"]))
    return message, f"/channels/{bot.channel.id}/polls/{message.id}"


async def code(bot, method, path, **body):
    return (await bot.call(method, path, **body))[1]["code"]


@pytest.mark.parametrize(
    "fields",
    [
        {"question": "x" * 301},
        {"answers": ["x" * 56]},
        {"answers": [" "]},
        {"answers": "abcdefghijk"},
        {"duration": 0.5},
        {"duration": 769},
    ],
)
async def test_a_poll_past_discords_limits_is_refused(bot, fields):
    assert await code(bot, "POST", bot.messages, poll=poll(**fields)) == 50035


async def test_a_person_has_one_vote_until_the_poll_is_ended(bot):
    message, path = await posted(bot)
    bob = bot.playground.add_person("bob")
    for person, answer in [(bot.ada, 1), (bob, 2), (bot.ada, 2)]:
        person.vote(message, answer)
    with pytest.raises(ApiError, match="one answer"):
        bob.vote(message, 1, 2)
    _, page = await bot.call("GET", f"{path}/answers/2?limit=1&after={bot.ada.user.id}")
    assert [user["username"] for user in page["users"]] == ["bob"]
    _, ended = await bot.call("POST", f"{path}/expire")
    counts = [{"id": 2, "count": 2, "me_voted": False}]
    assert ended["poll"]["results"]["answer_counts"] == counts
    with pytest.raises(ApiError, match="expired"):
        bob.vote(message, 1)
    assert await code(bot, "POST", f"{path}/expire") == 520001


async def test_a_poll_cannot_be_edited_and_is_closed_to_other_bots(bot):
    message, path = await posted(bot)
    assert await code(bot, "PATCH", f"{bot.messages}/{message.id}", content="x") == 520003
    bot.account = bot.playground.add_bot("Other")
    assert "poll" not in (await bot.call("GET", f"{bot.messages}/{message.id}"))[1]
    assert await code(bot, "POST", f"{path}/expire") == 50005


async def test_each_action_needs_its_own_permission(bot):
    guild, pin = bot.playground.guild, f"{bot.messages}/pins/{bot.ada.say(bot.channel, 'hi').id}"
    for method, pinned in [("PUT", 1), ("PUT", 1), ("DELETE", 0)]:
        assert (await bot.call(method, pin))[0] == 204
        assert len(bot.playground.messages.pins(bot.channel)) == pinned
    guild.bot_roles[bot.account.user.id].permissions = Permission.MANAGE_MESSAGES
    bot.channel.overwrites = [Overwrite(guild.id, deny=Permission.SEND_POLLS)]
    assert await code(bot, "PUT", pin) == 50013
    assert await code(bot, "POST", bot.messages, poll=poll()) == 50013
    assert await code(bot, "POST", EVENTS, **event()) == 50013


@pytest.mark.parametrize(
    "changes",
    [
        {"hours": -0.5},
        {"name": "x" * 101},
        {"scheduled_end_time": None},
        {"scheduled_end_time": timestamp(0)},
        {"entity_metadata": None},
        {"entity_type": 2},
    ],
)
async def test_an_event_that_discord_would_refuse_is_refused(bot, changes):
    assert await code(bot, "POST", EVENTS, **event(**changes)) == 50035


async def test_an_event_in_a_hidden_voice_channel_is_hidden(bot):
    voice = bot.playground.add_channel("staff", ChannelType.VOICE)
    in_voice = event(entity_type=2, channel_id=str(voice.id), entity_metadata=None)
    assert (await bot.call("POST", EVENTS, **in_voice))[0] == 200
    assert len((await bot.call("GET", EVENTS))[1]) == 1
    voice.overwrites = [Overwrite(Guild.id, deny=Permission.VIEW_CHANNEL)]
    assert (await bot.call("GET", EVENTS))[1] == []


@pytest.mark.parametrize(
    ("intent", "names"),
    [
        (Intent.POLLS, ["MESSAGE_POLL_VOTE_ADD", "MESSAGE_POLL_VOTE_REMOVE"]),
        (Intent.SCHEDULED_EVENTS, ["GUILD_SCHEDULED_EVENT_CREATE"]),
        (Intent.GUILDS, ["GUILD_CREATE", "CHANNEL_PINS_UPDATE"]),
    ],
)
async def test_the_gateway_tells_only_those_with_the_intent(bot, intent, names):
    socket = await bot.connect(intents=intent)
    assert (await socket.receive_json())["t"] == "READY"
    message, _ = await posted(bot)
    bot.ada.vote(message, 1)
    bot.ada.vote(message)
    await bot.call("POST", EVENTS, **event())
    await bot.call("PUT", f"{bot.messages}/pins/{message.id}")
    bot.playground.add_role("last")
    heard = [(await socket.receive_json())["t"] for _ in range(len(names) + 1)]
    assert heard == [*names, "GUILD_ROLE_CREATE"]


async def test_votes_and_events_outlast_a_restart(tmp_path):
    async with Playground(history=tmp_path / "db") as before, aiohttp.ClientSession() as http:
        bot = Client(before, http)
        message, _ = await posted(bot)
        bot.ada.vote(message, 2)
        _, made = await bot.call("POST", EVENTS, **event())
        scheduled_events.set_interest(before.guild, bot.ada.user, int(made["id"]), True)
    async with Playground(history=tmp_path / "db") as after:
        assert after.messages.get(bot.channel, message.id).poll == message.poll
        assert after.guild.scheduled_events[int(made["id"])].interested == [bot.ada.user.id]
