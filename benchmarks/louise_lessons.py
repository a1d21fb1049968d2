"""Teaches Louise with the model in use: her stages, then skills that are asked for in other words.

python benchmarks/louise_lessons.py [stages] [skills]
"""

import asyncio
import re
import sys
import tempfile
import time
from pathlib import Path

import yaml

sys.path.insert(0, str(Path(__file__).parents[1]))

from agents.louise import Louise
from parley.local import with_a_model
from parley.people import Place
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from tests.support.unit_chat import new_request

CASES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
SKILL = re.compile(r"[`(]do ([a-z ]+)[`)]")


async def talk(settings, store, server, texts, stage=0):
    """Yields each reply of a newly started Louise."""
    entry = Entry(name="louise", kind="louise", options={"stage": stage, "pace": 10_000})
    louise = Louise(entry, settings, store)
    try:
        for text in texts:
            started = time.monotonic()
            request = await new_request(settings, store, text, seconds=300, place=Place(server, 1))
            reply = (await louise.respond(request)).text
            print(f"{time.monotonic() - started:5.1f} s  {text}\n         {reply!r}", flush=True)
            yield reply
    finally:
        await louise.close()


async def stages(settings, store):
    for server, lessons in enumerate(CASES["teachers"], 1):
        replies = [reply async for reply in talk(settings, store, server, lessons)]
        fluent = [n for n, reply in enumerate(replies, 1) if "Stage 4" in reply]
        print(f"Teacher {server}: stage 4 after {fluent[0] if fluent else 'none of the'} messages")


async def skills(settings, store):
    learnt = ["learnt" in reply async for reply in talk(settings, store, 99, CASES["skills"], 4)]
    print(f"{sum(learnt)} of {len(learnt)} skills learnt")
    for group in ("requests", "new_requests"):
        texts, meant = zip(*CASES[group], strict=True)
        done = [SKILL.search(reply) async for reply in talk(settings, store, 99, texts, 4)]
        right = sum((found and found[1]) == name for found, name in zip(done, meant, strict=True))
        print(f"{group}: {right} of {len(meant)} right")


async def main(parts):
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings().model_copy(update={"data_dir": Path(folder)})
        async with with_a_model(settings) as settings, Store(settings) as store:
            for part in parts or ("stages", "skills"):
                await {"stages": stages, "skills": skills}[part](settings, store)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
