"""What a day of the party costs as the village grows, with a scripted model and real recall.

python -m benchmarks.town [--ticks N] [RESIDENTS...]
"""

import argparse
import asyncio
import json
import time

import psutil
import yaml

from agents.town.loader import find, parse
from agents.town.private_town import private_town
from parley.settings import Settings
from tests.support.scripted_model import ScriptedModel
from tests.support.scripted_residents import scripted_resident


def cpu_seconds():
    """Of this process, which includes the scripted model, and of the embedder's."""
    me = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (me, *me.children()))


async def live_a_day(residents, ticks):
    content = yaml.load(find("party").read_text(encoding="utf-8"), yaml.BaseLoader)
    for character in content["residents"]:
        character["count"] = residents // len(content["residents"])
    content["calls_per_day"] = 1000  # so that the count shows what is needed, and not the cap
    workflow = parse(yaml.safe_dump(content), "party.yaml")
    async with ScriptedModel() as model:
        model.brain = scripted_resident
        began, began_cpu, most = time.perf_counter(), cpu_seconds(), 0
        async with private_town(workflow, 0, Settings(openai_base_url=model.url)) as run:
            async for _ in run.run_ticks(ticks or workflow.ticks_for(1)):
                model.requests.clear()
                if len(run.town.agenda) == 1:
                    most = max(most, *(each.calls_today for each in run.town.residents.values()))
            return {
                "residents": len(run.town.residents),
                "mean_calls": round(run.town.calls / len(run.town.residents), 1),
                "most_calls": most,
                "seconds": round(time.perf_counter() - began, 1),
                "cpu_seconds": round(cpu_seconds() - began_cpu, 1),
            }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[25, 250], metavar="RESIDENTS")
    parser.add_argument("--ticks", type=int, help="a whole day by default")
    options = parser.parse_args()
    for size in options.sizes:
        print(json.dumps(asyncio.run(live_a_day(size, options.ticks))), flush=True)
