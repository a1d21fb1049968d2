"""/usage with a period."""

import pytest

from parley.people import Asker
from parley.settings import OPENAI_MODEL
from tests.support.made_up_week import PEOPLE, made_up_week
from tests.support.stage import echo


@pytest.fixture
async def mo(stage):
    """A moderator of a server in which ada and others have asked. A stranger asked in another."""
    await stage.start("admin")
    people = [Asker(stage.ada.user.id, "ada"), *PEOPLE[1:4]]
    await made_up_week(stage.settings, stage.store, [stage.guild.id], people, requests=12)
    elsewhere = [Asker(7, "stranger")]
    await made_up_week(stage.settings, stage.store, [20, None], elsewhere, requests=4, first=100)
    return stage.playground.add_person("mo", moderator=True)


async def report(stage, person, channel=None, **arguments):
    """The message, and its text with that of its CSV."""
    [reply] = await person.command(channel or stage.channel, "usage", **arguments)
    assert reply.is_ephemeral
    sheet = (await stage.file(reply, "usage.csv")).decode() if reply.attachments else ""
    return reply, reply.content + sheet


async def test_a_moderator_sees_only_this_server_and_names_stay_text(stage, mo):
    reply, everything = await report(stage, mo, period="all")
    assert "12 requests" in reply.content
    assert all(name in reply.content for name in ("ada", "HYPERL", "bob", "admin", "small"))
    assert "stranger" not in everything
    assert reply.content.count("```") == 2
    assert not (reply.mentions or reply.mentions_everyone or "\x1b" in everything)
    assert "'=HYPERLINK" in everything
    assert (await stage.file(reply, "usage.png")).startswith(b"\x89PNG")


async def test_a_chart_that_cannot_be_drawn_is_named_and_the_rest_is_sent(stage, mo, monkeypatch):
    monkeypatch.setattr("parley.charts.SECONDS", 0)
    reply, everything = await report(stage, mo, period="all")
    assert "12 requests" in everything and "The chart could not be drawn." in reply.content
    assert [file.filename for file in reply.attachments] == ["usage.csv"]


async def test_a_real_request_shows_under_its_agent_and_model(stage):
    await stage.start("admin")
    await stage.start("wolfram", echo)
    await stage.ask("@Admin 6*7")
    reply, _ = await report(stage, stage.ada, period="today")
    rows = {words[0]: words for line in reply.content.splitlines() if (words := line.split())}
    shown = [rows[name][1:3] + rows[name][-1:] for name in ("admin", "wolfram", OPENAI_MODEL)]
    assert shown == [["1", "0", "240"], ["1", "0", "0"], ["2", "0", "240"]]


async def test_a_member_sees_only_their_own_figures(stage, mo):
    _, everything = await report(stage, stage.ada, by="member", mine=False)
    assert "ada" in everything
    assert not any(name in everything for name in ("HYPERLINK", "bob", "stranger"))
    for person, arguments in [(stage.bob, {"period": "all"}), (mo, {"mine": True})]:
        assert "Nothing was asked or spent." in (await report(stage, person, **arguments))[1]
    assert "Write it like" in (await report(stage, stage.ada, period="@everyone"))[1]
