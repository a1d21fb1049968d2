"""Starts a team of bots, with the playground and the local model where keys are missing."""

import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from bots.cli.supervisor import Supervisor
from parley.local.service import LocalModel
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from playground import Playground
from react.transcript import title


@dataclass(frozen=True)
class Team:
    store: Store
    supervisor: Supervisor
    user_ids: dict[str, int]  # in the playground, by name


def tell(news: str) -> None:
    """Progress goes to stderr, which leaves stdout to results."""
    if news:
        print(news, file=sys.stderr, flush=True)


@asynccontextmanager
async def model_env(
    settings: Settings, report: Callable[[str], None]
) -> AsyncIterator[dict[str, str]]:
    """The settings that lead a bot to the local model. There are none if it has another."""
    if settings.has_model_endpoint:
        yield {}
    else:
        async with LocalModel(settings.local_model, report) as model:
            # It answers one request at a time, so more than a few at once would only time out.
            is_set = "max_running" in settings.model_fields_set
            yield model.env if is_set else model.env | {"MAX_RUNNING": "3"}


@asynccontextmanager
async def start_team(
    entries: list[Entry], settings: Settings, playground: Playground | None, env: dict[str, str]
) -> AsyncIterator[Team]:
    """`env` holds settings that the bots get on top of the owner's."""
    env = {**os.environ, **env}
    if playground:
        settings = settings.model_copy(update={"discord_api_base": playground.api_base})
        env["DISCORD_API_BASE"] = playground.api_base
        env |= dict.fromkeys(["SHARD_COUNT", "SHARD_IDS", "ALLOWED_SERVERS"], "off")
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings))
        if playground:  # another team may have had this port
            await store.directory.clear()
            stack.push_async_callback(store.directory.clear)
        team = Team(store, await stack.enter_async_context(Supervisor(tell)), {})
        for number, entry in enumerate(entries):
            login = (
                {"METRICS_PORT": str(settings.metrics_port + number)}
                if settings.metrics_port
                else {}
            )
            if playground:
                account = playground.add_bot(
                    title(entry.name), entry.description, settings.discord_message_content
                )
                team.user_ids[entry.name] = account.user.id
                login[f"DISCORD_{entry.key}_TOKEN"] = account.token
                login[f"DISCORD_{entry.key}_ID"] = str(account.user.id)
            team.supervisor.start(entry.name, env | login)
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
