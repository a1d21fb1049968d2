"""Commands, buttons, webhooks, roles and shards, as unmodified discord.py meets them."""

import asyncio
from contextlib import asynccontextmanager

import discord
import pytest

from bots.client import point_at
from playground import Playground
from playground.errors import ApiError
from playground.permissions import Permission
from playground.rate_limits import RateLimit
from playground.records import Flag, Overwrite
from tests.support.waiting import until

SPEED = {"name": "speed", "description": "How fast", "type": 4, "required": True}
WHERE = {"name": "channel", "description": "Where", "type": 7}
START = {"name": "start", "description": "Start", "type": 1, "options": [SPEED, WHERE]}
COMMANDS = [
    {"name": "town", "description": "Town", "options": [START], "contexts": [0]},
    {"name": "ping", "description": "Ping"},
    {"name": "ban", "description": "Ban", "default_member_permissions": 8192},
]


class Client(discord.Client):
    def __init__(self, **options):
        intents = discord.Intents(guilds=True, messages=True)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.heard = []
        self.interactions = asyncio.Queue()

    async def on_message(self, message):
        self.heard.append(message)

    async def on_interaction(self, interaction):
        self.interactions.put_nowait(interaction)

    async def answer(self, use, respond):
        """Gives the interaction, and what the person got back."""
        using = asyncio.ensure_future(use)
        await respond(interaction := await self.interactions.get())
        return interaction, await using


@asynccontextmanager
async def logged_in(account, **options):
    async with Client(**options) as client:
        running = asyncio.create_task(client.start(account.token))
        await until(client.is_ready)
        yield client
        running.cancel()


@pytest.fixture
async def playground():
    async with Playground() as playground:
        point_at(playground.api_base)
        playground.api.posting_limit.limit = 1000
        yield playground


@pytest.fixture
def channel(playground):
    return playground.add_channel("test")


@pytest.fixture
def ada(playground):
    return playground.add_person("ada")


@pytest.fixture
async def bot(playground, channel):
    async with logged_in(playground.add_bot("Bot")) as client:
        await client.http.bulk_upsert_global_commands(client.application_id, COMMANDS)
        yield client


def buttons(*labels):
    view = discord.ui.View(timeout=None)
    for label in labels:
        view.add_item(discord.ui.Button(label=label, custom_id=label.lower()))
    return view


async def pong(interaction):
    await interaction.response.send_message("pong")


async def test_a_deferred_command_is_answered_to_its_person_alone(playground, bot, ada, channel):
    async def respond(interaction):
        await interaction.response.defer(ephemeral=True, thinking=True)
        await interaction.followup.send("private")
        await interaction.followup.send("public")

    use = ada.command(channel, "town start", speed=2, channel=channel)
    interaction, (private, public) = await bot.answer(use, respond)
    assert [o["value"] for o in interaction.data["options"][0]["options"]] == [2, str(channel.id)]
    assert (private.content, private.is_ephemeral, public.is_ephemeral) == ("private", True, False)
    assert playground.messages.seen_by(ada.user, channel) == [private, public]
    assert playground.messages.seen_by(playground.add_person("bob").user, channel) == [public]
    history = [message.id async for message in interaction.channel.history()]
    assert history == [message.id for message in await until(lambda: bot.heard)] == [public.id]


async def test_an_interaction_is_acknowledged_once_and_in_time(playground, bot, ada, channel):
    interaction, _ = await bot.answer(ada.command(channel, "ping"), pong)
    interaction.response._response_type = None  # as a second copy of the bot would have it
    with pytest.raises(discord.HTTPException, match="40060"):
        await interaction.response.defer()
    playground.interactions.deadline = 0.01
    with pytest.raises(ApiError, match="did not respond"):
        await ada.command(channel, "ping")
    with pytest.raises(discord.NotFound, match="10062"):
        await pong(await bot.interactions.get())


@pytest.mark.parametrize(
    "command",
    [
        {"name": "Ping", "description": "Ping"},
        {"name": "two words", "description": "Ping"},
        {"name": "ping", "description": ""},
        {"name": "ping", "description": "Ping", "options": [WHERE, SPEED]},
        {"name": "ping", "description": "Ping", "options": [WHERE, WHERE]},
        {"name": "ping", "description": "Ping", "options": [START, WHERE]},
    ],
)
async def test_a_bad_declaration_is_refused_and_the_old_ones_stay(playground, bot, command):
    playground.api.command_limit = RateLimit(10, 60)
    with pytest.raises(discord.HTTPException, match="50035"):
        await bot.http.bulk_upsert_global_commands(bot.application_id, [command])
    listed = await bot.http.get_global_commands(bot.application_id)
    assert [command["name"] for command in listed] == ["town", "ping", "ban"]


