"""1,000 reminders fall due in five minutes, while two copies of Planner are killed in turn."""

import asyncio
import os
import sys
import tempfile
from contextlib import ExitStack

from parley.settings import load_settings
from tests.support.postgres import running_postgres
from tests.support.reminder_run import ReminderRun
from tests.support.scripted_model import ScriptedModel


async def main():
    async with ScriptedModel() as model:
        run = ReminderRun(load_settings(), model, seed=1)
        posted = await run.run(count=1000, seconds=300)
    print(f"reminders by how often they were posted: {dict(posted)}, through {run.kills} kills")
    return set(posted) != {1}


if __name__ == "__main__":
    with ExitStack() as stack:
        os.environ["DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        if "--postgres" in sys.argv:
            os.environ["DATABASE_URL"] = stack.enter_context(running_postgres()).new_database()
        sys.exit(asyncio.run(main()))
