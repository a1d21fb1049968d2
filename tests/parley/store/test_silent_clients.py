"""A bot that falls silent in a transaction does not keep PostgreSQL's locks from the others."""

import asyncio
import threading

import pytest
from sqlalchemy import text

from parley.errors import StoreError
from parley.settings import Settings
from parley.store import Store


@pytest.mark.parametrize("wakes_to", ["a statement", "its commit"])
async def test_a_frozen_bot_loses_its_lock_and_takes_that_for_an_outage(
    postgres, monkeypatch, wakes_to
):
    settings = Settings(database_url=postgres.new_database())
    has_lock, is_thawed = threading.Event(), threading.Event()

    def freeze(connection):
        has_lock.set()
        is_thawed.wait(60)
        return connection.scalar(text("SELECT 7")) if wakes_to == "a statement" else None

    async with Store(settings) as other:
        monkeypatch.setattr("parley.store.database.LONGEST_IDLE_TRANSACTION", "1s")
        async with Store(settings) as frozen:
            work = asyncio.create_task(frozen.database.transact(freeze, lock="shared"))
            await asyncio.to_thread(has_lock.wait)
            await asyncio.wait_for(other.database.transact(lambda _: None, lock="shared"), 30)
            is_thawed.set()
            if wakes_to == "a statement":
                assert await work == 7
            else:
                with pytest.raises(StoreError):
                    await work


async def test_both_ends_probe_a_silent_connection_and_the_urls_options_come_first(postgres):
    def options(connection):
        ours = connection.connection.driver_connection.info.get_parameters()
        servers = connection.scalar(text("SHOW tcp_keepalives_idle"))
        return ours["keepalives_idle"], ours["tcp_user_timeout"], servers

    url = f"{postgres.new_database()}?keepalives_idle=9"
    async with Store(Settings(database_url=url)) as store:
        assert await store.database.read(options) == ("9", "6000", "2")
