"""Starts a team of bots, with the playground and the local model where keys are missing."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from agents.external import read_entry
from bots.speaker import Speaker
from parley.local import slots_for
from parley.local.service import LocalModel
from parley.logs import tell
from parley.profiles import uses_default_server
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley_cli.supervisor import Supervisor
from playground import Playground
from playground.accounts import Account
from react.transcript import title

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
        self.user_ids: dict[str, int] = {}  # in the playground, by name
        self._settings = settings
        self._playground = playground
        self._env = env
        self.shared: Account | None = None  # in the playground, the one bot of the whole team
        if playground and one_bot:
            about = "Mention me to ask Admin, or begin with another agent's name and a colon."
            reads = settings.discord_message_content
            self.shared = playground.add_bot(SHARED_NAME, about, reads, is_shared=True)
        self._numbers: dict[str, int] = {}  # a bot keeps its metrics port when it is changed

    def add(self, entry: Entry) -> None:
        env, settings = dict(self._env), self._settings
        is_hosted = not uses_default_server(entry.model_choice, entry.profiles)
        if is_hosted and "MAX_RUNNING" in env:  # the local model's small number is not for this bot
            env["MAX_RUNNING"] = str(settings.max_running)
        number = self._numbers.setdefault(entry.name, len(self._numbers))
        port = settings.metrics_port  # with 0, each takes any free one
        env["METRICS_PORT"] = "off" if port is None else str(port and port + number)
        if self._playground:
            account = self.shared or self._playground.add_bot(
                title(entry.name), entry.description, settings.discord_message_content
            )
            self.user_ids[entry.name] = account.user.id
            env[f"DISCORD_{entry.key}_TOKEN"] = account.token
            env |= {"DISCORD_TOKEN": account.token} if self.shared else {}
            env[f"DISCORD_{entry.key}_ID"] = str(account.user.id)
        self.entries[entry.name] = entry
        self.supervisor.start(entry.name, env)

    def speaker(self, name: str) -> Speaker:
        """In the playground."""
        return Speaker(name, self.user_ids[name], bool(self.shared))

    async def remove(self, name: str) -> None:
        await self.supervisor.remove(name)
        del self.entries[name]


def gives_the_intent(settings: Settings) -> bool:
    """The playground gives the Message Content intent, unless the owner has turned it off."""
    is_set = "discord_message_content" in settings.model_fields_set
    return settings.discord_message_content or not is_set


def bots_among(entries: list[Entry]) -> list[Entry]:
    """The entries that have a process. External ones are checked here, since no process will."""
    for entry in entries:
        if entry.is_external:
            read_entry(entry)
    return [entry for entry in entries if not entry.is_external]


@asynccontextmanager
async def model_env(
    settings: Settings, report: Callable[[str], None], at_once: int = 1
) -> AsyncIterator[dict[str, str]]:
    """The settings that point a bot at the local model. Empty if there is another model."""
    if settings.has_model_endpoint:
        yield {}
    else:
        async with LocalModel(settings.local_model, report, parallel=slots_for(at_once)) as model:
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
        env |= dict.fromkeys(["SHARD_COUNT", "SHARD_IDS", "ALLOWED_SERVERS"], "off")
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings))
        if playground:  # another team may have had this port
            await store.directory.clear()
            stack.push_async_callback(store.directory.clear)
        supervisor = await stack.enter_async_context(Supervisor(tell))
        team = Team(store, supervisor, settings, playground, env, one_bot)
        for entry in bots_among(entries):
            team.add(entry)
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
