"""Brings a store up to date. It runs as a process of its own, so that no bot carries Alembic."""

import sys
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import URL, make_url
from sqlalchemy.exc import OperationalError

from parley.store.database import SCHEMA_LOCK, begin, connect

VACUUMED_BY = "0014"


def migrate(url: URL, revision: str = "head") -> None:
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    engine = connect(url)
    # Of several processes that start together, one migrates and the rest find nothing to do.
    with engine.begin() as connection:
        begin(connection, SCHEMA_LOCK)
        config.attributes["connection"] = connection
        before = MigrationContext.configure(connection).get_current_revision()
        command.upgrade(config, revision)
    if engine.dialect.name == "sqlite" and before and before < VACUUMED_BY:
        # An early release left deleted text in free pages. A full disk must not stop the upgrade.
        with suppress(OperationalError), engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    engine.dispose()


if __name__ == "__main__":
    try:
        migrate(make_url(input()))  # not an argument, which would show its password to `ps`
    except CommandError as error:
        print(f"It was written by a newer Parley. {error}")
        sys.exit(1)
