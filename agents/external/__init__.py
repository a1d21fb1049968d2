"""Someone else's bot. Parley runs nothing for it: our bots mention it, and read its reply."""

from dataclasses import replace
from typing import Annotated, NoReturn

from pydantic import Field

from parley.errors import SetupError
from parley.roster import EXTERNAL, Entry, Options
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import Listing

TIME_LIMIT = 30  # seconds


class ExternalOptions(Options):
    id: Annotated[int, Field(gt=0, lt=2**63)]


def read_entry(entry: Entry) -> tuple[Listing, ExternalOptions]:
    options = entry.read_options(ExternalOptions)
    seconds = options.time_limit or TIME_LIMIT
    about = entry.needed_description()
    listing = Listing(
        entry.name, options.id, EXTERNAL, about, options.example, seconds, online=True
    )
    return replace(listing, examples=options.examples, aliases=options.aliases), options


def refuse_to_run(entry: Entry, settings: Settings, store: Store) -> NoReturn:
    raise SetupError(
        f"{entry.where()}: {entry.name} is someone else's bot, which Parley cannot run"
    )


AGENT = refuse_to_run
