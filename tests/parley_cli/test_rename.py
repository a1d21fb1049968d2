"""A renamed agent's data is reported, and one command moves it."""

import json
import time
from pathlib import Path

import pytest
from sqlalchemy import insert, select

from agents.librarian.library import Library
from agents.librarian.searcher import Searcher
from agents.librarian.tables import TABLES as LIBRARY_TABLES
from agents.librarian.tables import passages
from agents.planner.tables import TABLES as PLANNER_TABLES
from agents.planner.tables import plans
from agents.town.tables import TABLES as TOWN_TABLES
from agents.town.tables import towns
from parley.errors import SetupError
from parley.memory.shelf import Note, Shelf
from parley.roster import Entry as RosterEntry
from parley.store.database import connect, url_of
from parley.store.schema.memory import memories
from parley_cli.rename import rename
from playground import Playground
from tests.support.command import parley, run_parley
from tests.support.waiting import until

ROSTER = [RosterEntry(name="new", kind="librarian")]


def plan(**fields):
    row = {"backend": "playground", "person_id": 1, "channel_id": 1, "text": "stretch"}
    row |= {"callee": "", "rule": "", "zone": "UTC", "due_at": int(time.time())}
    return insert(plans).values(row | fields)


async def test_a_renamed_planner_says_so_and_its_reminders_fire_after_the_move(model, store):
    roster = {"agents": [{"name": "diary", "kind": "planner", "description": "Reminds."}]}
    Path("agents.yaml").write_text(json.dumps(roster))  # noqa: ASYNC240
    store.add_tables(PLANNER_TABLES)
    async with Playground() as chat:
        ada, channel = chat.add_person("ada"), chat.add_channel("c")
        where = {"server_id": chat.guild.id, "channel_id": channel.id}
        await store.database.execute(plan(agent="planner", person_id=ada.user.id, **where))
        env = {"DISCORD_API_BASE": chat.api_base, "OPENAI_BASE_URL": model.url}
        async with parley("run", "diary", DISCORD_TOKEN=chat.add_bot("Diary").token, **env) as bot:
            await bot.stderr.readuntil(b"run: parley rename planner diary")
            code, out, _ = await run_parley("rename", "planner", "diary")
            assert (code, out) == (0, "Moved from planner to diary. Records of planner: 1.\n")
            posted = chat.messages.by_channel[channel.id].values()
            await until(lambda: any("stretch" in each.content for each in posted))


async def test_a_running_librarian_finds_what_was_moved_and_has_no_source_twice(settings, store):
    store.add_tables(LIBRARY_TABLES)

    async def add(agent, name, text):
        def work(connection):
            id = Library(store.backend, agent).enlist(connection, 7, "file", name)
            row = {"source_id": id, "author_id": 0, "place": "", "link": "", "vector": b"kept"}
            connection.execute(insert(passages).values(**row, text=text))

        await store.database.transact(work)

    await add("old", "rules.md", "Spam is banned.")
    await add("old", "faq.md", "Parking is free.")
    await add("new", "faq.md", "Parking costs a euro.")
    searcher = Searcher(engine := connect(url_of(settings)), Library(store.backend, "new"))

    def found(word):
        return [each["text"] for each in searcher.search(word, [7], [], 5) if word in each["text"]]

    assert not found("Spam")
    await rename("old", "new", ROSTER, settings)
    assert found("Spam") + found("Parking") == ["Spam is banned.", "Parking costs a euro."]
    assert await store.database.rows(select(passages.c.vector)) == [(b"kept",)] * 2
    engine.dispose()


async def test_memories_allow_lists_and_the_jobs_that_ask_it_follow_an_agent(settings, store):
    store.add_tables(PLANNER_TABLES)
    await store.database.execute(plan(agent="planner", callee="old"))
    await store.database.transact(lambda c: Shelf(store.backend, 7, "old").add(c, Note("Tea.")))
    await store.servers.configure(7, lambda config: config.roles.update(old=[5], other=[6]))
    await rename("@Old", "new", ROSTER, settings)
    assert await store.database.rows(select(plans.c.agent, plans.c.callee)) == [("planner", "new")]
    assert await store.database.rows(select(memories.c.agent)) == [("new",)]
    assert (await store.servers.config(7)).roles == {"new": [5], "other": [6]}


async def test_nothing_is_moved_if_both_names_have_a_town_in_one_server(settings, store):
    store.add_tables(TOWN_TABLES)
    row = dict.fromkeys(["server_id", "sponsor_id", "tick", "until", "logged", "posted"], 0)
    row |= dict.fromkeys(["backend", "file", "source", "place", "sponsor_name", "state"], "x")
    for agent in ("old", "new"):
        await store.database.execute(insert(towns).values(**row, agent=agent))
    await store.database.transact(lambda c: Shelf(store.backend, 7, "old").add(c, Note("Tea.")))
    with pytest.raises(SetupError, match="Nothing was moved"):
        await rename("old", "new", ROSTER, settings)
    assert await store.database.rows(select(memories.c.agent)) == [("old",)]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("old", "nwe", 'No agent is named "nwe"'),
        ("new", "new", "new is still in agents.yaml"),
        ("odl", "new", 'Nothing is stored under the name "odl"'),
    ],
)
async def test_a_wrong_name_is_explained(settings, old, new, problem):
    with pytest.raises(SetupError, match=problem):
        await rename(old, new, ROSTER, settings)
