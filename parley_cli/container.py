"""Runs a `parley` command under a restart policy, which cannot tell one exit code from another."""

import os
import signal
import sys
import time
import urllib.request
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from agents.kinds import not_set_up
from agents.roster import LAST_GOOD, entry_named, load_team, or_last_good
from parley.errors import SetupError
from parley.local import MOST_RUNNING
from parley.processes import BAD_SETUP
from parley.profiles import uses_default_server
from parley.roster import Entry, mistakes_in
from parley.settings import load_settings
from parley_cli import main as parley
from parley_cli.placement import (
    BOT_SERVICES,
    has_any_token,
    is_left_to_team,
    run_by_team,
    token_setting,
)
from parley_cli.stand_ins import local_model_login, playground_login

SERVICES = ("run", "up", "playground", "model", "console")
# Seconds. Discord resets a token after 1,000 logins in a day, and this allows 720.
SHORTEST_LIFE = 120
# A container keeps its files when it is restarted, and loses them when it is recreated.
LAST_GOOD_ROSTERS = Path("data", "last-good-roster")
PARKED = (
    "Waiting, since a restart would not help. Fix it, then: docker compose up -d --force-recreate"
    " (on Kubernetes: kubectl rollout restart)"
)


def with_stand_ins(name: str, environ: Mapping[str, str]) -> dict[str, str]:
    """Where a key is missing, points the bot at the container that stands in, and waits for it."""
    given = without_blanks(environ)
    if not given.keys() & {token_setting(name), "DISCORD_TOKEN"}:
        given = _with_playground([name], given)
    if (url := _model_stand_in(given)) and _uses_default_server(name):
        _wait_for(url, "OPENAI_API_KEY", "local-model")
        given = _with_local_model(url, given)
    return given


def team_stand_ins(names: Sequence[str], environ: Mapping[str, str]) -> dict[str, str]:
    """The team does not wait for the model's container, since `parley up` can serve the model."""
    given = without_blanks(environ)
    if not has_any_token(given):
        given = _with_playground(names, given)
    return _with_any_local_model(given)


def rest_after(exit_code: int, lived: float) -> float | None:
    """Seconds to wait before exiting to be restarted. None means until the container is stopped."""
    if exit_code == BAD_SETUP:
        return None
    return max(SHORTEST_LIFE - lived, 0) if exit_code else 0


def main(command: list[str]) -> int:
    if command[:1] != ["parley"]:
        os.execvp(command[0], command)
    arguments, began = command[1:], time.monotonic()
    if len(arguments) == 2 and arguments[0] == "run":
        _prepare_bot(arguments[1])
    elif arguments == ["up"] and BOT_SERVICES in os.environ:
        arguments += _prepare_team()
    elif arguments == ["console"]:  # its trial search depends on which model the bots use
        _set_environ(_with_any_local_model(without_blanks(os.environ)))
    code = _exit_code(arguments)
    if arguments and arguments[0] in SERVICES:
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: sys.exit(code))
        if (rest := rest_after(code, time.monotonic() - began)) is None:
            print(PARKED, file=sys.stderr, flush=True)
            signal.pause()
        time.sleep(rest or 0)
    return code


def _prepare_bot(name: str) -> None:
    if is_left_to_team(name, without_blanks(os.environ)):
        _idle(f"{name} has no token of its own, so it runs in the `team` service.")
    os.environ[LAST_GOOD] = str(LAST_GOOD_ROSTERS.absolute() / f"{name}.yaml")
    with suppress(SetupError):  # `parley run` reports it
        _idle_unless_able([entry_named(name)])
    _set_environ(with_stand_ins(name, os.environ))


def _prepare_team() -> list[str]:
    """Gives the further arguments of `parley up`."""
    os.environ[LAST_GOOD] = str(LAST_GOOD_ROSTERS.absolute() / "team.yaml")
    try:
        roster = load_team()
    except SetupError:  # `parley up` reports it
        return []
    named = [entry for entry in roster if entry.name]
    if not (names := [entry.name for entry in run_by_team(named, without_blanks(os.environ))]):
        for mistake in mistakes_in(roster):
            print(mistake, file=sys.stderr, flush=True)
        _idle("Every agent either runs in a service of its own, or has no token.")
    with suppress(SetupError):
        _idle_unless_able([entry for entry in named if entry.name in names])
    _set_environ(team_stand_ins(names, os.environ))
    is_everyone = len(names) == sum(not entry.is_external for entry in named)
    return [] if is_everyone else ["--only", ",".join(names)]


def _idle_unless_able(entries: Sequence[Entry]) -> None:
    if len(unmet := not_set_up(entries, load_settings())) == len(entries):
        _idle(" ".join(f"{name} is not set up: {advice}." for name, advice in unmet.items()))


def _idle(reason: str) -> NoReturn:
    """A container that exited would be restarted for ever."""
    print(f"Idle. {reason}", flush=True)
    os.execv(sys.executable, [sys.executable, "-I", str(Path(__file__).with_name("idle.py"))])


def without_blanks(environ: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in environ.items() if value.strip()}


def _set_environ(environ: Mapping[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environ)


def _with_playground(names: Sequence[str], given: dict[str, str]) -> dict[str, str]:
    if url := given.get("PLAYGROUND_URL"):
        _wait_for(url, "DISCORD_TOKEN", "playground")
        for key in (name.upper().replace("-", "_") for name in names):
            given = {"DISCORD_MESSAGE_CONTENT": "true"} | given | playground_login(url, key)
            given.pop(f"DISCORD_{key}_ID", None)
    return given


def _model_stand_in(given: Mapping[str, str]) -> str | None:
    has_model = given.keys() & {"OPENAI_API_KEY", "OPENAI_BASE_URL"}
    return None if has_model else given.get("LOCAL_MODEL_URL")


def _with_any_local_model(given: dict[str, str]) -> dict[str, str]:
    url = _model_stand_in(given)
    return _with_local_model(url, given) if url and _is_up(url) else given


def _with_local_model(url: str, given: dict[str, str]) -> dict[str, str]:
    return {"WARM_UP": "true", "MAX_RUNNING": str(MOST_RUNNING)} | given | local_model_login(url)


def _uses_default_server(name: str) -> bool:
    try:
        entry = or_last_good(lambda: entry_named(name))
    except SetupError:  # `parley run` reports it
        return False
    return uses_default_server(entry.model_choice, entry.profiles)


def _exit_code(arguments: list[str]) -> int:
    try:
        parley(arguments)
    except SystemExit as exit:
        return int(exit.code or 0)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)  # which takes keys out
        return 1
    return 0


def _is_up(url: str) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        direct.open(f"{url}/healthz", timeout=5).close()
    except OSError:
        return False
    return True


def _wait_for(url: str, missing: str, profile: str) -> None:
    if not _is_up(url):
        advice = f"{missing} is not set. Set it in .env, or start with --profile {profile}."
        print(f"Waiting for {url}, since {advice}", file=sys.stderr, flush=True)
        while not _is_up(url):
            time.sleep(1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
