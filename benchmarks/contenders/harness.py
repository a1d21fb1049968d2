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
RESULTS = {"48213 * 977": 47104101, "47104101 + 15": 47104116, "47104116 / 4": 11776029}
calls = []


def wolfram(query: str) -> str:
    """Exact maths.

    Args:
        query: The sum.
    """
    calls.append(query)
    return f"Result: {RESULTS[query]}"


async def serve(run):
    """`run` does the task and gives the answer. A blocking one is called outside any event loop."""
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        calls.clear()
        answer, elapsed, busy = await (
            _timed(run)
            if inspect.iscoroutinefunction(run)
            else asyncio.to_thread(_timed_blocking, run)
        )
        assert calls == list(RESULTS) and "11776029" in str(answer), (calls, answer)
        print(elapsed, busy, psutil.Process().memory_info().rss, flush=True)


async def _timed(run):
    began, used = time.perf_counter(), time.process_time()
    return await run(), time.perf_counter() - began, time.process_time() - used


def _timed_blocking(run):
    began, used = time.perf_counter(), time.process_time()
    return run(), time.perf_counter() - began, time.process_time() - used
