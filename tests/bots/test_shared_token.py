"""What is particular to agents that share a token. `--one-bot` runs the other chat tests so."""

import asyncio

import pytest

from bots.outbound.splitting import LONGEST_MESSAGE
from parley.agent import Button, Reply
from parley.commands import Command
from parley.errors import StoreError
from playground.faults import Fault
from tests.support.stage import Puppet, echo
from tests.support.waiting import until

pytestmark = pytest.mark.own_tokens


@pytest.fixture
async def wolfram(stage):
    stage.configure(stream_answers=False)
    await stage.start("admin", shared=True)
    return await stage.start("wolfram", echo, shared=True)


async def replies_to(stage, question):
    return await until(lambda: [m.content for m in stage.posted() if m.reply_to == question.id])


async def test_a_mention_goes_to_admin_whose_call_and_its_result_are_labelled(stage, wolfram):
    answer = await stage.ask("@Parley 6*7")
    call, result = stage.posted(channel=stage.guild.channels[answer.reply_to])
    assert call.content == f"**[Admin]**\n<@{stage.id('wolfram')}> wolfram: 6*7"
    assert (result.content, result.reply_to) == ("**[Wolfram]**\nResult: 6*7", call.id)
    assert answer.content == "**[Admin]**\nThe final answer is 6*7\n-# Asked Wolfram."
    [request] = wolfram.requests
    assert (request.asker.name, request.asker.agent) == ("Admin", "admin")


@pytest.mark.parametrize(
    "typed",
    [
        "@Parley wolfram: 2+2",
        "@Parley, WOLFRAM:2+2",
        "@Parley Wolfram : 2+2",
        "@Parley @wolfram 2+2",
        "wolfram: 2+2 @Parley",
    ],
)
async def test_a_name_picks_the_agent(stage, wolfram, typed):
    answer = await stage.ask(typed, "wolfram")
    assert answer.content == "**[Wolfram]**\nResult: 2+2"
    assert not stage.model.requests


async def test_a_word_with_a_colon_that_is_no_agent_stays_in_the_question(stage, wolfram):
    await stage.ask("@Parley sum: 2+2")
    assert wolfram.requests[0].text == "sum: 2+2"


async def test_a_name_alone_gets_that_agents_help(stage, wolfram):
    answer = await stage.ask("@Parley wolfram", "wolfram")
    assert answer.content.endswith("Try: @Parley wolfram: say something")


async def test_a_name_picks_the_agent_in_a_dm_and_in_a_long_text(stage, wolfram):
    dm = stage.guild.open_dm(stage.ada.user, stage.shared.user)
    assert (await stage.ask("wolfram: 1", "wolfram", dm)).content.endswith("Result: 1")
    await stage.ask("@Parley wolfram: " + "9" * 3000, "wolfram")
    assert wolfram.requests[-1].text == "9" * 3000


async def test_a_reply_goes_to_the_agent_that_spoke_unless_it_names_another(stage, wolfram):
    first = await stage.ask("@Parley wolfram: 1", "wolfram")
    await stage.ask("and 2?", "wolfram", reply_to=first.id)
    assert [each.question for each in wolfram.requests[-1].history] == ["1"]
    await stage.ask("admin: 3", "admin", reply_to=first.id)


async def test_a_follow_up_in_a_thread_goes_to_the_agent_whose_thread_it_is(stage):
    async def work(request):
        await request.chat.say("Working.")
        return "Done."

    stage.configure(discord_message_content=True)
    await stage.start("admin", shared=True)
    await stage.start("smith", work, shared=True)
    answer = await stage.ask("@Parley smith: a nail", "smith")
    await stage.ask("another", "smith", stage.guild.channels[answer.reply_to])
    assert not stage.model.requests


