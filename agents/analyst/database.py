"""One request's tables, in a worker that is started again if a query kills it."""

import asyncio
from collections.abc import Mapping
from pathlib import PurePath

from agents.analyst.processes import new_worker, scratch_folder
from agents.analyst.sql.records import Answer
from parley.errors import CallFailed

LOAD_SECONDS, QUERY_SECONDS = 120, 30
FORMATS = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".xlsx", ".xlsm"], "workbook"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    ".parquet": "parquet",
}


def format_of(name: str) -> str | None:
    return FORMATS.get(PurePath(name).suffix.lower())


class Database:
    def __init__(self, files: Mapping[str, bytes], slots: asyncio.Semaphore) -> None:
        """`slots` limits how many of the bot's workers are busy at once."""
        self.files = {name: data for name, data in files.items() if format_of(name)}
        self._slots = slots
        self._worker = new_worker("sql.worker", Answer)

    async def describe(self) -> Answer:
        return await self._ask("describe") if self.files else Answer()

    async def query(self, sql: str, attach: str | None = None) -> Answer:
        return await self._ask("query", sql, attach)

    async def chart(self, sql: str, kind: str, title: str) -> Answer:
        return await self._ask("chart", sql, kind, title)

    async def aclose(self) -> None:
        await self._worker.close()

    async def _ask(self, *call: object) -> Answer:
        """Raises CallFailed."""
        async with self._slots:
            if not self._worker.is_alive:
                await self._load()
            try:
                return await self._worker.ask(*call, seconds=QUERY_SECONDS)
            except TimeoutError:
                raise CallFailed(f"I stopped it at the limit of {QUERY_SECONDS} seconds.") from None
            except ChildProcessError:
                raise CallFailed("It crashed the database, as a lack of memory can.") from None

    async def _load(self) -> None:
        async with scratch_folder() as folder:
            paths = [folder / str(number) for number in range(len(self.files))]
            for path, data in zip(paths, self.files.values(), strict=True):
                await asyncio.to_thread(path.write_bytes, data)
            files = [(n, format_of(n), str(p)) for n, p in zip(self.files, paths, strict=True)]
            try:
                async with asyncio.timeout(LOAD_SECONDS):
                    await self._worker.start(files)
            except TimeoutError:
                raise CallFailed(f"The files take over {LOAD_SECONDS} seconds to read.") from None
            except ChildProcessError:
                raise CallFailed("The files are damaged, or need too much memory.") from None
