"""Starts a team of bots, with the playground and the local model where keys are missing."""

import os
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager

from agents.external import read_entry
from agents.kinds import manifest_of, not_set_up
from bots.speaker import Speaker
from parley.errors import SetupError
from parley.local import parallel_for
from parley.local.service import LocalModel
from parley.logs import tell
from parley.profiles import uses_default_server
from parley.roster import Entry, well_formed
from parley.settings import Settings
from parley.store import Store
from parley_cli.stand_ins import IN_A_PLAYGROUND
from parley_cli.supervisor import Supervisor
from playground import Playground
from playground.accounts import Account
from react.tools import title

SHARED_NAME = "Parley"


class Team:
    def __init__(
        self,
        store: Store,
        supervisor: Supervisor,
        settings: Settings,
        playground: Playground | None,
        env: dict[str, str],
        one_bot: bool,
    ) -> None:
        self.store = store
        self.supervisor = supervisor
        self.entries: dict[str, Entry] = {}  # by name
        self.malformed: list[Entry] = []  # for which no bot runs
        self.user_ids: dict[str, int] = {}  # in the playground, by name
        self.queued: list[str] = []  # the agents that log in after the first on a shared token
        self._accounts: dict[str, Account] = {}
        self._settings = settings
        self._playground = playground
        self._env = env
        self.shared: Account | None = None  # in the playground, the one bot of the whole team
        if playground and one_bot:
            about = "Mention me to ask Admin, or begin with another agent's name and a colon."
            reads = settings.discord_message_content
            self.shared = playground.add_bot(SHARED_NAME, about, reads, is_shared=True)
        self._numbers: dict[str, int] = {}  # a bot keeps its metrics port when it is changed

    def able_among(self, entries: list[Entry]) -> list[Entry]:
        """By the settings that the team began with, which a new bot would get too."""
        tell(what_to_set(entries, self._settings))
        return able_to_work(entries, self._settings)

    def start(self, entries: list[Entry]) -> None:
        """On a shared token, the kinds that every team has log in first, led by a controller."""
        self._numbers = {entry.name: number for number, entry in enumerate(entries)}
        sharers = [e for e in entries if self.shared or self._settings.shares_token(e.key)]
        leading = [entry for entry in sharers if manifest_of(entry.kind).always_on] or sharers[:1]
        first = [e.name for e in sorted(leading, key=lambda entry: entry.kind != "controller")]
        self.queued = [entry.name for entry in sharers if entry.name not in first]
        for entry in entries:
            before = first[: first.index(entry.name)] if entry.name in first else first
            self.add(entry, after=before if entry in sharers else ())

    def add(self, entry: Entry, after: Collection[str] = ()) -> None:
        self.entries[entry.name] = entry
        self.supervisor.start(entry.name, self._env_of(entry), after)

    async def replace(self, entry: Entry) -> bool:
        """False if the new entry does not work. The bot then goes on as it was."""
        if is_replaced := await self.supervisor.replace(entry.name, self._env_of(entry)):
            self.entries[entry.name] = entry
        return is_replaced

    async def remove(self, name: str) -> None:
        await self.store.directory.remove(name)  # from now on, nobody calls it
        self.supervisor.dismiss(name)
        del self.entries[name]

    async def unlist_all_but(self, roster: list[Entry]) -> None:
        """For the agents that left the roster, or lost what they need, while it was stopped."""
        if not all(names := {entry.name for entry in roster}):
            return  # an entry whose name cannot be read may be any of them
        names -= not_set_up(roster, self._settings).keys()
        for bot in await self.store.directory.listings():
            if not (bot.name in names or bot.online or bot.is_starting):
                await self.store.directory.remove(bot.name)

    def speaker(self, name: str) -> Speaker:
        """In the playground."""
        return Speaker(name, self.user_ids[name], bool(self.shared))

    def _env_of(self, entry: Entry) -> dict[str, str]:
        env, settings = dict(self._env), self._settings
        is_hosted = not uses_default_server(entry.model_choice, entry.profiles)
        if is_hosted and "MAX_RUNNING" in env:  # the local model's small number is not for this bot
            env["MAX_RUNNING"] = str(settings.max_running)
        number = self._numbers.setdefault(entry.name, len(self._numbers))
        port = settings.metrics_port  # with 0, each takes any free one
        env["METRICS_PORT"] = "off" if port is None else str(port and port + number)
        if self._playground:
            account = self.shared or self._account_of(entry, self._playground)
            self.user_ids[entry.name] = account.user.id
            env[f"DISCORD_{entry.key}_TOKEN"] = account.token
            env |= {"DISCORD_TOKEN": account.token} if self.shared else {}
            env[f"DISCORD_{entry.key}_ID"] = str(account.user.id)
        return env

    def _account_of(self, entry: Entry, playground: Playground) -> Account:
        """A changed bot keeps its account, since its old process is still logged in to it."""
        if entry.name not in self._accounts:
            reads = self._settings.discord_message_content
            self._accounts[entry.name] = playground.add_bot(
                title(entry.name), entry.description, reads
            )
        self._accounts[entry.name].user.about = entry.description
        return self._accounts[entry.name]


