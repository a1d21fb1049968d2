"""Discord's list of commands follows the roster, and is replaced only when it changes."""

import asyncio
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.commands import slash
from bots.commands.registry import as_declared
from parley.commands import Command, Parameter
from playground import Playground
from playground.commands import declare
from playground.faults import Fault
from playground.records import User
from tests.support.command import parley
from tests.support.deployment import Deployment
from tests.support.stage import echo
from tests.support.waiting import until

pytestmark = pytest.mark.own_tokens

ADMIN = {"name": "admin", "kind": "controller", "description": "Answers."}
PLANNER = {"name": "planner", "kind": "planner", "description": "Reminds."}


def save(*agents):
    Path("agents.yaml").write_text(json.dumps({"agents": agents}))


def names(account):
    return {command["name"] for command in account.user.commands}


def watch(chat):
    """Gives a list of the methods of the requests about commands, which later ones join."""
    methods = []
    chat.api.observers.append(
        lambda each: each.route.endswith("/commands") and methods.append(each.method)
    )
    return methods


texts = st.text("ab ", min_size=1, max_size=120).map(lambda text: f"x{text}")
parameters = st.builds(
    Parameter, st.sampled_from("pqr"), texts, st.sampled_from(list(slash.TYPES)), st.booleans()
)
commands = st.builds(
    Command,
    st.sampled_from(["a", "b", "c one", "c two"]),
    texts,
    st.none(),
    st.lists(parameters, unique_by=lambda each: each.name),
    moderators_only=st.booleans(),
    in_dms=st.booleans(),
)


@given(st.lists(commands, unique_by=lambda each: each.name))
def test_what_discord_gives_back_is_the_same_as_what_was_declared(commands):
    declared = [*slash.declarations(commands), slash.message_command("Ask Admin")]
    sent = list(map(as_declared, declared))
    assert list(map(as_declared, declare(User(1, "Bot"), sent))) == sent


async def test_one_process_registers_the_whole_roster_and_a_second_start_replaces_nothing(model):
    async with Playground() as chat:
        methods, team = watch(chat), Deployment(chat, model, ["wolfram"], sharing=["wolfram"])
        async with team:
            await until(lambda: "PUT" in methods)
        assert names(team.accounts["wolfram"]) >= {"ask", "library", "reminders", "town", "map"}
        async with team:
            await until(lambda: methods.count("GET") == 2)
            await asyncio.sleep(0.5)
            ada, channel = chat.add_person("ada"), chat.add_channel("c")
            [response] = await ada.command(channel, "reminders")
    assert "The agent that has that command is offline" in response.content
    assert methods == ["GET", "PUT", "GET"]


async def test_a_team_on_one_token_answers_while_its_commands_cannot_be_replaced(model):
    save(PLANNER, {"name": "wolfram", "kind": "wolfram"}, ADMIN)
    async with Playground() as chat:
        chat.faults.pending.append(fault := Fault("PUT .*/commands", 429, times=9, retry_after=600))
        keys = {"DISCORD_TOKEN": chat.add_bot("Parley", is_shared=True).token}
        keys |= {"DISCORD_API_BASE": chat.api_base, "OPENAI_BASE_URL": model.url}
        async with parley("up", **keys) as up:
            await up.stdout.readuntil(b"Ready: ")
            assert await up.stdout.readline() == b"wolfram, admin\n"  # before Planner's turn
            ada, channel = chat.add_person("ada"), chat.add_channel("c")
            ada.say(channel, "@Parley 6*7")
            posted = chat.messages.by_channel[channel.id].values()
            await until(lambda: any("The final answer is 42" in each.content for each in posted))
            await up.stdout.readuntil(b"Ready: planner")
    assert (fault.times, chat.gateway.refused_logins) == (8, 0)


async def test_no_command_is_deleted_while_an_agent_of_the_roster_cannot_be_created(model):
    save(ADMIN, PLANNER | {"kind": "planer"})
    async with Playground() as chat:
        team = Deployment(chat, model, ["admin"], sharing=["admin"])
        account = team.accounts["admin"]
        account.user.commands = declare(account.user, [{"name": "reminders", "description": "x"}])
        async with team:
            await until(lambda: "ask" in names(account))
            assert "reminders" in names(account)
            save(ADMIN)
            await until(lambda: "reminders" not in names(account))


async def test_a_bot_with_its_own_token_replaces_nothing_when_it_restarts(stage):
    await stage.start("admin")
    await stage.stop("admin")
    methods = watch(stage.playground)
    await stage.start("admin")
    assert methods == ["GET"]


async def test_a_call_to_an_agent_that_waits_for_its_turn_to_log_in_is_answered(stage, monkeypatch):
    await stage.start("admin", shared=True)
    turn = asyncio.Event()
    monkeypatch.setattr("bots.logins.Logins.wait_for_turn", lambda self: turn.wait())
    starting = asyncio.create_task(stage.start("wolfram", echo, shared=True))

    async def is_waiting():
        return any(bot.is_starting for bot in await stage.store.directory.listings())

    await until(is_waiting)
    assert stage.bots["wolfram"].health_problem() == "starting"
    question = stage.ada.say(stage.channel, "@Parley 6*7")
    await until(lambda: any(each.embeds for each in stage.posted("admin")))
    await asyncio.sleep(0.1)  # the playground's gap between log-ins
    turn.set()
    await starting
    assert "The final answer is 6*7" in (await stage.answer(question)).content
    assert stage.bots["wolfram"].health_problem() is None
