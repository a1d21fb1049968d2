"""`parley playground` and `parley model`: each on its own, for bots that run elsewhere."""

import asyncio
import logging
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from agents.kinds import manifest_of
from parley.errors import SetupError, StoreError
from parley.local.service import LocalModel
from parley.logs import tell
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley_cli.stand_ins import MODEL_KEY, local_model_login, playground_token
from parley_cli.team import bots_among, gives_the_intent
from parley_cli.up import USUAL_PORT, sole_playground
from parley_cli.world_view import serving_world_view
from playground import Playground
from playground.api import PREFIX
from playground.archive import ArchiveError
from react.tools import title

log = logging.getLogger(__name__)

EXAMPLE_CHECK = 2  # seconds


async def serve_playground(entries: list[Entry], settings: Settings, url: str | None) -> None:
    """`url` is the address by which the bots reach it, if that is not the one that it binds."""
    host, port = settings.playground_host, settings.playground_port
    playground = Playground(
        host, USUAL_PORT if port is None else port, settings.data_dir / "playground.db"
    )
    if url:
        if not (name := urlsplit(url).hostname):
            raise SetupError("--url must look like http://playground:8765")
        playground.host_names.add(name)
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_playground(settings.data_dir))
        try:
            await stack.enter_async_context(playground)
        except ArchiveError as error:
            raise SetupError(f"DATA_DIR: {error}") from None
        except OSError as error:
            raise SetupError(f"PLAYGROUND_HOST or PLAYGROUND_PORT: {error.strerror}") from None
        api_base = (url or playground.url).rstrip("/") + PREFIX
        print(f"DISCORD_API_BASE={api_base}")
        for entry in bots_among(entries):
            token, reads = playground_token(entry.key), gives_the_intent(settings)
            playground.add_bot(title(entry.name), entry.description, reads, token)
            print(f"DISCORD_{entry.key}_TOKEN={token}")
        store = Store(settings.model_copy(update={"discord_api_base": api_base}))
        await stack.enter_async_context(store)
        if any(manifest_of(entry.kind).uses_world for entry in entries):
            view = serving_world_view(settings, store, playground.guild.id)
            playground.page.show_panel("World", await stack.enter_async_context(view))
        print(f"\nOpen {playground.url} once the bots run with these settings.", flush=True)
        await _show_examples(playground, store)


async def serve_model(settings: Settings, host: str, port: int, parallel: int) -> None:
    async with AsyncExitStack() as stack:
        model = LocalModel(
            settings.local_model, tell, host, port, MODEL_KEY, parallel, settings.local_engine
        )
        try:
            await stack.enter_async_context(model)
        except OSError as error:
            raise SetupError(f"--host or --port: {error.strerror}") from None
        for key, value in local_model_login(model.url).items():
            print(f"{key}={value}")
        print(f"\n{settings.local_model} is loaded at the first request.", flush=True)
        await asyncio.Event().wait()


async def _show_examples(playground: Playground, store: Store) -> None:
    shown: list[str] = []
    while True:
        try:
            bots = [bot for bot in await store.directory.listings() if bot.online and bot.example]
        except StoreError as outage:
            log.error("%s", outage)
        else:
            if (examples := [f"@{title(bot.name)} {bot.example}" for bot in bots]) != shown:
                playground.page.show_examples(shown := examples)
        await asyncio.sleep(EXAMPLE_CHECK)
