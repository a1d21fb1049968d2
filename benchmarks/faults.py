"""1,000 questions from 50 people through kills, drops, repeated events and HTTP errors."""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import ExitStack

from tests.support.fault_run import FaultRun
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel


async def main(options, env):
    began = time.monotonic()
    async with ScriptedModel() as model:
        run = FaultRun(model, options.seed)
        verdicts = await run.run(options.people, options.each, **env)
    print(f"faults: {dict(run.faults)}")
    print(f"questions: {dict(verdicts)}, in {time.monotonic() - began:.0f} s")
    return set(verdicts) != {"right"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--each", type=int, default=20, help="questions from each person")
    options = parser.parse_args()
    with ExitStack() as stack:
        env = {"DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory())}
        if options.postgres:
            env["DATABASE_URL"] = stack.enter_context(running_postgres()).new_database()
        sys.exit(asyncio.run(main(options, env)))
