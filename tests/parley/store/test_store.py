import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from parley.errors import SetupError
from parley.store import Store
from parley.store.database import connect
from parley.store.runs import Run
from parley.store.schema import REVISION, metadata

RUN = Run("admin", 5, "chain", 0, 1, 10, 100)


def test_the_migrations_build_the_schema(empty_store):
    engine = connect(empty_store)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []
    engine.dispose()


async def test_stores_that_open_together_migrate_safely_and_lose_no_update(settings, tmp_path):
    settings = settings.model_copy(update={"data_dir": tmp_path / "new 100%"})
    async with AsyncExitStack() as stack:
        stores = await asyncio.gather(*(stack.enter_async_context(Store(settings)) for _ in "abc"))
        assert sum(await asyncio.gather(*(store.runs.claim(RUN) for store in stores))) == 1
        chains = [store.chains.get("chain") for store in stores]
        await asyncio.gather(*(chain.start(1) for chain in chains))
        await asyncio.gather(*(chain.add(steps=1) for chain in chains * 50))
        assert (await chains[0].add()).steps == 150


async def test_the_playground_and_discord_share_no_state(settings, store):
    elsewhere = settings.model_copy(update={"discord_api_base": "http://127.0.0.1:1/api/v10"})
    async with Store(elsewhere) as playground:
        assert await store.runs.claim(RUN)
        assert await playground.runs.claim(RUN)


async def test_a_store_from_a_newer_release_is_refused(settings):
    with closing(sqlite3.connect(settings.data_dir / "parley.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Parley"):
        await Store(settings).__aenter__()
