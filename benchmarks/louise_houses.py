"""Has Louise build a house on 50 seeded maps, with a model as her planner.

python benchmarks/louise_houses.py scripted   a planner that gives the same plan every time
python benchmarks/louise_houses.py model      the model in use, on five wordings of the goal
python benchmarks/louise_houses.py plain      as she ships, where code reads "Build a house"
"""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import asdict
from pathlib import Path
from unittest.mock import AsyncMock, patch

from parley.settings import Settings

sys.path.insert(0, str(Path(__file__).parents[1]))

from agents.louise import Louise
from agents.louise.farmstead import Farmstead
from parley.completions import Completion
from parley.local import with_a_model
from parley.model import Model
from parley.people import Place
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.scripted_model import ScriptedModel
from tests.support.unit_chat import new_request

WORDINGS = (
    "Build a house",
    "We need a house",
    "It would be good if the farm had a cottage on it",
    "Make us somewhere to live",
    "Gather timber and erect a home with it",
)


def asking_once(complete, kept):
    """The local model's temperature is 0, so the same prompt need not be sent twice."""
    answers = json.loads(kept.read_bytes()) if kept.exists() else {}

    async def cached(model, messages, budget, **options):
        if (key := json.dumps([messages, options])) not in answers:
            answers[key] = asdict(await complete(model, messages, budget, **options))
            await asyncio.to_thread(kept.write_text, json.dumps(answers))
        return Completion(**answers[key])

    return cached


def result(books):
    houses = [thing.kind for thing in books.world.things].count("house")
    return houses == 1, [(task.plan, task.work.ticks) for task in books.tasks.results()]


async def main(planner, maps, answers):
    async with AsyncExitStack() as stack:
        given = dict(load_settings()) | {
            "data_dir": stack.enter_context(tempfile.TemporaryDirectory())
        }
        if planner == "model":
            given |= dict(await stack.enter_async_context(with_a_model(Settings(**given))))
            cached = asking_once(Model.complete, answers or Path(given["data_dir"], "answers.json"))
            stack.enter_context(patch.object(Model, "complete", cached))
        else:
            model = await stack.enter_async_context(ScriptedModel())
            model.brain = lambda _: "[do=pick up axe; chop 5; build house]"
            given |= {"openai_base_url": model.url, "openai_model": "scripted"}
        if planner != "plain":
            stack.enter_context(patch("agents.louise.hearing.hear", return_value=None))
        stack.enter_context(patch("agents.louise.reports.illustrate", AsyncMock(return_value=[])))
        settings = type(load_settings()).model_validate(given)
        store = await stack.enter_async_context(Store(settings))
        entry = Entry(name="louise", kind="louise", options={"stage": 4, "pace": 10_000})
        stack.push_async_callback((louise := Louise(entry, settings, store)).close)

        wordings = WORDINGS if planner == "model" else WORDINGS[:1]
        for index, goal in enumerate(wordings):
            built, plans, ticks = 0, Counter(), []
            for server in range(index * maps + 1, index * maps + maps + 1):  # which seeds its map
                place = Place(server, 1)
                await louise.respond(
                    await new_request(settings, store, goal, seconds=300, place=place)
                )
                is_built, tasks = await Farmstead("louise", store).change(server, result)
                built += is_built
                plans.update(plan for plan, _ in tasks)
                ticks += [count for _, count in tasks]
            median = statistics.median(ticks or [0])
            print(f"{goal}: {built} of {maps}, median {median:g} ticks, {dict(plans)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("planner", choices=("scripted", "model", "plain"))
    parser.add_argument("--maps", type=int, default=50, help="for each wording")
    parser.add_argument("--answers", type=Path, help="keeps the model's, so that a run can go on")
    asyncio.run(main(**vars(parser.parse_args())))
