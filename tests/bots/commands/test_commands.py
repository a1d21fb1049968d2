"""Slash commands and buttons."""

import asyncio

import pytest

from parley.agent import Button, Reply
from parley.commands import Command
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.stage import Puppet, echo
from tests.support.waiting import until


@pytest.fixture
def mo(stage):
    return stage.playground.add_person("mo", moderator=True)


@pytest.fixture
async def team(stage, monkeypatch):
    monkeypatch.setattr("bots.client.SYNC_CHECK", 0.05)
    stage.configure(stream_answers=False)  # on a slow machine, a draft would carry the ping
    await stage.start("admin")
    return await stage.start(
        "wolfram",
        lambda request: asyncio.Event().wait() if request.text == "hang" else echo(request),
    )


async def said(person, channel, command, **arguments):
    [reply] = await person.command(channel, command, **arguments)
    assert reply.is_ephemeral
    return reply.content


@pytest.mark.parametrize("who", ["asker", "moderator"])
@pytest.mark.parametrize("how", ["button", "command", "mention"])
async def test_the_asker_or_a_moderator_can_stop_a_run_and_nobody_else(stage, team, mo, how, who):
    question = stage.ada.say(stage.channel, "@Admin hang")
    await until(lambda: team.requests)
    [call] = stage.posted("admin")

    async def stop(person):
        if how == "button":
            return await person.click(call, "Stop")
        if how == "command":
            return await person.command(stage.channel, "stop")
        return [await stage.ask("@Admin stop", person=person)]

    refusals = await stop(stage.bob)
    await until(lambda: refusals)
    assert not await stage.store.chains.ended_among([f"admin {question.id}"])
    await stop(stage.ada if who == "asker" else mo)
    assert (await stage.answer(question)).content == "Stopped."
    assert (await stage.outcome(call, "wolfram")).status == "stopped"
    assert (len(stage.model.requests), stage.posted("wolfram")) == (1, [])


async def test_ask_is_worked_on_in_plain_sight_and_pings_the_asker(stage, team):
    await said(stage.ada, stage.channel, "ask", question="6*7 @everyone")
    shown = stage.posted("admin")[0]
    answer = await stage.answer(shown)
    assert shown.content.startswith("**ada:** 6*7")
    assert not shown.mentions_everyone
    assert answer.content.startswith("The final answer is 6*7")
    assert stage.ada.user.id in answer.mentions
    assert "**You:** 240 of 400,000 tokens" in await said(stage.ada, stage.channel, "usage")


async def test_agents_lists_who_is_online(stage, team):
    await stage.stop("wolfram")
    listed = await said(stage.ada, stage.channel, "agents")
    assert "**Admin** (online)" in listed
    assert "**Wolfram** (offline)" in listed


@pytest.mark.parametrize("command", ["reset", "forget"])
async def test_reset_and_forget_end_the_conversation(stage, team, command):
    await stage.ask("@Admin secret")
    await stage.ask("@Admin bobs", person=stage.bob)
    await said(stage.ada, stage.channel, command)
    if command == "forget":
        assert "secret" in str(await stage.store.history.records(9))  # until she confirms
        await stage.forget(stage.ada)
    await stage.ask("@Admin next")
    assert "secret" not in stage.model.seen()
    kept = [await stage.store.history.records(9, message.id) for message in stage.posted()]
    assert ("secret" in str(kept)) == (command == "reset")
    assert "bobs" in str(kept)


async def test_config_is_for_moderators_even_if_a_server_opens_it_to_all(stage, team):
    stage.guild.opened_commands.add("config")
    assert "Only a moderator" in await said(stage.ada, stage.channel, "config quiet", on=True)


async def test_config_sets_allow_lists_limits_and_quiet_mode(stage, team, mo):
    red = stage.playground.add_role("Red")
    member = stage.playground.add_person("red", roles=[red])
    await said(mo, stage.channel, "config allow", role=red, agent="Admin")
    assert "certain roles" in (await stage.ask("@Admin 1")).content
    await said(mo, stage.channel, "config quiet", on=True)
    answer = await stage.ask("@Admin 1", person=member)
    assert answer.content == "The final answer is 1\n-# Asked Wolfram."
    assert not any(message.embeds or message.attachments for message in stage.posted())
    await said(mo, stage.channel, "config remove", role=red, agent="admin")
    shown = await said(mo, stage.channel, "config limit", per="person", tokens=10**9)
    assert "**Roles:** all" in shown
    assert "400,000 for each person" in shown


