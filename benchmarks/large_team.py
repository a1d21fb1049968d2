"""The controller's first request with 100 agents: its size, and whether the right one is in it.

The agents and the questions in large_team.jsonl are model-written. It uses the real embedder,
unless EMBEDDING_MODEL names one that does not exist, which measures ranking by words alone.
"""

import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path

from parley.agent import Peer
from parley.settings import Settings, load_settings
from parley.store import Store
from tests.support.asking import Desk, TeamChat
from tests.support.scripted_model import ScriptedModel, finish

LINES = Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()
AGENTS = [json.loads(line) for line in LINES]
PEERS = [Peer(agent["name"], "prompt", agent["description"]) for agent in AGENTS]


async def main(folder):
    settings = Settings(data_dir=folder, embedding_model=load_settings().embedding_model)
    async with Store(settings) as store, ScriptedModel() as model:
        model.brain = lambda body: finish("Hello.")
        async with Desk(settings, store, model) as desk:
            ask = desk.hire("controller")
            cases = [agent for agent in AGENTS if "question" in agent]
            shown, ratios, seconds = 0, [], []
            for case in cases:
                await ask(case["question"], TeamChat(PEERS[:8]))
                began = time.monotonic()
                await ask(case["question"], TeamChat(sorted(PEERS, key=lambda peer: peer.name)))
                seconds.append(time.monotonic() - began)
                small, large = (len(json.dumps(body)) for body in model.requests[-2:])
                ratios.append(large / small)
                if case["name"].capitalize() in model.offered():
                    shown += 1
                else:
                    print(f"{case['name']} was not shown for: {case['question']}")
    print(f"The right one of {len(PEERS)} agents was shown for {shown} of {len(cases)} questions")
    print(f"The request was at most {max(ratios):.2f} times its size with 8 ({small} bytes)")
    print(f"A question took {statistics.median(seconds) * 1000:.0f} ms at the median")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
