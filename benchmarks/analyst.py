"""Analyst's time and memory, beside DuckDB alone. It needs no model, and Linux or macOS.

    python -m benchmarks.analyst [--rows 100000,1000000] [--repeats 3]

A sum by group is timed from the request to the reply, with the worker's start. DuckDB alone is
timed in a process that has already started, on as many threads, both querying the file directly
and loading it first. The untidy file has a title, semicolons, decimal commas and a row of totals.
The irregular one also has a word among its amounts, so it is read cell by cell.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import duckdb
import psutil

from agents import create_agent
from agents.analyst.sql.worker import SETTINGS
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from tests.support.asking import attachment
from tests.support.unit_chat import new_request

QUERY = "SELECT region, sum(amount) FROM {} GROUP BY 1 ORDER BY 1"
PROGRAM = "```python\nprint(sum(n * n for n in range(1000)))\n```"
DAYS = [date(2024, 1, 1) + timedelta(n) for n in range(366)]


def files(count):
    """The clean file, the untidy one, and the North's sum as it should be printed."""
    draw = random.Random(1)
    regions = ["North", "South", "East", "West"]
    rows = [
        (draw.choice(DAYS), draw.choice(regions), draw.randint(1, 20), draw.randint(1, 99_999))
        for _ in range(count)
    ]
    spelled = {day: f"{day:%d.%m.%Y}" for day in DAYS}
    clean = "".join(f"{d},{r},{n},{c // 100}.{c % 100:02}\n" for d, r, n, c in rows)
    untidy = "".join(f"{spelled[d]};{r};{n};{c // 100},{c % 100:02} €\n" for d, r, n, c in rows)
    north = sum(cents for _, region, _, cents in rows if region == "North")
    return (
        f"day,region,items,amount\n{clean}".encode(),
        f"Sales\n\nday;region;items;amount\n{untidy}Total;;;1 €\n".encode(),
        f"{north // 100}.{north % 100:02}",
    )


def alone(path, loads_first):
    with duckdb.connect(config={"threads": SETTINGS["threads"]}) as connection:
        began = time.perf_counter()
        if loads_first:
            connection.execute(f"CREATE TABLE sales AS FROM '{path}'")
        connection.execute(QUERY.format("sales" if loads_first else f"'{path}'")).fetchall()
        return time.perf_counter() - began


async def watch_memory(sizes):
    while True:
        with suppress(psutil.Error):
            sizes += [child.memory_info().rss for child in psutil.Process().children()]
        await asyncio.sleep(0.05)


async def main(counts, repeats, folder):
    settings = Settings(data_dir=folder, openai_base_url="http://127.0.0.1:9/v1")
    async with Store(settings) as store:
        agent = create_agent(Entry(name="analyst", kind="analyst"), settings, store)

        async def measure(text, expected, data=None, repeats=repeats):
            times, sizes = [], [0]
            watching = asyncio.create_task(watch_memory(sizes))
            for _ in range(repeats):
                sent = [attachment("sales.csv", data)] if data else []
                request = await new_request(settings, store, text, seconds=900, files=sent)
                began = time.perf_counter()
                reply = await agent.respond(request)
                times.append(time.perf_counter() - began)
                assert expected in reply.text, reply
            watching.cancel()
            return f"{statistics.median(times):.2f} s, {max(sizes) >> 20} MiB"

        await measure(PROGRAM, "332833500", repeats=1)  # builds the sandbox, if need be
        print("A small program:", await measure(PROGRAM, "332833500"))
        sql = f"```sql\n{QUERY.format('sales')}\n```"
        for count in [10, *counts]:
            clean, untidy, north = files(count)
            (path := folder / "sales.csv").write_bytes(clean)
            direct, loaded = (
                statistics.median(alone(path, loads_first) for _ in range(repeats))
                for loads_first in (False, True)
            )
            print(f"{count:,} rows. DuckDB alone: {direct:.2f} s, or {loaded:.2f} s with loading")
            print("  Analyst, clean:", await measure(sql, north, clean))
            print("  Analyst, untidy:", await measure(sql, north, untidy))
            irregular = untidy.replace(b"Total;", b"31.01.2024;West;1;unpaid\nTotal;")
            print("  Analyst, irregular:", await measure(sql, north, irregular, 1), flush=True)
        await agent.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", default="100000,1000000")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main([*map(int, args.rows.split(","))], args.repeats, Path(name)))
