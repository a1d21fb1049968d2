"""`parley up`: the whole team, until Ctrl-C."""

import os
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from agents.kinds import manifest_of
from agents.roster import keep_as_last_good, load_roster
from bots.logins import SPACING
from parley.errors import SetupError
from parley.logs import tell
from parley.optional_parts import lacks
from parley.processes import wait_then_drain
from parley.profiles import names_in
from parley.roster import Entry
from parley.settings import DISCORD_API, Settings
from parley_cli.roster_watcher import RosterWatcher
from parley_cli.supervisor import Supervisor
from parley_cli.team import (
    SHARED_NAME,
    Team,
    able_to_work,
    bots_despite_mistakes,
    describe_maths,
    describe_model,
    model_env,
    require_one_able,
    start_team,
    what_to_set,
)
from parley_cli.team_health import serving_health
from parley_cli.world_view import serving_world_view
from playground import Playground
from playground.archive import ArchiveError
from react.tools import title

USUAL_PORT = 8765


async def up(chosen: list[Entry], settings: Settings, one_bot: bool = False) -> None:
    roster = load_roster()
    runnable = {entry.name for entry in bots_despite_mistakes(roster)}
    if not (entries := [entry for entry in chosen if entry.name in runnable]):
        raise SetupError("There is nothing to run: each entry is malformed or someone else's bot.")
    require_one_able(entries, settings)
    tell(what_to_set(entries, settings))
    entries = able_to_work(entries, settings)
    keep_as_last_good(entries[0])
    async with AsyncExitStack() as stack:
        playground = None
        if settings.has_tokens:
            if one_bot:
                raise SetupError(
                    "--one-bot is for the playground, and a token is set. On Discord, every "
                    "agent with no token of its own uses DISCORD_TOKEN."
                )
            entries = _with_tokens(entries, settings)
        else:
            playground = await _open_playground(stack, settings)
        show = playground.page.show_notice if playground else lambda _: None
        env = await stack.enter_async_context(model_env(settings, show=show))
        if env:
            env = env | {"WARM_UP": "true"}
        team = await stack.enter_async_context(
            start_team(entries, settings, playground, env, one_bot)
        )
        if playground and any(manifest_of(entry.kind).uses_world for entry in entries):
            view = serving_world_view(settings, team.store, playground.guild.id)
            playground.page.show_panel("World", await stack.enter_async_context(view))
        elsewhere = "Discord" if settings.backend == "discord" else settings.discord_api_base
        print(f"Chat:  {'the playground' if playground else elsewhere}")
        print(f"Model: {describe_model(settings)}")
        for entry in entries:
            if entry.model_choice:
                print(f"       {entry.name} uses {', then '.join(names_in(entry.model_choice))}")
        print(f"Maths: {describe_maths(settings)}", flush=True)
        for lack in lacks(needs_local_model=not settings.has_model_endpoint):
            print(f"Missing: {lack}", flush=True)
        if team.queued:
            seconds = len(team.queued) * SPACING
            tell(f"The agents that share a token log in by turns, for about {seconds:.0f} s.")
        if settings.health_port is not None:
            health = serving_health(team, settings.metrics_host, settings.health_port)
            await stack.enter_async_context(health)
        if settings.console_port is not None:
            await _start_console(
                stack, env | ({"DISCORD_API_BASE": playground.api_base} if playground else {})
            )
        await team.unlist_all_but(roster)
        watcher = RosterWatcher(team, roster, chosen, needs_tokens=not playground)
        await wait_then_drain(_run(team, watcher, playground), team.supervisor.drain)
        raise SetupError("No bot is left running.")


async def _start_console(stack: AsyncExitStack, env: dict[str, str]) -> None:
    """It has a process and a supervisor of its own, so nothing that befalls it reaches a bot."""
    supervisor = Supervisor(partial(print, flush=True), "parley_cli.console.process")
    await stack.enter_async_context(supervisor)
    supervisor.start("Console", {**os.environ, **env})


async def _run(team: Team, watcher: RosterWatcher, playground: Playground | None) -> None:
    """Returns when no bot is left running. One that cannot start does not hold up the others."""
    show_examples = partial(_show_examples, team, playground)
    await team.supervisor.first_tries([name for name in team.entries if name not in team.queued])
    if all(map(team.supervisor.gave_up_on, team.entries)):
        return
    await watcher.report(show_examples)
    if playground:
        print(f"\nOpen {playground.url} and mention a bot. Ctrl-C stops them.", flush=True)
    await watcher.follow(show_examples)


async def _show_examples(team: Team, playground: Playground | None) -> None:
    if playground:
        examples = {bot.name: bot.example for bot in await team.store.directory.listings()}
        playground.page.show_examples(
            [
                f"{_address(team, name)} {examples[name]}"
                for name in team.entries
                if examples.get(name)
            ]
        )


def _address(team: Team, name: str) -> str:
    if not team.shared:
        return f"@{title(name)}"
    return (
        f"@{SHARED_NAME}" if team.entries[name].kind == "controller" else f"@{SHARED_NAME} {name}:"
    )


def _with_tokens(entries: list[Entry], settings: Settings) -> list[Entry]:
    skipped = [entry for entry in entries if not settings.token_of(entry.key)]
    keys = ", ".join(f"DISCORD_{entry.key}_TOKEN" for entry in skipped)
    if skipped == entries:
        raise SetupError(f"None of these bots has a token. Set DISCORD_TOKEN, or one of: {keys}")
    if skipped:
        print(f"Skipped, for want of a token: {', '.join(e.name for e in skipped)} ({keys})")
    return [entry for entry in entries if entry not in skipped]


@contextmanager
def sole_playground(data_dir: Path) -> Iterator[None]:
    """Two playgrounds on one store would each post the other's reminders, and mix their history."""
    lock = FileLock(data_dir / "playground.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another playground is running on {data_dir}. Use its page, stop it, or set DATA_DIR "
            "to another folder."
        ) from None
    except OSError as error:
        raise SetupError(f"DATA_DIR: {data_dir} cannot be written: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


async def _open_playground(stack: AsyncExitStack, settings: Settings) -> Playground:
    if settings.discord_api_base != DISCORD_API:
        raise SetupError("DISCORD_API_BASE is set, but no bot has a DISCORD_<NAME>_TOKEN for it")
    host, port = settings.playground_host, settings.playground_port
    history = settings.data_dir / "playground.db"
    stack.enter_context(sole_playground(settings.data_dir))
    problem = None
    for attempt in [USUAL_PORT, 0] if port is None else [port]:
        try:
            return await stack.enter_async_context(Playground(host, attempt, history))
        except ArchiveError as error:
            raise SetupError(f"DATA_DIR: {error}") from None
        except OSError as error:
            problem = error.strerror
    raise SetupError(
        f"The playground cannot listen on {host}, port {port or USUAL_PORT}: {problem}. "
        "Check PLAYGROUND_HOST, and --port or PLAYGROUND_PORT."
    )