async def test_arguments_are_checked_against_the_commands_declaration(
    playground, bot, ada, channel
):
    dm = playground.guild.open_dm(ada.user, playground.guild.user(bot.user.id))
    for place, name, arguments in [
        (channel, "town start", {}),
        (channel, "town start", {"speed": "fast"}),
        (channel, "town start", {"speed": 1, "channel": 5}),
        (channel, "ping", {"speed": 1}),
        (channel, "ban", {}),
        (dm, "town start", {"speed": 1}),
    ]:
        with pytest.raises(ApiError) as refusal:
            await ada.command(place, name, **arguments)
        assert refusal.value.code in (50035, 10063)
    interaction, [reply] = await bot.answer(ada.command(dm, "ping"), pong)
    assert (interaction.guild, interaction.user.name, reply.content) == (None, "ada", "pong")


async def test_a_moderators_roles_and_permissions_reach_the_bot(playground, bot, channel):
    moderator = playground.add_person("mo", moderator=True, roles=[playground.add_role("Red")])
    interaction, _ = await bot.answer(moderator.command(channel, "ban"), pong)
    assert interaction.permissions.manage_messages
    assert {role.name for role in interaction.user.roles} == {"@everyone", "Red", "Moderator"}


async def test_buttons_are_clicked_kept_through_an_edit_and_removed(playground, bot, ada, channel):
    sent = await bot.get_channel(channel.id).send("Well?", view=buttons("Yes", "No"))
    await sent.edit(content="Well, then?")
    message = playground.messages.get(channel, sent.id)

    async def respond(interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(view=None)
        await interaction.followup.send("Noted", ephemeral=True)

    interaction, [reply] = await bot.answer(ada.click(message, "No"), respond)
    assert (interaction.data["custom_id"], reply.content) == ("no", "Noted")
    assert (message.content, message.buttons) == ("Well, then?", [])


async def test_a_webhook_speaks_under_any_name_in_a_thread(playground, bot, ada, channel):
    thread = playground.guild.start_thread(ada.user, channel, "talk")
    await bot.get_channel(channel.id).create_webhook(name="Hook")
    [hook] = await bot.get_channel(channel.id).webhooks()
    sent = await hook.send("Hello", username="Klaus", thread=thread, wait=True)
    [heard] = await until(lambda: bot.heard)
    assert (heard.id, heard.author.name, heard.webhook_id) == (sent.id, "Klaus", hook.id)
    assert heard.channel.id == thread.id
    with pytest.raises(discord.HTTPException, match="50035"):
        await hook.send("Hello", username="Discord fan")
    playground.guild.webhooks.clear()
    with pytest.raises(discord.NotFound, match="10015"):
        await hook.send("Hello")
    channel.overwrites = [Overwrite(bot.user.id, deny=Permission.MANAGE_WEBHOOKS)]
    with pytest.raises(discord.Forbidden):
        await bot.get_channel(channel.id).webhooks()


async def test_the_server_goes_to_its_shard_and_dms_to_the_first(playground, ada, channel):
    account = playground.add_bot("Bot")
    count = next(n for n in range(2, 9) if (playground.guild.id >> 22) % n)
    shard = (playground.guild.id >> 22) % count
    async with (
        logged_in(account, shard_id=0, shard_count=count) as first,
        logged_in(account, shard_id=shard, shard_count=count) as other,
    ):
        for _ in range(2):
            ada.say(channel, "@Bot server")
            ada.say(playground.guild.open_dm(ada.user, account.user), "private")
        await until(lambda: len(first.heard) > 1 and len(other.heard) > 1)
        assert {message.content for message in first.heard} == {"private"}
        assert {message.clean_content for message in other.heard} == {"@Bot server"}
        assert (len(first.guilds), len(other.guilds)) == (0, 1)


async def test_automod_blocks_and_history_has_no_nonces(playground, bot, channel):
    playground.messages.automod.append("(?i)forbidden")
    with pytest.raises(discord.HTTPException, match="200000"):
        await bot.get_channel(channel.id).send("Forbidden fruit")
    sent = await bot.get_channel(channel.id).send("fruit", nonce="n")
    assert (sent.nonce, [m.nonce async for m in sent.channel.history()]) == ("n", [None])


async def test_a_voice_message_is_one_recording_and_no_text(bot, ada, channel):
    recording = [("voice-message.ogg", b"OggS\0\4" + (72_000).to_bytes(8, "little"))]
    with pytest.raises(ApiError):
        ada.say(channel, "@Bot listen", uploads=recording, voice=True)
    sent = await bot.get_channel(channel.id).send("Speak")
    assert ada.say(channel, "", sent.id, recording, voice=True).flags == Flag.VOICE
    heard = await until(lambda: next((m for m in bot.heard if m.flags.voice), None))
    assert (heard.attachments[0].is_voice_message(), heard.attachments[0].duration) == (True, 1.5)
