"""With no ALLOWED_SERVERS, only the owner's own servers and their members are served."""

import pytest

from bots.inbound.access import NOT_HERE
from parley.settings import load_settings
from playground.guild import Guild
from playground.permissions import Permission
from playground.records import Role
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
