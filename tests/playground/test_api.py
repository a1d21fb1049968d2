"""The playground is as strict as Discord."""

import aiohttp
import pytest

from playground import Playground
from playground.faults import Fault
from playground.gateway import Intent, Op
from playground.permissions import Permission
from playground.records import Overwrite

MESSAGE = "/channels/{channel}/messages/{message}"


class Client:
    def __init__(self, playground, http):
        self.playground = playground
        self.http = http
        self.account = playground.add_bot("Bot")
        self.ada = playground.add_person("ada")
        self.channel = playground.add_channel("test")
        self.messages = f"/channels/{self.channel.id}/messages"

    async def call(self, method, path, **body):
        headers = {"Authorization": f"Bot {self.account.token}"}
        url = self.playground.api_base + path
        async with self.http.request(method, url, json=body or None, headers=headers) as reply:
            return reply.status, await reply.json(content_type=None)

    async def connect(self, op=Op.IDENTIFY, **data):
        socket = await self.http.ws_connect(self.playground.url + "/gateway")
        await socket.receive_json()
        login = {"token": self.account.token, "intents": Intent.MESSAGES}
        await socket.send_json({"op": op, "d": login | data})
        return socket


@pytest.fixture
async def bot():
    async with Playground() as playground, aiohttp.ClientSession() as http:
        yield Client(playground, http)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"content": "x" * 2001}, 50035),
        ({"content": " "}, 50006),
        ({"content": "x", "nonce": "n" * 26}, 50035),
        ({"embeds": [{"description": "x" * 4097}]}, 50035),
        ({"embeds": [{"description": "x" * 4000}] * 2}, 50035),
        ({"content": "x", "message_reference": {"message_id": "1"}}, 50035),
    ],
)
async def test_a_message_past_discords_limits_is_refused(bot, body, code):
    status, reply = await bot.call("POST", bot.messages, **body)
    assert (status, reply["code"]) == (400, code)


async def test_the_sixth_message_in_five_seconds_is_rate_limited(bot):
    bot.playground.api.posting_limit.seconds = 1000
    statuses = [(await bot.call("POST", bot.messages, content="x"))[0] for _ in range(6)]
    assert statuses == [200] * 5 + [429]


@pytest.mark.parametrize(
    ("name", "most", "seconds", "is_for_each_channel", "method", "path", "body"),
    [
        ("reading", 5, 5, True, "GET", "/channels/{channel}/messages", {}),
        ("reading", 5, 5, True, "GET", MESSAGE, {}),
        ("editing", 5, 4, True, "PATCH", MESSAGE, {"content": "y"}),
        ("channel", 5, 15, True, "PATCH", "/channels/{channel}", {"archived": True}),
        ("reaction", 1, 0.25, True, "PUT", MESSAGE + "/reactions/⏳/@me", {}),
        ("thread", 50, 300, False, "POST", MESSAGE + "/threads", {"name": "t"}),
        ("command", 2, 60, False, "PUT", "/applications/{bot}/commands", {}),
    ],
)
async def test_each_of_discords_other_limits_is_on(
    bot, name, most, seconds, is_for_each_channel, method, path, body
):
    async def is_limited(channel):
        ids = {"channel": channel.id, "message": bot.ada.say(channel, "x").id}
        return (await bot.call(method, path.format(bot=bot.account.user.id, **ids), **body))[
            0
        ] == 429

    limit = getattr(bot.playground.api, f"{name}_limit")
    assert limit.seconds == seconds
    limit.seconds = bot.playground.api.overall_limit.limit = 1000
    assert [await is_limited(bot.channel) for _ in range(most + 1)] == [False] * most + [True]
    assert await is_limited(bot.playground.add_channel("other")) != is_for_each_channel


async def test_tokens_and_permissions_are_checked(bot):
    bot.channel.overwrites = [Overwrite(bot.account.user.id, deny=Permission.SEND_MESSAGES)]
    assert (await bot.call("POST", bot.messages, content="x"))[1]["code"] == 50013
    bot.account.token = "wrong"
    assert (await bot.call("GET", "/users/@me"))[0] == 401


