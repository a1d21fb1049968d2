import pytest
from sqlalchemy import create_engine, select, text

from parley.errors import StoreError


async def test_a_connection_that_is_lost_at_a_commit_is_replaced(store, settings):
    if not settings.database_url:
        pytest.skip("only PostgreSQL has a connection to lose")

    def cut_off_before_the_commit(connection):
        pid = connection.execute(text("SELECT pg_backend_pid()")).scalar()
        engine = create_engine(connection.engine.url)
        with engine.connect() as other:
            other.execute(text("SELECT pg_terminate_backend(:pid, 5000)"), {"pid": pid})
        engine.dispose()

    with pytest.raises(StoreError):
        await store.database.transact(cut_off_before_the_commit)
    assert await store.database.rows(select(1)) == [(1,)]
