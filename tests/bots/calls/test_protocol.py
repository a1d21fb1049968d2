"""Calls and results between bots."""

import asyncio
import json

import discord
import pytest

from parley.agent import File, Reply
from playground.drafts import Reference
from playground.faults import Fault
from playground.permissions import Permission
from playground.records import Overwrite
from tests.support.scripted_model import act, finish, relay
from tests.support.stage import echo
from tests.support.waiting import until


@pytest.fixture
async def wolfram(stage):
    await stage.start("admin")
    return await stage.start("wolfram", echo)


def passing_to(other):
    async def pass_on(request):
        return (await request.chat.ask(other, request.text)).text

    return pass_on


@pytest.mark.own_tokens
async def test_a_question_is_answered_through_a_call_in_a_thread(stage):
    stage.configure(stream_answers=False)  # on a slow machine, a draft would carry the ping
    await stage.start("admin")
    await stage.start("wolfram")
    question = stage.ada.say(stage.channel, "@Admin 48213 * 977")
    answer = await stage.answer(question)

    thread = stage.guild.channels[question.id]
    call, result = stage.posted(channel=thread)
    assert (thread.name, thread.archived) == ("48213 * 977", True)
    assert call.content == f"<@{stage.id('wolfram')}> 48213 * 977"
    step = json.loads(call.embeds[0]["description"].split("```json")[1].strip("`\n"))
    assert step == {"Thoughts": "Ask.", "Action": "Wolfram", "ActionInput": "48213 * 977"}
    assert (result.reply_to, result.mentions) == (call.id, [stage.id("admin")])
    assert answer.content == "The final answer is 47104101\n-# Wolfram: 48213 × 977 = 47104101"
    assert answer.mentions == [stage.ada.user.id]
    output, receipt = result.content.rsplit("\n", 1)
    assert receipt == "-# Receipt: 48213 × 977 = 47104101"
    assert await stage.transcript(answer) == {
        "Question": "48213 * 977",
        "Actions": [step | {"ActionOutput": output, "Observation": ""}],
        "FinalThought": "",
        "FinalAnswer": "The final answer is 47104101",
    }


async def test_results_in_the_wrong_order_reach_their_own_askers(stage):
    second_done = asyncio.Event()

    async def first_last(request):
        if request.text == "first":
            await second_done.wait()
        return echo(request)

    await stage.start("admin")
    wolfram = await stage.start("wolfram", first_last)
    stage.channel.overwrites = [Overwrite(stage.guild.id, deny=Permission.CREATE_PUBLIC_THREADS)]
    stage.guild.update_channel(stage.channel)
    first = stage.ada.say(stage.channel, "@Admin first")
    await until(lambda: wolfram.requests)
    assert (await stage.ask("@Admin second", person=stage.bob)).content.endswith(
        "is second\n-# Asked Wolfram."
    )
    second_done.set()
    assert (await stage.answer(first)).content.endswith("is first\n-# Asked Wolfram.")


async def test_a_result_that_overtakes_the_send_is_kept(stage, wolfram, monkeypatch):
    monkeypatch.setattr("bots.calls.caller.FIRST_CHECK", 1000)
    stage.faults.pending.append(Fault(r"POST .*/messages$", delay=0.5))
    assert (await stage.ask("@Admin 6*7")).content == "The final answer is 6*7\n-# Asked Wolfram."


async def test_a_fake_result_is_ignored(stage):
    faked = asyncio.Event()

    async def late(request):
        await faked.wait()
        return "Result: 42"

    await stage.start("admin")
    wolfram = await stage.start("wolfram", late)
    impostor = stage.playground.add_bot("Impostor").user
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    await until(lambda: wolfram.requests)
    [call] = stage.posted("admin")
    thread = stage.guild.channels[call.channel_id]
    for author in (stage.bob.user, impostor):
        stage.post_as(author, thread, "Result: 41", message_reference=Reference(message_id=call.id))
    stage.post_as(stage.accounts["wolfram"].user, thread, f"<@{stage.id('admin')}> Result: 40")
    await stage.settle()
    faked.set()
    assert (await stage.answer(question)).content == "The final answer is 42\n-# Asked Wolfram."
    assert len(wolfram.requests) == 1
    assert len(stage.posted("admin")) == 2


async def test_a_copied_call_id_makes_no_request(stage, wolfram):
    await stage.ask("@Admin 6*7")
    call = stage.posted("admin")[0]
    impostor = stage.playground.add_bot("Impostor").user
    stage.post_as(impostor, stage.channel, call.content, embeds=call.embeds)
    await stage.settle()
    assert len(wolfram.requests) == 1


