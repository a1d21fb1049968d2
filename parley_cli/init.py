"""`parley init`: asks for each key, checks it, and saves it before asking for the next."""

import asyncio
import os
import re
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import typer

from bots.setup.application import PORTAL, application_findings, logged_in, user_of
from bots.setup.findings import Finding, Trouble, problem, warning
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings, load_settings
from parley_cli import env_file
from parley_cli.invite import invite
from parley_cli.model_checks import OPENAI_KEYS, check_model
from parley_cli.service_checks import WOLFRAM_APPS, check_maths
from parley_cli.team import bots_among

# What a check found, and the other keys that it learnt the values of.
Outcome = tuple[list[Finding], dict[str, str]]
Check = Callable[[Settings], Coroutine[Any, Any, Outcome]]

BOTS = f"""\
Each bot needs an application of its own in Discord. For each one that you want:

  1. Open {PORTAL}, click New Application, and give it the bot's name.
  2. Under Installation, set Install Link to None, and save.
  3. Under Bot, turn off Public Bot, and save.
  4. Under Bot, turn on Message Content Intent, and save. This is recommended.
  5. Under Bot, click Reset Token, and paste the token here. It will not show as you paste.

admin and wolfram make a working team. You can run this again to add others."""
MODEL = f"Make a key at {OPENAI_KEYS}. With none, a small model runs on this machine."
MATHS = (
    f"Get a free app id for the Full Results API at {WOLFRAM_APPS}. With none, maths is built in."
)
INTENT = """
Recommended: once every bot has the Message Content Intent, add DISCORD_MESSAGE_CONTENT=true to
.env. Without it, the bots cannot read a channel, or a message that someone replies to."""
NEXT = """
Then start the team with `parley up` or `docker compose up -d`,
and prove that it works with `parley doctor --live`."""


def init(entries: list[Entry]) -> None:
    entries = bots_among(entries)
    print(BOTS)
    for entry in entries:
        print(f"\n{entry.name}: {entry.description}")
        _ask_for(f"DISCORD_{entry.key}_TOKEN", partial(_check_token, entry))
    print(f"\n{MODEL}")
    _ask_for("OPENAI_API_KEY", partial(_alone, check_model))
    if any(entry.kind == "wolfram" for entry in entries):
        print(f"\n{MATHS}")
        _ask_for("WOLFRAM_ALPHA_APPID", partial(_alone, check_maths))
    settings = load_settings()
    if not any(entry.key in settings.bot_tokens for entry in entries):
        print("\nThese bots have no token. `parley up` runs a team with none in the playground.")
        return
    print("\nOpen each link, and add the bot to your server:\n")
    asyncio.run(invite(entries, settings))
    if not settings.discord_message_content:
        print(INTENT)
    print(NEXT)


def as_pasted(text: str) -> str:
    """A key without what is often copied along with it."""
    text = re.sub(r"^([A-Z_]+(TOKEN|KEY|APPID)\s*=)?", "", text.strip()).strip(" \t\"'`")
    return re.sub(r"^(Bot|Bearer)\s+", "", text)


def _ask_for(key: str, check: Check) -> None:
    while True:
        is_set = key in env_file.keys_in() or os.environ.get(key)
        label = f"{key} (Enter {'keeps the present one' if is_set else 'skips it'})"
        typed = typer.prompt(label, "", hide_input=sys.stdin.isatty(), show_default=False)
        if not (value := as_pasted(typed)):
            return
        try:
            findings, learnt = asyncio.run(check(load_settings({**os.environ, key: value})))
        except SetupError as error:
            fix = "Copy the key alone, with nothing around it."
            findings, learnt = [problem(str(error), fix)], {}
        except Trouble as trouble:
            findings, learnt = [trouble.finding], {}
        for finding in findings:
            finding.show()
        if all(finding.level != "problem" for finding in findings):
            env_file.save({key: value} | learnt)
            if os.environ.get(key, "").strip() not in ("", value):
                text = f"{key} is also set in this shell, which wins over {env_file.ENV_FILE}."
                warning(text, f"unset {key}").show()
            return


async def _check_token(entry: Entry, settings: Settings) -> Outcome:
    async with logged_in(entry, settings) as client:
        id, token = user_of(client).id, settings.bot_tokens[entry.key]
        for key, other in settings.bot_tokens.items():
            if key != entry.key and (other == token or settings.bot_ids.get(key) == id):
                text = f"{entry.name}: that is the application of DISCORD_{key}_TOKEN."
                raise Trouble(text, "Click New Application for each bot.")
        return application_findings(entry, client), {f"DISCORD_{entry.key}_ID": str(id)}


async def _alone(
    check: Callable[[Settings], Coroutine[Any, Any, Finding]], settings: Settings
) -> Outcome:
    return [await check(settings)], {}
