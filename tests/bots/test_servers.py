"""With no ALLOWED_SERVERS, only the owner's own servers and their members are served."""

import pytest

from bots.inbound.access import NOT_HERE
from parley.settings import load_settings
from playground.guild import Guild
from playground.permissions import Permission
from playground.records import Role
from tests.support.scripted_model import error
from tests.support.stage import echo
from tests.support.waiting import until


async def restart(stage, name="admin", is_public=True, **options):
    if name not in stage.accounts:
        await stage.start(name, echo)
    await stage.stop(name)
    stage.accounts[name].user.is_public = is_public
    return await stage.start(name, echo, **options)


async def answers(stage, person=None):
    """In the server, and in a DM."""
    person = person or stage.ada
    dm = stage.guild.open_dm(person.user, stage.accounts["admin"].user)
    asked = [await stage.ask("@admin hi", "admin", each, person) for each in (stage.channel, dm)]
    return [each.content for each in asked]


@pytest.fixture
def strangers(stage):
    """The application's owner is no longer the server's."""
    stage.guild.owner = stage.bob.user


async def test_the_owners_server_and_its_members_are_served(stage):
    await restart(stage)
    assert await answers(stage) == ["Result: hi"] * 2


async def test_the_servers_name_is_stored_for_the_console(stage):
    await stage.start("admin")
    assert await until(stage.store.servers.names) == {stage.guild.id: stage.guild.name}


async def test_a_dm_from_someone_in_none_of_the_owners_servers_is_refused(stage):
    await restart(stage)
    dm = stage.guild.open_dm(stage.bob.user, stage.accounts["admin"].user)
    question = stage.bob.say(dm, "hi")
    stage.guild.users = WithoutMember(stage.guild.users, stage.bob.user.id)
    assert (await stage.answer(question)).content == NOT_HERE


class WithoutMember(dict):
    def __init__(self, users, id):
        super().__init__(users)
        self._id = id

    def __contains__(self, id):
        return id != self._id and super().__contains__(id)


async def test_a_strangers_server_is_refused_even_once_the_application_is_private(stage, strangers):
    for is_public in (True, False):
        agent = await restart(stage, is_public=is_public)
        assert await answers(stage) == [NOT_HERE] * 2
        assert not agent.requests


async def test_only_the_owner_can_have_added_a_private_application(stage, strangers):
    await restart(stage, is_public=False)
    assert await answers(stage) == ["Result: hi"] * 2


@pytest.mark.parametrize(("may", "answer"), [(1 << 5, "Result: hi"), (0, NOT_HERE)])
async def test_the_owner_must_manage_the_server_and_not_just_be_in_it(
    stage, strangers, monkeypatch, may, answer
):
    role = stage.guild.add_role(Role(stage.guild.ids.next(), "Manager", Permission(may)))
    monkeypatch.setattr(Guild, "owner", stage.playground.add_person("me", roles=[role]).user)
    await restart(stage)
    assert await answers(stage) == [answer] * 2


async def test_the_owner_is_told_what_to_set_and_that_opens_it(stage, strangers, model, caplog):
    await restart(stage)
    await stage.stop("admin")
    await stage.start("admin")
    await until(lambda: f"set ALLOWED_SERVERS={stage.guild.id}." in caplog.text)
    [refused] = await stage.ada.command(stage.channel, "ask", question="hi")
    assert refused.content == NOT_HERE and not model.requests
    for value, in_dm in [(str(stage.guild.id), NOT_HERE), ("All", "Result: hi")]:
        stage.configure(allowed_servers=load_settings({"ALLOWED_SERVERS": value}).allowed_servers)
        await restart(stage)
        assert await answers(stage) == ["Result: hi", in_dm]


async def start_controller(stage, allowed, **options):
    """Its application is public. Gives a function that uses a command as a moderator."""
    stage.configure(allowed_servers=allowed)
    await restart(stage)
    await stage.stop("admin")
    await stage.start("admin", **options)
    mo = stage.playground.add_person("mo", moderator=True)

    async def command(name, **arguments):
        [reply] = await mo.command(stage.channel, name, **arguments)
        return reply.content

    return command


@pytest.mark.parametrize("allowed", [None, (5,)])
async def test_a_server_that_is_not_served_has_no_usage_and_no_config(stage, strangers, allowed):
    await stage.store.servers.configure(stage.guild.id, lambda c: setattr(c, "is_owners", False))
    command = await start_controller(stage, allowed)
    assert await command("usage") == NOT_HERE
    assert await command("usage", period="today") == NOT_HERE
    assert await command("config alerts", channel=stage.channel) == NOT_HERE
    assert await stage.store.servers.alert_channels() == {}
    assert await command("reset") != NOT_HERE
    typing = stage.ada.user, stage.channel, "ask", "agent", ""
    assert await stage.playground.interactions.suggestions(*typing) == []


async def test_a_list_of_roles_does_not_lock_moderators_out(stage):
    command = await start_controller(stage, None, allow_roles=[5])
    assert "**Alerts:** none" in await command("config show")


@pytest.mark.parametrize("is_owners", [True, False])
async def test_a_team_that_serves_all_tells_only_its_owners_servers_of_itself(
    stage, model, is_owners
):
    if not is_owners:
        stage.guild.owner = stage.bob.user
    command, alerts = await start_controller(stage, ()), stage.playground.add_channel("alerts")
    shown = await command("usage")
    assert ("This server" in shown, "All servers" in shown) == (True, is_owners)
    await command("config alerts", channel=alerts)
    model.replies = [error(401)]
    await stage.ask("@Admin hi")
    await command("config limit", per="person", tokens=9)
    await stage.ask("@Admin hi")
    told = "".join(message.content for message in stage.posted(channel=alerts))
    assert ("ada has spent" in told, "OPENAI_API_KEY" in told) == (True, is_owners)
