"""1,000 questions from 50 people through kills, store outages, drops and HTTP errors.

The last 50 come during a 35 s outage, and no restart or reconnection follows it: either would read
the channels again, and so hide a dropped question. Wolfram's next process starts before the old
one gets SIGTERM, since Admin would rightly report a stopped Wolfram as offline.

To check the benchmark itself, plant a fault and run it with `--each 4`, which asks 200 questions:

    bots/runs/responder.py     every tool is safe to repeat    approvals with two actions each
    bots/outbound/sending.py   messages have no nonce          a call that is made twice
    bots/outages.py            nothing is tried again          questions with no reply
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.fault_run import NAMES, FaultRun
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel

SHARING = {"own": (), "one": NAMES, "mixed": ("admin", "clerk")}


async def main(options, folder, postgres):
    began = time.monotonic()
    env = {"DATABASE_URL": postgres.new_database()} if postgres else {}
    async with ScriptedModel() as model:
        run = FaultRun(model, folder, options.seed, postgres)
        verdicts = await run.run(options.people, options.each, SHARING[options.tokens], **env)
    print(f"faults: {dict(run.faults)}")
    print(f"questions: {dict(verdicts)}, in {time.monotonic() - began:.0f} s")
    return set(verdicts) != {"right"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tokens", choices=SHARING, default="own")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--each", type=int, default=20, help="questions from each person")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(running_postgres()) if options.postgres else None
        sys.exit(asyncio.run(main(options, folder, postgres)))
