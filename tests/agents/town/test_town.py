"""The town in the playground."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select

from agents import create_agent
from agents.town.loader import find
from agents.town.orders import Event, Interview, Tell
from agents.town.storage import TownStore
from agents.town.tables import towns
from parley.agent import Attachment, Exchange
from parley.people import Asker, Place
from parley.roster import Entry
from parley.store.schema.memory import memories
from tests.support.scripted_model import call, error
from tests.support.scripted_residents import scripted_resident
from tests.support.unit_chat import ADA, GENERAL, UnitChat, UnitVenue, new_request
from tests.support.waiting import until

STAFF = Place(10, 101, private_to=101)
MODERATOR = Asker(3, "mo", is_moderator=True)
SHORT_DAY = find("party").read_text(encoding="utf-8") + 'ends: "08:00"\n'


def interview(resident, question):
    return Interview(resident=resident, question=question).written_out()


def tell(resident, news):
    return Tell(resident=resident, news=news).written_out()


def clicking(*clicks):
    chat = UnitChat()
    chat.clicks += clicks
    return chat


class Server:
    """A town agent with no Discord behind it."""

    def __init__(self, settings, store):
        entry = Entry(name="town", kind="town", options={"seconds_per_tick": 0})
        self.agent = create_agent(entry, settings, store)
        self.venue = UnitVenue(settings, store)
        self.town_store = TownStore(store, "town", GENERAL.server_id)
        self._dependencies = settings, store

    async def ask(self, text, **more):
        return (await self.agent.respond(await new_request(*self._dependencies, text, **more))).text

    async def run(self, done=None):
        """Until the town has stopped and has posted everything."""

        async def is_quiet():
            saved = await self.town_store.load_town()
            return not saved.is_running and saved.posted == saved.town.logged

        running = asyncio.create_task(self.agent.background(self.venue))
        await until(done or is_quiet)
        running.cancel()
        await asyncio.wait([running])


@pytest.fixture
async def server(settings, store, model, tmp_path, monkeypatch):
    monkeypatch.setattr("agents.town.controls.new_seed", lambda: 0)
    (tmp_path / "towns").mkdir()
    (tmp_path / "towns" / "party.yaml").write_text(SHORT_DAY, encoding="utf-8")
    yield (server := Server(settings.model_copy(update={"openai_base_url": model.url}), store))
    await server.agent.close()


async def test_residents_speak_under_their_own_names_and_the_day_ends_with_a_map(stage, server):
    await stage.start("town", seconds_per_tick=0)
    [reply] = await stage.ada.command(stage.channel, "town start")
    assert "Isabella" in reply.content
    [digest] = await until(lambda: [m for m in stage.posted("town") if m.attachments])
    assert "day 1" in digest.content and "(from " in digest.content
    assert (await stage.file(digest, "map.png")).startswith(b"\x89PNG")
    assert "Tom" in {m.username for m in stage.posted() if m.webhook_id}
    [status] = await stage.bob.command(stage.channel, "town status")
    assert "is paused, on day 1 at 08:00" in status.content
    stage.model.replies = [call("interview", resident="Tom", question="What is on tonight?")]
    answer = await stage.ask("@Town Tom, what is on tonight?", "town")
    assert answer.content.startswith("**Tom:**") and "News that you know" in stage.model.seen()


async def test_a_town_goes_on_after_a_restart_and_repeats_nothing(server, model):
    await server.ask("start")
    model.replies = [scripted_resident] * 6 + [lambda body: asyncio.Event().wait()]
    await server.run(lambda: len(model.requests) == 7)
    await server.run()
    saved = await server.town_store.load_town()
    assert saved.town.tick == 3
    assert len(model.requests) - saved.town.calls <= 3  # those of the task that was cut short
    assert sum("*to " in text for text in server.venue.said) == sum(
        each.kind == "speech" for each in saved.town.log
    )


async def test_a_town_runs_only_as_far_as_it_is_asked(server, model):
    assert "no town here" in await server.ask("step")
    assert "1 to 3 days" in await server.ask("start party for 9 days")
    await server.ask("start party")
    assert "Only ada" in await server.ask("pause", asker=Asker(2, "bob"))
    assert "another town" in await server.ask("start market")
    await server.ask("pause")
    await server.run()
    assert model.requests == []
    await server.ask("step", asker=MODERATOR)
    await server.run()
    assert (await server.town_store.load_town()).town.tick == 1


async def test_a_spent_quota_pauses_the_town_and_says_so(server, model):
    model.brain = lambda body: error(429, "insufficient_quota")
    await server.ask("start")
    await server.run(lambda: server.venue.said)
    assert "paused: the model's account has spent its quota" in server.venue.said[-1]
    assert not (await server.town_store.load_town()).is_running


async def test_forgetting_a_person_removes_their_news_from_every_resident(server, store, model):
    bob = Asker(2, "bob")
    await server.ask("start")
    assert "Tom has heard it" in await server.ask(tell("Tom", "zebras ate my hat"), asker=bob)
    await server.ask(Event(what="zebras stampede").written_out(), asker=bob)
    await server.run()

    async def kept():
        rows = [await store.database.rows(select(c)) for c in (memories.c.text, towns.c.state)]
        return str(rows).lower()

    assert len((await server.town_store.load_town()).town.news[1].heard) > 1
    assert "zebras" in await kept()
    await store.forget(bob.id)
    assert "zebras" not in await kept() and "bob" not in await kept()
    model.requests.clear()
    await server.ask("step 2")
    await server.run()
    await server.ask(interview("Tom", "What about the hat?"))
    assert "zebras" not in str(model.requests).lower()


async def test_what_is_said_in_private_stays_there(server, model):
    await server.ask("start")
    assert "say that where the town lives" in await server.ask(tell("Tom", "hush"), place=STAFF)
    await server.ask(interview("Tom", "Is the safe behind the portrait?"), place=STAFF)
    await server.ask(interview("Tom", "Where is the safe?"))
    assert "portrait" not in model.seen()
    await server.ask(interview("Tom", "Where is the safe?"), place=STAFF)
    assert "portrait" in model.seen()


async def test_a_private_town_is_closed_to_other_channels(server, model):
    await server.ask("start", place=STAFF)
    assert "private channel" in await server.ask("status")
    model.replies = [call("interview", resident="Tom", question="Hello")]
    assert "private channel" in await server.ask("Tom, hello")
    assert "Isabella" not in model.seen()


async def test_stopping_leaves_the_world_as_it_was(server, store):
    await server.ask("start market")
    await server.ask("step 2")
    await server.run()
    await server.ask("stop", chat=clicking(0))
    world = await server.town_store.world()
    assert (world.inhabitants, len(world.places), world.ledger.holdings("Finn")) == ({}, 4, {})
    assert await store.database.rows(select(memories.c.id)) == []


async def test_a_moderator_starts_a_town_from_a_file(server):
    def attached(text):
        async def read():
            return text.encode()

        return [Attachment("own.yaml", len(text), read)]

    assert "Only a moderator" in await server.ask("start", files=attached(SHORT_DAY), asker=ADA)
    wrong = attached(SHORT_DAY.replace("home: inn", "home: in"))
    assert "own.yaml, line" in await server.ask("start", files=wrong, asker=MODERATOR)
    assert "Living here" in await server.ask("start", files=attached(SHORT_DAY), asker=MODERATOR)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        (tell("Zed", "it rains"), "which resident you mean: Isabella"),
        (tell("Tom", " "), "Say what the news is"),
        ("tell resident=Tom", "news: Field required"),
        ('event what=rain place="the moon"', 'no place called "the moon"'),
        (interview("Tom", "why " * 200), "longer than"),
        ("help", "interviews a resident"),
        ("start name=partty", 'Did you mean "party"'),
    ],
    ids=lambda text: text[:20],
)
async def test_what_cannot_be_done_is_explained(server, text, reply):
    await server.ask("start")
    assert reply in await server.ask(text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Start party for 2 days.", "goes on in <#100>, until 08:00 on day 2"),
        ("/town status", "is running"),
        ("PAUSE!", "is paused"),
        ("resume", "goes on"),
        ("step 3", "lives through 08:00"),
        ("stop the town", "Nobody approved"),
    ],
)
async def test_a_command_needs_no_model(server, model, text, reply):
    await server.ask("start")
    assert reply in await server.ask(text)
    assert model.requests == []


async def test_any_other_message_is_read_by_the_model(server, model):
    model.replies = [call("start", name="the market town", days=2), call("help")]
    assert "Living here until 16:00 on day 2" in await server.ask("open the market for a weekend")
    assert "interviews a resident" in await server.ask("stop worrying")
    assert "Residents: Greta, Omar" in model.seen()


async def test_the_model_is_told_who_is_being_interviewed(server, model):
    await server.ask("start")
    model.replies = [call("interview", resident="Tom", question="Why?")]
    answer = await server.ask("why?", history=[Exchange("Tom, are you sad?", "**Tom:** Yes.")])
    assert "interviewing Tom" in model.seen(0) and answer.startswith("**Tom:**")


async def test_a_town_goes_on_by_its_name_after_its_file_has_changed(server, tmp_path):
    await server.ask("start party")
    (tmp_path / "towns" / "party.yaml").write_text(f"{SHORT_DAY}# edited\n", encoding="utf-8")
    assert "goes on" in await server.ask("start party")


async def test_status_lists_all_news_that_at_least_one_resident_knows(server):
    await server.ask("start")
    await server.ask("step")
    await server.run()
    for number in range(6):
        await server.ask(tell("Yuki", f"I saw comet {number}"))
    await server.ask(Event(what="Unseen, a leaf falls").written_out())
    news = (await server.ask("status")).split("**News**\n")[1].splitlines()
    assert len(news) == 8
    assert news[0].endswith("tonight at seven.” is known to 1 of 5: Isabella")
    assert news[-1] == "- “ada says: I saw comet 5” is known to 1 of 5: Yuki"


async def test_a_resident_knows_who_speaks_and_that_her_party_is_hers(server, model):
    await server.ask("start")
    await server.ask("step")
    await server.run()
    await server.ask(interview("isabella", "Whose party is it?"), asker=Asker(2, "bob"))
    assert "bob says to you: Whose party is it?" in model.seen()
    assert "You are Isabella" in model.seen() and "Isabella is giving a lantern" in model.seen()


@pytest.mark.parametrize("is_relayed", [False, True])
@pytest.mark.parametrize("text", ["stop", "be done with them all"])
@pytest.mark.parametrize("click", [0, 1, None])
async def test_a_town_ends_only_on_a_click(server, settings, store, model, is_relayed, text, click):
    await server.ask("start")
    model.replies = [call("stop")]
    request = await new_request(settings, store, text, chat := clicking(click))
    asker = Asker(9, "Admin", agent="admin") if is_relayed else ADA
    await server.agent.respond(replace(request, asker=asker))
    assert "end the town for good" in chat.said[0]
    assert (await server.town_store.load_town() is None) == (click == 0)


async def test_a_person_who_may_not_end_the_town_is_not_asked_to_approve(server):
    await server.ask("start")
    assert "Only ada" in await server.ask("stop", asker=Asker(2, "bob"), chat=(chat := clicking(0)))
    assert chat.said == []


async def test_a_late_click_does_not_end_the_next_town(server, monkeypatch):
    class Slow(UnitChat):
        async def choose(self, *_):
            await server.ask("stop", chat=clicking(0))
            monkeypatch.setattr("agents.town.controls.new_seed", lambda: 1)
            await server.ask("start market")
            return 0

    await server.ask("start")
    assert "a new one" in await server.ask("stop", chat=Slow())
    assert await server.town_store.load_town()


async def test_slash_commands_need_no_model_and_stop_asks_first(stage, server):
    await stage.start("town")
    for command in ("town start", "town pause"):
        await stage.ada.command(stage.channel, command)
    await until(lambda: [m for m in stage.posted("town") if "is paused" in m.content])
    town_store = TownStore(stage.store, "town", stage.guild.id)
    await stage.ada.command(stage.channel, "town tell", resident="tom", news='it\'s "hot": 40°')
    await until(lambda: [m for m in stage.posted("town") if 'on: “It\'s "hot": 40°”' in m.content])
    await stage.ada.command(stage.channel, "town stop")
    [asking] = await until(lambda: [m for m in stage.posted("town") if "May I end" in m.content])
    assert await town_store.load_town()
    await stage.ada.click(asking, "Approve")
    await until(lambda: [m for m in stage.posted("town") if "has ended" in m.content])
    assert "Turn the person's message" not in str(stage.model.requests)


async def test_an_agent_that_starts_or_pauses_the_town_gets_a_receipt(server):
    async def receipts(text, asker):
        request = await new_request(*server._dependencies, text, asker=asker)
        return (await server.agent.respond(request)).receipts

    admin = Asker(9, "Admin", agent="admin")
    [started], [paused] = await receipts("start party", admin), await receipts("pause", admin)
    assert started.startswith("Living here until") and paused.startswith("The town is paused.")
    assert not await receipts("pause", MODERATOR)
