"""One bot's life, from log-in to shutdown. The supervisor runs this module once for each bot."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack

import aiohttp
import discord

from agents import create_agent
from agents.roster import load_roster
from bots.client import create_bot, point_at
from parley.errors import Outage, SetupError
from parley.logs import start_logging
from parley.processes import BAD_SETUP, READY, run_until_stopped, wait_then_drain
from parley.roster import Entry, select
from parley.settings import Settings, load_settings
from parley.store import Store

TOKEN_REJECTED = 4004


async def run_bot(entry: Entry, settings: Settings, on_ready: Callable[[], object]) -> None:
    """Runs until it is cancelled. Raises SetupError if logging in again would not help."""
    key = f"DISCORD_{entry.key}_TOKEN"
    if not (token := settings.token_of(entry.key)):
        raise SetupError(
            f"{key} is not set, nor is DISCORD_TOKEN. To try Parley with no keys, run: parley up"
        )
    key = key if entry.key in settings.bot_tokens else "DISCORD_TOKEN"
    point_at(settings.discord_api_base)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings))
        agent = create_agent(entry, settings, store)
        stack.push_async_callback(agent.close)
        bot = await stack.enter_async_context(create_bot(entry, agent, settings, store))

        async def announce() -> None:
            await bot.listed.wait()
            on_ready()

        stack.callback(asyncio.create_task(announce()).cancel)
        try:
            await bot.login(token.get_secret_value())
            if settings.metrics_port is not None:
                from bots.metrics import serving_metrics

                await stack.enter_async_context(serving_metrics(bot, settings))
            await wait_then_drain(bot.connect(), bot.drain)
        except (aiohttp.ClientError, discord.DiscordServerError, TimeoutError) as error:
            raise Outage(
                f"{entry.name} cannot reach {settings.discord_api_base}: {error}"
            ) from None
        except discord.PrivilegedIntentsRequired:
            raise SetupError(
                f"DISCORD_MESSAGE_CONTENT is on, but {entry.name}'s application does not have the "
                "Message Content intent. Turn it on in the Developer Portal, under Bot."
            ) from None
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code != TOKEN_REJECTED:
                raise
            raise SetupError(
                f"{key} was rejected. Reset the token in the Developer Portal, under Bot."
            ) from None


def main(name: str) -> int:
    try:
        settings = load_settings()
        start_logging(name, settings)
        [entry] = select(load_roster(), [name])
        run_until_stopped(run_bot(entry, settings, lambda: print(READY, flush=True)), lifeline=4)
    except (SetupError, Outage) as error:
        print(error, file=sys.stderr)
        return BAD_SETUP if isinstance(error, SetupError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
