"""Ways to take the store away for a while."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

import psutil


@asynccontextmanager
async def locked(path):
    with closing(sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)) as lock:
        await asyncio.to_thread(lock.execute, "BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def stopped(postgres):
    await asyncio.to_thread(postgres.control, "stop")
    try:
        yield
    finally:
        await asyncio.to_thread(postgres.control, "start")


@asynccontextmanager
async def disk_full(processes):
    """Every write that these processes make to a file fails. Only on Linux."""

    def limit(size):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(process.pid).rlimit(
                    psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY)
                )

    limit(0)
    try:
        yield
    finally:
        limit(psutil.RLIM_INFINITY)
