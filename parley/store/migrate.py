"""Brings a store up to date. It runs as a process of its own, so that no bot carries Alembic."""

import sys
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from parley.store.database import connect


def migrate(path: Path) -> None:
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    engine = connect(path)
    # One write transaction: of several processes that start together, one migrates and the rest
    # find nothing to do.
    with engine.begin() as config.attributes["connection"]:
        command.upgrade(config, "head")
    engine.dispose()


if __name__ == "__main__":
    try:
        migrate(Path(sys.argv[1]))
    except CommandError as error:
        print(f"It was written by a newer Parley. {error}")
        sys.exit(1)
