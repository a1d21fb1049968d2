"""How often the real model's reading of a request to Planner gives the right time.

python -m benchmarks.planner_orders [CASES.yaml [RESULTS.jsonl]]

Each verdict is added to RESULTS.jsonl, so that a run can be resumed. The person is in Berlin, and
asks at noon on Thursday 7 January 2027. A case has `say`, and one of:

at      the time, or a list of the first times of a repeat. In Berlin, unless it has an offset
times   a cron expression with the same times
place   the zone that they give as theirs. With `asked`, Planner has just asked for it
order   the name of an order that has no time

A reading is wholly right if its time, `text`, `ask` and `channel` all are.
"""

import asyncio
import json
import sys
import tempfile
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import yaml

from agents.planner.interpreter import ZONE_WAS_ASKED, interpret, zone_of
from agents.planner.orders import SetZone, Timed
from agents.planner.rules import next_occurrence
from agents.roster import load_roster
from parley.errors import CallFailed
from parley.local import with_a_model
from parley.model import Model
from parley.settings import load_settings
from parley.store import Store
from tests.support.unit_chat import UnitChat, new_request

TEAM = UnitChat(**{entry.name: None for entry in load_roster() if entry.kind != "planner"})
HOME = "Europe/Berlin"
NOW = datetime(2027, 1, 7, 12, tzinfo=ZoneInfo(HOME)).timestamp()
CRON_TIMES_COMPARED = 12


def occurrences(rule, zone, first, count):
    found = [first]
    while rule and found[-1] and len(found) < count:
        found.append(next_occurrence(rule, zone, found[-1]))
    return found


def expected_times(case):
    if rule := case.get("times"):
        return occurrences(rule, HOME, next_occurrence(rule, HOME, NOW), CRON_TIMES_COMPARED)
    texts = case["at"] if isinstance(case["at"], list) else [case["at"]]
    moments = map(datetime.fromisoformat, texts)
    return [each.replace(tzinfo=each.tzinfo or ZoneInfo(HOME)).timestamp() for each in moments]


def offsets(zone):
    return [ZoneInfo(zone).utcoffset(datetime(2027, month, 1)) for month in range(1, 13)]


async def judge(case, order, request, model):
    """Whether the time is right, and whether the rest is."""
    if "order" in case:
        return type(order).__name__ == case["order"], True
    if "place" in case:
        zone = isinstance(order, SetZone) and await zone_of(order.place, request, model)
        return bool(zone) and offsets(zone) == offsets(case["place"]), True
    if not isinstance(order, Timed):
        return False, False
    named = getattr(order, "zone", "")
    zone = (named and await zone_of(named, request, model)) or HOME
    (rule, first), expected = order.schedule(zone, NOW), expected_times(case)
    given = [order.ask.lstrip("@").lower(), order.channel.lstrip("#").lower()]
    wanted = [case.get(key, "").lower() for key in ("ask", "channel")]
    return (
        occurrences(rule, zone, first, max(len(expected), 2)) == expected,
        case["text"].lower() in order.text.lower() and given == wanted,
    )


async def verdict_on(case, request, model):
    order = None
    try:
        order = await interpret(request, model, ZONE_WAS_ASKED if case.get("asked") else "")
        time, rest = await judge(case, order, request, model)
    except CallFailed as failure:
        order, time, rest = (order, failure), False, False
    return {"say": case["say"], "time": time, "whole": time and rest, "read": repr(order)}


async def main(cases, results, folder):
    settings = load_settings().model_copy(update={"data_dir": folder})
    results.touch()
    lines = results.read_text("utf-8").splitlines()
    done = {each["say"]: each for each in map(json.loads, lines)}
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        store, model = await stack.enter_async_context(Store(settings)), Model(settings)
        stack.push_async_callback(model.close)
        for case in (each for each in cases if each["say"] not in done):
            request = await new_request(settings, store, case["say"], TEAM, seconds=600)
            done[case["say"]] = verdict = await verdict_on(case, request, model)
            print(line := json.dumps(verdict, ensure_ascii=False), flush=True)
            with results.open("a", encoding="utf-8") as file:
                print(line, file=file)
    time, whole = (sum(done[case["say"]][key] for case in cases) for key in ("time", "whole"))
    print(f"Of {len(cases)}, {time} have the right time, and {whole} are wholly right.")


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".yaml")
    with tempfile.TemporaryDirectory() as name:
        results = Path(sys.argv[2]) if sys.argv[2:] else Path(name, "results.jsonl")
        asyncio.run(main(yaml.safe_load(path.read_text("utf-8")), results, Path(name)))
