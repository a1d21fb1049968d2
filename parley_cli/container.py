"""Runs a `parley` command under a restart policy, which cannot tell one exit code from another."""

import os
import signal
import sys
import time
import urllib.request
from collections.abc import Mapping

from agents.roster import load_roster
from parley.errors import SetupError
from parley.local import MOST_RUNNING
from parley.processes import BAD_SETUP
from parley.profiles import uses_default_server
from parley.roster import select
from parley_cli import main as parley
from parley_cli.stand_ins import local_model_login, playground_login

SERVICES = ("run", "playground", "model")
# Seconds. Discord resets a token after 1,000 logins in a day, and this allows 720.
SHORTEST_LIFE = 120
PARKED = (
    "Waiting, since a restart would not help. Fix it, then: docker compose up -d --force-recreate"
)


def with_stand_ins(name: str, environ: Mapping[str, str]) -> dict[str, str]:
    """Where a key is missing, points the bot at the container that stands in, and waits for it."""
    given = {key: value for key, value in environ.items() if value.strip()}
    key = name.upper().replace("-", "_")
    if (url := given.get("PLAYGROUND_URL")) and f"DISCORD_{key}_TOKEN" not in given:
        _wait_for(url, f"DISCORD_{key}_TOKEN", "playground")
        given = {"DISCORD_MESSAGE_CONTENT": "true"} | given | playground_login(url, key)
        given.pop(f"DISCORD_{key}_ID", None)
    has_model = given.keys() & {"OPENAI_API_KEY", "OPENAI_BASE_URL"}
    if (url := given.get("LOCAL_MODEL_URL")) and not has_model and _uses_default_server(name):
        _wait_for(url, "OPENAI_API_KEY", "local-model")
        given = (
            {"WARM_UP": "true", "MAX_RUNNING": str(MOST_RUNNING)} | given | local_model_login(url)
        )
    return given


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
        environ = with_stand_ins(arguments[1], os.environ)
        os.environ.clear()
        os.environ.update(environ)
    code = _exit_code(arguments)
    if arguments and arguments[0] in SERVICES:
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: sys.exit(code))
        if (rest := rest_after(code, time.monotonic() - began)) is None:
            print(PARKED, file=sys.stderr, flush=True)
            signal.pause()
        time.sleep(rest or 0)
    return code


def _uses_default_server(name: str) -> bool:
    try:
        [entry] = select(load_roster(), [name])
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


def _wait_for(url: str, missing: str, profile: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    advice = f"{missing} is not set. Set it in .env, or start with --profile {profile}."
    has_told = False
    while True:
        try:
            direct.open(f"{url}/healthz", timeout=5).close()
            return
        except OSError:
            if not has_told:
                print(f"Waiting for {url}, since {advice}", file=sys.stderr, flush=True)
            has_told = True
            time.sleep(1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
