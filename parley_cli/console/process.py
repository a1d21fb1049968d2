"""The console's life. `parley up` runs this module as a child, so that no bot depends on it."""

import asyncio
import gc
import sys

from parley.errors import Outage, SetupError
from parley.processes import BAD_SETUP, run_until_stopped
from parley.settings import Settings
from parley.startup import start
from parley.store import Store
from parley_cli.console.app import create_app, serving
from parley_cli.console.door import KEYS


async def run_console(settings: Settings) -> None:
    """Prints a link, and runs until it is cancelled."""
    async with Store(settings) as store:
        app, host = create_app(settings, store), settings.console_host
        gc.freeze()  # or a long report would have all that is loaded searched for garbage
        async with serving(app, host, settings.console_port or 0) as port:
            print(await app[KEYS].new_link(host, port), "(works once)", flush=True)
            await asyncio.Event().wait()


def main() -> int:
    try:
        run_until_stopped(run_console(start("console")), lifeline=2)
    except (SetupError, Outage) as error:
        print(error, file=sys.stderr)
        return BAD_SETUP if isinstance(error, SetupError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
