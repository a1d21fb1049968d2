"""Whether an MCP bot makes the right call, on the Berkeley Function Calling Leaderboard's cases.

    python -m benchmarks.bfcl CASES.jsonl COUNT RESULTS.jsonl

Each case's functions become a real MCP server. A case with a `ground_truth` needs that call, and
one without needs none. Only the first call counts, so the server answers with an error, which ends
the request. A second run goes on where the first stopped.
"""

import asyncio
import json
import re
import sys
import tempfile
from pathlib import Path

from agents import create_agent
from parley.local import with_a_model
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.unit_chat import new_request

SERVER = Path(__file__).with_name("bfcl_server.py")


def is_accepted(given, accepted):
    """As the leaderboard compares: "" allows leaving it out, and strings ignore case and signs."""
    if isinstance(accepted, dict):
        return (
            isinstance(given, dict)
            and given.keys() <= accepted.keys()
            and all(
                any(is_accepted(given.get(name, ""), option) for option in options)
                for name, options in accepted.items()
            )
        )
    if isinstance(accepted, list):
        is_as_long = isinstance(given, list) and len(given) == len(accepted)
        return is_as_long and all(map(is_accepted, given, accepted))
    if isinstance(accepted, str) and isinstance(given, str):
        return len({re.sub(r"[ ,./\-_*^]", "", each).lower() for each in (given, accepted)}) == 1
    return given == accepted


def is_right(case, call):
    if "ground_truth" not in case or not call:
        return "ground_truth" not in case and not call
    [(name, accepted)] = case["ground_truth"][0].items()
    return call["name"] == name and is_accepted(call["arguments"], accepted)


async def attempt(case, settings, store):
    functions, record = settings.data_dir / "functions.json", settings.data_dir / case["id"]
    functions.write_text(json.dumps(case["function"]))
    command = [sys.executable, str(SERVER), str(functions), str(record)]
    entry = Entry(name="tools", kind="mcp", description="Has some tools.", command=command)
    agent = create_agent(entry, settings, store)
    try:
        text = case["question"][0][-1]["content"]
        reply = await agent.respond(await new_request(settings, store, text, seconds=600))
    finally:
        await agent.close()
    call = json.loads(record.read_text()) if record.exists() else None
    return {"id": case["id"], "call": call, "reply": reply.text}


async def main(cases, results, folder):
    lines = results.read_text().splitlines() if results.exists() else []
    done = {row["id"]: row for row in map(json.loads, lines)}
    settings = load_settings().model_copy(update={"data_dir": folder})
    async with with_a_model(settings) as settings, Store(settings) as store:
        for case in cases:
            if case["id"] not in done:
                done[case["id"]] = row = await attempt(case, settings, store)
                with results.open("a") as file:
                    print(json.dumps(row), file=file)
                print("right" if is_right(case, row["call"]) else "WRONG", row, flush=True)
    print(
        f"{sum(is_right(case, done[case['id']]['call']) for case in cases)} of {len(cases)} right"
    )


if __name__ == "__main__":
    source, count, results = sys.argv[1:]
    cases = list(map(json.loads, Path(source).read_text("utf-8").splitlines()))[: int(count)]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(cases, Path(results), Path(folder)))