async def test_a_nonce_makes_a_retry_after_an_injected_fault_harmless(bot):
    bot.playground.faults.pending.append(Fault("POST", 502, after=True))
    for status in (502, 200):
        sent = await bot.call("POST", bot.messages, content="x", nonce="n", enforce_nonce=True)
        assert sent[0] == status
    assert len((await bot.call("GET", bot.messages))[1]) == 1


async def test_a_bot_can_edit_react_delete_and_send_dms(bot):
    path = f"{bot.messages}/{(await bot.call('POST', bot.messages, content='one'))[1]['id']}"
    await bot.call("PATCH", path, content="two")
    await bot.call("PUT", f"{path}/reactions/👍/@me")
    _, message = await bot.call("GET", path)
    assert (message["content"], message["reactions"][0]["count"]) == ("two", 1)
    await bot.call("DELETE", path)
    assert (await bot.call("GET", path))[1]["code"] == 10008
    _, dm = await bot.call("POST", "/users/@me/channels", recipient_id=str(bot.ada.user.id))
    assert dm["recipients"][0]["username"] == "ada"


async def test_a_bot_can_fetch_users_use_private_threads_and_remove_a_reaction(bot):
    ada = bot.ada.user.id
    assert (await bot.call("GET", "/gateway/bot"))[1]["url"].endswith("/gateway")
    assert (await bot.call("GET", f"/users/{ada}"))[1]["username"] == "ada"
    _, thread = await bot.call("POST", f"/channels/{bot.channel.id}/threads", name="Aside", type=12)
    member = f"/channels/{thread['id']}/thread-members/{ada}"
    statuses = [(await bot.call(method, member))[0] for method in ("GET", "PUT", "GET")]
    assert statuses == [404, 204, 200]
    said = bot.ada.say(bot.channel, "hello")
    bot.playground.api.reaction_limit.limit = 2
    for method, count in (("PUT", 1), ("DELETE", 0)):
        await bot.call(method, f"{bot.messages}/{said.id}/reactions/👍/@me")
        assert len(said.reactions) == count


async def test_without_the_intent_only_mentions_have_content(bot):
    socket = await bot.connect()
    await socket.receive_json()
    bot.ada.say(bot.channel, "secret")
    bot.ada.say(bot.channel, "@Bot hello")
    contents = [(await socket.receive_json())["d"]["content"] for _ in range(2)]
    assert contents == ["", f"<@{bot.account.user.id}> hello"]


@pytest.mark.parametrize(
    ("login", "code"), [({"token": "wrong"}, 4004), ({"intents": Intent.MESSAGE_CONTENT}, 4014)]
)
async def test_the_gateway_closes_with_discords_codes(bot, login, code):
    assert (await (await bot.connect(**login)).receive()).data == code


async def test_a_resume_replays_what_was_missed(bot):
    socket = await bot.connect()
    ready = await socket.receive_json()
    await socket.close()
    missed = bot.ada.say(bot.channel, "@Bot hello")
    socket = await bot.connect(Op.RESUME, session_id=ready["d"]["session_id"], seq=ready["s"])
    assert (await socket.receive_json())["d"]["id"] == str(missed.id)
    assert (await socket.receive_json())["t"] == "RESUMED"


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 200), ({"Host": "rebound.example"}, 403), ({"Origin": "http://other.example"}, 403)],
)
async def test_host_and_origin_are_checked(bot, headers, status):
    assert (await bot.http.get(bot.playground.url, headers=headers)).status == status


async def test_a_service_name_is_answered_to_once_it_is_allowed(bot):
    url, headers = bot.playground.url, {"Host": "playground:8765"}
    assert (await bot.http.get(url, headers=headers)).status == 403
    bot.playground.host_names.add("playground")
    assert (await bot.http.get(url, headers=headers)).status == 200


async def test_history_and_files_outlive_a_restart(tmp_path):
    async with Playground(history=tmp_path / "history.db") as playground:
        channel = playground.add_channel("kept")
        said = playground.add_person("ada").say(channel, "hello", uploads=[("a.txt", b"data")])
    async with Playground(history=tmp_path / "history.db") as playground:
        assert playground.messages.get(playground.guild.channels[channel.id], said.id) == said
        assert await playground.read_file(said.attachments[0].id) == b"data"
