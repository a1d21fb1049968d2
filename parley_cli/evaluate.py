"""`parley eval`: puts problems to the team, or to the model alone, and keeps every reply."""

import asyncio
import hashlib
import json
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from parley.completions import turn
from parley.errors import ModelError
from parley.local import with_a_model
from parley.logs import tell
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley_cli.ask import Asking, private_chat
from parley_cli.scoring import Attempt, Problem, is_right, summary
from parley_cli.team import describe_model

LONGEST_SOLUTION = 600  # tokens
IN_PROSE = 'Reason step by step, in short plain sentences. End with "The answer is" and the figure.'

# Gives the reply and the tokens that it took. Raises ModelError if there was no reply.
Solver = Callable[[str], Awaitable[tuple[str, int]]]


def results_path(settings: Settings, problems: Path, who: str) -> Path:
    """The same file, solver and model give the same path, so that a second run resumes."""
    model = hashlib.sha256(describe_model(settings).encode()).hexdigest()[:8]
    return settings.data_dir / "evals" / f"{problems.stem}-{who}-{model}.jsonl"


async def evaluate(
    problems: list[Problem],
    entries: list[Entry],
    to: str | None,
    settings: Settings,
    results: Path,
    parallel: int,
) -> dict[str, float]:
    """With no `to`, the model answers alone."""
    done = await asyncio.to_thread(_read_attempts, results)
    if known := sum(problem.question in done for problem in problems):
        tell(f"{known} replies are in {results} already. --fresh asks again.")
    if left := deque(problem for problem in problems if problem.question not in done):

        async def work_through(solve: Solver) -> None:
            while left:
                problem, began = left.popleft(), time.monotonic()
                reply, tokens = await solve(question := problem.question)
                done[question] = Attempt(question, reply, tokens, time.monotonic() - began)
                await asyncio.to_thread(_keep, results, done[question])
                verdict = "right" if is_right(reply, problem.answer) else "wrong"
                tell(f"{problems.index(problem) + 1}/{len(problems)} {verdict}")

        solver = _team(entries, settings, to, parallel) if to else _alone(settings, parallel)
        async with solver as solve:
            workers = [asyncio.create_task(work_through(solve)) for _ in range(parallel)]
            try:
                await asyncio.gather(*workers)
            finally:
                for worker in workers:
                    worker.cancel()
    return summary(problems, [done[problem.question] for problem in problems])


@asynccontextmanager
async def _team(
    entries: list[Entry], settings: Settings, to: str, parallel: int
) -> AsyncIterator[Solver]:
    async with private_chat(entries, settings, Asking(to, False, parallel, False)) as chat:

        async def solve(question: str) -> tuple[str, int]:
            record, tokens = await chat.ask_and_count(question)
            if record.status == "failed":
                raise ModelError(record.answer)
            return record.answer, tokens

        yield solve


@asynccontextmanager
async def _alone(settings: Settings, parallel: int) -> AsyncIterator[Solver]:
    """The model reasons in prose, and does the sums itself."""
    async with with_a_model(settings, parallel) as settings:
        model = Model(settings)

        async def solve(question: str) -> tuple[str, int]:
            messages = [turn("system", IN_PROSE), turn("user", question)]
            said = await model.complete(messages, None, max_tokens=LONGEST_SOLUTION)
            return said.text, said.tokens

        try:
            yield solve
        finally:
            await model.close()


def _read_attempts(path: Path) -> dict[str, Attempt]:
    attempts = {}
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError, TypeError):  # a line that was cut short is asked again
            attempt = Attempt(**json.loads(line))
            attempts[attempt.question] = attempt
    return attempts


def _keep(path: Path, attempt: Attempt) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps(asdict(attempt)))