def gives_the_intent(settings: Settings) -> bool:
    """The playground gives the Message Content intent, unless the owner has turned it off."""
    is_set = "discord_message_content" in settings.model_fields_set
    return settings.discord_message_content or not is_set


def bots_among(entries: list[Entry]) -> list[Entry]:
    """The entries that have a process. External ones are checked here, since no process will."""
    for entry in well_formed(entries):
        if entry.is_external:
            read_entry(entry)
    return [entry for entry in entries if not entry.is_external]


def bots_despite_mistakes(entries: list[Entry]) -> list[Entry]:
    """The same, but a mistake is only reported, and its entry is left out."""
    for entry in entries:
        try:
            bots_among([entry])
        except SetupError as mistake:
            tell(str(mistake))
    return [entry for entry in entries if not (entry.is_external or entry.mistake)]


def able_to_work(entries: list[Entry], settings: Settings) -> list[Entry]:
    return [entry for entry in entries if not not_set_up([entry], settings)]


def what_to_set(entries: list[Entry], settings: Settings) -> str:
    """A line for each of the others."""
    unmet = not_set_up(entries, settings)
    return "\n".join(f"{name} is not set up: {advice}." for name, advice in unmet.items())


def require_one_able(entries: list[Entry], settings: Settings) -> None:
    if not able_to_work(entries, settings):
        raise SetupError(what_to_set(entries, settings))


@asynccontextmanager
async def model_env(
    settings: Settings, at_once: int = 1, show: Callable[[str], None] = lambda _: None
) -> AsyncIterator[dict[str, str]]:
    """The settings that point a bot at the local model. Empty if there is another model."""
    if settings.has_model_endpoint:
        yield {}
    else:
        name, engine, parallel = settings.local_model, settings.local_engine, parallel_for(at_once)
        async with LocalModel(name, tell, parallel=parallel, engine=engine, show=show) as model:
            yield model.env | {"MAX_RUNNING": str(model.behind(settings).max_running)}


@asynccontextmanager
async def start_team(
    entries: list[Entry],
    settings: Settings,
    playground: Playground | None,
    env: dict[str, str],
    one_bot: bool = False,
) -> AsyncIterator[Team]:
    """`env` holds settings that the bots get on top of the owner's."""
    env = {**os.environ, **env}
    if playground:
        reads = gives_the_intent(settings)
        update = {"discord_api_base": playground.api_base, "discord_message_content": reads}
        settings = settings.model_copy(update=update)
        env |= {"DISCORD_API_BASE": playground.api_base, "DISCORD_MESSAGE_CONTENT": str(reads)}
        env |= IN_A_PLAYGROUND
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings))
        if playground:  # another team may have had this port
            await store.directory.clear()
            stack.push_async_callback(store.directory.clear)
        supervisor = await stack.enter_async_context(Supervisor(tell))
        team = Team(store, supervisor, settings, playground, env, one_bot)
        team.start(able_to_work(bots_among(entries), settings))
        yield team


def describe_model(settings: Settings) -> str:
    if not settings.has_model_endpoint:
        return f"{settings.local_model}, on this machine"
    server = (settings.openai_base_url or "").rpartition("@")[2]  # less any password
    return f"{settings.openai_model}, at {server or 'OpenAI'}"


def describe_maths(settings: Settings) -> str:
    if settings.wolfram_alpha_appid:
        return "Wolfram|Alpha, and the built-in engine when that fails"
    return "the built-in engine"
