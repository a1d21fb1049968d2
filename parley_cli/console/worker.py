"""The process that creates agents for the console: to run `doctor`, try an entry, or search."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from agents import create_agent
from agents.librarian import Librarian
from agents.prompt import PromptOptions
from agents.roster import entry_named, load_roster
from bots.setup.findings import Finding
from parley.errors import CallFailed, Outage, SetupError
from parley.logs import redacted
from parley.roster import ROSTER, Entry, parse_roster, select, well_formed
from parley.settings import Settings
from parley.startup import start
from parley.store import Store
from parley.variables import VARIABLE
from parley.worker_loop import serve
from parley_cli.placement import STAND_IN_KEY

HIDDEN = "[hidden]"
SHORTEST_HIDDEN = 8  # characters. A shorter text may be a part of ordinary words


async def _doctor(settings: Settings) -> list[dict[str, str]]:
    from parley_cli.doctor import examine  # slow to import

    roster, findings = well_formed(load_roster()), list[Finding]()
    await examine(roster, settings, False, findings.append)
    return [
        {name: without_secrets(text, settings, roster) for name, text in asdict(each).items()}
        for each in findings
    ]


async def _entry(settings: Settings, roster_text: str, name: str) -> None:
    [entry] = select(parse_roster(roster_text, str(ROSTER)), [name])
    async with Store(settings) as store:
        await create_agent(entry, settings, store).close()


async def _search(settings: Settings, name: str, server_id: int, question: str) -> dict[str, Any]:
    async with Store(settings) as store:
        librarian = create_agent(entry_named(name), settings, store)
        assert isinstance(librarian, Librarian)
        try:
            saved, passages = await librarian.would_find(question, server_id)
        finally:
            await librarian.close()
    return {"saved": list(map(asdict, saved)), "passages": passages}


def without_secrets(text: str, settings: Settings, roster: Sequence[Entry]) -> str:
    """Takes out the keys, the addresses, and whatever the options of a kind of its own say."""
    addresses = [settings.openai_base_url, settings.searxng_url, settings.wolfram_alpha_url]
    addresses += [settings.database_url.get_secret_value()] if settings.database_url else []
    addresses += [profile.base_url for entry in roster for profile in entry.profiles.values()]
    options = [v for e in roster for k, v in e.given.items() if k not in PromptOptions.model_fields]
    private = set(_texts_in([addresses, options]))
    for each in list(private):
        with suppress(ValueError):
            private.add(urlsplit(each).netloc.rpartition("@")[2])
    for each in sorted(private, key=len, reverse=True):
        text = text.replace(each, HIDDEN) if len(each) >= SHORTEST_HIDDEN else text
    return redacted(text)


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(each)


def _keys_named_in(roster: Sequence[Entry]) -> list[str]:
    keys = [profile.api_key_env for profile in roster[0].profiles.values()]
    keys += [entry.given.get("api_key_env") for entry in roster]
    return [*VARIABLE.findall(roster[0].roster_text), *map(str, filter(None, keys))]


def answer(check: str, *arguments: object) -> object:
    checks: dict[str, Callable[..., Awaitable[object]]]
    checks = {"doctor": _doctor, "entry": _entry, "search": _search}

    async def run() -> object:
        return await checks[check](settings, *arguments)

    settings, roster = Settings(), []
    try:
        settings, roster = start("console"), load_roster()
        if stand_in := os.environ.get(STAND_IN_KEY):  # an agent is not created without its keys
            os.environ.update(dict.fromkeys(set(_keys_named_in(roster)) - {*os.environ}, stand_in))
        return asyncio.run(run())
    except (SetupError, Outage) as error:
        raise CallFailed(without_secrets(str(error), settings, roster)) from None


if __name__ == "__main__":
    serve(lambda: answer)
