"""Carries out one request's calls, on that request's files."""

import asyncio
from dataclasses import replace
from typing import Any

from agents.analyst import outcomes
from agents.analyst.calls import Chart, Mend, Order, Python, Run, Sql
from agents.analyst.database import Database
from agents.analyst.files import Files
from agents.analyst.outcomes import Outcome
from agents.analyst.programs import Sandbox
from agents.analyst.sql.records import Answer
from parley.agent import File, Request
from parley.errors import CallFailed
from parley.replies import REVISION

PROGRAM = "program.py"
BUILDING = "I am setting up my Python sandbox. That takes a minute or so, and is done only once."


class Workbench:
    def __init__(
        self, request: Request, files: Files, database: Database, sandbox: Sandbox
    ) -> None:
        self._request = request
        self._files = files
        self._database = database
        self._sandbox = sandbox
        self._mended: dict[str, bytes] = {}
        self._names: list[str] = []
        self._loaded: Answer | None = None
        self._in_turn = asyncio.Lock()  # a resumed run must find its calls in the same order

    async def tables(self) -> Answer:
        """Raises CallFailed."""
        self._loaded = self._loaded or await self._database.describe()
        return self._loaded

    async def do(self, call: Order) -> Outcome:
        """A program may give something else a second time, so a restart does not repeat a call."""
        async with self._in_turn:
            name = self._name_for(call)

            async def work() -> dict[str, Any]:
                try:
                    return (await self._do(call, name)).packed()
                except CallFailed as failure:
                    return outcomes.of_failure(getattr(call, "query", None), str(failure)).packed()

            outcome = Outcome.unpacked(await self._request.journal.once_whole("analysis", work))
            self._mended |= {f.name: f.data for f in outcome.files if f.description == REVISION}
            return outcome

    def _name_for(self, call: Order) -> str:
        """Of the file that the call makes, if it must not replace an earlier one."""
        if not (isinstance(call, Chart) or (isinstance(call, Sql) and call.attach)):
            return "result"
        self._names.append(stem := "chart" if isinstance(call, Chart) else "table")
        return stem if (count := self._names.count(stem)) == 1 else f"{stem}-{count}"

    async def _do(self, call: Order, name: str) -> Outcome:
        match call:
            case Sql(query=query, attach=attach):
                answer = await self._database.query(query, attach)
                return outcomes.of_query(call, answer, name, not self._request.asker.agent)
            case Chart(query=query, kind=kind, title=title):
                answer = await self._database.chart(query, kind, title)
                return outcomes.of_chart(query, kind, answer, name)
            case Python(code=code):
                return await self._run_new(code.encode())
            case Run(file=file, input=typed):
                return await self._run(self._program(file), {}, typed)
            case Mend(file=file, code=code, run=run, input=typed):
                mended = File(self._program(file), code.encode(), REVISION)
                outcome = await self._run(self._program(run), {file: mended.data}, typed)
                receipts = [f"Changed `{file}`, which is attached.", *outcome.receipts]
                return replace(outcome, receipts=receipts, files=[mended, *outcome.files])

    async def _run_new(self, source: bytes) -> Outcome:
        """A program that the person has not seen is attached."""
        for name in self._files.programs():
            if self._files.data[name] == source:
                return await self._run(name, {name: source})
        name = PROGRAM
        while name in self._files.data:
            name = f"my_{name}"
        outcome = await self._run(name, {name: source})
        return replace(outcome, overflow=[File(name, source), *outcome.overflow])

    def _program(self, name: str) -> str:
        if name not in (programs := self._files.programs()):
            have = ", ".join(programs) or "none"
            raise CallFailed(f"There is no program {outcomes.in_a_line(name)}. I have: {have}.")
        return name

    async def _run(self, file: str, new: dict[str, bytes], typed: str = "") -> Outcome:
        if not await self._sandbox.is_built():
            await self._request.chat.say(BUILDING)
        run = await self._sandbox.run(file, self._files.data | self._mended | new, typed)
        return outcomes.of_run(file, run, typed)
