"""How people reach a bot, and what they get."""

import asyncio

import pytest

from bots.outbound.rendering import LARGEST_TEXT
from playground.records import Event
from tests.support.scripted_model import finish
from tests.support.stage import echo
from tests.support.waiting import until


@pytest.fixture
async def parrot(stage):
    return await stage.start("parrot", echo)


@pytest.mark.parametrize(
    "text", ["a" * 2002, "word " * 380 + "\n```py\n" + "print(1)\n" * 300 + "```\nThe end."]
)
async def test_a_long_answer_loses_nothing_and_every_part_renders(stage, text):
    await stage.start("writer", lambda request: text)
    await stage.ask("@Writer go", by="writer")
    parts = [message.content for message in stage.posted("writer")]

    def letters(text):
        return "".join(text.replace("```py", "").replace("```", "").split())

    assert len(parts) > 1
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert letters("".join(parts)) == letters(text)


async def test_a_very_long_answer_is_one_message_and_a_file(stage):
    text = "word " * 8000 + "end"
    await stage.start("writer", lambda request: text)
    answer = await stage.ask("@Writer go", by="writer")
    assert await stage.file(answer, "message.txt") == text.encode()


async def test_a_pasted_question_is_read_whole_and_an_oversized_one_is_refused(stage, parrot):
    await stage.ask("@Parrot " + "x" * 5000, by="parrot")
    refusal = await stage.ask("@Parrot " + "x" * LARGEST_TEXT, by="parrot")
    assert [request.text for request in parrot.requests] == ["x" * 5000]
    assert "too long" in refusal.content


@pytest.mark.own_tokens
async def test_a_role_mention_is_told_which_mention_to_use(stage, parrot):
    role = stage.guild.bot_roles[stage.id("parrot")].id
    assert "Type @Parrot again" in (await stage.ask(f"<@&{role}> hello", by="parrot")).content


async def test_a_role_mention_is_answered_when_the_text_is_visible(stage):
    stage.configure(discord_message_content=True)
    await stage.start("parrot", echo)
    role = stage.guild.bot_roles[stage.id("parrot")].id
    assert (await stage.ask(f"<@&{role}> hello", by="parrot")).content == "Result: hello"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("what is 2+2 @Parrot", "what is 2+2"),
        ("what is 2+2, @Parrot?", "what is 2+2?"),
        ("hey @Parrot, what is 2+2", "hey what is 2+2"),
        ("@Parrot: what is 2+2", "what is 2+2"),
    ],
)
@pytest.mark.own_tokens
async def test_the_mention_may_stand_anywhere(stage, parrot, typed, read):
    assert (await stage.ask(typed, by="parrot")).content == f"Result: {read}"


@pytest.mark.own_tokens
async def test_a_bare_mention_gets_help(stage, parrot):
    answer = await stage.ask("@Parrot", by="parrot")
    assert answer.content == "I am Parrot. The parrot agent.\nTry: @Parrot say something"
    assert not parrot.requests


@pytest.mark.own_tokens
async def test_a_bot_that_is_only_talked_about_keeps_quiet(stage, parrot):
    other = await stage.start("other", echo)
    answer = await stage.ask("@Parrot ask @Other for help", by="parrot")
    await stage.ask("is @Other there?", by="parrot", reply_to=answer.id)
    await stage.ask("@Other over to you", by="other", reply_to=answer.id)
    await stage.settle()
    assert [r.text for r in parrot.requests] == ["ask @Other for help", "is @Other there?"]
    assert [r.text for r in other.requests] == ["over to you"]


@pytest.mark.parametrize("place", ["thread", "private thread", "forum post", "archived thread"])
async def test_a_mention_in_a_thread_is_worked_on_and_answered_there(stage, place):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    if place == "forum post":
        thread = stage.guild.channels[stage.ada.post(stage.playground.forum, "talk", "Hi").id]
    else:
        is_private = "private" in place
        thread = stage.guild.start_thread(stage.ada.user, stage.channel, "talk", private=is_private)
    thread.archived = "archived" in place
    stage.guild.update_channel(thread)
    answer = await stage.ask("@Admin 6*7", channel=thread)
    assert answer.content == "The final answer is 6*7\n-# Asked Wolfram."
    assert len(stage.posted(channel=thread)) == 4 + (place == "forum post")
    assert not thread.archived


