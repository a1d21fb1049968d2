"""How often the real model reads a request to Planner rightly.

python -m benchmarks.planner_orders [CASES.yaml]
"""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from datetime import datetime
from itertools import islice
from pathlib import Path

import yaml
from cronsim import CronSim, CronSimError

from agents.planner.orders import interpret
from agents.roster import load_roster
from parley.errors import CallFailed
from parley.local import with_a_model
from parley.model import Model
from parley.settings import load_settings
from parley.store import Store
from tests.support.unit_chat import UnitChat, new_request

TEAM = UnitChat(**{entry.name: None for entry in load_roster() if entry.kind != "planner"})


def times(rule):
    return list(islice(CronSim(rule, datetime(2027, 1, 1)), 40))


def is_right(case, order):
    if "order" in case:
        return type(order).__name__ == case["order"]
    try:
        if "seconds" in case:
            is_on_time = abs(order.length.total_seconds() - case["seconds"]) < 30
        elif "times" in case:
            is_on_time = times(order.cron) == times(case["times"])
        else:
            days = case["day"] if isinstance(case["day"], list) else [case["day"]]
            is_on_time = order.day in days and order.time == case["time"]
    except (AttributeError, CallFailed, CronSimError):
        return False
    others = [(getattr(order, key, ""), case.get(key, "")) for key in ("ask", "channel", "zone")]
    has_text = case["text"].lower() in order.text.lower()
    return is_on_time and has_text and all(a.lower() == b.lower() for a, b in others)


async def main(cases, folder):
    settings, right = load_settings().model_copy(update={"data_dir": folder}), 0
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        store, model = await stack.enter_async_context(Store(settings)), Model(settings)
        stack.push_async_callback(model.close)
        for case in cases:
            request = await new_request(settings, store, case["say"], TEAM, seconds=600)
            try:
                order = await interpret(request, model, "")
            except CallFailed as failure:
                order = failure
            right += is_right(case, order)
            print(
                "right" if is_right(case, order) else "WRONG", case["say"], repr(order), flush=True
            )
    print(f"{right} of {len(cases)} right")


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".yaml")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(yaml.safe_load(path.read_text("utf-8")), Path(name)))