async def test_agents_that_keep_asking_each_other_end_with_one_notice(stage):
    await stage.start("ping", passing_to("pong"))
    await stage.start("pong", passing_to("ping"))
    answer = await stage.ask("@Ping go", by="ping")
    await stage.settle()
    assert answer.content == "I don't know: this request reached its limit of 3 calls within calls."
    assert [message for message in stage.posted() if "limit" in message.content] == [answer]
    assert len(stage.posted()) == 5


async def test_an_allowed_outside_bot_that_never_stops_gets_one_notice(stage):
    stage.configure(max_calls=3)
    await stage.start("parrot", echo, allow_bots=["Chatty"])
    chatty = stage.playground.add_bot("Chatty").user
    for _ in range(6):
        said = stage.post_as(chatty, stage.channel, f"<@{stage.id('parrot')}> again")
        await stage.outcome(said, "parrot")
    *echoes, notice = [message.content for message in stage.posted("parrot")]
    assert echoes == ["Result: again"] * 3
    assert "limit of 3 calls" in notice


async def test_a_bot_that_is_not_allowed_and_a_reply_that_only_pings_are_ignored(stage):
    parrot = await stage.start("parrot", echo, allow_bots=["chatty"])
    chatty, stranger = (stage.playground.add_bot(name).user for name in ("Chatty", "Stranger"))
    answer = await stage.ask("@Parrot hello", by="parrot")
    stage.post_as(stranger, stage.channel, f"<@{stage.id('parrot')}> hello")
    stage.post_as(chatty, stage.channel, "hi", message_reference=Reference(message_id=answer.id))
    await stage.settle()
    assert len(parrot.requests) == 1


async def test_a_long_call_and_a_long_result_arrive_whole_and_once(stage, wolfram):
    text = " ".join(f"é{number}" for number in range(1800))
    stage.model.replies = [act(text), finish("The final answer is long.")]
    answer = await stage.ask("@Admin go")
    assert [request.text for request in wolfram.requests] == [text]
    assert (await stage.transcript(answer))["Actions"][0]["ActionOutput"] == f"Result: {text}"
    assert len(stage.posted()) == 4


@pytest.mark.parametrize("listed", [False, True], ids=["hidden", "listed"])
async def test_mentions_from_models_and_tools_ping_nobody(stage, wolfram, listed, monkeypatch):
    monkeypatch.setattr("bots.outbound.drafts.LOOK_EVERY", 300)  # a draft would carry the ping
    stage.playground.messages.list_suppressed_mentions = listed
    bystander = await stage.start("bystander", echo)
    role = stage.guild.bot_roles[stage.id("bystander")].id
    text = f"@everyone @here <@&{role}> <@{stage.id('bystander')}> <@!{stage.bob.user.id}>"
    stage.model.replies = [act(text), relay]
    await stage.ask("@Admin go")
    await stage.settle()
    call, result, answer = stage.posted()[1:]
    recipients = [[stage.id("wolfram")], [stage.id("admin")], [stage.ada.user.id]]
    assert [message.mentions for message in (call, result, answer)] == recipients
    assert not any(m.mentions_everyone or m.role_mentions for m in (call, result, answer))
    assert not bystander.requests
    assert wolfram.requests[0].text == text


async def test_events_that_come_twice_are_acted_on_once(stage, wolfram):
    stage.faults.deliveries = lambda bot, event: 2
    await stage.ask("@Admin 6*7")
    await stage.settle()
    assert (len(stage.posted()), len(stage.model.requests), len(wolfram.requests)) == (4, 2, 1)


@pytest.mark.parametrize("deaf", ["wolfram", "admin"])
async def test_a_call_or_a_result_whose_event_is_lost_still_arrives(
    stage, wolfram, deaf, monkeypatch
):
    monkeypatch.setattr("bots.calls.caller.FIRST_CHECK", 0.1)
    stage.faults.deliveries = lambda bot, event: int(
        not (
            bot.id == stage.id(deaf) and event.name == "MESSAGE_CREATE" and event.channel.is_thread
        )
    )
    assert (await stage.ask("@Admin 6*7")).content == "The final answer is 6*7\n-# Asked Wolfram."


@pytest.mark.parametrize("known", [True, False], ids=["known", "error 160004"])
async def test_a_thread_that_is_already_there_is_used_and_left_open(stage, wolfram, known):
    stage.faults.deliveries = lambda bot, event: int(known or event.name != "THREAD_CREATE")
    question = stage.ada.say(stage.channel, "@Admin 6*7")
    thread = stage.guild.start_thread(stage.ada.user, stage.channel, "mine", question.id)
    assert (await stage.answer(question)).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert len(stage.posted(channel=thread)) == 2
    assert not thread.archived


