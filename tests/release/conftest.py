import shutil
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import Float, MetaData, NullPool, create_engine, func, select

from playground import Playground
from tests.support.postgres import free_port
from tests.support.stage import Stage

STORES = sorted(Path(__file__).with_name("stores").iterdir())
USUAL_PORT = 8765
DOWNTIME = 60  # seconds


@pytest.fixture
def settings(settings, monkeypatch):
    """Recall goes by words, which is the same on every machine."""
    monkeypatch.setenv("EMBEDDING_MODEL", "no/such")
    return settings.model_copy(update={"embedding_model": "no/such"})


@pytest.fixture(params=STORES, ids=lambda folder: folder.name)
def release(request, settings):
    """Puts a release's data where the settings point. Gives an engine to read the store with."""
    folder = request.param
    settings.data_dir.mkdir(exist_ok=True)
    shutil.copy(folder / "playground.db", settings.data_dir)
    if settings.database_url:
        url = settings.database_url.get_secret_value()
        with psycopg.connect(url) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            connection.execute((folder / "postgres.sql").read_text("utf-8"))
        return create_engine(url.replace("://", "+psycopg://"), poolclass=NullPool)
    (path := settings.data_dir / "parley.db").unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((folder / "sqlite.sql").read_text("utf-8"))
    return create_engine(f"sqlite:///{path}", poolclass=NullPool)


@pytest.fixture
async def upgraded(release, settings, model, monkeypatch):
    """A stage on the release's store and history, a minute after the release was killed."""
    port = free_port()
    with release.begin() as connection:
        bring_here_and_now(connection, port)
    restored = partial(Playground, port=port, history=settings.data_dir / "playground.db")
    monkeypatch.setattr("tests.support.stage.Playground", restored)
    async with Stage(settings, model) as stage:
        yield stage


def bring_here_and_now(connection, port):
    """Moves the stored times and the chat's address, so that nothing has expired or is foreign."""
    (schema := MetaData()).reflect(connection)
    killed_at = connection.scalar(select(func.max(schema.tables["instances"].c.seen_at)))
    later = time.time() - DOWNTIME - killed_at
    for table in schema.tables.values():
        for name, column in table.c.items():
            is_time = name.endswith("_at") or name in ("at", "expires", "read_until")
            if is_time and isinstance(column.type, Float):
                connection.execute(table.update().values({name: column + later}))
            elif name == "chat":
                here = func.replace(column, f":{USUAL_PORT}/", f":{port}/")
                connection.execute(table.update().values(chat=here))