async def test_in_a_dm_the_controller_says_that_its_tools_need_a_server(stage):
    await stage.start("admin")
    await stage.start("parrot", echo)
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["admin"].user)
    stage.model.replies = [finish("Hello!")]
    answer = await stage.ask("hi", channel=dm)
    assert answer.content.startswith("Hello!")
    assert "only in a server" in answer.content


async def test_a_mention_added_by_editing_is_answered_once(stage, parrot):
    message = stage.ada.say(stage.channel, "see https://example.com")
    stage.ada.edit(message, "@Parrot see https://example.com")
    await stage.answer(message, "parrot")
    message.embeds = [{"type": "link", "url": "https://example.com"}]
    stage.guild.announce(Event("MESSAGE_UPDATE", stage.channel, message))
    await stage.settle()
    assert len(stage.posted("parrot")) == 1


async def test_the_agent_sees_names_and_not_ids(stage, parrot):
    await stage.ask(f"@Parrot ask @bob in <#{stage.channel.id}> <a:wave:123456789>", by="parrot")
    assert parrot.requests[0].text == "ask @bob in #stage :wave:"


async def test_a_follow_up_sees_its_own_conversation_and_nobody_elses(stage, parrot):
    def remembered():
        return [exchange.question for exchange in parrot.requests[-1].history]

    first = await stage.ask("@Parrot one", by="parrot")
    await stage.ask("@Parrot two", by="parrot", person=stage.bob)
    assert remembered() == []
    await stage.ask("@Parrot three", by="parrot")
    assert remembered() == ["one"]
    await stage.ask("four", by="parrot", person=stage.bob, reply_to=first.id)
    assert remembered() == ["one"]
    await stage.ask("@Parrot five", by="parrot", channel=stage.playground.add_channel("other"))
    assert remembered() == []


async def test_with_message_content_a_follow_up_in_the_thread_needs_no_mention(stage):
    stage.configure(discord_message_content=True)
    await stage.start("admin")
    wolfram = await stage.start("wolfram", echo)
    answer = await stage.ask("@Admin 6*7")
    thread = stage.guild.channels[answer.reply_to]
    stage.ada.say(stage.channel, "not for the bot")
    assert (
        await stage.ask("8*9", channel=thread)
    ).content == "The final answer is 8*9\n-# Asked Wolfram."
    assert "6*7" in stage.model.seen()
    assert len(wolfram.requests) == 2


async def test_the_bot_is_seen_typing_while_it_works(stage):
    typed = asyncio.Event()
    stage.guild.listeners.append(lambda event: event.name == "TYPING_START" and typed.set())

    async def wait(request):
        await typed.wait()
        return "Done."

    await stage.start("writer", wait)
    assert (await stage.ask("@Writer go", by="writer")).content == "Done."


async def test_an_agent_that_never_returns_is_cut_off(stage, monkeypatch):
    monkeypatch.setattr("bots.runs.responder.GRACE", 0)
    await stage.start("sloth", lambda request: asyncio.Event().wait(), time_limit=0.1)
    answer = await stage.ask("@Sloth go", by="sloth")
    assert answer.content == "I don't know: this request reached its limit of 0.1 seconds."


async def test_a_bot_resumes_and_answers_what_was_said_while_its_gateway_was_down(stage, parrot):
    await stage.playground.gateway.disconnect()
    question = stage.ada.say(stage.channel, "@Parrot hello")
    assert (await stage.answer(question, "parrot")).content == "Result: hello"
    await until(lambda: stage.playground.gateway.is_online(stage.accounts["parrot"].user))
