"""Asks worker.py, whose process ends after each check and so gives its memory back."""

import asyncio
import os
import time
from typing import Any

from aiohttp import web

from bots.setup.findings import Finding, problem
from parley.errors import CallFailed
from parley.settings import Settings
from parley.workers import Worker, ask_once
from parley_cli.placement import STAND_IN_KEY

DOCTOR_SECONDS = 600  # the local model may have to load
SECONDS = 120


class Checks:
    def __init__(self, settings: Settings) -> None:
        self.has_keys = STAND_IN_KEY not in os.environ
        self.findings: list[Finding] = []  # of the last run of `doctor`
        self.found_at: float | None = None
        self._doctor: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._env = {"DISCORD_API_BASE": settings.discord_api_base}

    @property
    def is_doctor_running(self) -> bool:
        return bool(self._doctor and not self._doctor.done())

    def start_doctor(self) -> None:
        if not self.is_doctor_running:
            self._doctor = asyncio.create_task(self._run_doctor())

    async def check_entry(self, roster_text: str, name: str) -> None:
        """Raises CallFailed if that agent would not start."""
        async with self._one_at_a_time:
            await self._ask("entry", roster_text, name)

    async def search(self, librarian: str, server_id: int, question: str) -> Any:
        """The saved answers and the passages that it would be shown. Raises CallFailed."""
        async with self._one_at_a_time:
            return await self._ask("search", librarian, server_id, question)

    async def close(self) -> None:
        if self._doctor:
            self._doctor.cancel()
            await asyncio.wait([self._doctor])

    async def _run_doctor(self) -> None:
        try:
            found = await self._ask("doctor", seconds=DOCTOR_SECONDS)
            self.findings = [Finding(**each) for each in found]
        except CallFailed as failure:
            self.findings = [problem(str(failure), "Run parley doctor in a terminal.")]
        self.found_at = time.time()

    async def _ask(self, *arguments: object, seconds: float = SECONDS) -> Any:
        worker = Worker("parley_cli.console.worker", object, self._env)
        try:
            return await ask_once(worker, *arguments, seconds=seconds)
        except OSError:
            raise CallFailed("The check did not finish. The console's log may say why.") from None


CHECKS = web.AppKey("checks", Checks)
