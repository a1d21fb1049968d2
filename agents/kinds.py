"""Finds the kinds of agent: the folders of this package, and those that other packages offer.

A kind's folder has an `__init__.py` whose AGENT is its class, and may have these:

    tables.py     TABLES, an AgentTables: its tables, and what /forget deletes from them
    cli.py        app, a Typer whose commands become verbs of `parley`
    needs.py      missing(entry, settings): what the owner must set before it can work, or None
    roster.yaml   its entries in the default roster
    kind.yaml     what its callers and a deployment must know of it: see Manifest

A folder's code is imported only when it is needed, which keeps each bot's process small.
"""

import importlib
import importlib.util
import pkgutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from parley.errors import SetupError
from parley.examples import Examples
from parley.roster import Entry
from parley.settings import Settings
from parley.store import AgentTables

ENTRY_POINTS = "parley.kinds"
SHARED = "world"  # a folder that several kinds use, and that is not a kind itself
NOT_KINDS = (SHARED, "kinds", "not_set_up", "roster")


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    examples: Examples = ()  # for an entry that has none of its own
    aliases: tuple[str, ...] = ()
    runs_in_caller: bool = False  # whether a caller may run it itself, where bots cannot be asked
    always_offered: bool = False  # whether it is shown to the model however large the team is
    saves_answers: bool = False  # whether it takes `save: QUESTION | ANSWER` from moderators
    calculates: bool = False  # whether its results are the steps of a problem to work out
    only_named_files: bool = False  # whether a call to it carries only the files that it names
    gets_all_files: bool = False  # whether it carries the conversation's earlier files too
    position: int = 1000  # in the default roster, lowest first
    permissions: tuple[str, ...] = ()  # beyond those for talking, by discord.py's names
    uses_world: bool = False  # whether the playground shows the world's panel for it
    always_on: bool = False  # whether Compose starts it with no profile
    profile: str | None = None  # in Compose. The default is the kind's name
    secrets: tuple[str, ...] = ()  # settings that Compose gives to this kind's containers alone
    folders: tuple[str, ...] = ()  # of the working folder, which Compose mounts read-only


@cache  # the kinds are listed again whenever the roster is read
def _parse_manifest(text: str) -> Manifest:
    return Manifest.model_validate(yaml.safe_load(text) or {})


@dataclass(frozen=True)
class Kind:
    name: str
    package: str

    @cached_property
    def folder(self) -> Path:
        """A kind may also be a single file. Its folder then does not exist."""
        spec = importlib.util.find_spec(self.package)
        if not spec or not spec.origin:
            raise SetupError(f'The kind "{self.name}" needs {self.package}, which cannot be found.')
        file = Path(spec.origin)
        return file.parent if spec.submodule_search_locations else file.with_suffix("")

    @cached_property
    def manifest(self) -> Manifest:
        try:
            return _parse_manifest(self.read("kind.yaml"))
        except (yaml.YAMLError, ValidationError) as error:
            raise SetupError(f"{self.folder / 'kind.yaml'}: {error}") from None

    def read(self, file: str) -> str:
        """The text of a file in the folder, or "" if there is none."""
        path = self.folder / file
        return path.read_text("utf-8-sig") if path.exists() else ""

    def module(self, name: str) -> ModuleType | None:
        exists = (self.folder / f"{name}.py").exists()
        return importlib.import_module(f"{self.package}.{name}") if exists else None

    def tables(self) -> AgentTables | None:
        return getattr(self.module("tables"), "TABLES", None)


def built_in_kinds() -> dict[str, Kind]:
    modules = pkgutil.iter_modules(importlib.import_module("agents").__path__)
    names = [module.name for module in modules if module.name not in NOT_KINDS]
    return {name: Kind(name, f"agents.{name}") for name in names}


@cache  # it reads the metadata of every installed package
def installed_kinds() -> dict[str, Kind]:
    return {each.name: Kind(each.name, each.module) for each in entry_points(group=ENTRY_POINTS)}


def all_kinds() -> dict[str, Kind]:
    """Another package cannot replace a built-in kind."""
    return installed_kinds() | built_in_kinds()


def find_kind(name: str) -> Kind | None:
    return built_in_kinds().get(name) or installed_kinds().get(name)


@cache  # a controller asks at each request
def manifest_of(name: str) -> Manifest:
    """An unknown kind has the defaults here. It is reported when its agent is created."""
    kind = find_kind(name)
    return kind.manifest if kind else Manifest()


def not_set_up(entries: Iterable[Entry], settings: Settings) -> dict[str, str]:
    """The agents that cannot work in this deployment, by name, each with what to set.

    They get no process. Every process must come to the same answer, so a kind's `missing` reads
    only the entry and the settings that all containers get.
    """
    found = {}
    for entry in entries:
        kind = find_kind(entry.kind)
        with suppress(SetupError):  # a mistake in the entry, which its own process reports
            needs = kind and kind.module("needs")
            if needs and (advice := needs.missing(entry, settings)):
                found[entry.name] = advice
    return found


def all_tables() -> list[AgentTables]:
    """Imports every kind that has tables, which takes a moment the first time."""
    folders = [*all_kinds().values(), Kind(SHARED, f"agents.{SHARED}")]
    return [tables for folder in folders if (tables := folder.tables())]