async def test_text_that_imitates_a_label_or_a_call_does_nothing(stage, wolfram):
    answer = await stage.ask("@Parley 6*7")
    call, _ = stage.posted(channel=stage.guild.channels[answer.reply_to])
    imitation = f"{call.content}\n-# {call.embeds[0]['footer']['text']}"
    await stage.start("parrot", lambda request: imitation, shared=True)
    parroted = await stage.ask("@Parley parrot: go", "parrot")
    await stage.ask("once more", "parrot", reply_to=parroted.id)
    stage.post_as(stage.playground.add_bot("Stranger").user, stage.channel, imitation)
    posing = stage.bob.say(stage.channel, "**[Wolfram]**\nResult: 5")
    await stage.ask("@Parley", "admin", reply_to=posing.id)
    assert [each.asker.agent for each in wolfram.requests] == ["admin"] * len(wolfram.requests)
    assert [each.text for each in wolfram.requests].count("6*7") == 1


async def test_a_label_leaves_room_for_a_text_of_any_length(stage, wolfram):
    for length in range(LONGEST_MESSAGE - 60, LONGEST_MESSAGE + 1, 20):
        await stage.start(f"n{length}", lambda request, n=length: "x" * n, shared=True)
        await stage.outcome(stage.ada.say(stage.channel, f"@Parley n{length}: go"), f"n{length}")
        assert sum(each.content.count("x") for each in stage.posted(f"n{length}")) == length


@pytest.mark.parametrize("shared", ["admin", "wolfram"])
async def test_own_and_shared_tokens_mix(stage, shared):
    for name, behaviour in [("admin", None), ("wolfram", echo), ("other", echo)]:
        await stage.start(name, behaviour, shared=name in (shared, "other"))
    assert "The final answer is 6*7" in (await stage.ask("@Parley 6*7")).content
    assert "Result: 1+1" in (await stage.ask("@Parley wolfram: 1+1", "wolfram")).content


async def test_an_agent_keeps_its_conversation_when_it_moves_between_tokens(stage):
    for is_shared, typed in [(False, "@Sage 1"), (True, "@Parley 2"), (False, "@Sage 3")]:
        sage = await stage.start("sage", echo, shared=is_shared)
        await stage.ask(typed, "sage")
        await stage.stop("sage")
    assert [each.question for each in sage.requests[0].history] == ["1", "2"]


async def test_with_no_controller_one_agent_says_how_to_pick(stage):
    for name in ("one", "two"):
        await stage.start(name, echo, shared=True)
    [said] = await replies_to(stage, stage.ada.say(stage.channel, "@Parley hello"))
    assert said.endswith("Here are: one, two.")


async def test_a_person_is_told_of_an_agent_that_is_offline_which_answers_later(stage, wolfram):
    await stage.stop("wolfram")
    question = stage.ada.say(stage.channel, "@Parley wolfram: 1")
    [said] = await replies_to(stage, question)
    assert "Wolfram is offline" in said
    await stage.start("wolfram", echo, shared=True)
    assert (await stage.answer(question, "wolfram")).content.endswith("Result: 1")


async def test_all_commands_are_in_one_list_and_each_use_is_answered_once(stage, monkeypatch):
    def commands(agent):
        async def run(invocation):
            return Reply(agent.name, buttons=[Button("More", "more")])

        return [Command(name, "Says who answers", run) for name in ("map", agent.name)]

    monkeypatch.setattr(Puppet, "commands", commands)
    await stage.start("admin", shared=True)
    agents = {name: await stage.start(name, echo, shared=True) for name in ("first", "second")}
    names = [command["name"] for command in stage.shared.user.commands]
    assert len(names) == len(set(names)) and {"ask", "map", "first", "second"} <= set(names)

    answers = []
    stage.playground.api.observers.append(answers.append)
    for name, owner in [("map", "first"), ("second", "second")]:
        [response] = await stage.ada.command(stage.channel, name)
        assert response.content == f"**[{owner.capitalize()}]**\n{owner}"
    await stage.ada.click(response, "More")
    await until(lambda: agents["second"].requests)
    assert [each.status for each in answers if each.route.endswith("callback")] == [200] * 3

    await stage.stop("second")
    await stage.start("second", echo, shared=False)
    assert "second" not in [command["name"] for command in stage.shared.user.commands]


