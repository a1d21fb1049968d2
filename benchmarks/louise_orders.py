"""Says things to Louise with the model in use, and judges each by what changed in the world.

python -m benchmarks.louise_orders [GROUP ...] --results FILE [--count N]

The groups are in louise_orders.yaml. Each result is added to the file, from which a run goes on.
Every sale is confirmed, so that a misreading counts as wrong even where a person would cancel it.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from unittest.mock import patch

import yaml

from agents.louise import Louise, farm
from agents.louise.catalogue import BUILDINGS, CROPS
from agents.louise.storage import FarmStore
from agents.world import MONEY
from agents.world.tables import purse
from parley.local import with_a_model
from parley.people import Place
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.farm import Market
from tests.support.unit_chat import ADA, new_request

CASES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
GOODS = (*CROPS, "wood", "stones")
OTHERS = {"trader": "trader", "maria": "maria", "ada": purse(ADA.id)}
ALWAYS_JUDGED = {*GOODS, MONEY, *BUILDINGS, *OTHERS, "skills"}


def set_up(data, case):
    data.world.ledger.accounts["louise"] |= case.get("has", CASES["has"])
    Market.settle(data.world)
    for definition, lesson in CASES["skills"] if "stage" not in case else ():
        data.knowledge.learn(definition, lesson, ADA.id)
    data.knowledge.raise_stage(case.get("stage", 4))


def observe(data):
    world = data.world
    state = Counter(world.ledger.holdings("louise"))
    state.update(thing.kind for thing in world.things)
    state.update(f"{crop.item} plots" for crop in farm.crops(world))
    state["dry"] = len(farm.dry_crops(world))
    state["x"], state["y"] = world.inhabitant("louise").tile
    state[f"in {world.whereabouts('louise')}"] = 1
    for name, account in OTHERS.items():
        state[name] = sum(world.ledger.amount(account, item) for item in GOODS)
    state["skills"], state["stage"] = len(data.knowledge.skills()), data.knowledge.stage()
    state["tasks"] = len(data.tasks.queue() + data.tasks.results())
    return state


def is_right(changes, wanted):
    """Goods, buildings and skills may change only as wanted. With nothing wanted, nothing may."""
    judged = ALWAYS_JUDGED | set(wanted) if wanted else changes
    return all(
        changes.get(key, 0) == wanted.get(key, 0) for key in judged if wanted.get(key) != "any"
    )


async def run(settings, store, louise, server, case):
    change, routes = partial(FarmStore("louise", store).change, server), []

    async def keep_route(farm_store, server_id, report):
        routes.extend(report.get("route", ())[1:])
        return []

    await change(partial(set_up, case=case))
    before, replies, started = await change(observe), [], time.monotonic()
    with (
        patch("agents.louise.reports.illustrate", keep_route),
        patch("agents.louise.conversation.SALE_TIMEOUT", 0),  # no case waits for a crop
    ):
        for text in filter(None, (case["say"], case.get("then"))):
            chat, place = Market(store, server, clicks=[0, 0]), Place(server, 1)
            request = await new_request(settings, store, text, chat, 300, place=place)
            replies.append((await louise.respond(request)).text)
    after = await change(observe)
    after.subtract(before)
    changes = {key: n for key, n in (dict(after) | {"walked": len(routes)}).items() if n}
    return {
        "say": case["say"],
        "right": is_right(changes, case.get("changes", {})),
        "seconds": round(time.monotonic() - started, 1),
        "replies": replies,
        "changes": changes,
    }


async def main(groups, results, count):
    kept = await asyncio.to_thread(lambda: results.read_text() if results.exists() else "")
    done = {result["say"]: result for result in map(json.loads, kept.splitlines())}
    with tempfile.TemporaryDirectory() as folder, results.open("a", buffering=1) as file:
        settings = load_settings().model_copy(update={"data_dir": Path(folder)})
        async with with_a_model(settings) as settings, Store(settings) as store:
            entry = Entry(name="louise", kind="louise", options={"pace": 10_000})
            louise = Louise(entry, settings, store)
            for group in groups or CASES["groups"]:
                for case in (cases := CASES["groups"][group][:count]):
                    if case["say"] not in done:
                        result = await run(settings, store, louise, len(done) + 1, case)
                        done[case["say"]] = result
                        print(line := json.dumps(result, ensure_ascii=False), flush=True)
                        print(line, file=file)
                right = sum(done[case["say"]]["right"] for case in cases)
                median = statistics.median([done[case["say"]]["seconds"] for case in cases] or [0])
                print(f"{group}: {right} of {len(cases)}, median {median:.1f} s", flush=True)
            await louise.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--results", type=Path, required=True)
    parser.add_argument("--count", type=int, help="only the first so many of each group")
    asyncio.run(main(**vars(parser.parse_args())))
