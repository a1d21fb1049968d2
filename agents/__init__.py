"""The agents, a folder for each kind. `agents.kinds` says what such a folder holds."""

import asyncio
import importlib

from agents.kinds import Kind, all_kinds, all_tables, find_kind
from parley.agent import Agent
from parley.errors import SetupError
from parley.roster import Entry, nearest, well_formed
from parley.settings import Settings
from parley.store import Store


def kind_of(entry: Entry) -> Kind:
    well_formed([entry])
    if not (kind := find_kind(entry.kind)):
        advice = nearest(entry.kind, list(all_kinds()))
        raise SetupError(f'{entry.where("kind")}: there is no kind "{entry.kind}". {advice}')
    return kind


def create_agent(entry: Entry, settings: Settings, store: Store) -> Agent:
    kind = kind_of(entry)
    settings = settings.with_profiles(entry.profiles)
    if tables := kind.tables():
        store.add_tables(tables)
    agent: Agent = importlib.import_module(kind.package).AGENT(entry, settings, store)
    options = entry.read_options(agent.options_type)
    agent.example = options.example or agent.example
    agent.examples = options.examples or agent.examples or kind.manifest.examples
    agent.aliases = (*options.aliases, *agent.aliases, *kind.manifest.aliases)
    return agent


async def forget_everywhere(store: Store, person_id: int) -> None:
    """Deletes a person from the tables of every kind, whether or not its bot is running.

    If one kind fails, the others are still cleared before its error is raised.
    """
    await store.forget(person_id)
    clearing = [store.forget_in(each, person_id) for each in await asyncio.to_thread(all_tables)]
    outcomes = await asyncio.gather(*clearing, return_exceptions=True)
    await store.database.erase_log()
    for outcome in outcomes:
        if outcome:
            raise outcome