@pytest.mark.parametrize(
    ("bot", "denied"),
    [
        ("admin", Permission.CREATE_PUBLIC_THREADS),
        ("admin", Permission.SEND_MESSAGES_IN_THREADS),
        ("wolfram", Permission.SEND_MESSAGES_IN_THREADS),
    ],
)
async def test_without_threads_the_channel_is_used(stage, wolfram, bot, denied):
    stage.channel.overwrites = [Overwrite(stage.id(bot), deny=denied)]
    stage.guild.update_channel(stage.channel)
    assert (await stage.ask("@Admin 6*7")).content == "The final answer is 6*7\n-# Asked Wolfram."
    assert len(stage.posted(channel=stage.channel)) == 4


async def test_calls_work_without_embeds_or_files(stage, wolfram):
    denied = Permission.EMBED_LINKS | Permission.ATTACH_FILES
    stage.channel.overwrites = [Overwrite(stage.guild.id, deny=denied)]
    stage.guild.update_channel(stage.channel)
    answer = await stage.ask("@Admin 6*7")
    assert answer.content.splitlines() == [
        "The final answer is 6*7",
        "-# Asked Wolfram.",
        "-# Not attached (I lack the Attach Files permission): transcript.json",
    ]


async def test_a_slow_model_holds_up_neither_heartbeats_nor_other_people(stage):
    stage.playground.gateway.heartbeat_seconds = 1
    released = asyncio.Event()

    async def slow(body):
        await released.wait()
        return finish("At last.")

    async def last_seen():
        return (await stage.store.directory.listings())[0].seen_at

    await stage.start("admin")
    stage.model.replies = [slow, finish("Hello!")]
    question = stage.ada.say(stage.channel, "@Admin think hard")
    await until(lambda: stage.model.requests)
    before = await last_seen()
    assert (await stage.ask("@Admin hi", person=stage.bob)).content == "Hello!"

    async def has_beaten():
        return await last_seen() > before

    await until(has_beaten)
    await until(lambda: stage.bots["admin"].latency < float("inf"))
    released.set()
    assert (await stage.answer(question)).content == "At last."


async def test_an_offline_tool_is_not_called_and_the_model_is_told(stage, wolfram):
    await stage.stop("wolfram")
    answer = await stage.ask("@Admin 6*7")
    assert "Wolfram is offline" in stage.model.seen(0)
    assert answer.content == "I don't know: Wolfram is offline."
    assert stage.posted("admin") == [answer]


@pytest.mark.own_tokens
async def test_a_silent_tool_times_out_and_the_model_is_told(stage, monkeypatch):
    monkeypatch.setattr("bots.calls.caller.GRACE", 0)
    await stage.start("admin")
    await stage.start("wolfram", echo, time_limit=0.2)
    stage.faults.deliveries = lambda bot, event: int(bot.id != stage.id("wolfram"))
    answer = await stage.ask("@Admin 6*7")
    why = "Wolfram did not reply within 0.2 seconds."
    assert answer.content == f"I don't know: {why}\n-# {why}"


@pytest.mark.own_tokens
async def test_a_tool_that_cannot_see_the_channel_is_not_offered(stage, wolfram):
    stage.channel.overwrites = [Overwrite(stage.id("wolfram"), deny=Permission.VIEW_CHANNEL)]
    stage.guild.update_channel(stage.channel)
    answer = await stage.ask("@Admin 6*7")
    assert answer.content == "I don't know: Wolfram cannot read this channel."


async def test_independent_actions_run_together_in_one_thread(stage):
    both = asyncio.Barrier(2)

    async def meet(request):
        await both.wait()
        return echo(request)

    await stage.start("admin")
    await stage.start("wolfram", meet)
    stage.model.replies = [act("1+1", "2+2"), finish("The final answer is 6.")]
    actions = (await stage.transcript(await stage.ask("@Admin go")))["Actions"]
    assert [action["ActionOutput"] for action in actions] == ["Result: 1+1", "Result: 2+2"]


@pytest.mark.own_tokens
async def test_calls_that_run_together_sit_out_no_rate_limit(stage, wolfram, monkeypatch):
    waits = []

    async def wait(bucket):
        waits.append(bucket)
        bucket.reset()

    stage.playground.api.posting_limit.limit = 5
    monkeypatch.setattr(discord.http.Ratelimit, "_refresh", wait)
    stage.model.replies = [act("1+1", "2+2", "3+3", "4+4"), finish("Done.")]
    await stage.ask("@Admin go")
    assert len(stage.posted("wolfram")) == 4
    assert not [bucket for bucket in waits if bucket.limit == 5]


async def test_a_tools_picture_reaches_the_answer(stage):
    await stage.start("admin")
    await stage.start("wolfram", lambda _: Reply("Result: a plot", files=[File("p.png", b"PNG")]))
    assert await stage.file(await stage.ask("@Admin plot x"), "p.png") == b"PNG"


async def test_a_tools_crash_goes_back_to_the_model_as_text(stage):
    await stage.start("admin")
    await stage.start("wolfram", lambda request: 1 / 0)
    assert "Something went wrong on my side" in (await stage.ask("@Admin 6*7")).content