@pytest.mark.own_tokens
async def test_a_command_that_two_bots_declare_is_listed_once(stage, monkeypatch):
    def commands(agent):
        async def run(invocation):
            return Reply(agent.name)

        return [Command("map", "Show the map", run)]

    monkeypatch.setattr(Puppet, "commands", commands)
    for name in ("first", "second"):
        await stage.start(name, echo)
    await stage.stop("first")
    await stage.start("first", echo)
    declared = {
        name: await bot.http.get_global_commands(stage.id(name)) for name, bot in stage.bots.items()
    }
    assert {name: len(listed) for name, listed in declared.items()} == {"first": 1, "second": 0}
    assert await said(stage.ada, stage.channel, "map") == "first"


async def test_a_choice_survives_a_restart_and_is_the_askers_to_make(stage):
    async def offer(request):
        return f"Chose {await request.chat.choose('Which?', ['Red', 'Blue'])}."

    await stage.start("waiter", offer)
    question = stage.ada.say(stage.channel, "@Waiter go")
    [choice] = await until(lambda: stage.posted("waiter"))
    await stage.stop("waiter")
    await stage.start("waiter", offer)
    refusals = await stage.bob.click(choice, "Red")
    assert "Only ada" in (await until(lambda: refusals))[0].content
    await stage.ada.click(choice, "Blue")
    assert (await stage.answer(question, "waiter")).content == "Chose 1."
    assert (choice.buttons, len(stage.posted("waiter"))) == ([], 2)


@pytest.mark.parametrize(("only_asker", "chosen"), [(False, 0), (True, 1)])
async def test_a_moderator_may_choose_unless_it_is_for_the_asker_alone(
    stage, mo, only_asker, chosen
):
    async def offer(request):
        return f"Chose {await request.chat.choose('Sell?', ['Yes', 'No'], only_asker=only_asker)}."

    await stage.start("waiter", offer)
    question = stage.ada.say(stage.channel, "@Waiter go")
    [choice] = await until(lambda: stage.posted("waiter"))
    refusals = await mo.click(choice, "Yes")
    if only_asker:
        assert "Only ada, who asked, can" in (await until(lambda: refusals))[0].content
        await stage.ada.click(choice, "No")
    assert (await stage.answer(question, "waiter")).content == f"Chose {chosen}."


async def test_a_choice_that_nobody_makes_is_none(stage):
    async def offer(request):
        return f"Chose {await request.chat.choose('Which?', ['Red'], seconds=0)}."

    await stage.start("waiter", offer)
    assert (await stage.ask("@Waiter go", by="waiter")).content == "Chose None."


async def test_a_button_under_a_reply_says_its_text_for_the_asker(stage):
    seller = await stage.start(
        "seller", lambda _: Reply("Deal?", buttons=[Button("Yes", "accept")])
    )
    await stage.ada.click(await stage.ask("@Seller hi", by="seller"), "Yes")
    await until(lambda: len(seller.requests) == 2)
    assert (seller.requests[1].text, seller.requests[1].asker.name) == ("accept", "ada")


@pytest.mark.parametrize("may_use_webhooks", [True, False])
async def test_a_persona_speaks_by_webhook_or_else_with_a_prefix(stage, may_use_webhooks):
    async def speak(request):
        await request.chat.say("Good day, @everyone.", persona="Mabel")
        return "Done."

    if not may_use_webhooks:
        stage.channel.overwrites = [Overwrite(stage.guild.id, deny=Permission.MANAGE_WEBHOOKS)]
    await stage.start("town", speak)
    await stage.ask("@Town go", by="town")
    speech = stage.posted()[1]
    assert not speech.mentions_everyone
    assert (
        speech.username == "Mabel" if may_use_webhooks else speech.content.startswith("**Mabel:**")
    )


async def test_each_shard_answers_its_own_servers_and_shard_0_the_dms(stage, monkeypatch):
    monkeypatch.setattr("discord.Client.before_identify_hook", lambda *_, **__: asyncio.sleep(0))
    count = next(count for count in range(2, 9) if (stage.guild.id >> 22) % count)
    for name, shard in (("dms", 0), ("server", (stage.guild.id >> 22) % count)):
        stage.configure(shard_count=count, shard_ids=(shard,))
        await stage.start("parrot", lambda request, name=name: name, copy=name)
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["parrot"].user)
    assert (await stage.ask("hi", by="parrot", channel=dm)).content == "dms"
    assert (await stage.ask("@Parrot hi", by="parrot")).content == "server"
