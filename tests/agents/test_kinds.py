"""A new kind of agent is one folder, here or in another package."""

import importlib
import sys
from dataclasses import replace

import discord
import pytest
import sqlalchemy as sa

import agents
from agents import create_agent
from agents.kinds import installed_kinds
from agents.roster import load_roster
from bots.setup.identities import Identity
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings
from parley.store import AgentTables, Store
from parley_cli.team_files import COMPOSE, team_files
from tests.support.command import run_parley

GUESTBOOK = {
    "__init__.py": """
from sqlalchemy import insert, select

from parley.agent import Agent, Reply
from parley.commands import Command

from .tables import notes


class Guestbook(Agent):
    def __init__(self, entry, settings, store):
        super().__init__(entry, settings, store)
        self._store = store

    async def respond(self, request):
        row = {"backend": self._store.backend, "person_id": request.person.id, "text": request.text}
        await request.journal.transact("sign", lambda db: db.execute(insert(notes), row).rowcount)
        return Reply("Signed.")

    def commands(self):
        return [Command("guests", "Read the guestbook", self._read)]

    async def _read(self, invocation):
        rows = await self._store.database.rows(select(notes.c.text).order_by(notes.c.text))
        return Reply(", ".join(row.text for row in rows))


AGENT = Guestbook
""",
    "tables.py": """
from sqlalchemy import BigInteger, Column, MetaData, String, Table, delete

from parley.store import AgentTables, Prose

metadata = MetaData()
notes = Table(
    "guestbook_notes",
    metadata,
    Column("backend", String),
    Column("person_id", BigInteger),
    Column("text", Prose),
)


def forget(connection, backend, person_id):
    connection.execute(delete(notes).filter_by(backend=backend, person_id=person_id))


TABLES = AgentTables("guestbook", metadata, forget)
""",
    "cli.py": """
import typer

app = typer.Typer()


@app.command()
def welcome(name: str):
    print(f"Welcome, {name}.")
""",
    "roster.yaml": "- name: guestbook\n  kind: guestbook\n  description: Keeps visitors' notes.\n",
    "kind.yaml": "permissions: [mention_everyone]\nsecrets: [GUESTBOOK_KEY]\n",
}


def write_guestbook(folder):
    folder.mkdir(parents=True)
    for name, text in GUESTBOOK.items():
        (folder / name).write_text(text)
    importlib.invalidate_caches()


@pytest.fixture(autouse=True)
def no_guestbook_afterwards():
    yield
    installed_kinds.cache_clear()
    for name in [name for name in sys.modules if "guestbook" in name]:
        del sys.modules[name]


@pytest.fixture
def in_agents(tmp_path, monkeypatch):
    write_guestbook(tmp_path / "more" / "guestbook")
    monkeypatch.setattr(agents, "__path__", [*agents.__path__, str(tmp_path / "more")])


@pytest.fixture
def in_another_package(tmp_path, monkeypatch):
    """Gives the folder that the package is installed in."""
    write_guestbook(tmp_path / "site" / "our_guestbook")
    (info := tmp_path / "site" / "our_guestbook-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: our-guestbook\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[parley.kinds]\nguestbook = our_guestbook\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    installed_kinds.cache_clear()
    return tmp_path / "site"


@pytest.fixture(params=["in_agents", "in_another_package"])
def guestbook(request):
    request.getfixturevalue(request.param)


async def test_a_new_folder_brings_a_table_a_slash_command_and_what_to_forget(guestbook, stage):
    await stage.start("admin")
    await stage.start("guestbook")
    await stage.ask("@Guestbook lovely", "guestbook")
    await stage.ask("@Guestbook cold", "guestbook", person=stage.bob)
    [listed] = await stage.ada.command(stage.channel, "guests")
    assert listed.content == "cold, lovely"

    await stage.stop("guestbook")
    await stage.forget(stage.bob)
    await stage.start("guestbook")
    [listed] = await stage.ada.command(stage.channel, "guests")
    assert listed.content == "lovely"


def test_a_new_folder_joins_the_default_roster_with_its_permissions(guestbook):
    first, *_, last = load_roster()
    assert (first.name, last.name) == ("admin", "guestbook")
    extra = (
        Identity.own(last, Settings()).permissions & ~Identity.own(first, Settings()).permissions
    )
    assert extra == discord.Permissions(mention_everyone=True)


def test_a_new_folder_gets_a_service_in_compose_and_only_that_has_its_secret(
    in_agents, pytestconfig
):
    compose = team_files((pytestconfig.rootpath / COMPOSE).read_text("utf-8"))[COMPOSE]
    others, ours = compose.partition("  admin:\n")[2].split("  guestbook:\n")
    assert "profiles: [guestbook, all]" in ours
    assert ("GUESTBOOK_KEY" in ours, "GUESTBOOK_KEY" in others) == (True, False)


async def test_another_package_adds_a_verb_to_the_command_line(in_another_package):
    code, out, _ = await run_parley("welcome", "ada", PYTHONPATH=str(in_another_package))
    assert (code, out) == (0, "Welcome, ada.\n")


async def test_a_misspelt_kind_is_offered_the_new_one(guestbook, settings, store):
    with pytest.raises(SetupError, match='Did you mean "guestbook"'):
        create_agent(Entry(name="book", kind="gestbook"), settings, store)


def test_a_mistake_in_kind_yaml_names_the_file(in_agents, tmp_path):
    (tmp_path / "more" / "guestbook" / "kind.yaml").write_text("positon: 3")
    with pytest.raises(SetupError, match=r"(?s)guestbook/kind\.yaml.*positon"):
        load_roster()


def pets(*columns):
    metadata = sa.MetaData()
    sa.Table("pets", metadata, *(sa.Column(name, sa.String) for name in columns))
    return AgentTables("pets", metadata)


def add_colour(operations):
    operations.add_column("pets", sa.Column("colour", sa.String))


async def rows_with(settings, tables, *statements):
    async with Store(settings) as store:
        store.add_tables(tables)
        for statement in statements:
            await store.database.execute(sa.text(statement))
        return await store.database.rows(sa.text("SELECT * FROM pets"))


@pytest.mark.parametrize("has_version", [True, False])
async def test_an_agents_migration_runs_once_and_keeps_its_rows(settings, has_version):
    unversion = [] if has_version else ["DELETE FROM table_versions"]
    await rows_with(settings, pets("name"), "INSERT INTO pets VALUES ('Rex')", *unversion)
    newer = replace(pets("name", "colour"), migrations=[add_colour])
    assert await rows_with(settings, newer) == await rows_with(settings, newer) == [("Rex", None)]


async def test_new_tables_need_no_migration_and_an_older_version_refuses_them(settings):
    newer = replace(pets("name", "colour"), migrations=[add_colour])
    assert await rows_with(settings, newer, "INSERT INTO pets VALUES ('a', 'b')") == [("a", "b")]
    with pytest.raises(SetupError, match="newer version"):
        await rows_with(settings, pets("name"))


async def test_a_kind_whose_tables_are_newer_stops_neither_forgetting_nor_admin(in_agents, stage):
    await stage.start("admin")
    await stage.start("guestbook")
    await stage.ask("@Guestbook lovely", "guestbook")
    await stage.store.database.execute(sa.text("INSERT INTO table_versions VALUES ('louise', 9)"))
    assert "went wrong" in await stage.forget(stage.ada)
    assert await stage.store.database.rows(sa.text("SELECT * FROM guestbook_notes")) == []
    assert "I am Admin" in (await stage.ask("@Admin")).content
