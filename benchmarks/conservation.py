"""Random actions on one stored world from four processes, and then a count of all its goods.

usage: python benchmarks/conservation.py [ACTIONS] [--postgres]
"""

import argparse
import asyncio
import multiprocessing
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from agents.world import Refusal, Worlds
from parley.settings import Settings
from parley.store import Store
from tests.support.random_actions import all_goods, populate, random_action

PROCESSES = 4
SERVER = 1


def stopped_clock():
    """Nothing grows, so the goods must add up exactly."""
    return 0


async def act(settings, seed, count):
    chance, tally = Random(seed), Counter()
    async with Store(settings) as store:
        worlds = Worlds(store, stopped_clock)
        for _ in range(count):
            name, rule = random_action(chance)
            try:
                await worlds.change(SERVER, rule)
                tally[name] += 1
            except Refusal:
                tally["refused"] += 1
    return tally


def work(settings, seed, count):
    return asyncio.run(act(settings, seed, count))


async def count_goods(settings):
    async with Store(settings) as store:
        worlds = Worlds(store, stopped_clock)
        await worlds.change(SERVER, populate)
        return all_goods(await worlds.snapshot(SERVER))


def main(actions, postgres):
    with ExitStack() as stack:
        settings = Settings(data_dir=stack.enter_context(tempfile.TemporaryDirectory()))
        if postgres:
            from tests.support.postgres import running_postgres

            settings = Settings(database_url=stack.enter_context(running_postgres()).new_database())
        before, started = asyncio.run(count_goods(settings)), time.monotonic()
        with multiprocessing.get_context("spawn").Pool(PROCESSES) as pool:
            jobs = [(settings, seed, actions // PROCESSES) for seed in range(PROCESSES)]
            tally = sum(pool.starmap(work, jobs), Counter())
        seconds, after = time.monotonic() - started, asyncio.run(count_goods(settings))
    cpu = os.times().children_user + os.times().children_system
    print(f"{tally.total()} actions in {seconds:.0f} s ({cpu:.0f} s of CPU): {dict(tally)}")
    print(f"before: {before}\nafter:  {after}")
    print("conserved" if before == after else "NOT CONSERVED")
    return before != after


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("actions", type=int, nargs="?", default=100_000)
    parser.add_argument("--postgres", action="store_true", help="in a throwaway server")
    arguments = parser.parse_args()
    sys.exit(main(arguments.actions, arguments.postgres))
