"""`parley init`: asks for each key, checks it, and saves it before asking for the next."""

import asyncio
from functools import partial

import typer

from bots.setup.application import PORTAL, check_new_token
from bots.setup.findings import Trouble, ok
from bots.setup.identities import SHARED_SETTING, Identity, identities_of
from parley.roster import Entry
from parley.settings import Settings, load_settings
from parley_cli.invite import invite
from parley_cli.key_prompts import Outcome, ask_for
from parley_cli.model_checks import OPENAI_KEYS
from parley_cli.providers import choose_model, model_answers
from parley_cli.service_checks import WOLFRAM_APPS, check_maths
from parley_cli.team import bots_among, describe_model

STEPS = f"""
  1. Open {PORTAL}, click New Application, and name the bot.
  2. Under Installation, set Install Link to None, and save.
  3. Under Bot, turn off Public Bot, turn on Message Content Intent, and save.
  4. Under Bot, click Reset Token, and paste the token here. It will not show as you paste.
"""
ONE_BOT = f"The whole team can share one bot in Discord. To make it:\n{STEPS}"
OWN_BOTS = f"""\
To be a bot of its own, an agent needs an application of its own in Discord. For each one:
{STEPS}
An agent that you skip uses {SHARED_SETTING}, if that is set."""
OPENAI = f"Make a key at {OPENAI_KEYS}. With none, a small model runs on this machine."
OTHER_PROVIDERS = "For another provider, run `parley init` without --only."
MATHS = (
    f"Get a free app id for the Full Results API at {WOLFRAM_APPS}. With none, maths is built in."
)
INTENT = """\
Recommended: once every bot has the Message Content Intent, add DISCORD_MESSAGE_CONTENT=true to
.env. Without it, the bots cannot read a channel, or a message that someone replies to.
"""
NEXT = """\
Open {links}. Then start the team with `parley up` or `docker compose up -d`.
`parley doctor --live` proves that it works.
"""


def init(entries: list[Entry], own_tokens: bool = False) -> None:
    """With `own_tokens`, it is for these agents only, and each gets a bot of its own."""
    entries = bots_among(entries)
    if own_tokens:
        _ask_for_own_tokens(entries)
        settings = load_settings()
        key = f"Paste the key for {describe_model(settings)}, if it needs one."
        print(f"\n{key if settings.openai_base_url else OPENAI}\n{OTHER_PROVIDERS}")
        ask_for("OPENAI_API_KEY", model_answers)
    else:
        print(ONE_BOT)
        ask_for(SHARED_SETTING, partial(_check_shared_token, entries))
        if not load_settings().discord_token and typer.confirm("Give agents bots of their own?"):
            _ask_for_own_tokens(entries)
        print()
        choose_model()
    if any(entry.kind == "wolfram" for entry in entries):
        print(f"\n{MATHS}")
        ask_for("WOLFRAM_ALPHA_APPID", _check_app_id)
    print()
    _say_what_is_next(entries, load_settings())


def _ask_for_own_tokens(entries: list[Entry]) -> None:
    print(OWN_BOTS)
    for entry in entries:
        print(f"\n{entry.name}: {entry.description}")
        ask_for(f"DISCORD_{entry.key}_TOKEN", partial(_check_own_token, entry))


def _say_what_is_next(entries: list[Entry], settings: Settings) -> None:
    identities = identities_of(entries, settings)
    if not any(identity.token for identity in identities):
        print("These bots have no token. `parley up` runs a team with none in the playground.")
        return
    if not settings.discord_message_content:
        print(INTENT)
    links = "this link to add the bot" if len(identities) == 1 else "these links to add the bots"
    print(NEXT.format(links=f"{links} to your server"))
    asyncio.run(invite(entries, settings))


async def _check_shared_token(entries: list[Entry], settings: Settings) -> Outcome:
    findings, _, has_intent = await check_new_token(Identity.shared(entries, settings), settings)
    # With the setting on, any other bot that lacks the intent could no longer log in.
    is_ours_to_set = not (
        settings.bot_tokens or "discord_message_content" in settings.model_fields_set
    )
    if has_intent and is_ours_to_set:
        note = ok(
            "shared bot: it has the Message Content Intent, so DISCORD_MESSAGE_CONTENT is on."
        )
        return [*findings, note], {"DISCORD_MESSAGE_CONTENT": "true"}
    return findings, {}


async def _check_own_token(entry: Entry, settings: Settings) -> Outcome:
    identity = Identity.own(entry, settings)
    if settings.shares_token(entry.key):
        text = f"{entry.name}: that is {SHARED_SETTING}."
        raise Trouble(text, "Press Enter to share it, or click New Application for this bot.")
    findings, id, _ = await check_new_token(identity, settings)
    for key, other in settings.bot_tokens.items():
        if key != entry.key and (other == identity.token or settings.bot_ids.get(key) == id):
            text = f"{entry.name}: that is the application of DISCORD_{key}_TOKEN."
            raise Trouble(text, "Click New Application for each bot.")
    return findings, {f"DISCORD_{entry.key}_ID": str(id)}


async def _check_app_id(settings: Settings) -> Outcome:
    return [await check_maths(settings)], {}
