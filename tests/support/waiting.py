import asyncio
import inspect
import os

import pytest


async def until(condition, seconds=60):
    """The condition's first true value. The time limit only turns a hang into a failure."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            await asyncio.sleep(0.01)


def required(program, name):
    """On a user's machine a missing program skips the test. In CI it fails it."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program
