"""The `parley` command, as a real process."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

PARLEY = Path(sys.executable).with_name("parley")


@asynccontextmanager
async def parley(*arguments, **env):
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "limit": 2**24}
    process = await asyncio.create_subprocess_exec(
        PARLEY, *arguments, env=os.environ | env, **pipes
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
            await process.communicate()


async def run_parley(*arguments, stdin="", **env):
    """The exit code, stdout and stderr."""
    async with parley(*arguments, **env) as process:
        out, err = await process.communicate(stdin.encode())
        return process.returncode, out.decode(), err.decode()


async def page_url(up):
    await up.stdout.readuntil(b"Open ")
    return (await up.stdout.readline()).split()[0].decode()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
