"""The real model's right answers on WikiTableQuestions, with Analyst and with Admin alone.

    python -m benchmarks.analyst_wikitables FOLDER RESULTS.jsonl [--count 20] [--seed 1]

FOLDER has the tables as CSV, and questions.jsonl with `id`, `question`, `file` and `answers`.
Admin has no teammate here, so it reads the file in its prompt, or searches one that is too long.
A second run goes on where the first stopped, and a larger count keeps the earlier sample.

An answer is right if the model's own words contain every expected one. What code prints under them
does not count. That is lenient, since an answer may name other values too, so read the results.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from agents import create_agent
from agents.roster import load_roster
from parley.errors import LimitReached
from parley.figures import SPELLED, numbers_in, read_number, spelled_value
from parley.local import with_a_model
from parley.settings import load_settings
from parley.store import Store
from parley_cli.ask import DAILY_LIMITS
from tests.support.asking import attachment
from tests.support.unit_chat import new_request

AGENTS = ("analyst", "admin")
SECONDS = 900


def is_right(answer, expected):
    numbers = {value for _, value in numbers_in(answer)}
    numbers |= {spelled_value(words) for words in re.findall(SPELLED, answer.lower()) if words}

    def words(text):
        return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])

    return all(
        words(each) in words(answer) if (value := read_number(each)) is None else value in numbers
        for each in expected
    )


async def answer(agent, case, folder, settings, store):
    table = attachment("results.csv", (folder / case["file"]).read_bytes())
    request = await new_request(settings, store, case["question"], seconds=SECONDS, files=[table])
    began = time.monotonic()
    try:
        reply = await agent.respond(request)
        said, receipts = (reply.transcript or {}).get("FinalAnswer", ""), reply.receipts
        said = said if reply.status == "answered" else ""
    except LimitReached as limit:
        said, receipts = "", [str(limit)]
    row = {"agent": agent.name, "id": case["id"], "expected": case["answers"], "answer": said}
    return row | {"receipts": receipts, "seconds": round(time.monotonic() - began, 1)}


async def main(cases, folder, results, scratch):
    lines = results.read_text("utf-8").splitlines() if results.exists() else []
    done = {(row["agent"], row["id"]): row for row in map(json.loads, lines)}
    settings = load_settings().model_copy(
        update={"data_dir": scratch} | dict.fromkeys(DAILY_LIMITS)
    )
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        store = await stack.enter_async_context(Store(settings))
        agents = [create_agent(e, settings, store) for e in load_roster() if e.name in AGENTS]
        for agent in agents:
            stack.push_async_callback(agent.close)
        for case, agent in ((case, agent) for case in cases for agent in agents):
            if (key := (agent.name, case["id"])) not in done:
                done[key] = row = await answer(agent, case, folder, settings, store)
                print(
                    "right" if is_right(row["answer"], case["answers"]) else "WRONG",
                    row,
                    flush=True,
                )
                with results.open("a", encoding="utf-8") as file:
                    print(json.dumps(row), file=file)
    for name in AGENTS:
        rows = [done[name, case["id"]] for case in cases]
        right = sum(is_right(row["answer"], row["expected"]) for row in rows)
        median = statistics.median(row["seconds"] for row in rows)
        print(f"{name}: {right} of {len(rows)} right, in {median:.0f} s at the median")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    questions = (args.folder / "questions.jsonl").read_text("utf-8").splitlines()
    random.Random(args.seed).shuffle(questions)
    sample = [json.loads(line) for line in questions[: args.count]]
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(sample, args.folder, args.results, Path(name)))
