import asyncio
import inspect


async def until(condition, seconds=60):
    """The condition's first true value. The time limit only turns a hang into a failure."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            await asyncio.sleep(0.01)
