from pathlib import Path

import pytest

from playground.drafts import Reference
from tests.support.waiting import until


class Outsider:
    """Someone else's bot, which the test plays, and a bot of ours that passes questions to it."""

    def __init__(self, stage):
        self.stage = stage
        self.user = stage.playground.add_bot("Weather").user

    def list(self, options=""):
        entry = f"name: weather, kind: external, id: {self.user.id}, description: Rain, {options}"
        Path("agents.yaml").write_text(f"agents:\n- {{{entry}}}")

    async def start(self):
        async def relay(request):
            return (await request.chat.ask("weather", request.text)).text

        await self.stage.start("relay", relay)

    async def call(self, text, channel=None):
        self.question = self.stage.ada.say(channel or self.stage.channel, f"@Relay {text}")
        wanted = f"<@{self.user.id}> {text}"
        return (await until(lambda: [m for m in self.stage.posted() if m.content == wanted]))[0]

    def say(self, call, text="", **fields):
        self.stage.post_as(self.user, self.stage.guild.channels[call.channel_id], text, **fields)

    async def answer(self):
        return (await self.stage.answer(self.question, "relay")).content


@pytest.fixture
def weather(stage):
    (weather := Outsider(stage)).list()
    return weather


async def test_without_the_intent_a_reply_is_read_and_a_plain_message_is_explained(weather):
    await weather.start()
    call = await weather.call("Oslo")
    embed = {"title": "Oslo", "fields": [{"name": "Sky", "value": "grey"}]}
    weather.say(call, embeds=[embed], message_reference=Reference(message_id=call.id))
    assert await weather.answer() == "Oslo\nSky: grey"
    weather.say(await weather.call("Rome"), "Sun")
    assert "Message Content intent" in await weather.answer()


async def test_what_it_says_to_others_or_too_late_is_not_taken_for_the_answer(stage, weather):
    stage.configure(discord_message_content=True)
    weather.list("time_limit: 0.3")
    await weather.start()
    first = await weather.call("Oslo")
    weather.say(first, f"<@{stage.bob.user.id}> Snow")
    assert "did not reply within 0.3 seconds" in await weather.answer()
    weather.list("time_limit: 60")
    second = await weather.call("Rome", stage.guild.channels[first.channel_id])
    weather.say(second, "Rain in Oslo")
    weather.say(second, "Sun", message_reference=Reference(message_id=second.id))
    assert await weather.answer() == "Sun"


async def test_an_answer_given_during_a_restart_is_found(stage, weather):
    stage.configure(discord_message_content=True)
    await weather.start()
    call = await weather.call("Oslo")
    await stage.stop("relay")
    weather.say(call, "Rain")
    await weather.start()
    assert await weather.answer() == "Rain"


async def test_its_caller_keeps_the_rules_of_its_entry(stage, weather):
    await weather.start()
    weather.list("allow_roles: 5")
    assert "may not be asked" in (await stage.ask("@Relay Oslo", "relay")).content
    weather.list("approval: true")
    question = stage.ada.say(stage.channel, "@Relay Oslo")
    [asking] = await until(lambda: [m for m in stage.posted() if "May I send" in m.content])
    await stage.ada.click(asking, "Deny")
    assert "denied" in (await stage.answer(question, "relay")).content
    assert not [m for m in stage.posted() if m.content.startswith(f"<@{weather.user.id}>")]
