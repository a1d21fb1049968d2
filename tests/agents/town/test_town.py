"""The town in the playground."""

import asyncio

import pytest
from sqlalchemy import select

from agents import create_agent
from agents.town.keeping import Charter
from agents.town.loading import find
from parley.agent import Attachment
from parley.people import Asker, Place
from parley.roster import Entry
from parley.store.schema.memory import memories
from parley.store.schema.town import towns
from tests.support.scripted_model import error
from tests.support.townsfolk import townsfolk
from tests.support.unit_chat import ADA, GENERAL, UnitVenue, new_request
from tests.support.waiting import until

STAFF = Place(10, 101, private_to=101)
MODERATOR = Asker(3, "mo", is_moderator=True)
SHORT_DAY = find("party").read_text(encoding="utf-8") + 'ends: "08:00"\n'


class Server:
    """A town agent with no Discord behind it."""

    def __init__(self, settings, store):
        entry = Entry(name="town", kind="town", options={"seconds_per_tick": 0})
        self.agent = create_agent(entry, settings, store)
        self.venue = UnitVenue(settings, store)
        self.charter = Charter(store, "town", GENERAL.server_id)
        self._made_of = settings, store

    async def ask(self, text, **more):
        return (await self.agent.respond(await new_request(*self._made_of, text, **more))).text

    async def run(self, done=None):
        """Until the town has stopped and has posted everything."""

        async def is_quiet():
            saved = await self.charter.look()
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
    assert "day 1" in digest.content and "Isabella → " in digest.content
    assert (await stage.file(digest, "map.png")).startswith(b"\x89PNG")
    assert {"Isabella", "Tom"} <= {m.username for m in stage.posted() if m.webhook_id}
    [status] = await stage.bob.command(stage.channel, "town status")
    assert "is paused, on day 1 at 08:00" in status.content
    answer = await stage.ask("@Town Tom, what is on tonight?", "town")
    assert answer.content.startswith("**Tom:**") and "lantern party" in stage.model.seen()


async def test_a_town_goes_on_after_a_restart_and_repeats_nothing(server, model):
    await server.ask("start")
    model.replies = [townsfolk] * 6 + [lambda body: asyncio.Event().wait()]
    await server.run(lambda: len(model.requests) == 7)
    await server.run()
    saved = await server.charter.look()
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
    assert (await server.charter.look()).town.tick == 1


async def test_a_spent_quota_pauses_the_town_and_says_so(server, model):
    model.brain = lambda body: error(429, "insufficient_quota")
    await server.ask("start")
    await server.run(lambda: server.venue.said)
    assert "paused: the model's account has spent its quota" in server.venue.said[-1]
    assert not (await server.charter.look()).is_running


async def test_forgetting_a_person_takes_their_news_out_of_everyone_s_head(server, store, model):
    bob = Asker(2, "bob")
    await server.ask("start")
    assert "Tom has heard it" in await server.ask("tell Tom that zebras ate my hat", asker=bob)
    await server.ask("event: zebras stampede", asker=bob)
    await server.run()

    async def kept():
        rows = [await store.database.rows(select(c)) for c in (memories.c.text, towns.c.state)]
        return str(rows).lower()

    assert len((await server.charter.look()).town.news[1].heard) > 1
    assert "zebras" in await kept()
    await store.forget(bob.id)
    assert "zebras" not in await kept() and "bob" not in await kept()
    model.requests.clear()
    await server.ask("step 2")
    await server.run()
    await server.ask("Tom, what about the hat?")
    assert "zebras" not in str(model.requests).lower()


async def test_what_is_said_in_private_stays_there(server, model):
    await server.ask("start")
    assert "say that where the town lives" in await server.ask("tell Tom: hush", place=STAFF)
    await server.ask("Tom, is the safe behind the portrait?", place=STAFF)
    await server.ask("Tom, where is the safe?")
    assert "portrait" not in model.seen()
    await server.ask("Tom, where is the safe?", place=STAFF)
    assert "portrait" in model.seen()


async def test_a_private_town_is_closed_to_other_channels(server):
    await server.ask("start", place=STAFF)
    assert "private channel" in await server.ask("status")
    assert "private channel" in await server.ask("Tom, hello")


async def test_stopping_leaves_the_world_as_it_was(server, store):
    await server.ask("start market")
    await server.ask("step 2")
    await server.run()
    await server.ask("stop")
    world = await server.charter.world()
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
        ("tell Zed that it rains", "which resident you mean: Isabella"),
        ("tell Tom", "Say what the news is"),
        ("event at the moon: rain", 'no place called "the moon"'),
        ("Tom, " + "why " * 200, "longer than"),
        ("what can you do?", "interviews a resident"),
        ("start partty", 'Did you mean "party"'),
    ],
    ids=lambda text: text[:20],
)
async def test_what_cannot_be_done_is_explained(server, text, reply):
    await server.ask("start")
    assert reply in await server.ask(text)
