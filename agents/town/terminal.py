"""Runs a town at the command line. Results go to stdout, and progress to stderr."""

import json
import os
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from agents.town.digest import describe, describe_spread
from agents.town.loader import catalogue, find, load, parse
from agents.town.private_town import PrivateTown, private_town
from agents.town.recording import Header, Recorder, Replay
from agents.town.workflow import Workflow
from parley.errors import ModelError, SetupError
from parley.local import with_a_model
from parley.logs import tell
from parley.settings import Settings


@dataclass(frozen=True)
class Run:
    workflow: Workflow
    header: Header
    replay: Replay | None


def list_towns(as_json: bool) -> None:
    found = {}
    for name, path in catalogue().items():
        try:
            workflow = load(path)
            found[name] = f"{workflow.title}. {workflow.about}"
        except SetupError as error:
            found[name] = f"Has a mistake: {str(error).splitlines()[0]}"
    width = max(map(len, found))
    lines = [f"{name:{width}}  {about}" for name, about in found.items()]
    print(json.dumps(found) if as_json else "\n".join(lines))


def prepare(town: str | None, ticks: int | None, seed: int | None, recording: Path | None) -> Run:
    replay = Replay(recording) if recording else None
    if town:
        is_file = town.endswith((".yaml", ".yml")) or os.sep in town or Path(town[:200]).is_file()
        workflow = load(path := Path(town) if is_file else find(town))
        day = workflow.ticks_for(1)
        header = Header(file=path.name, source=workflow.source, seed=seed or 0, ticks=day)
    if replay:
        if (town and header.source != replay.header.source) or seed not in (
            None,
            replay.header.seed,
        ):
            raise SetupError(f"{recording} was recorded with another town or seed")
        header = replay.header
        workflow = parse(header.source, header.file)
    return Run(
        workflow, header.model_copy(update={} if ticks is None else {"ticks": ticks}), replay
    )


async def simulate(run: Run, settings: Settings, record: Path | None, as_json: bool) -> bool:
    """Runs the town and returns whether it reached its end. Results are printed either way."""
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        town = await stack.enter_async_context(
            private_town(run.workflow, run.header.seed, settings)
        )
        if run.replay:
            run.replay.fallback, town.responder = town.responder if record else None, run.replay
        if record:
            town.responder = Recorder(
                town.responder, stack.enter_context(_create(record)), run.header
            )
        try:
            await _run_with_progress(town, run, as_json)
        except ModelError as error:
            tell(f"The town stopped in tick {town.town.tick}: {error}.")
            return False
        finally:
            _print_result(town, as_json)
    return True


async def _run_with_progress(town: PrivateTown, run: Run, quietly: bool) -> None:
    if not (ticks := run.header.ticks):
        tell(f"{run.header.file} has no mistakes.")
        return
    with tqdm(desc=run.workflow.title, total=ticks, unit="tick", file=sys.stderr) as bar:
        async for entries in town.run_ticks(ticks):
            for each in () if quietly else entries:
                is_digest = each.kind == "digest"
                bar.write(
                    each.text.replace("**", "") if is_digest else f"{each.time}  {describe(each)}"
                )
            if town.town.tick > bar.n:
                bar.set_postfix(calls=town.town.calls, refresh=False)
                bar.update()


def _print_result(town: PrivateTown, as_json: bool) -> None:
    state = town.town
    if as_json:
        print(json.dumps(town.report()))
    elif town.log and town.log[-1].kind != "digest":
        for news in state.news:
            if news.heard:
                print(describe_spread(news, len(state.residents)))
    if state.unread_answers:
        tell(f"{state.unread_answers} of the model's {state.calls} answers could not be read.")


def _create(path: Path) -> TextIO:
    try:
        return path.open("x", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"{path} cannot be created: {error.strerror}") from None
