"""Times `parley up` with a model endpoint set, and weighs each process after some questions."""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from asyncio.subprocess import PIPE
from pathlib import Path

import aiohttp
import psutil

from tests.support.scripted_model import ScriptedModel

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


async def main():
    async with ScriptedModel() as model:
        seconds = [await start(model, weigh=not number) for number in range(STARTS)]
    print(f"ready in {statistics.median(seconds):.1f} s at the median, {max(seconds):.1f} at worst")


if __name__ == "__main__":
    asyncio.run(main())
