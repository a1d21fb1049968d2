import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text, update

from agents.kinds import all_tables
from parley.agent import Reply
from parley.errors import SetupError, Superseded
from parley.settings import Settings
from parley.store import Store
from parley.store.database import connect, url_of
from parley.store.directory import Instance, Listing
from parley.store.migrate import migrate
from parley.store.runs import Run
from parley.store.schema import REVISION, core
from parley.store.schema.core import instances
from playground import Playground
from tests.support.older_store import take_back
from tests.support.unit_chat import ADA, GENERAL

RUN = Run("admin", 5, "chain", 0, "person", 1, 10, 100)


async def test_the_migrations_build_the_schema(settings):
    migrate(url_of(settings))
    async with Store(settings) as store:
        for tables in all_tables():
            await store.database.transact(tables.install)
    metadata = [core.metadata, *(tables.metadata for tables in all_tables())]
    engine = connect(url_of(settings))
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []
    engine.dispose()


async def test_stores_that_open_together_migrate_safely_and_lose_no_update(settings, tmp_path):
    settings = settings.model_copy(update={"data_dir": tmp_path / "new 100%"})
    async with AsyncExitStack() as stack:
        stores = await asyncio.gather(*(stack.enter_async_context(Store(settings)) for _ in "abc"))
        claims = await asyncio.gather(*(store.runs.claim(RUN, "me") for store in stores))
        assert sum(map(bool, claims)) == 1
        await asyncio.gather(*(store.chains.start("chain", ADA, GENERAL) for store in stores))
        await asyncio.gather(*(store.chains.count("chain", steps=1) for store in stores * 50))
        assert (await stores[0].chains.count("chain", steps=0)).steps == 150


async def test_the_playground_and_discord_share_no_state(settings, store):
    elsewhere = settings.model_copy(update={"discord_api_base": "http://127.0.0.1:1/api/v10"})
    async with Store(elsewhere) as playground:
        assert await store.runs.claim(RUN, "me")
        assert await playground.runs.claim(RUN, "me")


async def test_a_store_from_a_newer_release_is_refused(settings, store):
    await store.database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer Parley"):
        await Store(settings).__aenter__()


async def test_a_restart_of_postgres_is_waited_out(postgres):
    async with Store(Settings(database_url=postgres.new_database())) as store:
        await asyncio.to_thread(postgres.control, "restart")
        assert await store.runs.claim(RUN, "me")


async def test_a_process_that_was_given_up_for_dead_can_write_no_more(store):
    journal = await store.runs.claim(RUN, "sleeper")
    await journal.transact("first", lambda connection: "a\0")
    [(run, replay)] = await store.runs.adopt("admin", "heir", lambda run: True)
    assert (run, await replay.transact("first", None)) == (RUN, "a\0")
    with pytest.raises(Superseded):
        await journal.transact("second", lambda connection: 2)


async def test_a_bot_that_died_is_still_called_while_it_restarts_but_one_that_left_is_not(store):
    instance = Instance("wolfram", born_at=0)
    await store.directory.join(Listing("wolfram", 1, "wolfram", "", "", 45))
    await store.directory.heartbeat(instance, "online")
    await store.database.execute(update(instances).values(seen_at=instances.c.seen_at - 12))
    await store.directory.remove_dead("admin")
    assert (await store.directory.listings())[0].online
    await store.directory.leave(instance)
    assert not (await store.directory.listings())[0].online


async def test_a_run_stored_at_revision_0006_is_still_part_of_its_conversation(settings, store):
    await store.runs.claim(RUN, "me")
    await store.database.transact(partial(store.runs.record_reply, RUN, "6*7", [], Reply("42")))
    await take_back(store, "0006")
    async with Store(settings) as upgraded:
        [earlier] = await upgraded.history.conversation(replace(RUN, message_id=6), None, False)
    assert (earlier.question, earlier.answer, earlier.sources) == ("6*7", "42", None)


async def test_a_new_store_is_closed_to_the_machines_other_users(tmp_path):
    folder = tmp_path / "new"
    async with Store(Settings(data_dir=folder)), Playground(history=folder / "playground.db"):
        modes = {path.name: path.stat().st_mode & 0o077 for path in folder.glob("*.db*")}
    assert modes.keys() >= {"parley.db", "parley.db-wal", "playground.db"}
    assert not any(modes.values())


@pytest.mark.parametrize(("is_ours", "left"), [(True, 0), (False, 0o044)])
async def test_an_existing_store_is_closed_too_if_it_is_ours(tmp_path, monkeypatch, is_ours, left):
    folder = tmp_path / "old"
    settings, history = Settings(data_dir=folder), folder / "playground.db"
    async with Store(settings), Playground(history=history):  # so that the logs exist
        for path in (files := list(folder.glob("*.db*"))):
            path.chmod(0o644)
        monkeypatch.setattr("os.geteuid", lambda: history.stat().st_uid + (not is_ours))
        async with Store(settings), Playground(history=history):
            assert [path.stat().st_mode & 0o077 for path in files] == [left] * 6


async def test_text_that_an_early_release_deleted_is_gone_after_the_upgrade(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in settings.data_dir.glob("parley.db*"))

    async with Store(settings := Settings(data_dir=tmp_path / "old")) as store:
        await take_back(store, "0012")
        await store.database.rows(text("PRAGMA secure_delete = OFF"))
        await store.database.execute(text("CREATE TABLE said (words TEXT)"))
        await store.database.execute(text(f"INSERT INTO said VALUES ('{'tangerine' * 50_000}')"))
        await store.database.execute(text("DROP TABLE said"))
    assert b"tangerine" in on_disk()
    async with Store(settings):
        pass
    assert b"tangerine" not in on_disk()
