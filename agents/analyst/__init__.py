"""Analyst answers questions about tables, draws charts, and runs Python in a sandbox.

- calls.py has its tools, and workbench.py carries them out. outcomes.py words what came of each.
- files.py gathers a request's files, and briefing.py tells the model about them.
- database.py starts the worker in sql/, and programs.py the one in sandbox/.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace

from agents.analyst.briefing import data_for, fixed_brief, summary
from agents.analyst.calls import TOOLBOX, Chart, Order, Run, Sql, written_out
from agents.analyst.database import Database
from agents.analyst.files import Files, gather
from agents.analyst.outcomes import Outcome, of_table
from agents.analyst.programs import Sandbox
from agents.analyst.sql.records import Answer
from agents.analyst.workbench import Workbench
from parley.agent import Agent, File, Reply, Request, Result, Status
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.loop import declare_prompts, solve
from react.messages import Brief
from react.tools import ToolCall
from react.transcript import Action

MOST_BUSY = 2  # workers that are reading tables or running a query
NOTHING_GIVEN = "Send me a table or a program, and say what you want to know."


class Analyst(Agent):
    example = "how many primes are there below 100,000?"
    default_time_limit = 600
    reads_quotes = True
    guards_its_actions = True

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._model = Model(settings, options.model)
        self._sandbox = Sandbox()
        self._slots = asyncio.Semaphore(MOST_BUSY)

    async def respond(self, request: Request) -> Reply:
        files = await gather(request)
        async with aclosing(Database(files.data, self._slots)) as database:
            bench = Workbench(request, files, database, self._sandbox)
            if call := written_out(request.text, files.programs(True) or files.programs()):
                reply = await _as_written(call, bench)
            elif request.text:
                reply = await self._with_model(request, files, bench)
            else:
                loaded = await bench.tables()
                text = summary(loaded.tables) if loaded.tables else NOTHING_GIVEN
                reply = Reply(text, receipts=_read(loaded))
        return replace(
            reply, receipts=[*reply.receipts, *(n for n in files.notes if n not in reply.text)]
        )

    async def declare_prompts(self) -> None:
        await declare_prompts(self._model, self._brief(has_tables=True, has_programs=False))

    async def close(self) -> None:
        await asyncio.gather(self._model.close(), self._sandbox.close())

    def _brief(self, has_tables: bool, has_programs: bool) -> Brief:
        return fixed_brief(self.name, self._persona, has_tables, has_programs, self._model.has_aids)

    async def _with_model(self, request: Request, files: Files, bench: Workbench) -> Reply:
        loaded, _ = await asyncio.gather(bench.tables(), self._model.prepare())
        unread = [*loaded.notes, *files.notes]
        has_sent_files = request.files or any(quote.files for quote in request.quoted)
        if unread and has_sent_files and not (loaded.tables or files.programs()):
            return Reply("\n".join(unread), "gave_up")
        brief = replace(
            self._brief(bool(loaded.tables), bool(files.programs())),
            question=request.text,
            data=await asyncio.to_thread(data_for, request, files, loaded, self._model.room),
        )
        done: list[Outcome] = []

        async def act(action: Action, room: int) -> Result:
            call = TOOLBOX.typed(ToolCall(action.tool, json.loads(action.input)))
            done.append(outcome := await bench.do(call))
            # That the person's own program fails may be the very answer.
            is_faulty = outcome.has_failed and not isinstance(call, Run)
            return Result(outcome.text, receipts=outcome.receipts, is_faulty=is_faulty)

        reply = await solve(request, self._model, brief, act)
        ran_nothing = ["I ran no query or program."] * (not done and reply.status == "answered")
        is_shown = done and reply.status == "answered"  # else the text has what was found
        return replace(
            reply,
            text=f"{reply.text}\n\n{done[-1].exhibit}".strip() if is_shown else reply.text,
            files=[*_files_of(done), *reply.files],
            receipts=[*reply.receipts, *ran_nothing, *_read(loaded)],
        )


async def _as_written(call: Order, bench: Workbench) -> Reply:
    loaded = await bench.tables() if isinstance(call, Sql | Chart) else Answer()
    outcome = await bench.do(call)
    receipts = [*(each for each in outcome.receipts if each not in outcome.text), *_read(loaded)]
    status: Status = "gave_up" if outcome.has_failed else "answered"
    return Reply(outcome.text, status, _files_of([outcome]), receipts=receipts)


def _read(loaded: Answer) -> list[str]:
    return [*(line for table in loaded.tables for line in of_table(table)), *loaded.notes]


def _files_of(done: Sequence[Outcome]) -> list[File]:
    """The last of each name."""
    files = [file for each in done for file in each.files]
    files += done[-1].overflow if done else ()
    return list({file.name: file for file in files}.values())


AGENT = Analyst
