"""Times `parley up` with a model endpoint set, and weighs each process after some questions.

With --one-token, it starts the team twice on one token in a playground with all Discord's limits,
and times the answer to a question that is asked as soon as Admin is online.
"""

import asyncio
import contextlib
import os
import statistics
import sys
import tempfile
import time
from asyncio.subprocess import PIPE
from pathlib import Path

import aiohttp
import psutil

from agents.roster import load_roster
from playground import Playground
from tests.support.command import parley
from tests.support.scripted_model import ScriptedModel
from tests.support.waiting import until

STARTS = 5
QUESTIONS = 20


async def ask_in_the_page(url):
    async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/page") as page:
        channel = (await page.receive_json())["channels"][0]["id"]
        for number in range(QUESTIONS):
            await page.send_json({"type": "say", "channel": channel, "text": f"@Admin {number}*7"})
            while "The final answer is" not in await page.receive_str():
                pass


async def start(model, weigh):
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        up = await asyncio.create_subprocess_exec(
            *(Path(sys.executable).with_name("parley"), "up", "--port", "0", *sys.argv[1:]),
            cwd=folder,
            env=os.environ | {"OPENAI_BASE_URL": model.url},
            stdout=PIPE,
        )
        await up.stdout.readuntil(b"Open ")
        seconds = time.monotonic() - began
        if weigh:
            await ask_in_the_page((await up.stdout.readline()).split()[0].decode())
            for child in psutil.Process(up.pid).children(recursive=True):
                print(f"{child.memory_info().rss / 2**20:6.1f} MiB", *child.cmdline()[3:])
        up.terminate()
        await up.wait()
        return seconds


async def start_on_one_token(chat, account, env):
    ada, channel, traffic = chat.add_person("ada"), chat.add_channel("room"), []
    posted = chat.messages.by_channel[channel.id].values()
    chat.api.observers[:] = [traffic.append]
    began, waiting = time.monotonic(), {entry.name for entry in load_roster()} - {"artist"}
    async with parley("up", DISCORD_TOKEN=account.token, **env) as up:
        await until(lambda: chat.gateway.is_online(account.user))
        online = time.monotonic() - began
        ada.say(channel, "@Parley 6*7")
        await until(lambda: any("The final answer is 42" in each.content for each in posted))
        answered = time.monotonic() - began
        while waiting:
            await up.stdout.readuntil(b"Ready: ")
            waiting -= set((await up.stdout.readline()).decode().strip().split(", "))
        ready = time.monotonic() - began
    replaced = sum(each.method == "PUT" and each.route.endswith("commands") for each in traffic)
    print(
        f"Admin online in {online:.1f} s, its answer from Wolfram in {answered:.1f} s, "
        f"all ready in {ready:.0f} s; "
        f"{len(account.user.commands)} commands, replaced {replaced} times; "
        f"{sum(each.status == 429 for each in traffic)} requests and "
        f"{chat.gateway.refused_logins} log-ins refused"
    )


async def one_token():
    async with ScriptedModel() as model, Playground() as chat:
        account = chat.add_bot("Parley", is_shared=True)
        env = {"DISCORD_API_BASE": chat.api_base, "OPENAI_BASE_URL": model.url}
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for _ in range(2):
                await start_on_one_token(chat, account, env)
                await asyncio.sleep(5)  # Discord's gap between log-ins would count otherwise


async def main():
    async with ScriptedModel() as model:
        seconds = [await start(model, weigh=not number) for number in range(STARTS)]
    print(f"ready in {statistics.median(seconds):.1f} s at the median, {max(seconds):.1f} at worst")


if __name__ == "__main__":
    asyncio.run(one_token() if sys.argv[1:] == ["--one-token"] else main())
