"""Rate limits and large results hold nobody else up."""

import asyncio

from parley.agent import File, Reply
from playground.faults import Fault
from playground.permissions import Permission
from playground.rate_limits import RateLimit
from playground.records import ChannelType, Overwrite
from tests.support.stage import echo
from tests.support.waiting import until

MIB = 2**20


async def test_a_channel_that_is_at_its_limit_gets_only_answers_and_holds_no_slot(stage):
    stage.configure(max_running=2)
    stage.playground.api.posting_limit.limit = 3
    stage.playground.api.posting_limit.seconds = 600
    parrot = await stage.start("parrot", echo)
    for number in range(12):
        stage.playground.add_person(f"p{number}").say(stage.channel, f"@Parrot {number}")
    await until(lambda: len(parrot.requests) == 12)
    elsewhere = stage.playground.add_channel("elsewhere")
    assert (await stage.ask("@Parrot hi", "parrot", elsewhere)).content == "Result: hi"
    assert [each.content[:7] for each in stage.posted("parrot", stage.channel)] == ["Result:"] * 3


async def test_a_long_wait_for_a_thread_sends_the_work_to_the_channel(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.faults.pending.append(fault := Fault("POST .*/threads$", 429, times=9, retry_after=600))
    for text in ("1", "2"):
        assert (
            await stage.ask(f"@Admin {text}")
        ).content == f"The final answer is {text}\n-# Asked Wolfram."
    assert len(stage.posted("wolfram", stage.channel)) == 2
    assert fault.times == 8  # the second question did not try


async def test_every_question_gets_a_thread_until_the_bot_has_used_up_its_threads(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.playground.api.thread_limit.limit = 3
    answers = [await stage.ask(f"@Admin {number}") for number in range(4)]
    assert [each.reply_to in stage.guild.channels for each in answers] == [True] * 3 + [False]
    traffic = []
    stage.playground.api.observers.append(traffic.append)
    await stage.ask("@Admin 5", channel=stage.playground.add_channel("elsewhere"))
    assert not [each for each in traffic if each.route.endswith("threads")]


async def test_a_restart_reads_a_busy_channel_once_for_all_its_questions(stage):
    stuck = await stage.start("parrot", lambda request: asyncio.Event().wait())
    people = [stage.playground.add_person(f"p{number}") for number in range(12)]
    questions = [each.say(stage.channel, f"@Parrot {each.user.name}") for each in people]
    await until(lambda: len(stuck.requests) == 12)
    await stage.stop("parrot")
    stage.playground.api.reading_limit = RateLimit(5, 600)
    await stage.start("parrot", echo)
    answers = [(await stage.answer(each, "parrot")).content for each in questions]
    assert answers == [f"Result: p{number}" for number in range(12)]


async def test_a_channel_whose_history_is_at_its_limit_holds_no_slot(stage):
    async def read_back(request):
        return f"Read {len(await request.channel.recent())}"

    stage.configure(max_running=1, discord_message_content=True)
    reader = await stage.start("reader", read_back)
    stage.playground.api.reading_limit = RateLimit(2, 600)
    for number in range(4):
        stage.playground.add_person(f"p{number}").say(stage.channel, "@Reader go")
    await until(lambda: len(reader.requests) == 4)
    elsewhere = stage.playground.add_channel("elsewhere")
    assert (await stage.ask("@Reader go", "reader", elsewhere)).content == "Read 0"


async def test_a_result_does_not_wait_for_an_edit_that_is_at_its_limit(stage, monkeypatch):
    monkeypatch.setattr("bots.calls.caller.FIRST_CHECK", 0.1)
    await stage.start("admin")
    await stage.start("wolfram", echo)
    stage.faults.deliveries = lambda bot, event: int(
        not (event.name == "MESSAGE_CREATE" and event.message.embeds)
    )
    stage.faults.pending.append(Fault("PATCH .*/messages/", delay=600))
    assert (await stage.ask("@Admin 1")).content == "The final answer is 1\n-# Asked Wolfram."


async def test_a_request_that_is_cancelled_in_a_global_limit_holds_up_no_others(stage):
    await stage.start("parrot", echo)
    http, api = stage.bots["parrot"].http, stage.playground.api
    api.overall_limit = RateLimit(0, 600)
    asking = asyncio.create_task(http.get_user(stage.ada.user.id))
    await until(lambda: not http._global_over.is_set())
    asking.cancel()
    api.overall_limit = RateLimit(50, 1)
    assert (await stage.ask("@Parrot 1", "parrot")).content == "Result: 1"


async def test_a_result_that_could_not_be_sent_is_refused_and_not_stored(stage):
    await stage.start("hose", lambda request: "x" * 50 * MIB)
    answer = await stage.ask("@Hose go", "hose")
    assert "larger than 10 MiB" in answer.content
    assert (await stage.store.runs.outcome("hose", answer.reply_to)).text == answer.content


async def test_the_person_is_told_which_files_did_not_fit_in_one_request(stage):
    files = [File(f"{name}.bin", bytes(9 * MIB)) for name in "abc"]
    await stage.start("mover", lambda request: Reply("Here.", files=files))
    answer = await stage.ask("@Mover go", "mover")
    assert [each.filename for each in answer.attachments] == ["a.bin", "b.bin"]
    assert answer.content == "Here.\n-# Not attached (too large or too many): c.bin"


async def test_a_voice_channels_chat_is_read_only_for_those_who_may_connect(stage):
    stage.configure(discord_message_content=True)
    voice = stage.playground.add_channel("lounge", ChannelType.VOICE)
    voice.overwrites.append(Overwrite(stage.bob.user.id, deny=Permission.CONNECT))
    parrot = await stage.start("parrot", echo)
    link = stage.link(stage.ada.say(voice, "a secret"))
    bot = stage.accounts["parrot"].user
    for person, place in [(stage.ada, None), (stage.bob, None), (stage.ada, stage.channel)]:
        place = place or stage.guild.open_dm(person.user, bot)
        await stage.ask(f"@Parrot what is {link}", "parrot", place, person)
    assert [len(request.quoted) for request in parrot.requests] == [1, 0, 0]
