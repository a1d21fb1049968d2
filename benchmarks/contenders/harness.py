"""What every contender shares: the task, its one tool, and a run for each line on stdin."""

import asyncio
import inspect
import sys
import time

import psutil

URL = sys.argv[1]
MODEL = "scripted"
TASK = "What is 48213 times 977, plus 15, divided by 4?"
DESCRIPTION = "Exact maths."
RESULTS = [47104101, 47104116, 11776029]
calls = []


def wolfram(query: str) -> str:
    """Exact maths.

    Args:
        query: The sum.
    """
    calls.append(query)
    return f"Result: {RESULTS[len(calls) - 1]}"


async def serve(run):
    """`run` does the task and gives the answer. A blocking one is called outside any event loop."""
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        calls.clear()
        answer, seconds = await (
            _timed(run)
            if inspect.iscoroutinefunction(run)
            else asyncio.to_thread(_timed_blocking, run)
        )
        assert len(calls) == 3 and "11776029" in str(answer), (calls, answer)
        print(seconds, psutil.Process().memory_info().rss, flush=True)


async def _timed(run):
    began = time.perf_counter()
    return await run(), time.perf_counter() - began


def _timed_blocking(run):
    began = time.perf_counter()
    return run(), time.perf_counter() - began
