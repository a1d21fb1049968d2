"""One bot's life, from log-in to shutdown. The supervisor runs this module once for each bot."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack

import aiohttp
import discord

from agents import create_agent
from agents.roster import WatchedRoster, entry_named, keep_as_last_good, or_last_good
from bots.client import Bot, create_bot, point_at
from parley.agent import Agent
from parley.errors import Outage, SetupError
from parley.logs import start_logging
from parley.processes import BAD_SETUP, LEAVE, LOG_IN, READY, run_until_stopped, wait_then_drain
from parley.roster import Entry
from parley.settings import Settings, load_settings
from parley.store import Store

TOKEN_REJECTED = 4004


async def run_bot(
    entry: Entry,
    settings: Settings,
    on_ready: Callable[[], object],
    orders: asyncio.Queue[str] | None = None,
) -> None:
    """Runs until it is cancelled. Raises SetupError if logging in again would not help.

    `orders` has the words of a supervisor, if there is one.
    """
    key = f"DISCORD_{entry.key}_TOKEN"
    if not (token := settings.token_of(entry.key)):
        raise SetupError(
            f"{key} is not set, nor is DISCORD_TOKEN. To try Parley with no keys, run: parley up"
        )
    key = key if entry.key in settings.bot_tokens else "DISCORD_TOKEN"
    point_at(settings.discord_api_base)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(settings))
        name = entry.name
        entry, agent = or_last_good(lambda: _create(name, settings, store))
        keep_as_last_good(entry)
        stack.push_async_callback(agent.close)
        bot = create_bot(entry, agent, settings, store, WatchedRoster())
        await stack.enter_async_context(bot)

        async def announce() -> None:
            await bot.listed.wait()
            on_ready()

        stack.callback(asyncio.create_task(announce()).cancel)
        try:
            await bot.login(token.get_secret_value())
            if settings.metrics_port is not None:
                from bots.metrics import serving_metrics

                await stack.enter_async_context(serving_metrics(bot, settings, bool(orders)))
            await wait_then_drain(_obey(bot, orders) if orders else bot.connect(), bot.drain)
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


def _create(name: str, settings: Settings, store: Store) -> tuple[Entry, Agent]:
    entry = entry_named(name)
    return entry, create_agent(entry, settings, store)


async def _obey(bot: Bot, orders: asyncio.Queue[str]) -> None:
    """Stays connected until the bot has retired or left. A bot that retires may yet be removed."""
    bot.may_log_in.clear()
    tasks = [asyncio.create_task(bot.connect())]
    ended: asyncio.Queue[asyncio.Task[None]] = asyncio.Queue()
    tasks[0].add_done_callback(ended.put_nowait)

    async def listen() -> None:
        while True:
            if (order := await orders.get()) == LOG_IN:
                bot.may_log_in.set()
            else:
                tasks.append(asyncio.create_task(bot.leave() if order == LEAVE else bot.retire()))
                tasks[-1].add_done_callback(ended.put_nowait)

    tasks.append(asyncio.create_task(listen()))
    try:
        (await ended.get()).result()
    finally:
        for task in tasks:
            task.cancel()


def main(name: str) -> int:
    try:
        settings = load_settings()
        start_logging(name, settings)
        entry = or_last_good(lambda: entry_named(name))
        orders: asyncio.Queue[str] = asyncio.Queue()
        running = run_bot(entry, settings, lambda: print(READY, flush=True), orders)
        run_until_stopped(running, lifeline=4, on_order=orders.put_nowait)
    except (SetupError, Outage) as error:
        print(error, file=sys.stderr)
        return BAD_SETUP if isinstance(error, SetupError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