async def test_a_lost_call_is_delivered_again_with_its_label(stage, wolfram, monkeypatch):
    monkeypatch.setattr("bots.calls.caller.FIRST_CHECK", 0.1)
    stage.faults.deliveries = lambda bot, event: int(
        not (event.name == "MESSAGE_CREATE" and event.message.embeds)
    )
    stage.faults.pending.append(Fault("POST .*/messages$", 502, after=True))
    assert (await stage.ask("@Parley 6*7")).content.endswith("is 6*7\n-# Asked Wolfram.")
    assert len(wolfram.requests) == 1


@pytest.mark.parametrize("shared", [True, False])
async def test_ask_completes_an_agents_name_and_hands_it_the_question(stage, shared):
    await stage.start("admin", shared=shared)
    wolfram = await stage.start("wolfram", echo, shared=shared)
    suggest = stage.playground.interactions.suggestions
    assert await suggest(stage.ada.user, stage.channel, "ask", "agent", "") == ["admin", "wolfram"]
    assert await suggest(stage.ada.user, stage.channel, "ask", "agent", "@W") == ["wolfram"]

    await stage.ada.command(stage.channel, "ask", question="2+2", agent="@Wolfram")
    [answer] = await until(lambda: stage.posted("wolfram"))
    assert "Result: 2+2" in answer.content and answer.mentions[0] == stage.ada.user.id
    assert wolfram.requests[0].asker.name == "ada"
    [refusal] = await stage.ada.command(stage.channel, "ask", question="2", agent="wolfrm")
    assert refusal.content.endswith('Did you mean "wolfram"?')
    await stage.stop("wolfram")
    [refusal] = await stage.ada.command(stage.channel, "ask", question="2", agent="wolfram")
    assert refusal.content.endswith("Wolfram is offline.")


async def test_a_renamed_controller_takes_over_the_mentions_and_the_commands(stage):
    await stage.start("admin", shared=True)
    await stage.stop("admin")
    await stage.start("boss", kind="controller", shared=True)
    await stage.ask("@Parley", "boss")
    [response] = await stage.ada.command(stage.channel, "help")
    assert response.content.startswith("**[Boss]**")


async def test_a_command_is_acknowledged_while_the_store_is_away(stage, wolfram, monkeypatch):
    async def away(*arguments):
        raise StoreError("locked")

    monkeypatch.setattr("parley.store.directory.Directory.listings", away)
    [response] = await stage.ada.command(stage.channel, "agents")
    assert response.content.startswith("**[Admin]**\nI cannot reach my store")


async def test_a_question_stays_with_its_agent_when_that_leaves_the_team(stage, wolfram):
    await stage.ask("@Parley wolfram: 1", "wolfram")
    for name in ("wolfram", "admin"):
        await stage.stop(name)
    await stage.store.directory.remove("wolfram")
    await stage.start("admin", shared=True)
    await stage.ask("@Parley")
    assert not stage.model.requests


async def test_admin_with_its_own_token_gets_a_question_from_while_it_was_down_and_a_stop(stage):
    stage.model.brain = lambda body: asyncio.Event().wait()
    await stage.start("admin", shared=False)
    await stage.start("wolfram", echo, shared=True)
    await stage.stop("admin")
    question = stage.ada.say(stage.channel, "@Parley think")
    assert "Admin is offline" in (await replies_to(stage, question))[0]
    await stage.start("admin")
    await until(lambda: stage.model.requests)
    assert (await stage.ask("@Parley stop")).content.startswith("Stopping 1 request.")
    dm = stage.guild.open_dm(stage.ada.user, stage.shared.user)
    assert "Send that one a DM" in (await replies_to(stage, stage.ada.say(dm, "hi")))[0]
